"""The headers under which exports keep ids, personal data, their own records, and groups."""

import re

from argsift.surveys.wording import without_code

# In order of preference. Each is matched whatever its case and punctuation.
ID_NAMES = [
    *("id", "comment id", "response id", "respondent id", "submission id", "contribution id"),
    *("data id", "#"),
]
# regulations.gov gives each comment one. Elsewhere, rows of one document may share it.
IDS_IF_DISTINCT = ["document id"]
AUTHOR_NAMES = ["author id", "respondent id", "participant id", "user id", "person id"]

_ASKS_FOR = (
    r"(?:(?:please )?(?:what is|what s|enter|give(?: us)?|provide|state|tell us|type) )?"
    r"(?:your |the )?"
    r"(?:(?:recipient|respondent|contact|author|submitter|user|child|parent)(?: s)? )?"
)
_AFTER = r"(?: (?:optional|required|if .*|so .*|\d+))?"
_NAME = re.compile(
    rf"{_ASKS_FOR}(?:(?:(?:full|first|last|middle|given|family|sur|fore|nick|user|screen|display)"
    r" ?)?name(?: and (?:surname|address|e ?mail|contact)\b.*)?"
    r"|first and last name|author|submitter|submitted by|signature|signed"
    r"|nom|prénom|nombre|apellidos?|nome|cognome|naam|voornaam|achternaam|vorname|nachname)"
    rf"{_AFTER}"
)
_DETAIL = (
    r"(?:e ?mail(?: address)?|(?:tele|cell ?|mobile )?phone(?: number| no)?|mobile(?: number)?|tel"
    r"|fax|(?:home |postal |street |mailing |full )?address(?: line)?(?: ?\d)?|house number"
    r"|(?:home |full )?(?:post ?code|postal code|zip(?: ?code| postal code)?)|date of birth|dob"
    r"|contact (?:details|info\w*|number)|street)"
)
_PERSONAL = re.compile(
    rf"{_ASKS_FOR}(?:{_DETAIL}|ip(?: address)?|(?:which|what) (?:street|road) do you live \w+"
    r"|(?:location ?)?(?:latitude|longitude)|user ?agent"
    r"|browser identification|external (?:data )?reference|custom data|invitation number"
    rf"|courriel|adresse|telefon|téléphone|teléfono){_AFTER}"
)
_MENTIONS_NAME = re.compile(r"\byour (?:full |first |last |sur)?name\b")
_MENTIONS_DETAIL = re.compile(
    rf"\b(?:your|an?|leave|enter|contact) (?:\w+ ){{0,2}}(?:{_DETAIL}|(?<=your )details)\b"
)
_WARNS = re.compile(r"\b(?:do not|don t|avoid|without)\b")
_RECORD = re.compile(
    r"(?:(?:start|end|completion|submitted|submission|recorded|created|creation|received|posted"
    r"|export|last modified|last update|updated|modified) ?(?:date|time|at|on)?(?: utc)?)"
    r"|time ?stamp|date(?: ?time| submitted)?|status|response type|progress|finished|completed"
    r"|duration.*|collector id|distribution ?channel|(?:user ?)?languages?|locale|visited pages"
    r"|(?:consultation|survey|activity) state|citizen space version|total points|quiz feedback"
    r"|score|q recaptcha.*|(?:dis)?agrees|moderated|depth|alignment"
    r"|(?:up|down)? ?votes|likes|attachments?(?: files?)?|.*\bid"
)
_CONSENT = re.compile(
    r"\b(?:consent|privacy (?:settings|notice|policy|statement)|data protection provisions"
    r"|publish(?:ing)? (?:your|my|this) response|response (?:to be|being) published"
    r"|(?:contact(?:ed)?|e ?mail) (?:you )?(?:again|about|in (?:the )?future)|mailing list)\b"
)
_ORGANISATION = re.compile(r"\b(?:organi[sz]ation|company|business|employer|job title)\b")
_SENSITIVE = re.compile(
    r"\b(?:your|(?:you|yourself to) have(?: an?| any)?)(?: long term)? "
    r"(?:disabilit|ethnic|religio|sexual|health condition)"
)
# What results are usually compared by, the most useful first.
_GROUPS = [
    r"\b(?:respond(?:ing|ed)? (?:\w+ ){0,3}(?:as|on behalf)|contribution as"
    r"|describes? you(?:rself)?$"
    r"|(?:respondent|stakeholder|user|organi[sz]ation) (?:type|category|group)|in what capacity"
    r"|type of (?:respondent|stakeholder|organi[sz]ation)|connection (?:to|with))\b"
    r"|^(?:respondent|who|role|group|category|type|sector|are you an?|i am an?)$"
    r"|^are you an? (?:local )?resident\b",
    r"^(?:age(?: group| band| range| bracket)?|how old are you)$|\b(?:your|which) age\b",
    r"\b(?:where|which \w+|what \w+)(?: of (?:the )?\w+)? do you (?:currently )?live\b"
    r"|^do you live\b|^(?:your )?(?:ward|area|district|region|neighbou?rhood|town|city|county"
    r"|country(?: of \w+)?|state)$",
    r"^(?:gender|sex)$|\byour (?:gender|sex)\b",
]


def plain(header: str) -> str:
    """Return a header's words in lower case, without its number or punctuation."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", without_code(header))
    return " ".join(re.findall(r"[^\W_]+", spaced.casefold()))


def is_name(header: str) -> bool:
    return any(map(_NAME.fullmatch, _readings(header))) and not names_an_organisation(header)


def is_personal(header: str) -> bool:
    return any(map(_PERSONAL.fullmatch, _readings(header)))


def mentions_a_name(header: str) -> bool:
    """Say whether it asks for the respondent's name, and does not warn against giving it."""
    return bool(_MENTIONS_NAME.search(plain(header)) and not _WARNS.search(plain(header)))


def mentions_personal_data(header: str) -> bool:
    return bool(_MENTIONS_DETAIL.search(plain(header)) and not _WARNS.search(plain(header)))


def names_an_organisation(header: str) -> bool:
    return bool(_ORGANISATION.search(plain(header)))


def is_record(header: str) -> bool:
    """Say whether the survey tool filled the column in, and not the respondent."""
    return "?" not in header and bool(_RECORD.fullmatch(plain(header)))


def asks_for_consent(header: str) -> bool:
    return bool(_CONSENT.search(plain(header)))


def describes_respondent(header: str) -> bool:
    return group_rank(header) is not None or bool(_SENSITIVE.search(plain(header)))


def group_rank(header: str) -> int | None:
    """Return 0 for the kind of respondent, more for age, place and gender, and else None."""
    readings = _readings(header)
    for rank, pattern in enumerate(_GROUPS):
        if any(re.search(pattern, reading) for reading in readings):
            return rank
    return None


def _readings(header: str) -> list[str]:
    """Return the whole header and its parts, as of "About you - Name" or "author/name"."""
    parts = re.split(r"\s[-–:]\s|: |(?<=\w)[./](?=\w)|[\[(\n]|(?<=\?) ", without_code(header))
    return [plain(header), *map(plain, parts)]
