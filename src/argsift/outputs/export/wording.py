"""The one way in which users' text reaches an export, and the list of what a copy publishes."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

from argsift.maps.tables import MapTables
from argsift.models import person_names
from argsift.outputs.export.masker import REMOVED, Masker, with_choice
from argsift.outputs.export.text import CUT_MARK, one_line, shortened
from argsift.text.masking import Mask, with_masks
from argsift.text.words import plain_words

QUOTE_CHARACTERS, PUBLISHED_CHARACTERS = 600, 300
READ_PAST_THE_CUT = 100  # characters, since half of a detail would not be recognised
# A ward's code, or a band of incomes or sizes: E05000123, 10000-19999.
CODE_OR_BAND = re.compile(r"[A-Z]{1,2}\d+|[^\d@]*[1-9]\d*0[01] ?[-–] ?[1-9]\d*(?:99|00)[^\d@]*")

Kind = Literal["quote", "name", "letter", "label", "writing"]


class Item(NamedTuple):
    """A piece of users' text in a copy to publish."""

    kind: Kind
    text: str
    masks: list[Mask]
    published: str
    topic: str | None = None
    point: str | None = None  # the published name of the point that it belongs to
    quote: int | None = None  # the sentence's number
    dropped: bool = False


class Wording:
    """Shortens text. For a copy to publish it also masks it, and notes it in `items`."""

    def __init__(self, tables: MapTables, publish: bool) -> None:
        self.publish = publish
        self.items: list[Item] = []
        run = tables.run
        asked = [*run.topics, *(one.text for one in run.topics.values()), *run.closed]
        self._masker = Masker(person_names.find_names, "\n".join(asked))
        self._choices = run.publishing.masks
        chosen = [*run.publishing.dropped, *(choice.quote for choice in self._choices)]
        rows = tables.sentences[tables.sentences["sentence"].isin(chosen)]
        self._words_of = dict(zip(rows["sentence"], map(_words, rows["text"]), strict=True))
        self._dropped = {self._words_of.get(sentence) for sentence in run.publishing.dropped}
        self._labels: dict[tuple[str, str], str] = {}
        self._label_uses: Counter[tuple[str, str]] = Counter()

    def excerpt(
        self,
        kind: Kind,
        text: str,
        known: Iterable[str] = (),
        *,
        topic: str | None = None,
        point: str | None = None,
        quote: int | None = None,
        dropped: bool = False,
    ) -> str:
        """Word a respondent's text. `known` are the details that the input's own columns gave."""
        if not self.publish:
            return shortened(one_line(text), QUOTE_CHARACTERS)
        cut, masks = self.found_in(text, known)
        item = self._item(kind, cut, masks, quote)._replace(topic=topic, dropped=dropped)
        self.items.append(item._replace(point=item.published if kind == "name" else point))
        return item.published

    def found_in(self, text: str, known: Iterable[str]) -> tuple[str, list[Mask]]:
        """Return a text as it is cut to publish, with its masks before any choice of a person's."""
        text = one_line(text)
        cut = shortened(text, PUBLISHED_CHARACTERS)
        length = len(cut) if cut == text else len(cut) - len(CUT_MARK)
        masks = self._masker.found_in(text[: length + READ_PAST_THE_CUT], known)
        return cut, [one._replace(end=min(one.end, length)) for one in masks if one.start < length]

    def writing(self, text: str, known: Iterable[str], topic: str | None = None) -> str:
        """Word the paragraphs of an introduction or a commentary, which are never cut."""
        if not self.publish or not text:
            return text
        item = self._item("writing", text, self._masker.found_in(text, known))
        self.items.append(item._replace(topic=topic))
        return item.published

    def heading(self, text: str, is_rare: bool = False) -> str:
        """Word a question, an answer or a group. Only a rare one may be somebody's name."""
        text = one_line(text)
        if not self.publish or not text:
            return text
        masks = [] if CODE_OR_BAND.fullmatch(text) else self._masker.found_in(text, names=is_rare)
        item = self._item("label", text, masks)
        self.items.append(item)
        return item.published

    def label(self, among: str, text: str, is_rare: bool = False) -> str:
        """Word one of a column's groups or a question's answers, so that no two become alike."""
        if (among, text) not in self._labels:
            label = shortened(self.heading(text, is_rare), PUBLISHED_CHARACTERS)
            self._label_uses[among, label] += 1
            uses = self._label_uses[among, label]
            self._labels[among, text] = f"{label} ({uses})" if uses > 1 else label
        return self._labels[among, text]

    def _item(self, kind: Kind, text: str, masks: list[Mask], quote: int | None = None) -> Item:
        """What a person hid in a quote stays hidden in a name or a letter made of its words."""
        words = _words(text)
        if kind == "name" and words in self._dropped:
            masks = [Mask(0, len(text), REMOVED)]
        for choice in self._choices:
            quoted = self._words_of.get(choice.quote)
            is_copy = choice.masked and quoted and (words in quoted or quoted in words)
            if choice.quote in (None, quote) or is_copy:
                masks = with_choice(text, masks, choice.words, choice.masked)
        return Item(kind, text, masks, with_masks(text, masks), quote=quote)


def _words(text: str) -> str:
    return " ".join(plain_words(text))
