"""The text that a browser shows for a page, or for a cell that holds HTML."""

import html
import html.entities
import re
from collections.abc import Mapping
from typing import NamedTuple

from lxml import etree


def _tags(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


BLOCKS = _tags(
    """address article aside blockquote caption center dd details dialog div dl dt fieldset
    figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr label legend li main menu nav ol
    option p pre section summary table td textarea th tr ul"""
)
NOT_SHOWN = _tags(
    """audio canvas datalist desc iframe noembed noframes noscript object rp rt script style
    template title video"""
)
STRUCK_OUT = _tags("del s strike")
INLINE = _tags("a abbr b body br cite code em font html i img ins mark small span strong sub sup u")
HIDING = re.compile(r"(?:^|[;\s])(?:display\s*:\s*none|visibility\s*:\s*hidden)", re.IGNORECASE)
DECLARED_ENCODING = re.compile(rb"""<meta[^>]+charset\s*=\s*["']?\s*([\w-]+)""", re.IGNORECASE)
# Only what is plainly markup: "if income is <average, and rents >1000" is text.
_NAMES = "|".join(sorted(BLOCKS | INLINE | STRUCK_OUT | {"o:p", "tbody", "thead"}))
_ATTRIBUTE = r"""\s+[\w:-]+\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s"'<>]+)"""
TAG = re.compile(rf"(</?(?:{_NAMES})(?:{_ATTRIBUTE})*\s*/?>)", re.IGNORECASE)
CODE = re.compile(r"<(?:script|style|iframe|svg)\b", re.IGNORECASE)
ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|([a-zA-Z]\w{1,30}));")
# Markup's own line ends mean nothing, so two separator characters stand for the real ones.
LINE_END, PARAGRAPH_END = "\u2028", "\u2029"


class ShownText(NamedTuple):
    text: str
    has_hidden_text: bool


def declared_encoding(content: bytes) -> str | None:
    found = DECLARED_ENCODING.search(content)
    name = found[1].decode().lower() if found else ""
    # As browsers take these labels.
    if name in ("iso-8859-1", "latin1", "us-ascii", "ascii"):
        return "windows-1252"
    return None if name.startswith(("utf-16", "unicode")) else name or None


def page_text(markup: str) -> ShownText:
    renderer = _Renderer(_hidden_selectors(markup))
    parser = etree.HTMLParser(target=renderer, encoding="utf-8", huge_tree=True)
    return etree.fromstring(b"<body>" + markup.encode(errors="replace"), parser)


def has_tags(cell: str) -> bool:
    """Whether an editor formatted it. Code, or a tag that nothing closes, is what someone typed."""
    if "<" not in cell or CODE.search(cell):
        return False
    return any(re.match(r"</|<(?:br|hr|p|li)\b", tag, re.IGNORECASE) for tag in TAG.findall(cell))


def cell_text(cell: str) -> str:
    """Any cell without tags or entities comes back as it is."""
    if not has_tags(cell):
        return _without_entities(cell) if "&" in cell else cell
    # Where no tag ends a line, the cell's own line ends do.
    keeps_lines = not re.search(r"<(?:br|p|div)\b", cell, re.IGNORECASE)
    pieces = TAG.split(cell)
    for place in range(0, len(pieces), 2):
        text = html.escape(_without_entities(pieces[place]), quote=False)
        pieces[place] = text.replace("\n", "<br>") if keeps_lines else text
    return page_text("".join(pieces)).text


def _without_entities(text: str) -> str:
    """`html.unescape` alone would also change "a&copy=1" in an address."""

    def character(found: re.Match[str]) -> str:
        is_known = found[1] is None or f"{found[1]};" in html.entities.html5
        return html.unescape(found[0]) if is_known else found[0]

    return ENTITY.sub(character, text)


def _hidden_selectors(markup: str) -> set[str]:
    """The plain `.class` and `#id` that the page's own styles hide on every screen."""
    hidden, shown = set(), set()
    for sheet in re.findall(r"(?is)<style\b[^<>]*>([^<]*)", markup):
        depth, before = 0, ""
        for text, brace in re.findall(
            r"([^{}]*)([{}]|$)", re.sub(r"(?s)/\*.*?(?:\*/|$)", "", sheet)
        ):
            if brace == "}":
                selectors = {selector.strip() for selector in before.split(",")}
                if HIDING.search(text):
                    hidden |= selectors if depth == 1 else set()
                elif "display" in text or "visibility" in text:
                    shown |= set(re.findall(r"[.#][\w-]+", before))
            depth += 1 if brace == "{" else -1
            before = text
    return hidden - shown


class _Renderer:
    """A target for lxml's parser, which closes the tags that a page leaves open."""

    def __init__(self, hidden_selectors: set[str]) -> None:
        self._hidden_selectors = hidden_selectors
        self._pieces: list[str] = []
        self._hidden_depth = 0  # how many open elements are hidden, or inside one that is
        self._hides_prose = False  # as against code, a title or the like
        self._has_hidden_text = False
        self._preformatted_depth = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if self._hidden_depth:
            self._hidden_depth += 1
        elif tag in NOT_SHOWN or (tag == "option" and "selected" not in attributes):
            self._hidden_depth, self._hides_prose = 1, False
        elif self._is_hidden(tag, attributes):
            self._hidden_depth, self._hides_prose = 1, True
        elif tag == "br":
            self._pieces.append(LINE_END)
        elif tag == "input" and attributes.get("type", "text").lower() == "text":
            self._pieces += [PARAGRAPH_END, attributes.get("value", ""), PARAGRAPH_END]
        elif tag in BLOCKS:
            self._pieces.append(PARAGRAPH_END)
            self._preformatted_depth += tag in ("pre", "textarea")

    def end(self, tag: str) -> None:
        if self._hidden_depth:
            self._hidden_depth -= 1
        elif tag in BLOCKS:
            self._pieces.append(PARAGRAPH_END)
            self._preformatted_depth -= tag in ("pre", "textarea")

    def data(self, text: str) -> None:
        if self._hidden_depth:
            self._has_hidden_text |= self._hides_prose and not text.isspace()
        else:
            self._pieces.append(text.replace("\n", LINE_END) if self._preformatted_depth else text)

    def close(self) -> ShownText:
        paragraphs = (
            "\n".join(" ".join(line.split()) for line in paragraph.split(LINE_END)).strip()
            for paragraph in "".join(self._pieces).replace("\xad", "").split(PARAGRAPH_END)
        )
        return ShownText("\n\n".join(filter(None, paragraphs)), self._has_hidden_text)

    def _is_hidden(self, tag: str, attributes: Mapping[str, str]) -> bool:
        if tag in STRUCK_OUT or (tag == "dialog" and "open" not in attributes):
            return True
        if not attributes or tag in ("html", "body"):  # Pages hide these only until they load.
            return False
        selectors = [f".{name}" for name in attributes.get("class", "").split()]
        return (
            "hidden" in attributes
            or bool(HIDING.search(attributes.get("style", "")))
            or not self._hidden_selectors.isdisjoint([*selectors, f"#{attributes.get('id')}"])
        )
