"""Choosing a point's quotes, and saying where each is from."""

from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

import pandas as pd

from argsift.outputs.export.text import CODE_OR_BAND, masked, one_line, shortened
from argsift.outputs.page_data import quote_merit

QUOTES_PER_POINT = 2
CANDIDATES_PER_POINT = 200
QUOTE_CHARACTERS = 600
PUBLISHED_CHARACTERS = 300


@dataclass(frozen=True)
class Quote:
    text: str
    reference: str  # empty in a copy to publish
    form_text: bool


@dataclass(frozen=True)
class Wording:
    """The one way in which users' text reaches an export."""

    publish: bool
    many_sources: bool

    def whole(self, text: str) -> str:
        return masked(text) if self.publish else one_line(text)

    def excerpt(self, text: str) -> str:
        # Masked first, since half of a phone number would not be recognised.
        limit = PUBLISHED_CHARACTERS if self.publish else QUOTE_CHARACTERS
        return shortened(self.whole(text), limit)

    def label(self, group: str) -> str:
        return group if CODE_OR_BAND.fullmatch(group) else self.excerpt(group)

    def quote(self, sentence: Any) -> Quote:
        reference = "" if self.publish else one_line(self._reference(sentence))
        return Quote(self.excerpt(sentence.text), reference, bool(sentence.form_text))

    def _reference(self, sentence: Any) -> str:
        file = sentence.source if self.many_sources else PurePath(sentence.source).name
        if pd.notna(sentence.id):
            return f"id {sentence.id}, {file}" if self.many_sources else f"id {sentence.id}"
        if pd.notna(sentence.row):
            return f"{file}, row {sentence.spreadsheet_row}"
        return f"{file}, character {sentence.start + 1:,}"


def best_first(members: pd.DataFrame) -> pd.DataFrame:
    """Sentences with their `point`: the pinned, then a point's own, the most typical first."""
    ranked = members.assign(
        is_own=(members["cluster"] == members["point"]).fillna(False),
        merit=quote_merit(members),
    )
    return ranked.sort_values(["pinned", "is_own", "merit"], ascending=False, kind="stable")


def choose_quotes(ranked: list[Any], name: str) -> list[Any]:
    """Every pinned sentence, then others in other words from other people."""
    chosen = [sentence for sentence in ranked if sentence.pinned]
    others = [sentence for sentence in ranked[:CANDIDATES_PER_POINT] if not sentence.pinned]
    # The name is often one of the sentences, and quoting it again tells the reader least.
    others.sort(key=lambda sentence: sentence.text == name)
    for sentence in others:
        if len(chosen) >= QUOTES_PER_POINT:
            break
        if all(sentence.text != one.text and sentence.person != one.person for one in chosen):
            chosen.append(sentence)
    return chosen
