"""Other wordings of a training topic, so that the classifier needs no rules for them.

A topic that these patterns misread costs a noisy training row. No user's topic meets them.
"""

import re
import tomllib
from pathlib import Path
from typing import NamedTuple

import numpy as np

WORDINGS = tomllib.loads(Path(__file__).with_name("wordings.toml").read_text(encoding="utf-8"))

AGAINST_VERBS = "ban|abolish|abandon|prohibit|end|scrap|cancel|eliminate|oppose"
FOR_VERBS = "legali[sz]e|adopt|allow|introduce|support|promote"
OTHER_VERBS = (
    "add|build|charge|close|cut|drop|force|install|invest|keep|lift|limit|make|move|raise|reduce"
    "|remove|repeal|replace|require|restrict|stop|subsidi[sz]e|weaken"
)
ACTOR = (
    r"we|the (?:agency|bank|care home|city|club|company|council|county|department|forum|government"
    r"|parish|school|shop|state|supermarket|surgery|town|university|eu|un|us|uk|united states)"
)
MOTIONS = [
    rf"should (?P<who>{ACTOR}) (?P<action>.+)",
    r"should (?P<who>.+?) (?P<action>be .+)",
    r"(?P<who>.+?) (?:should|must) (?P<action>.+)",
    rf"(?P<who>)(?P<action>(?:{AGAINST_VERBS}|{FOR_VERBS}|{OTHER_VERBS}) .+)",
]
FINITE_VERB = re.compile(r"\b(?:is|are|was|were|has|have|do|does|can|will|would|brings?|needs?)\b")
NEGATION = re.compile(r"\b(?:not|never|no)\b|n['’]t\b", re.IGNORECASE)
DOUBLED_ENDINGS = {"ban", "cut", "drop", "scrap", "stop", "put", "set", "get", "permit", "cap"}
MAX_SUBJECT_WORDS = 3
WITH_ENDING = 0.08


class Reworded(NamedTuple):
    topic: str
    is_opposite: bool


class Motion(NamedTuple):
    who: str
    action: str

    @property
    def is_act(self) -> bool:
        """Whether the action makes sense without `who`, as "close the pool" does."""
        is_actor = re.fullmatch(ACTOR, self.who, re.IGNORECASE)
        return bool(is_actor) and not self.action.startswith(("be ", "have "))

    @property
    def doing(self) -> str:
        verb, _, rest = self.action.partition(" ")
        stem = verb + verb[-1] if verb in DOUBLED_ENDINGS else verb.removesuffix("e")
        return f"{stem}ing {rest}".strip()


def as_motion(topic: str) -> Motion | None:
    """Who should do what, if the topic says so without a negation."""
    if NEGATION.search(topic):
        return None
    for pattern in MOTIONS:
        if found := re.fullmatch(pattern, topic.rstrip("?. "), re.IGNORECASE):
            return Motion(_lowered(found["who"] or "we"), _lowered(found["action"]))
    return None


def reword(topic: str, names_subject: bool, random: np.random.Generator) -> Reworded:
    """One wording, drawn from those that suit the topic and a text on it."""
    choices = _wordings(topic.rstrip(". "), names_subject, str(random.choice(WORDINGS["aims"])))
    if not choices:
        return Reworded(topic, False)
    # The kind is drawn first, so that a long list of wordings does not crowd out a short one.
    kind = choices[random.integers(len(choices))]
    chosen = kind[random.integers(len(kind))]
    if chosen.topic.endswith("?") and random.random() < WITH_ENDING:
        return chosen._replace(topic=chosen.topic + random.choice(WORDINGS["endings"]))
    return chosen


def _wordings(topic: str, names_subject: bool, aim: str) -> list[list[Reworded]]:
    kinds = []
    motion = as_motion(topic)
    if motion:
        parts = {"who": motion.who, "action": motion.action, "doing": motion.doing, "aim": aim}
        kinds.append(_filled("motion", parts))
        if motion.is_act:
            kinds.append(_filled("action", parts))
    elif _is_statement(topic):
        kinds.append(_filled("statement", {"statement": _lowered(topic)}))
        if negated := _negated(topic):
            kinds.append([Reworded(negated, True)])
        if asked := re.fullmatch(r"(.+?) (is|are|can|will) (?!not)(.+)", topic):
            kinds.append([Reworded(f"{asked[2]} {_lowered(asked[1])} {asked[3]}?", False)])
    thing = _thing(topic, motion)
    if thing and (names_subject or not motion):
        wordings = _filled("for_thing", {"thing": thing.topic})
        kinds.append(
            [
                Reworded(one.topic, one.is_opposite != thing.is_opposite)
                for one in wordings
                if names_subject or not one.is_opposite
            ]
        )
    return kinds


def _filled(kind: str, parts: dict[str, str]) -> list[Reworded]:
    return [
        Reworded(wording.format(**parts), side == "opposite")
        for side, wordings in WORDINGS[kind].items()
        for wording in wordings
    ]


def _thing(topic: str, motion: Motion | None) -> Reworded | None:
    """What the topic is for, or against."""
    if motion is None:
        is_subject = topic.islower() and len(topic.split()) <= MAX_SUBJECT_WORDS
        return Reworded(topic, False) if is_subject else None
    if re.fullmatch("be (?:banned|abolished|prohibited)", motion.action):
        return Reworded(motion.who, True)
    found = re.fullmatch(rf"(?:({AGAINST_VERBS})|{FOR_VERBS}) (.+)", motion.action)
    if found and motion.is_act and not re.search(r"\b(?:to|from|ban)\b", found[2]):
        return Reworded(found[2], bool(found[1]))
    return None


def _is_statement(topic: str) -> bool:
    is_question = topic.endswith("?") or re.match(r"(?i)(?:should|is|are|do|does|can)\b", topic)
    return not is_question and bool(FINITE_VERB.search(topic) or " should" in topic)


def _negated(statement: str) -> str | None:
    if NEGATION.search(statement):
        plain = re.sub(r"\b(is|are|should|will|has|have) not\b", r"\1", statement, count=1)
        plain = re.sub(r" (?:do not|don't) ", " ", plain, count=1)
        return None if NEGATION.search(plain) else plain
    negated = re.sub(r"\b(is|are|will|would)\b", r"\1 not", statement, count=1)
    return negated if negated != statement else None


def _lowered(text: str) -> str:
    """Without its opening capital, unless that starts an acronym or is the word I."""
    return text[0].lower() + text[1:] if text[1:2].islower() or text[:2] == "A " else text
