"""The order in which every report lists a column's groups, and when a group is too small."""

import math
import re
from collections.abc import Iterable

# Below this many people, a share's 95% interval is wider than about 18 points either way.
SMALL_BASE = 30

_NUMBER = re.compile(r"(\d+(?:,\d{3})*(?:\.\d+)?)(k\b)?")
_BELOW = re.compile(r"^<|^(?:under|below|(?:less|fewer|younger) than|up to)\b")
_ABOVE = re.compile(r"^>|^(?:over|above|(?:more|older) than)\b")

# Listed after the real answers, in this order.
_LEFTOVERS = [
    r"others?(?: .*)?|none of (?:the above|these)|prefer to self describe",
    r"(?:i )?(?:don't|dont|do not) know|not sure|unsure|no opinion",
    r"(?:i )?(?:would )?(?:prefer|rather) not.*|n a|na|not applicable",
    r"|blank|not (?:answered|stated|given|provided)|no answer|unknown",
]
_STRONG = r"(?:strongly|very|extremely|completely|definitely|fully)"
_WEAK = (
    r"(?:somewhat|slightly|fairly|quite|moderately|rather|mostly|partly|probably"
    r"|tend to|a little)"
)
_POSITIVE = (
    r"(?:yes|agree|support(?:ive)?|(?:in )?favou?r|for|approve|satisfied|good|likely|important"
    r"|positive|easy|safe|happy|useful|helpful|confident|concerned|effective|clear|true)"
)
_NEGATIVE = (
    r"(?:no|disagree|opposed?|object|against|disapprove|dissatisfied|unsatisfied|poor|bad|unlikely"
    r"|unimportant|negative|difficult|unsafe|unhappy|unhelpful|ineffective|unclear|false)"
)
# Each scale lists a pattern for each of its steps.
_SCALES = [
    [
        f"(?:{degree}) {_POSITIVE}"
        for degree in ("extremely", "very", "moderately|fairly|quite", "somewhat", "slightly")
    ]
    + [f"not (?:so|very) {_POSITIVE}", f"not (?:at all )?{_POSITIVE}(?: at all)?"],
    [
        f"{_STRONG} {_POSITIVE}|{_POSITIVE} {_STRONG}|excellent",
        _POSITIVE,
        f"{_WEAK} {_POSITIVE}|{_POSITIVE} {_WEAK}",
        r"neither.*|neutral|mixed|undecided|maybe|average|fair|ok",
        f"{_WEAK} {_NEGATIVE}|{_NEGATIVE} {_WEAK}|not very {_POSITIVE}",
        f"{_NEGATIVE}|(?:do )?not {_POSITIVE}",
        f"{_STRONG} {_NEGATIVE}|{_NEGATIVE} {_STRONG}|not at all {_POSITIVE}",
    ],
    ["always", "very often|usually", "often|frequently", "sometimes", "occasionally"]
    + ["rarely|seldom|hardly ever", "never"],
    ["daily|every day|.* a day", "most days|.* (?:times|days) a week|twice a week"]
    + ["weekly|every week|.* a week", "fortnightly|.* times a month|twice a month"]
    + ["monthly|every month|(?:about |at least )?once a month", "quarterly|.* times a year"]
    + ["yearly|annually|.* a year", "less .*|rarely|occasionally", "never"],
    ["very low", "low", "medium|moderate", "high", "very high"],
    ["micro", "small", "medium", "large"],
    ["mon(?:day)?", "tue(?:sday)?", "wed(?:nesday)?", "thu(?:rsday)?", "fri(?:day)?"]
    + ["sat(?:urday)?", "sun(?:day)?"],
    ["jan(?:uary)?", "feb(?:ruary)?", "mar(?:ch)?", "apr(?:il)?", "may", "june?", "july?"]
    + ["aug(?:ust)?", "sep(?:tember)?", "oct(?:ober)?", "nov(?:ember)?", "dec(?:ember)?"],
]


def is_small_base(people: int) -> bool:
    return people < SMALL_BASE


def natural_order(values: Iterable[str]) -> list[str]:
    """The distinct values: by a scale's steps, else by number and alphabet; non-answers last."""
    distinct = sorted(set(values), key=_by_number_and_alphabet)
    leftovers = {value: _step(value, _LEFTOVERS) for value in distinct}
    answers = [value for value in distinct if leftovers[value] is None]
    for scale in _SCALES:
        if all(_step(value, scale) is not None for value in answers):
            answers.sort(key=lambda value: _step(value, scale) or 0)
            break
    last = [value for value in distinct if leftovers[value] is not None]
    return answers + sorted(last, key=lambda value: leftovers[value] or 0)


def is_leftover(answer: str) -> bool:
    """Say whether an answer, such as "Other" or "Don't know", stands outside any scale."""
    return _step(answer, _LEFTOVERS) is not None


def is_scale(values: Iterable[str]) -> bool:
    """Say whether the answers are all steps of one known scale, but for the leftovers."""
    steps = [value for value in values if not is_leftover(value)]
    return bool(steps) and any(
        all(_step(value, scale) is not None for value in steps) for scale in _SCALES
    )


def _step(value: str, patterns: list[str]) -> int | None:
    plain = " ".join(re.findall(r"[\w']+", value.casefold().replace("’", "'")))
    return next((at for at, pattern in enumerate(patterns) if re.fullmatch(pattern, plain)), None)


def _by_number_and_alphabet(value: str) -> tuple[float, int, str, str]:
    """Puts "Under 18" before "18-24", "Over 65" after "65", and "Ward 2" before "Ward 10"."""
    text = value.casefold().strip()
    padded = re.sub(r"\d+", lambda digits: digits[0].zfill(20), text)
    offset = -1 if _BELOW.match(text) else 1 if _ABOVE.match(text) else 0
    number = _NUMBER.search(text)
    if number is None or (not offset and any(map(str.isalpha, text[: number.start()]))):
        return math.inf, 0, padded, value
    size = float(number[1].replace(",", "")) * (1000 if number[2] else 1)
    return -size if text.startswith(("-", "−")) else size, offset, padded, value
