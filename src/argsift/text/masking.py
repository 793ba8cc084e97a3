"""Finding the personal details that have a form, such as a phone number, and masking them."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import phonenumbers

EMAIL_ADDRESS, PHONE_NUMBER, LINK = "e-mail address", "phone number", "link"

_LETTERS = r"\w\u00ad\u200b\u2060\ufeff"  # with the invisible ones that pasted text brings
_AT = r"(?: ?[@＠] ?| ?[(\[]at[)\]] ?)"
_DOT = r"(?:\.| ?[(\[]dot[)\]] ?)"
# The look-behind tries each word once, which keeps a very long word quick.
_EMAIL = re.compile(
    rf"(?<![{_LETTERS}.+%'’-])[{_LETTERS}.+%'’-]+{_AT}[\w-]+(?:{_DOT}[\w-]+)*{_DOT}[^\W\d_]{{2,}}",
    re.IGNORECASE,
)
_LINK = re.compile(r"(?:https?://|\bwww\.)\S*[\w/]", re.IGNORECASE)

# The writer's country is unknown. Germany's numbers come in every length, so its rules find all.
ANY_COUNTRY = "DE"
MIN_PHONE_DIGITS = 7
_YEAR = r"(?:19|20)\d\d"
_TIME = r"[012]?\d\.[0-5]\d"
_FIGURE = re.compile(
    rf"{_YEAR}(?:\D+{_YEAR})+"  # 2019-2023
    rf"|{_YEAR}[-./][01]?\d[-./][0-3]?\d|[0-3]?\d[-./][0-3]?\d[-./]{_YEAR}"  # dates
    rf"|{_TIME} ?[-–] ?{_TIME}"  # 9.00-17.30
    r"|(?!\d{10})[1-9]\d{0,2}(?:[ .]?\d{3})*[ .]?000"  # 2 500 000
)
CURRENCY_SIGNS = ("£", "$", "€")


class Mask(NamedTuple):
    """A stretch of a text that is not to be shown, and what kind of detail it holds."""

    start: int
    end: int
    label: str


def holds_personal_details(text: str) -> bool:
    """Tell, quickly and with no model, whether a text holds such a detail."""
    return bool(find_details(text))


def without_details(text: str, replacement: str | None = None) -> str:
    return with_masks(text, find_details(text), replacement)


def find_details(text: str) -> list[Mask]:
    masks = [Mask(*found.span(), EMAIL_ADDRESS) for found in _EMAIL.finditer(text)]
    masks += [Mask(*found.span(), LINK) for found in _LINK.finditer(text)]
    return merged([*masks, *_phone_numbers(text)])


def with_masks(text: str, masks: Iterable[Mask], replacement: str | None = None) -> str:
    """Put each mask's label, in brackets, or the `replacement` in place of its words."""
    for mask in reversed(merged(masks)):
        text = text[: mask.start] + (replacement or f"[{mask.label}]") + text[mask.end :]
    return text


def merged(masks: Iterable[Mask], gap: int = 0) -> list[Mask]:
    """Sort the masks, and join those that overlap or lie within `gap` characters."""
    joined: list[Mask] = []
    for mask in sorted(masks, key=lambda mask: (mask.start, -mask.end)):
        if joined and mask.start <= joined[-1].end + gap:
            joined[-1] = joined[-1]._replace(end=max(joined[-1].end, mask.end))
        else:
            joined.append(mask)
    return joined


def _phone_numbers(text: str) -> Iterator[Mask]:
    if sum(map(str.isdigit, text)) < MIN_PHONE_DIGITS:
        return
    found = phonenumbers.PhoneNumberMatcher(text, ANY_COUNTRY, phonenumbers.Leniency.POSSIBLE)
    # Two numbers in a row come back in pieces.
    for start, end, label in merged((Mask(one.start, one.end, PHONE_NUMBER) for one in found), 1):
        if text[start] == "(" and text.count("(", start, end) > text.count(")", start, end):
            start += 1  # The bracket belongs to the sentence.
        number = text[start:end]
        is_figure = text.endswith(CURRENCY_SIGNS, 0, start) or _FIGURE.fullmatch(number)
        if sum(map(str.isdigit, number)) >= MIN_PHONE_DIGITS and not is_figure:
            yield Mask(start, end, label)
