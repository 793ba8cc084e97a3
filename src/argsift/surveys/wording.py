"""What kind of question a header or a topic is, from the form of its wording, mostly in English."""

import re

# "Q1 - ", "3. ", "Question 2a: "
CODE = re.compile(
    r"^\s*(?:(?:question|q)\s*(\d[\w.]*?)\s*[-–:.)]*|(\d+[a-z]?(?:\.\d+)*)[.):]|(\d+(?:\.\d+)+))\s+",
    re.IGNORECASE,
)
REFERENCE = re.compile(r"\b(?:question|q)\.?\s*(\d+[a-z]?(?:\.\d+)*)", re.IGNORECASE)

_CLAUSE = r"(?:^|[.?!:,]\s+|\s[-–]\s)"
_WH = r"(?:in |to |for )?(?:what|which|how|why|where|when|who)\b"
_AUXILIARY = r"(?:do|does|did|is|are|was|were|has|have|would|will|can|could|should|shall|must)"
_REQUEST = (
    r"(?:please|tell us|describe|explain|suggest|list (?:the|any|your|up to)"
    r"|name (?:one|two|three|any|an?|some|up to))\b"
)
_LEAD_IN = r"^(?:[^?]*[.!:]\s+)?(?:(?:in your \w+|overall|finally),? |(?:if|thinking) [^,?]+, )?"
_GERMAN_WHAT = r"was (?!(?:the|an?|it|this|that|there|your?|our|any\w*|every\w*)\b)"
_YES_NO = rf"{_LEAD_IN}(?!{_GERMAN_WHAT}){_AUXILIARY}(?:n't)? (?!you {_REQUEST})"
_VIEW_OF = r"^what (?:do you think|(?:is|are) your \w+) (?:of|about|on) |^how do you feel about "
_TWO_SIDES = r"\b(?:for (?:or|and) against|pros and cons|agree or disagree|support or oppose)\b"
_DEGREE = r"(?:to what (?:extent|degree)|how (?:much|far|strongly)) (?:do|would) you "
_MORE = r"(?:any|other|further|additional|general|final|more|your)"
_REMARKS = r"(?:comments?|feedback|thoughts|remarks?|observations|views)"

# The first rule that a wording matches says whether it is an open question.
_IS_OPEN = [
    (r"^(?:why|which)\b.*\?", True),
    (_VIEW_OF, False),
    (f"{_LEAD_IN}{_DEGREE}", False),
    (_TWO_SIDES, False),
    (rf"{_LEAD_IN}(?:is there (?:any|some)|are there (?!too |enough |sufficient ))", True),
    (rf"{_LEAD_IN}(?:do|would|can) you (?:have|like to \w+|think of|suggest|see) any", True),
    (r"^any(?:thing)? .*\?|^anything else\b", True),
    (_YES_NO, False),
    (rf"{_CLAUSE}{_WH}(?:.*\?|(?: \w+){{0,3}} {_AUXILIARY} (?:you|we)\b| to )", True),
    (rf"{_CLAUSE}(?:\w+ you )?{_REQUEST}", True),
    (
        rf"^(?:{_MORE} )*(?:{_REMARKS}|suggestions?|ideas|responses?|answers?|text|reasons?)"
        r"(?:\W*$| for | (?:or|and) \w+\W*$)",
        True,
    ),
    (r"^(?:the |your )?(?:biggest|main|best|worst|top|one) (?:problem|issue|thing|benefit)", True),
]
_PROPOSAL = (
    rf"(?:{_VIEW_OF}).*\b(?:propos\w+|plans? (?:to|for))\b|{_TWO_SIDES}|{_LEAD_IN}{_DEGREE}"
    r"(?:dis)?(?:agree|support|oppose|approve)|^(?:the )?proposal(?: \w+)?(?::| to )"
    r"|^(?!(?:things?|ways|areas)\b)(?:(?!\b(?:that|which|what|you)\b)[^?])+ (?:should|must) \w"
)
# "Should…?" and "Do you support…?" in German, French, Spanish, Italian and Dutch.
_YES_NO_ABROAD = (
    r"(?:^|[.:]\s+)¿?(?:soll(?:en|te|ten)?|befürworten sie|unterstützen sie|sind sie (?:da)?für"
    r"|faut-il|faudrait-il|êtes-vous (?:favorable|pour|d['’]accord)|(?:approuv|souten)ez-vous"
    r"|(?:l['’]|(?:les?|la) )[^?.]* (?:doi(?:ven)?t|devrai(?:en)?t)-(?:il|elle)s?"
    r"|(?:se )?debe(?:n|ría|rían)?|está(?: usted)? (?:de acuerdo|a favor)"
    r"|(?:è|sei|siete) (?:favorevol[ei]|d['’]accordo)|si dovrebbe|moet(?:en)?|bent u voor) .*\?"
)
# A yes to these is a fact about the respondent, and not support for anything.
_FACT = (
    rf"{_LEAD_IN}(?:(?:have|has|did|were|was) (?:you|your|any)"
    r"|are you (?!(?:in favou?r|for|against|happy|content|supportive|opposed|in (?:support|agree)))"
    r"|(?:do|does|would|will|can|could|may) (?:you|your|any\w*)\b"
    r"(?!(?: \w+){0,2} (?:(?:dis)?agree|support|oppose|object|approve|favou?r|think|believe|feel"
    r"|want|welcome|accept|back|like to see|like the|vote|consider (?:that|the|it))\b)"
    r"|(?:can|may) we |is (?:this|your) |(?:is|are) there )"
)
_END = (
    r"(?: (?:here|below|briefly|further|in (?:the box|more detail|your own words)))*"
    r"\s*(?:$|[^\w\s])"
)
_ANSWER = (
    r"(?:answers?|responses?|choices?|ratings?|scores?|reasons?|reasoning|selections?"
    r"|views?|opinions?|position)"
)
_EXPLAINS = (
    rf"\bwhy(?: not| or why not| is (?:that|this))?{_END}"
    r"|\bwhy (?:do |did )?you (?:(?:say|think|feel) (?:that|this|so)(?: way)?\s*(?:$|\W\s*$)"
    r"|(?:have )?(?:cho+sen?|g[ai]ven?|answer(?:ed)?|select(?:ed)?|pick(?:ed)?|rated?) "
    r"(?:that|this|it|as|the|your)\b|(?:do not |don't )?(?:(?:dis)?agree|support|oppose|object)\b)"
    rf"|\b(?:explain|elaborate|justify|expand)(?: on)?"
    rf"(?: (?:your|this|that|the) {_ANSWER}\b|{_END})"
    rf"|\b(?:reasons?|explanation|justification)(?:\(s\))? for (?:your|this|that|the) {_ANSWER}"
    rf"|(?:^|\b(?:give|provide|state|us|are) )(?:your |an? )?(?:reasons?|explanation){_END}"
    rf"|\b(?:give|provide) (?:further |more |some |any )?(?:details?|information){_END}"
    rf"|\b(?:tell us|say) more(?: about your {_ANSWER}|{_END})"
    rf"|\bto support your {_ANSWER}|\bmakes you (?:say|think) (?:that|so)"
    rf"|\b{_REMARKS} (?:on|about) (?:your {_ANSWER}|(?:this|the above)(?: question)?{_END})"
    r"|^\W*(?:warum|pourquoi|por ?qué|perché|waarom|begründung)\W*$|\bbegründen sie\b"
    r"|\bveuillez (?:expliquer|justifier)\b"
)
_ANYTHING_ELSE = (
    rf"\banything (?:else|further|more)\b.*\b(?:add|say|tell|share|know|mention)\b"
    r"|^anything else\W*$"
    rf"|\b{_MORE} {_REMARKS}\b|^(?:{_REMARKS}|responses?|answers?|text)\W*$"
)
_OTHER = (
    r"(?:^|\s[-–:]\s|\[|\bif (?:you \w+ )?\W?)other\b\W*(?:$|please|specify|text|what|which)"
    r"|self.describe"
)
_CHOICE = r"\b(?:which (?:of|one|option)|select|choose|tick|best describes|option)\b"


def without_code(wording: str) -> str:
    """Return a question without its number, on one line."""
    return " ".join((CODE.sub("", wording) or wording).split())


def number_of(wording: str) -> str | None:
    """Return the number that a question starts with."""
    found = CODE.match(f"{wording} ")
    return next(filter(None, found.groups())).casefold() if found else None


def number_referred_to(wording: str) -> str | None:
    found = REFERENCE.search(without_code(wording))
    return found[1].casefold() if found else None


def is_open(wording: str) -> bool:
    """Say whether it plainly asks what, how or why, or for suggestions."""
    return next((opens for pattern, opens in _IS_OPEN if _has(pattern, wording)), False)


def clearly_has_sides(wording: str) -> bool:
    """Say whether it is plainly a proposal, or asks for a yes or no to one."""
    if is_open(wording) or asks_for_a_fact(wording):
        return False
    is_yes_no = _has(_YES_NO, wording) and not _has(r"\b(?:prefer|rather)\b.* or ", wording)
    return is_yes_no or _has(_PROPOSAL, wording) or _has(_YES_NO_ABROAD, wording)


def asks_for_a_fact(wording: str) -> bool:
    return _has(_FACT, wording)


def asks_why(wording: str) -> bool:
    """Say whether it asks for the reasons behind another answer."""
    return _has(_EXPLAINS, wording)


def asks_for_anything_else(wording: str) -> bool:
    """Say whether it is a box for any remarks, where "none" only means that there are none."""
    return _has(_ANYTHING_ELSE, wording)


def asks_its_own_question(wording: str) -> bool:
    """Say whether its answers cannot be taken as reasons for a closed answer beside it."""
    invites_reasons = _has(rf"\b(?:why|reasons?|explain|{_REMARKS})\b", wording)
    is_general = invites_reasons or asks_why(wording) or asks_for_anything_else(wording)
    return is_open(wording) and not is_general


def asks_to_specify(wording: str) -> bool:
    """Say whether it is the text box beside the answer "Other"."""
    return _has(_OTHER, wording) or _has(r"^please specify\W*$", wording)


def is_conditional(wording: str) -> bool:
    """Say whether only those who gave one answer are asked, as in "If yes, please say how"."""
    return _has(r"^if (?:you (?:answered|said) )?\W?(?:yes|no|so|not)\b", wording)


def is_a_box_for_comments(wording: str) -> bool:
    """Say whether it only says "Comments", which may be on the question before or on anything."""
    request = r"(?:please (?:\w+ ){1,7}?)?(?:any |your )?"
    return _has(rf"^{request}comments?(?: here| below| in the box(?: below)?)?\W*$", wording)


def offers_a_choice(wording: str) -> bool:
    return _has(_CHOICE, wording)


def _has(pattern: str, wording: str) -> bool:
    plain = re.sub(r" \(\d+\)$", "", without_code(wording))  # "Why? (2)" is the second "Why?"
    return bool(re.search(pattern, plain.replace("’", "'"), re.IGNORECASE))
