"""Finding and masking personal details."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from argsift.models.person_names import find_names
from argsift.outputs.export.masker import Masker, with_choice
from argsift.text.masking import holds_personal_details, with_masks
from argsift.text.masking import without_details as masked
from tests.stand_ins import find_listed_names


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


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("At Flat 2a, 12 Acres Lane, a flat 20% hurts", "At [address], a flat 20% hurts"),
        ("Write to j.hartley@example. com", "Write to [e-mail address]"),
        (
            "Mail b.naylor at example.com or ring 960321.",
            "Mail [e-mail address] or ring [phone number].",
        ),
        ("See www.social.example/carol.77, or @carol_77.", "See [link], or [link]."),
        ("Mrs Edith Caldwell at 9 Bell Yard is ill.", "Mrs [name] at [address] is ill."),
        ("we live at 17 holly grove, SE15 4ST", "we live at [address], [postcode]"),
        ("My son Alfie was born on 03/11/2018.", "My son [name] was born on [reference number]."),
    ],
)
def test_details_with_a_form_need_no_model(text, expected):
    assert holds_personal_details(text)
    assert masked(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "It would push 1500-2000 lorries a day down Mill Lane, and waste £1 200 500.",
        "A flat 20% tax, a flat 17.5 per cent, a flat 10-15% or a flat 50p, for a unit 30 m long.",
        "In the EU 25000 tonnes go, at the Plaza Mayor 40 % more, or at worst, 20000 Euros.",
        "We spent £ 500 fixing Mill Lane.",
        "It is a 2 way street, a 10 minute drive from the A40, and shut from 0900-1700.",
        "Docket EPA-HQ-OAR-2021-0317 covers the 3 Post Offices. My son cycles there.",
    ],
)
def test_figures_and_places_stay(text):
    assert not holds_personal_details(text)


def published(text, subject="", known=()):
    return with_masks(text, Masker(find_listed_names, subject).found_in(text, known))


def test_a_name_is_masked_whole_unless_it_is_public():
    assert published("Ask Edith Caldwell-Jones's son.") == "Ask [name]'s son."
    for text in (
        "Councillor Edith Caldwell agrees.",
        "Edith Caldwell MP agrees.",
        "Shut Edith Road.",
    ):
        assert published(text) == text
    text = "Edith Caldwell deserves a plaque at 9 Bell Yard."
    assert published(text, subject="Should 9 Bell Yard get a plaque to Edith Caldwell?") == text


def test_a_value_of_a_name_column_is_masked_but_not_the_word_that_it_spells():
    assert (
        published("Keep green space. Yours, Green", known=["Green"])
        == "Keep green space. Yours, [name]"
    )


def test_a_person_masks_and_unmasks_words():
    text = "Edith Caldwell of the bakery, caldwell@example.org, said that Bakeryville is next."
    masks = Masker(find_listed_names).found_in(text)
    masks = with_choice(text, masks, "Caldwell", masked=False)
    masks = with_choice(text, masks, "the  Bakery", masked=True)
    assert with_masks(text, masks) == (
        "[name] Caldwell of [removed], [e-mail address], said that Bakeryville is next."
    )


def test_the_real_model_finds_names_in_any_case_and_far_into_a_text():
    masker = Masker(find_names)
    filler = "The lorries and gimmicks on Victoria Road cant go on. " * 12
    for text, expected in [
        (
            "It will stop ambulances reaching Edith Caldwell.",
            "It will stop ambulances reaching [name].",
        ),
        ("ask dave pritchard about the drains", "ask [name] about the drains"),
        (f"{filler}Ask Priya Raghunathan.", f"{filler}Ask [name]."),
    ]:
        assert with_masks(text, masker.found_in(text)) == expected
