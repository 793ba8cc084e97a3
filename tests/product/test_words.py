"""Stems and the names of languages."""

import pytest

from argsift.text.languages import language_name
from argsift.text.words import stem


@pytest.mark.parametrize(
    ("language", "one", "other", "same"),
    [
        ("en", "police", "policy", False),
        ("en", "community", "commuter", False),
        ("en", "policies", "policy", True),
        ("en", "closing", "closed", True),
        ("de", "häuser", "haus", True),
        ("fr", "chevaux", "cheval", True),
        ("cy", "ysgolion", "ysgolhaig", False),  # Snowball has no Welsh
    ],
)
def test_only_forms_of_one_word_share_a_stem(language, one, other, same):
    assert (stem(one, language) == stem(other, language)) == same


def test_every_language_has_a_name():
    assert [language_name(code) for code in ("cy", "sw", "xx")] == ["Welsh", "Swahili", "xx"]
