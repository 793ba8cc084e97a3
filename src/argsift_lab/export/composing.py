"""Whole comments, put together from labelled reasons and the stock phrases of phrases.toml.

Corpora of arguments lack what surrounds a reason in a real reply: a greeting, an account of the
proposal, a point conceded, a verdict.
"""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from argsift.models.wording import as_sentence
from argsift.stances import CON, NONE, OTHER_SIDE, PRO, STANCES
from argsift_lab.export.rewording import Motion, as_motion

PHRASES = tomllib.loads(Path(__file__).with_name("phrases.toml").read_text(encoding="utf-8"))
COLUMNS = ["topic", "sentence", "label"]
MAX_REASON_WORDS = 25
UNDECIDED_SHARE, NO_POSITION_SHARE = 0.05, 0.15
# A reason that gives its own verdict, or turns, cannot be granted by the other side.
NOT_A_CLAUSE = re.compile(r"[?!]|\. |\b(?:should|must|but|please|because)\b", re.IGNORECASE)


@dataclass
class _Writer:
    """Draws the parts of comments on one topic."""

    topic: str
    motion: Motion | None
    reasons: dict[str, list[str]]  # by side, and under `none` the questions and asides
    random: np.random.Generator

    def phrase(self, side: str) -> str:
        if side == NONE:
            kinds = ["greetings", "backgrounds", "sign_offs", "no_position", "undecided"]
            return self.sometimes(0.2, self.description()) or self.one(PHRASES[self.one(kinds)])
        # A stock reason speaks of a change, so the topic must propose one.
        stock_reason = self.one(PHRASES[side]["reasons"]) if self.motion else ""
        return self.sometimes(0.25, stock_reason) or self.verdict(side)

    def comment(self, side: str) -> str:
        verdict = self.sometimes(0.45, self.verdict(side))
        body = [self.body(side), self.sometimes(0.3, self.one(self.reasons[side]))]
        body.insert(int(self.random.integers(3)), self.sometimes(0.2, self.aside()))
        parts = [verdict, *body] if self.random.random() < 0.6 else [*body, verdict]
        return self.framed(parts)

    def undecided(self) -> str:
        first, second = self.random.permutation([PRO, CON])
        parts = [self.one(self.reasons[first]), "On the other hand, " + self.clause(second)]
        return _joined([*(parts if self.random.random() < 0.7 else []), self.stock("undecided")])

    def without_position(self) -> str:
        return self.framed([self.aside(), self.sometimes(0.5, self.aside())])

    def aside(self) -> str:
        return self.sometimes(0.3, self.stock("no_position")) or self.one(
            self.reasons[NONE] or PHRASES["no_position"]
        )

    def body(self, side: str) -> str:
        conceded, draw = self.clause(OTHER_SIDE[side]), self.random.random()
        if draw < 0.3:
            return f"{self.stock('concessions').format(reason=conceded)} {self.clause(side)}"
        if draw < 0.45:
            return self.one(PHRASES[side]["reservations"]).format(reason=conceded)
        return self.one(self.reasons[side])

    def framed(self, parts: list[str]) -> str:
        opening = [
            self.sometimes(0.12, self.stock("greetings")),
            self.sometimes(0.2, self.stock("backgrounds")),
            self.sometimes(0.25, self.description()),
        ]
        return _joined([*opening, *parts, self.sometimes(0.15, self.stock("sign_offs"))])

    def verdict(self, side: str) -> str:
        named = self.naming_the_action(PHRASES[side]["named_verdicts"])
        return self.sometimes(0.35, named) or self.one(PHRASES[side]["verdicts"])

    def description(self) -> str:
        return self.naming_the_action(PHRASES["descriptions"])

    def naming_the_action(self, phrases: Sequence[str]) -> str:
        if self.motion is None or not self.motion.is_act:
            return ""
        return self.one(phrases).format(action=self.motion.action, doing=self.motion.doing)

    def clause(self, side: str) -> str:
        clauses = [reason for reason in self.reasons[side] if not NOT_A_CLAUSE.search(reason)]
        reason = self.one(clauses or self.reasons[side]).rstrip(". ")
        return reason if re.match(r"I\b", reason) else reason[0].lower() + reason[1:]

    def stock(self, kind: str) -> str:
        return self.one(PHRASES[kind])

    def one(self, texts: Sequence[str]) -> str:
        return texts[int(self.random.integers(len(texts)))]

    def sometimes(self, probability: float, text: str) -> str:
        return text if self.random.random() < probability else ""


def stock_phrases(rows: pd.DataFrame, count: int, random: np.random.Generator) -> pd.DataFrame:
    """Verdicts, terse reasons and pleasantries, each alone under a topic of `rows`."""
    phrases = []
    for writer in _writers(rows, count, random):
        side = writer.one([PRO, PRO, CON, CON, NONE])
        phrases.append((writer.topic, writer.phrase(side), side))
    return pd.DataFrame(phrases, columns=COLUMNS)


def composed_comments(rows: pd.DataFrame, count: int, random: np.random.Generator) -> pd.DataFrame:
    comments = []
    for writer in _writers(rows, count, random):
        draw = random.random()
        if draw < UNDECIDED_SHARE:
            comments.append((writer.topic, writer.undecided(), NONE))
        elif draw < UNDECIDED_SHARE + NO_POSITION_SHARE:
            comments.append((writer.topic, writer.without_position(), NONE))
        else:
            side = writer.one([PRO, CON])
            comments.append((writer.topic, writer.comment(side), side))
    return pd.DataFrame(comments, columns=COLUMNS)


def _writers(rows: pd.DataFrame, count: int, random: np.random.Generator) -> list[_Writer]:
    """`count` draws from the topics with short reasons on both sides, by their number of rows."""
    words = rows["sentence"].str.split().str.len()
    writers, sizes = [], []
    for topic, part in rows[words.between(3, MAX_REASON_WORDS)].groupby("topic"):
        reasons = {side: list(part.loc[part["label"] == side, "sentence"]) for side in STANCES}
        if reasons[PRO] and reasons[CON]:
            writers.append(_Writer(str(topic), as_motion(str(topic)), reasons, random))
            sizes.append(min(len(reasons[PRO]), len(reasons[CON])))
    if not writers:
        return []
    weights = np.sqrt(sizes)
    return [writers[n] for n in random.choice(len(writers), count, p=weights / weights.sum())]


def _joined(parts: list[str]) -> str:
    return " ".join(as_sentence(part) for part in dict.fromkeys(parts) if part)
