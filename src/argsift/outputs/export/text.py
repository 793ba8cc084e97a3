"""Users' text, made fit for a document: legal in XML, short, and with contact details masked."""

import re

NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff]")
EMAIL_MASK, PHONE_MASK = "[e-mail address]", "[phone number]"

_AT = r"(?: ?[@＠] ?| ?[(\[]at[)\]] ?)"
_DOT = r"(?:\.| ?[(\[]dot[)\]] ?)"
# The look-behind tries each word once, which keeps a very long word quick.
EMAIL = re.compile(
    rf"(?<![\w.+%'’-])[\w.+%'’-]+{_AT}[\w-]+(?:{_DOT}[\w-]+)*{_DOT}[^\W\d_]{{2,}}", re.IGNORECASE
)
DIGIT_RUN = re.compile(r"(?:\(?\+ ?)?\(?\d(?:[ ()./\-‐-―−]{0,3}\d)+")
MIN_PHONE_DIGITS = 7
_YEAR = r"(?:19|20)\d\d"
_TIME = r"[012]?\d\.[0-5]\d"
NOT_A_PHONE = re.compile(
    rf"{_YEAR}(?:\D+{_YEAR})+"  # 2019-2023
    rf"|{_YEAR}[-./][01]?\d[-./][0-3]?\d|[0-3]?\d[-./][0-3]?\d[-./]{_YEAR}"  # dates
    rf"|{_TIME} ?[-–] ?{_TIME}"  # 9.00-17.30
    r"|(?!\d{10})[1-9]\d{0,2}(?:[ .]?\d{3})*[ .]?000"  # 2 500 000
)
# A ward's code, or a band of incomes or sizes: E05000123, 10000-19999.
CODE_OR_BAND = re.compile(r"[A-Z]{1,2}\d+|[^\d@]*[1-9]\d*0[01] ?[-–] ?[1-9]\d*(?:99|00)[^\d@]*")
CURRENCY_SIGNS = ("£", "$", "€")


def legal_in_xml(text: str) -> str:
    return NOT_IN_XML.sub(" ", text)


def one_line(text: str) -> str:
    return " ".join(legal_in_xml(text).split())


def shortened(text: str, characters: int) -> str:
    """Cut after a word, where the text has spaces."""
    if len(text) <= characters:
        return text
    start = text[:characters]
    return f"{start.rpartition(' ')[0] or start} […]"


def masked(text: str) -> str:
    """A long number that may be a phone number is masked too: that is the safer mistake."""
    text = one_line(INVISIBLE.sub("", text))
    return DIGIT_RUN.sub(_masked_number, EMAIL.sub(EMAIL_MASK, text))


def _masked_number(found: re.Match[str]) -> str:
    number = found[0]
    # A bracket that the number does not close belongs to the sentence.
    bracket = "(" if number.startswith("(") and number.count("(") > number.count(")") else ""
    number = number.removeprefix(bracket)
    is_short = sum(map(str.isdigit, number)) < MIN_PHONE_DIGITS
    is_money = found.string.endswith(CURRENCY_SIGNS, 0, found.start()) and " " not in number
    if is_short or is_money or NOT_A_PHONE.fullmatch(number):
        return found[0]
    return bracket + PHONE_MASK
