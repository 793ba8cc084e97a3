"""Choosing a point's quotes, and saying where each is from."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from itertools import chain
from pathlib import PurePath
from typing import Any

import pandas as pd

from argsift.maps.quote_order import quote_rank
from argsift.maps.tables import MapTables
from argsift.outputs.export.text import one_line
from argsift.outputs.export.wording import Wording
from argsift.outputs.page_data import spreadsheet_rows
from argsift.surveys.personal import spans_in

QUOTES_PER_POINT = 2
CANDIDATES_PER_POINT = 200
SHORT_QUOTE = 12  # characters; less seldom makes sense out of its context
MASKED_QUOTES_PASSED = 4  # in search of one that needs no mask


@dataclass(frozen=True)
class Quote:
    text: str
    sentence: int
    reference: str  # empty in a copy to publish
    form_text: bool
    pinned: bool


class Quotes:
    """The sentences of a map that a report may quote."""

    def __init__(self, tables: MapTables, wording: Wording) -> None:
        self._wording = wording
        self._many_sources = tables.sentences["source"].nunique() > 1
        comments = tables.positions.set_index("comment")
        dropped = tables.run.publishing.dropped if wording.publish else []
        sentences = tables.sentences
        self._sentences = sentences = sentences.assign(
            **{one: sentences["comment"].map(comments[one]) for one in ("person", "campaign")},
            spreadsheet_row=spreadsheet_rows(sentences, tables.run),
            rank=quote_rank(sentences),
            # The same words from another sender must not take a dropped quote's place.
            dropped=sentences["text"].isin(sentences["text"][sentences["sentence"].isin(dropped)]),
        )
        self._dropped = set(dropped)
        self._details = _marked_details(tables.positions) if wording.publish else {}
        self.full_details = {one for own in self._details.values() for one in own if _is_full(one)}

        under = tables.counts.memberships["cluster"]
        members = sentences.loc[under.index].assign(point=under.array)
        is_typical = (members["cluster"] == members["point"]).fillna(False) & members["typical"]
        members = members[is_typical | members["pinned"]].sort_values(
            ["pinned", "rank"], ascending=False, kind="stable"
        )
        self._best_first: dict[int, list[Any]] = defaultdict(list)
        for sentence in members.itertuples():
            self._best_first[sentence.point].append(sentence)

    def of_point(self, point: int, name: str, shown_name: str) -> list[Quote]:
        """Choose every pinned sentence, then sure matches in other words from other people."""
        ranked = self._best_first[point]
        chosen = [one for one in ranked if one.pinned and not one.dropped]
        others = [one for one in ranked[:CANDIDATES_PER_POINT] if not (one.pinned or one.dropped)]
        # The name is often one of the sentences, and quoting it again tells the reader least.
        others.sort(key=lambda one: (len(one.text) < SHORT_QUOTE, one.text == name))
        passed: list[Any] = []
        for place, sentence in enumerate(chain(others, passed)):
            if len(chosen) >= QUOTES_PER_POINT:
                break
            if any(sentence.text == one.text or sentence.person == one.person for one in chosen):
                continue
            may_pass = place < len(others) and len(passed) < MASKED_QUOTES_PASSED
            (passed if may_pass and self._needs_masks(sentence) else chosen).append(sentence)
        return self._worded(chosen + [one for one in ranked if one.dropped], shown_name)

    def pinned_in_no_point(self, topic: str) -> list[Quote]:
        rows = self._sentences
        pins = rows[rows["pinned"] & rows["cluster"].isna() & (rows["topic"] == topic)]
        return self._worded(list(pins.itertuples()), None)

    def letter(self, campaign: int, topic: str) -> str:
        """Return the commonest wording of a campaign's letter."""
        rows = self._sentences[self._sentences["campaign"] == campaign]
        rows = rows[rows["form_text"] & ~rows["dropped"]]
        letters = rows.groupby("comment")["text"].agg(" ".join)
        if letters.empty:
            return ""
        letter = letters.mode().iloc[0]
        known = self._known(letters.index[letters == letter].tolist())
        return self._wording.excerpt("letter", letter, known, topic=topic)

    def details_in_name(self, name: str) -> set[str]:
        """Return the known details that a point's name may have taken from its source."""
        if not self._details:
            return set()
        rows = self._sentences[self._sentences["comment"].isin(self._details)]
        sources = rows["text"].str.contains(name.rstrip(".…"), case=False, regex=False)
        return self._known(rows.loc[sources, "comment"].tolist())

    def _known(self, comments: Collection[int]) -> set[str]:
        return self.full_details.union(*(self._details.get(one, ()) for one in comments))

    def _needs_masks(self, sentence: Any) -> bool:
        if not self._wording.publish:
            return False
        return bool(self._wording.found_in(sentence.text, self._known([sentence.comment]))[1])

    def _worded(self, sentences: list[Any], point: str | None) -> list[Quote]:
        """A dropped sentence is listed for the person who may restore it, and is not quoted."""
        quotes = []
        for one in sentences:
            if one.dropped and one.sentence not in self._dropped:
                continue
            text = self._wording.excerpt(
                "quote",
                one.text,
                self._known([one.comment]),
                topic=one.topic,
                point=point,
                quote=one.sentence,
                dropped=one.dropped,
            )
            if not one.dropped:
                reference = "" if self._wording.publish else one_line(self._reference(one))
                quotes.append(Quote(text, one.sentence, reference, one.form_text, one.pinned))
        return quotes

    def _reference(self, sentence: Any) -> str:
        file = sentence.source if self._many_sources else PurePath(sentence.source).name
        if pd.notna(sentence.id):
            return f"id {sentence.id}, {file}" if self._many_sources else f"id {sentence.id}"
        if pd.notna(sentence.row):
            return f"{file}, row {sentence.spreadsheet_row}"
        return f"{file}, character {sentence.start + 1:,}"


def _marked_details(comments: pd.DataFrame) -> dict[int, set[str]]:
    """Return, by comment, its words that the input's name and contact columns also held."""
    marked = comments.dropna(subset="personal_spans")[
        ["comment", "start", "text", "personal_spans"]
    ]
    return {
        comment: {
            one_line(text[max(start - offset, 0) : max(end - offset, 0)])
            for start, end in spans_in(cell)
        }
        for comment, offset, text, cell in marked.to_numpy().tolist()
    }


def _is_full(detail: str) -> bool:
    """A single word, such as the surname Green, is a detail only in its own writer's text."""
    return not detail.isalpha()
