"""Finding and masking personal details."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from argsift.text.masking import without_details as masked


@pytest.mark.parametrize(
    "detail",
    [
        *("07700 900123", "+44 (0)20 7946 0958", "(202) 555-0143", "202.555.0143", "555-0143"),
        "2025551000",
        *(
            "06 12 34 56 78",
            "030/123456",
            "07700\N{NO-BREAK SPACE}900123",
            "０７７００９００１２３",
        ),
        *("a.b+c@mail.example.co.uk", "o'neil@example.org", "zoë@exämple.org"),
        *("reader [at] example [dot] org", "reader @ example.org", "rea\u200bder@example.org"),
    ],
)
def test_contact_details_are_masked(detail):
    assert masked(f"Ask ({detail}).") in ("Ask ([phone number]).", "Ask ([e-mail address]).")


def test_figures_that_are_no_phone_numbers_stay():
    text = "From 2019-2023, on 15/01/2024, 9.00-17.30, 1,234,567 or 2 500 000 paid £1250001 @ 3.50."
    assert masked(text) == text


@given(
    st.from_regex(r"0[1-9][0-9]{2,3}[ -]?[0-9]{3}[ -]?[0-9]{3,4}", fullmatch=True), st.text("a ,.")
)
def test_no_digit_of_a_phone_number_survives(number, around):
    assert not any(map(str.isdigit, masked(around + number + around)))
