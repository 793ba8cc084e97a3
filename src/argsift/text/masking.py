"""Finding the personal details that have a form, such as a phone number, and masking them."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import phonenumbers

NAME, ADDRESS, POSTCODE = "name", "address", "postcode"
EMAIL_ADDRESS, PHONE_NUMBER, LINK = "e-mail address", "phone number", "link"
REFERENCE = "reference number"

_LETTERS = r"\w\u00ad\u200b\u2060\ufeff"  # with the invisible ones that pasted text brings
# The look-behind tries each word once, which keeps a very long word quick.
_MAILBOX = rf"(?<![{_LETTERS}.+%'’-])[{_LETTERS}.+%'’-]+"
_ENDING = r"(?:com|org|net|edu|gov|info|co|ac|eu|uk|ie|ca|au|nz|de|fr|nl|es|io)\b"
_DOT = r"(?:\.+| ?[(\[]dot[)\]] ?| dot )"
# A comma or a space may stand for a dot only before a well-known ending.
_DOMAIN = rf"[\w-]+(?:{_DOT}[\w-]+|(?: ?[.,] ?| (?=com\b|org\b)){_ENDING})"
_EMAIL = (
    rf"{_MAILBOX}(?:[@＠]+(?=[^\W\d])(?:{_DOMAIN}+|[\w-]+)"
    rf"|(?: ?[@＠]+ ?| ?[(\[]at[)\]] ?){_DOMAIN}+(?<!\d)"
    rf"| at (?!www\.)(?:[\w-]+{_DOT})+{_ENDING}(?!/))"
)
_LINK = (
    rf"(?:https?://|\bwww\.|(?<![\w.-])(?:[\w-]+\.)+{_ENDING}/)\S*[\w/]|(?<![\w@])@[a-z_][\w.]+\w"
)

_CAPITALISED = r"[A-ZÀ-ÖØ-Þ][\w'’-]{0,40}"
# Most count only in lower case, since there is an Acres Lane.
_UNIT = (
    r"(?:[%‰°£$€]|(?:(?i:per ?cent|pct|euros?|dollars|gbp|eur|usd|mph|kwh?|mwh?)|percentage|pounds"
    r"|pence|cents?|p|k|bn|[mb]illion|thousand|[kcm]?m|km/h|kph|miles?|met(?:re|er)s?|yards|ft|feet"
    r"|sq|acres|hectares|kg|tonnes?|tons?|lit(?:re|er)s?|gallons?|degrees|dB|min(?:ute)?s?|hours?"
    r"|days?|weeks?|months?|years?)(?![\w'’]))"
)
# It stands before each number of an address or a postcode: "a flat 20%" is no flat.
_NO_AMOUNT = rf"(?<![£$€¥₹])(?<![£$€¥₹] )(?!\d+(?:(?:[.,–-]| to )\d+){{0,4}}[\s-]?{_UNIT})"
_HOUSE = rf"(?<![\w,./:-]){_NO_AMOUNT}" r"\d{1,5}[a-dA-D]?(?:[-/]\d{1,4})?"
_STREETS = (
    "road|rd|street|st|avenue|ave|lane|ln|drive|close|crescent|terrace|grove|gardens|boulevard"
    "|blvd|mews|parade"
)
# These are everyday words too, so they count only with a capital.
_PLACES = (
    "Way|Court|Ct|Place|Pl|Hill|Yard|Square|Row|Walk|Green|View|Rise|Park|Dr|Circle|Highway|Hwy"
    "|Parkway|Trail|Wharf|Quay|Meadows?|Fields?|Gate|End|Croft|Cottages|House|Buildings"
)
_NOT_A_STREET = (
    r"(?i:(?:a|an|the|of|on|in|to|for|and|or|at|from|per|more|new|extra|other|way|min(?:ute)?s?"
    r"|hours?|miles?|mph|km|m|metres?|meters?|yards?|f[eo]+t|years?|cars?|bus(?:es)?|bike|cycle"
    r"|lanes?|[ap]m|is|was|will|would|this|that|my|our|down|up|along)\b)"
)
_DATES = r"(?:\w+day|\w+(?:ary|ber)|March|April|May|June|July|August)\b"
_FLAT = rf"(?i:flat|apt\.?|apartment|unit|suite) #?{_NO_AMOUNT}\d+\w?"
_STREET = (
    rf"(?:(?:{_CAPITALISED}\.? ){{1,3}}(?:{_PLACES}|{_PLACES.upper()})"
    rf"|(?:(?!{_NOT_A_STREET})[\w'’]+\.? ){{1,3}}(?i:{_STREETS})|The {_CAPITALISED})\b"
)
_ADDRESS = (
    rf"(?:{_FLAT},? (?:(?:{_CAPITALISED} ){{1,2}}{_CAPITALISED}, )?|(?i:no\.?|number) )?"
    rf"{_HOUSE},? {_STREET}(?: [NS][EW]\b)?(?:,? {_FLAT})?"
    rf"|\b(?:{_CAPITALISED} ){{1,2}}(?:Cottage|House|Farm|Lodge|Barn), {_STREET}"
    rf"|\b{_FLAT}(?:,? {_STREET})?"
    r"|(?i:\bP\.? ?O\.? Box |(?:(?<=\bat )|(?<=side )|(?<=opposite ))(?:no\.?|number) )"
    rf"{_NO_AMOUNT}\d+\w?"
    rf"|(?<=\bat ){_HOUSE} (?![A-Z]{{2}}|{_DATES}){_CAPITALISED}(?: {_CAPITALISED})?(?=[.,;)]|$)"
    rf"|{_HOUSE},? (?:rue|avenue|boulevard|chemin|impasse|allée|place) (?:[a-z]{{1,3}}[ '’]){{0,2}}"
    rf"{_CAPITALISED}(?: {_CAPITALISED})?"
    rf"|\b(?:(?:Calle|Avenida|Plaza|Via|Rua)(?: [a-z]{{1,3}}){{0,2}}(?: {_CAPITALISED}){{1,3}},?"
    rf"|{_CAPITALISED}(?: ?[Ss]tra(?:ße|sse)|str\.|weg|gasse|platz|allee|straat|laan|gatan|vej))"
    rf" {_NO_AMOUNT}\d{{1,4}}[a-d]?\b"
)
_POSTCODE = (
    r"(?i:\b[a-z]{1,2}\d[a-z\d]? ?\d(?!(?-i:st|nd|rd|th))[abd-hjlnp-uw-z]{2}\b)"  # United Kingdom
    r"|\b[A-Z]\d[A-Z] ?\d[A-Z]\d\b"  # Canada
    r"|\b[A-Z]\d\d (?=\w*[A-Z])(?=\w*\d)[A-Z\d]{4}\b"  # Ireland
    r"|(?:(?<=\b[A-Z]{2} )|(?<=\b[Zz]ip )|(?<=\bcode )|(?<=\bzip is )|(?<=\bcode is ))"
    rf"{_NO_AMOUNT}\d{{5}}(?:-\d{{4}})?\b"
    rf"|(?<=, ){_NO_AMOUNT}\d{{5}}(?= {_CAPITALISED})"
)
_REFERENCE = (
    r"\b[A-Z]{2}\d\d ?[A-Z]{3}\b"  # a British number plate
    r"|\b[A-Z]{2}(?: ?\d\d){3} ?[A-D]\b|\b\d{3}-\d\d-\d{4}\b"  # national insurance, social security
    r"|\b(?i:(?:account|badge|permit|passport|licen[cs]e|membership|nhs|card|tenancy|customer"
    r"|patient)(?: number| no\.?| reference| ref\.?| id)?(?: is|:)?"
    r"|born(?: on)?|date of birth(?: is|:)?|dob:?) "
    r"(?P<detail>(?=[A-Z\d /.-]{6})[A-Z]*[-/]?\d[A-Z\d/.-]*(?: [A-Z]*\d[A-Z\d]*)*)(?<![.-])"
)
RELATIONS = (
    "(?:grand)?(?:son|daughter|mother|father)|mum|dad|wife|husband|partner|brother|sister|friend"
    "|neighbou?r|carer"
)
_INTRODUCED_NAME = (
    r"\b(?:(?:M(?:r|rs|s|x|iss)|MRS?|Dr|Mme|Herrn?|Frau|Sra?)\.?"
    rf"|(?:[Mm]y|[Oo]ur) (?:{RELATIONS}),?(?! M(?:rs?|s|iss)\b| I\b)) "
    rf"(?P<detail>(?:[A-Z]\.? )*{_CAPITALISED}(?: (?!I\b)(?![A-Z]{{2}}){_CAPITALISED})?)"
)
_PATTERNS = {
    EMAIL_ADDRESS: re.compile(_EMAIL, re.IGNORECASE),
    LINK: re.compile(_LINK, re.IGNORECASE),
    REFERENCE: re.compile(_REFERENCE),
    ADDRESS: re.compile(_ADDRESS),
    POSTCODE: re.compile(_POSTCODE),
    NAME: re.compile(_INTRODUCED_NAME),
}

# The writer's country is unknown. Germany's numbers come in every length, so its rules find all.
ANY_COUNTRY = "DE"
MIN_PHONE_DIGITS = 7
MIN_LOCAL_DIGITS = 5  # of a number that the text calls a phone number
_CALLED_A_PHONE = re.compile(
    r"\b(?:tel|(?:tele)?phone|mobile|cell|ring|call|text|whatsapp|fax"
    r"|a bell|landline|me on|my number)\b\D{0,15}$",
    re.IGNORECASE,
)
_YEAR = r"(?:19|20)\d\d"
_TIME = r"(?:[012]?\d\.[0-5]\d|[012]\d[03]0)"
_DATE_OR_TIME = re.compile(
    rf"{_YEAR}(?:\D+{_YEAR})+"  # 2019-2023
    rf"|{_YEAR}[-./][01]?\d[-./][0-3]?\d|[0-3]?\d[-./][0-3]?\d[-./]{_YEAR}"
    rf"|{_TIME} ?[-–] ?{_TIME}"  # 9.00-17.30
)
_QUANTITY = re.compile(
    r"[1-9]\d?(?:[ .]\d{3}){2}|(?!\d{10})[1-9]\d{0,2}(?:[ .]?\d{3})*[ .]?000"  # 1 200 500
    r"|[1-9]\d*0 ?[-–] ?[1-9]\d*(?:0|99)|\d+\.\d+ ?[-–] ?\d+\.\d+"  # 1500-2000, 12.5-18.9
)
CURRENCY_SIGNS = ("£", "$", "€", "£ ", "$ ", "€ ")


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
    """Find contact details, addresses, reference numbers, and names after “Mrs” or “my son”."""
    masks = [
        Mask(*found.span("detail" if found.groupdict().get("detail") else 0), label)
        for label, pattern in _PATTERNS.items()
        for found in pattern.finditer(text)
    ]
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
    if sum(map(str.isdigit, text)) < MIN_LOCAL_DIGITS:
        return
    found = phonenumbers.PhoneNumberMatcher(text, ANY_COUNTRY, phonenumbers.Leniency.POSSIBLE)
    # Two numbers in a row come back in pieces.
    for start, end, label in merged((Mask(one.start, one.end, PHONE_NUMBER) for one in found), 1):
        if text[start] == "(" and text.count("(", start, end) > text.count(")", start, end):
            start += 1  # The bracket belongs to the sentence.
        if _is_phone_number(text[start:end], before=text[max(start - 30, 0) : start]):
            yield Mask(start, end, label)


def _is_phone_number(number: str, before: str) -> bool:
    """A long number that reads as nothing else counts, since that is the safer mistake."""
    digits = sum(map(str.isdigit, number))
    if before.endswith(CURRENCY_SIGNS) or _DATE_OR_TIME.fullmatch(number):
        return False
    if _CALLED_A_PHONE.search(before):
        return digits >= MIN_LOCAL_DIGITS
    is_part_of_code = bool(re.search(r"[A-Z][-/]$", before))  # as in a docket's number
    return digits >= MIN_PHONE_DIGITS and not is_part_of_code and not _QUANTITY.fullmatch(number)
