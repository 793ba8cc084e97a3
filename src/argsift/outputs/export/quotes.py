"""Choosing a point's quotes, and saying where each is from."""

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

import pandas as pd

from argsift.maps.tables import MapTables
from argsift.outputs.export.text import one_line, shortened
from argsift.outputs.page_data import quote_rank, spreadsheet_rows
from argsift.text.masking import without_details

QUOTES_PER_POINT = 2
CANDIDATES_PER_POINT = 200
QUOTE_CHARACTERS = 600
PUBLISHED_CHARACTERS = 300
# A ward's code, or a band of incomes or sizes: E05000123, 10000-19999.
CODE_OR_BAND = re.compile(r"[A-Z]{1,2}\d+|[^\d@]*[1-9]\d*0[01] ?[-–] ?[1-9]\d*(?:99|00)[^\d@]*")


@dataclass(frozen=True)
class Quote:
    text: str
    reference: str  # empty in a copy to publish
    form_text: bool
    pinned: bool


@dataclass(frozen=True)
class Wording:
    """The one way in which users' text reaches an export."""

    publish: bool
    many_sources: bool

    def whole(self, text: str) -> str:
        return without_details(one_line(text)) if self.publish else one_line(text)

    def excerpt(self, text: str) -> str:
        # Masked first, since half of a phone number would not be recognised.
        limit = PUBLISHED_CHARACTERS if self.publish else QUOTE_CHARACTERS
        return shortened(self.whole(text), limit)

    def label(self, group: str) -> str:
        return group if CODE_OR_BAND.fullmatch(group) else self.excerpt(group)

    def quote(self, sentence: Any) -> Quote:
        reference = "" if self.publish else one_line(self._reference(sentence))
        return Quote(self.excerpt(sentence.text), reference, sentence.form_text, sentence.pinned)

    def _reference(self, sentence: Any) -> str:
        file = sentence.source if self.many_sources else PurePath(sentence.source).name
        if pd.notna(sentence.id):
            return f"id {sentence.id}, {file}" if self.many_sources else f"id {sentence.id}"
        if pd.notna(sentence.row):
            return f"{file}, row {sentence.spreadsheet_row}"
        return f"{file}, character {sentence.start + 1:,}"


class Quotes:
    """The sentences of a map that a report may quote."""

    def __init__(self, tables: MapTables, wording: Wording) -> None:
        self._wording = wording
        comments = tables.positions.set_index("comment")
        self._sentences = sentences = tables.sentences.assign(
            person=tables.sentences["comment"].map(comments["person"]),
            campaign=tables.sentences["comment"].map(comments["campaign"]),
            spreadsheet_row=spreadsheet_rows(tables.sentences, tables.run),
            rank=quote_rank(tables.sentences),
        )
        under = tables.counts.memberships["cluster"]
        members = sentences.loc[under.index].assign(point=under.array)
        members["is_own"] = (members["cluster"] == members["point"]).fillna(False)
        members = members.sort_values(["pinned", "is_own", "rank"], ascending=False, kind="stable")
        self._best_first: dict[int, list[Any]] = defaultdict(list)
        for sentence in members.itertuples():
            self._best_first[sentence.point].append(sentence)

    def of_point(self, point: int, name: str) -> list[Quote]:
        """Choose every pinned sentence, then others in other words from other people."""
        ranked = self._best_first[point]
        chosen = [sentence for sentence in ranked if sentence.pinned]
        others = [sentence for sentence in ranked[:CANDIDATES_PER_POINT] if not sentence.pinned]
        # The name is often one of the sentences, and quoting it again tells the reader least.
        others.sort(key=lambda sentence: sentence.text == name)
        for sentence in others:
            if len(chosen) >= QUOTES_PER_POINT:
                break
            if all(sentence.text != one.text and sentence.person != one.person for one in chosen):
                chosen.append(sentence)
        return list(map(self._wording.quote, chosen))

    def pinned_in_no_point(self, topic: str) -> list[Quote]:
        rows = self._sentences
        pins = rows[rows["pinned"] & rows["cluster"].isna() & (rows["topic"] == topic)]
        return list(map(self._wording.quote, pins.itertuples()))

    def letter(self, campaign: int) -> str:
        """Return the commonest wording of a campaign's letter."""
        rows = self._sentences[self._sentences["campaign"] == campaign]
        letters = rows[rows["form_text"]].groupby("comment")["text"].agg(" ".join)
        return self._wording.excerpt(letters.mode().iloc[0]) if len(letters) else ""
