"""Choosing a point's quotes, and saying where each is from."""

from collections import defaultdict
from dataclasses import replace
from itertools import chain
from pathlib import PurePath
from typing import Any, NamedTuple

import pandas as pd

from argsift.maps.tables import MapTables
from argsift.outputs.citing import best_quotes, spreadsheet_rows
from argsift.outputs.export.text import one_line
from argsift.outputs.export.wording import Wording

QUOTES_PER_POINT = 2
MASKED_QUOTES_PASSED = 4  # in search of one that needs no mask


class Quote(NamedTuple):
    text: str
    reference: str  # empty in a copy to publish
    form_text: bool
    pinned: bool


class Quotes:
    """The sentences of a map that a report may quote."""

    def __init__(self, tables: MapTables, wording: Wording) -> None:
        self._wording = wording
        rows, comments = tables.sentences, tables.positions.set_index("comment")
        self._many_sources = rows["source"].nunique() > 1
        self._rows = rows.join(comments[["person", "campaign"]], on="comment").assign(
            row=spreadsheet_rows(rows, tables.run),
            # The same words from another sender must not take a dropped quote's place.
            dropped=rows["text"].isin(rows["text"][rows["sentence"].isin(wording.dropped)]),
        )
        self._best_first: dict[int, list[Any]] = defaultdict(list)
        best = best_quotes(replace(tables, sentences=self._rows), tables.clusters["cluster"])
        for sentence in best.itertuples():
            self._best_first[sentence.point].append(sentence)

    def of_point(self, point: int, name: str) -> list[Quote]:
        """Choose every pinned sentence, then sure matches in other words from other people."""
        ranked = self._best_first[point]
        chosen = [one for one in ranked if one.pinned and not one.dropped]
        others = [one for one in ranked if not (one.pinned or one.dropped)]
        passed: list[Any] = []
        for place, sentence in enumerate(chain(others, passed)):
            if len(chosen) >= QUOTES_PER_POINT:
                break
            if any(sentence.text == one.text or sentence.person == one.person for one in chosen):
                continue
            may_pass = place < len(others) and len(passed) < MASKED_QUOTES_PASSED
            is_passed = may_pass and self._wording.needs_masks(sentence)
            (passed if is_passed else chosen).append(sentence)
        return self._worded(chosen + [one for one in ranked if one.dropped], name)

    def pinned_in_no_point(self, topic: str) -> list[Quote]:
        rows = self._rows
        pins = rows[rows["pinned"] & rows["cluster"].isna() & (rows["topic"] == topic)]
        return self._worded(list(pins.itertuples()), None)

    def letter(self, campaign: int, topic: str) -> str:
        """Return the commonest wording of a campaign's letter."""
        rows = self._rows[self._rows["campaign"] == campaign]
        letters = rows[rows["form_text"] & ~rows["dropped"]].groupby("comment")["text"]
        if (texts := letters.agg(" ".join)).empty:
            return ""
        letter = texts.mode().iloc[0]
        return self._wording.letter(letter, topic, texts.index[texts == letter])

    def _worded(self, sentences: list[Any], point: str | None) -> list[Quote]:
        quotes = []
        for one in sentences:
            if not one.dropped:
                reference = "" if self._wording.publish else one_line(self._reference(one))
                text = self._wording.quote(one, point)
                quotes.append(Quote(text, reference, one.form_text, one.pinned))
            elif one.sentence in self._wording.dropped:
                self._wording.quote(one, point)  # This lists it for the person who may restore it.
        return quotes

    def _reference(self, sentence: Any) -> str:
        file = sentence.source if self._many_sources else PurePath(sentence.source).name
        if pd.notna(sentence.id):
            return f"id {sentence.id}, {file}" if self._many_sources else f"id {sentence.id}"
        if pd.notna(sentence.row):
            return f"{file}, row {sentence.row}"
        return f"{file}, character {sentence.start + 1:,}"
