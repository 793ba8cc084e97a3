"""The one way in which users' text reaches an export, and the list of what a copy publishes."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

import pandas as pd

from argsift.maps.tables import MapTables
from argsift.models import person_names
from argsift.outputs.export.masker import REMOVED, Masker, with_choice
from argsift.outputs.export.text import CUT_MARK, one_line, shortened
from argsift.surveys.personal import spans_in
from argsift.text.masking import Mask, with_masks
from argsift.text.words import plain_words

QUOTE_CHARACTERS, PUBLISHED_CHARACTERS = 600, 300
READ_PAST_THE_CUT = 100  # characters, since half of a detail would not be recognised
# A ward's code, or a band of incomes or sizes: E05000123, 10000-19999.
CODE_OR_BAND = re.compile(r"[A-Z]{1,2}\d+|[^\d@]*[1-9]\d*0[01] ?[-–] ?[1-9]\d*(?:99|00)[^\d@]*")


class Item(NamedTuple):
    """A piece of users' text in a copy to publish."""

    kind: Literal["quote", "name", "letter", "label", "writing"]
    text: str
    topic: str | None = None
    point: str | None = None  # the published name of the point that it belongs to
    quote: int | None = None  # the sentence's number
    dropped: bool = False
    masks: Sequence[Mask] = ()
    published: str = ""


class Wording:
    """Shortens text. For a copy to publish it also masks it, and notes it in `items`."""

    def __init__(self, tables: MapTables, publish: bool) -> None:
        run, sentences = tables.run, tables.sentences
        self.publish = publish
        self.items: list[Item] = []
        self.dropped = set(run.publishing.dropped if publish else [])
        asked = [*run.topics, *(one.text for one in run.topics.values()), *run.closed]
        self._masker = Masker(person_names.find_names, "\n".join(asked))
        self._choices = run.publishing.masks
        chosen = [*self.dropped, *(choice.quote for choice in self._choices)]
        rows = sentences[sentences["sentence"].isin(chosen)]
        self._words_of = dict(zip(rows["sentence"], map(_words, rows["text"]), strict=True))
        self._details = _marked_details(tables.positions) if publish else {}
        self._with_details = sentences[sentences["comment"].isin(self._details)]
        # A single word, such as the surname Green, is a detail only in its own writer's text.
        self._full_details = {
            one for own in self._details.values() for one in own if not one.isalpha()
        }
        self._labels: dict[tuple[str, str], str] = {}
        self._label_uses: Counter[tuple[str, str]] = Counter()

    def quote(self, sentence: Any, point: str | None) -> str:
        """Word a row of `sentences`, under its point's worded name."""
        is_dropped = sentence.sentence in self.dropped
        item = Item("quote", sentence.text, sentence.topic, point, sentence.sentence, is_dropped)
        return self._excerpt(item, [sentence.comment])

    def needs_masks(self, sentence: Any) -> bool:
        return self.publish and bool(self._cut(sentence.text, [sentence.comment])[1])

    def letter(self, text: str, topic: str, comments: Iterable[int]) -> str:
        return self._excerpt(Item("letter", text, topic), comments)

    def name(self, text: str, topic: str) -> str:
        """Word a point's name, which may have taken a detail from the sentence that gave it."""
        rows = self._with_details
        is_source = rows["text"].str.contains(text.rstrip(".…"), case=False, regex=False)
        return self._excerpt(Item("name", text, topic), rows["comment"][is_source])

    def writing(self, text: str, topic: str | None = None) -> str:
        """Word the paragraphs of an introduction or a commentary, which are never cut."""
        if not self.publish or not text:
            return text
        masks = self._masker.found_in(text, self._full_details)
        return self._published(Item("writing", text, topic), masks)

    def heading(self, text: str, is_rare: bool = False) -> str:
        """Word a question, an answer or a group. Only a rare one may be somebody's name."""
        text = one_line(text)
        if not self.publish or not text:
            return text
        masks = [] if CODE_OR_BAND.fullmatch(text) else self._masker.found_in(text, names=is_rare)
        return self._published(Item("label", text), masks)

    def label(self, among: str, text: str, is_rare: bool = False) -> str:
        """Word one of a column's groups or a question's answers, so that no two become alike."""
        if (among, text) not in self._labels:
            label = shortened(self.heading(text, is_rare), PUBLISHED_CHARACTERS)
            self._label_uses[among, label] += 1
            uses = self._label_uses[among, label]
            self._labels[among, text] = f"{label} ({uses})" if uses > 1 else label
        return self._labels[among, text]

    def _excerpt(self, item: Item, comments: Iterable[int]) -> str:
        if not self.publish:
            return shortened(one_line(item.text), QUOTE_CHARACTERS)
        text, masks = self._cut(item.text, comments)
        return self._published(item._replace(text=text), masks)

    def _cut(self, text: str, comments: Iterable[int]) -> tuple[str, list[Mask]]:
        """Return these comments' text as it is cut to publish, and the details found in it."""
        text = one_line(text)
        cut = shortened(text, PUBLISHED_CHARACTERS)
        length = len(cut) if cut == text else len(cut) - len(CUT_MARK)
        known = self._full_details.union(*(self._details.get(one, ()) for one in comments))
        masks = self._masker.found_in(text[: length + READ_PAST_THE_CUT], known)
        return cut, [one._replace(end=min(one.end, length)) for one in masks if one.start < length]

    def _published(self, item: Item, masks: list[Mask]) -> str:
        """Apply a person's choices. What they hid in a quote stays hidden in any copy of it."""
        words = _words(item.text)
        if item.kind == "name" and words in map(self._words_of.get, self.dropped):
            masks = [Mask(0, len(item.text), REMOVED)]
        for choice in self._choices:
            quoted = self._words_of.get(choice.quote)
            is_copy = choice.masked and quoted and (words in quoted or quoted in words)
            if choice.quote in (None, item.quote) or is_copy:
                masks = with_choice(item.text, masks, choice.words, choice.masked)
        published = with_masks(item.text, masks)
        point = published if item.kind == "name" else item.point
        self.items.append(item._replace(point=point, masks=masks, published=published))
        return published


def _words(text: str) -> str:
    return " ".join(plain_words(text))


def _marked_details(comments: pd.DataFrame) -> dict[int, set[str]]:
    """Return, by comment, its words that the input's name and contact columns also held."""
    return {
        one.comment: {
            one_line(one.text[max(start - one.start, 0) : max(end - one.start, 0)])
            for start, end in spans_in(one.personal_spans)
        }
        for one in comments.dropna(subset="personal_spans").itertuples()
    }
