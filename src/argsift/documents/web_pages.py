"""The text that a browser shows for a page, or for a cell that holds HTML."""

import html
import html.entities
import re
from contextlib import suppress

import lxml.html
from inscriptis import Inscriptis
from inscriptis.html_properties import Display, WhiteSpace
from inscriptis.model.config import ParserConfig
from inscriptis.model.html_element import HtmlElement
from inscriptis.model.tag import CustomHtmlTagHandlerMapping

from argsift.documents.office_xml import Element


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
# Only what is plainly markup: "if income is <average, and rents >1000" is text.
_NAMES = "|".join(sorted(BLOCKS | INLINE | STRUCK_OUT | {"o:p", "tbody", "thead"}))
_ATTRIBUTE = r"""\s+[\w:-]+\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s"'<>]+)"""
TAG = re.compile(rf"(</?(?:{_NAMES})(?:{_ATTRIBUTE})*\s*/?>)", re.IGNORECASE)
CODE = re.compile(r"<(?:script|style|iframe|svg)\b", re.IGNORECASE)
ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|([a-zA-Z]\w{1,30}));")
# Each block is a paragraph. By default, inscriptis would draw bullets, and set a table's cells side
# by side, which interleaves their lines.
_AS_BLOCKS = dict.fromkeys(["table", "tr", "td", "th", "ul", "ol", "li"], lambda *_: None)
LAYOUT = ParserConfig(
    css={
        **dict.fromkeys(
            BLOCKS, HtmlElement(display=Display.block, margin_before=1, margin_after=1)
        ),
        **dict.fromkeys(NOT_SHOWN, HtmlElement(display=Display.none)),
        **dict.fromkeys(
            ["pre", "textarea"],
            HtmlElement(
                display=Display.block, margin_before=1, margin_after=1, whitespace=WhiteSpace.pre
            ),
        ),
        "body": HtmlElement(display=Display.inline, whitespace=WhiteSpace.normal),
    },
    custom_html_tag_handler_mapping=CustomHtmlTagHandlerMapping(_AS_BLOCKS, _AS_BLOCKS),
)
PARSER = lxml.html.HTMLParser(encoding="utf-8", huge_tree=True)


def page_text(markup: str) -> tuple[str, list[str]]:
    """The text, and what kinds of text were left out."""
    markup = markup.replace("&amp;", "&amp;amp;")  # inscriptis unescapes a second time.
    markup = re.sub(r"(?i)</(?:body|html)\s*>", "", markup)  # lxml would drop what follows.
    page = lxml.html.document_fromstring(b"<body>" + markup.encode(errors="replace"), PARSER)
    # inscriptis would show all of these, and not what was typed into a field.
    selectors = _hidden_selectors(markup)
    hidden = [
        element for element in page.body.iterdescendants("*") if _is_hidden(element, selectors)
    ]
    left_out = ["hidden or struck-out text"] * any(one.text_content().strip() for one in hidden)
    for element in hidden + page.xpath("//option[not(@selected)]"):
        element.drop_tree()
    for field in page.xpath("//input[not(@type) or @type='text']"):
        field.tag, field.text = "p", field.get("value")
    lines = Inscriptis(page, LAYOUT).get_text().replace("\xad", "").split("\n")
    text = "\n".join(" ".join(line.split()) for line in lines)
    return re.sub(r"\n{3,}", "\n\n", text).strip(), left_out


def table_rows(markup: str) -> list[list[str]]:
    """The cells of a page's longest table, if it has one."""
    page = lxml.html.document_fromstring(markup.encode(), PARSER)
    tables = [table.xpath("tr | */tr") for table in page.iter("table")]
    rows: list[list[str]] = []
    for row in max(tables, key=len, default=[]):
        rows.append([])
        for cell in row.iterchildren("td", "th"):
            text, _ = page_text(lxml.html.tostring(cell, encoding="unicode", with_tail=False))
            rows[-1] += [text] + [""] * (min(int(cell.get("colspan") or 1), 1_000) - 1)
    return rows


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
    with suppress(RecursionError):  # Tags nested a thousand deep are no editor's work.
        return page_text("".join(pieces))[0]
    return cell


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


def _is_hidden(element: Element, hidden_selectors: set[str]) -> bool:
    if element.tag in STRUCK_OUT or (element.tag == "dialog" and element.get("open") is None):
        return True
    selectors = [f".{name}" for name in element.get("class", "").split()]
    return (
        element.get("hidden") is not None
        or bool(HIDING.search(element.get("style", "")))
        or not hidden_selectors.isdisjoint([*selectors, f"#{element.get('id')}"])
    )
