"""The few kinds of block that the Word report is made of."""

import io
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT, WD_TAB_LEADER
from docx.shared import Cm, Pt, RGBColor

from argsift.documents.listing import REPORT_CATEGORY
from argsift.outputs.export.charts import can_draw
from argsift.outputs.export.quotes import Quote
from argsift.outputs.export.text import legal_in_xml, paragraphs_in
from argsift.outputs.export.word_styles import SOFT, STYLES, element, empty_document

MAX_CHARTS = 100
LINE, WASH = "D9DEE3", "EEF2F6"
KEPT_ON_ONE_PAGE = 14  # rows of a table
# A generous width of a letter in a table's bold header, and of a cell's margins, in cm.
LETTER_CM, CAPITAL_CM, MARGINS_CM = 0.21, 0.28, 0.42
FIGURES_CM = (2.0, 3.0)  # the least and the most for a column of figures
FIRST_COLUMN_CM = 5.5  # is kept for long labels


class Table(NamedTuple):
    rows: Sequence[Sequence[str]]  # a header first; each has a label, and then figures
    caption: str
    may_turn: bool = False  # on its side, if it is too wide


class WordDocument:
    def __init__(self, template: Path | None) -> None:
        self._document = document = empty_document(template)
        properties = document.core_properties
        properties.comments = properties.last_modified_by = ""
        properties.subject = properties.keywords = ""
        properties.category = REPORT_CATEGORY
        properties.created = properties.modified = datetime.now(UTC)
        self._style_ids = {name: document.styles[name].style_id for name in STYLES}
        self._has_bullets = bool(document.styles["List Bullet"].element.xpath(".//w:numPr"))
        page = document.sections[-1]
        margins = (page.left_margin or 0) + (page.right_margin or 0)
        self._width_cm = ((page.page_width or Cm(21)) - (margins or Cm(5))) / Cm(1)
        self._chapters, self._starts_page = 0, False
        self.charts_wanted = 0

    def title(self, title: str, author: str, date: str) -> None:
        """Write the title page, where each later chapter adds its line to the contents."""
        properties = self._document.core_properties
        properties.title, properties.author = title[:255], author[:255]  # the format's limit
        self.paragraph(title, "Title")
        for line in filter(None, [author, date]):
            self.paragraph(line, "Subtitle")
        self._end_of_contents = self.paragraph("Contents", "TOC Heading")

    def end_page(self) -> None:
        """Start the next chapter on a new page."""
        self._starts_page = True

    def chapter(self, text: str) -> None:
        number, bookmark = str(self._chapters), f"_Chapter{self._chapters}"
        heading = self.paragraph(text, "Heading 1")
        heading.paragraph_format.page_break_before = self._starts_page or None
        heading._p.insert(1, element("w:bookmarkStart", id=number, name=bookmark))
        heading._p.append(element("w:bookmarkEnd", id=number))
        self._chapters, self._starts_page = self._chapters + 1, False

        entry = self.paragraph("", "toc 1")
        tabs = entry.paragraph_format.tab_stops
        tabs.add_tab_stop(Cm(self._width_cm), WD_TAB_ALIGNMENT.RIGHT, WD_TAB_LEADER.DOTS)
        entry.paragraph_format.right_indent = Cm(1)
        link = element("w:hyperlink", anchor=bookmark)
        link.append(entry.add_run(f"{text}\t")._r)
        page = element("w:fldSimple", instr=f"PAGEREF {bookmark} \\h")
        page.append(entry.add_run(" ")._r)
        entry._p.extend([link, page])
        self._end_of_contents._p.addnext(entry._p)
        self._end_of_contents = entry

    def paragraph(self, text: str, style: str = "Normal") -> Any:
        needs_bullet = style == "List Bullet" and not self._has_bullets
        paragraph = self._document.add_paragraph("•\t" * needs_bullet + legal_in_xml(text))
        # By its id: python-docx would search all styles for the default one, each time.
        paragraph._p.style = self._style_ids[style]
        if needs_bullet:
            look = paragraph.paragraph_format
            look.left_indent, look.first_line_indent = Cm(0.6), Cm(-0.6)
        return paragraph

    def prose(self, text: str) -> None:
        for part in paragraphs_in(text):
            self.paragraph(part)

    def heading(self, text: str, level: int) -> None:
        self.paragraph(text, f"Heading {level}")

    def bullet(self, text: str) -> None:
        self.paragraph(text, "List Bullet")

    def caption(self, text: str) -> None:
        self.paragraph(text, "Caption")

    def quote(self, quote: Quote) -> None:
        paragraph = self.paragraph(f"“{quote.text}”", "Quote")
        notes = filter(None, [quote.reference, "form letter" if quote.form_text else ""])
        if source := "; ".join(notes):
            font = paragraph.add_run(f"  ({source})").font
            font.italic, font.size, font.color.rgb = False, Pt(8.5), RGBColor.from_string(SOFT)

    def may_chart(self, labels: Sequence[str]) -> bool:
        """Ask for one more chart. One whose labels the font cannot draw is left out."""
        if not all(map(can_draw, labels)):
            return False
        self.charts_wanted += 1
        return self.charts_wanted <= MAX_CHARTS

    def chart(self, image: io.BytesIO, description: str) -> None:
        paragraph = self.paragraph("")
        paragraph.paragraph_format.keep_with_next = True
        paragraph.paragraph_format.space_after = Pt(2)
        paragraph.paragraph_format.line_spacing = 1  # A template's exact height would cut it off.
        picture = paragraph.add_run().add_picture(image, width=Cm(min(self._width_cm, 16.5)))
        picture._inline.docPr.set("descr", description)
        picture._inline.attrib.update({"distL": "0", "distR": "0"})

    def table(self, table: Table) -> None:
        """No column is narrower than its longest word. Those that do not fit go on below."""
        rows, turned = table.rows, list(zip(*table.rows, strict=True))
        if table.may_turn and len(self._columns(turned)) < len(self._columns(rows)):
            rows = turned
        parts = self._columns(rows)
        for widths in parts:
            self._grid([[row[place] for place in widths] for row in rows], list(widths.values()))
            self.caption(table.caption if widths is parts[-1] else "Continued below.")

    def save(self, path: Path) -> None:
        self._document.save(str(path))

    def _columns(self, rows: Sequence[Sequence[str]]) -> list[dict[int, float]]:
        """Return the widths of the columns, by their places, in as few tables as they fit."""
        first, *others = (max(map(_longest_word_cm, one)) for one in zip(*rows, strict=True))
        wanted = min(max(len(row[0]) for row in rows) * LETTER_CM / 2, FIRST_COLUMN_CM)
        room = self._width_cm - min(max(first, wanted), self._width_cm / 2)
        parts: list[dict[int, float]] = [{}]
        for place, need in enumerate(others, 1):
            width = min(max(need, FIGURES_CM[0]), room)
            if sum(parts[-1].values()) + width > room:
                parts.append({})
            parts[-1][place] = width
        for part in parts:
            spare = (room - sum(part.values())) / max(len(part), 1) / 2
            part.update({at: max(one, min(one + spare, FIGURES_CM[1])) for at, one in part.items()})
        return [{0: self._width_cm - sum(part.values()), **part} for part in parts]

    def _grid(self, rows: list[list[str]], widths: list[float]) -> None:
        table = self._document.add_table(0, len(widths))
        table.autofit = False
        for column, width in zip(table.columns, widths, strict=True):
            column.width = Cm(width)
        for number, texts in enumerate(rows):
            row = table.add_row()
            row._tr.get_or_add_trPr().append(element("w:cantSplit"))
            if number == 0:
                row._tr.get_or_add_trPr().append(element("w:tblHeader"))
            keep = len(rows) <= KEPT_ON_ONE_PAGE or number in (0, len(rows) - 1)
            for place, (cell, text) in enumerate(zip(row.cells, texts, strict=True)):
                self._fill(cell, text, is_header=number == 0, is_figure=place > 0, keep=keep)

    def _fill(self, cell: Any, text: str, is_header: bool, is_figure: bool, keep: bool) -> None:
        paragraph = cell.paragraphs[0]
        paragraph._p.style = self._style_ids["Table Text"]
        paragraph.paragraph_format.keep_with_next = keep or None
        paragraph.add_run(legal_in_xml(text)).bold = is_header or None
        paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT if is_figure else WD_ALIGN_PARAGRAPH.LEFT
        borders = element("w:tcBorders")
        borders.append(element("w:bottom", val="single", sz="4", color=LINE))
        cell._tc.get_or_add_tcPr().append(borders)
        if is_header:
            cell._tc.get_or_add_tcPr().append(element("w:shd", val="clear", fill=WASH))


def _longest_word_cm(text: str) -> float:
    def width(word: str) -> float:
        return sum(CAPITAL_CM if one.isupper() or one in "mw%" else LETTER_CM for one in word)

    return MARGINS_CM + max(map(width, text.split()), default=0)
