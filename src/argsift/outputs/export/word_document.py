"""A Word document with the report's styles, and the few kinds of block that it is made of."""

import io
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Cm, Pt, RGBColor

from argsift.outputs.export.quotes import Quote

FONT = "Calibri"
INK, SOFT, NAVY, LINE = "1D2329", "56606B", "17365D", "D9DEE3"
WASH, NOTICE = "EEF2F6", "FFF4D6"
TEXT_WIDTH_CM = 16.5
KEPT_ON_ONE_PAGE = 14  # rows of a table
# Sizes, and the space before and after a paragraph, are in points.
STYLES = {
    "Normal": {"size": 10.5, "colour": INK, "before": 0, "after": 6},
    "Title": {"size": 24, "colour": NAVY, "before": 0, "after": 8, "bold": True},
    "Heading 1": {"size": 17, "colour": NAVY, "before": 20, "after": 6, "bold": True},
    "Heading 2": {"size": 13.5, "colour": NAVY, "before": 16, "after": 4, "bold": True},
    "Heading 3": {"size": 11.5, "colour": INK, "before": 12, "after": 1, "bold": True},
    "Heading 4": {"size": 10.5, "colour": INK, "before": 7, "after": 1, "bold": True},
    "Caption": {"size": 9, "colour": SOFT, "before": 3, "after": 10},
    "Quote": {"size": 10, "colour": INK, "before": 0, "after": 3},
    "Figures": {"size": 9.5, "colour": SOFT, "before": 0, "after": 3},
    "Finding": {"size": 11.5, "colour": INK, "before": 0, "after": 6, "bold": True},
    "Warning": {"size": 10.5, "colour": INK, "before": 3, "after": 8},
    "Table Text": {"size": 9.5, "colour": INK, "before": 2, "after": 2},
    "Footer": {"size": 9, "colour": SOFT, "before": 0, "after": 0},
}


class WordDocument:
    def __init__(self, title: str) -> None:
        self._document = docx.Document()
        properties = self._document.core_properties
        properties.title = title[:255]  # the format's limit
        properties.author = properties.comments = ""
        properties.created = properties.modified = datetime.now(UTC)
        self._set_page()
        self._styles = {name: self._style(name, **look) for name, look in STYLES.items()}
        self._styles["Quote"].font.italic = True
        self._styles["Quote"].paragraph_format.left_indent = Cm(0.8)
        for name in ("Heading 4", "Figures"):
            self._styles[name].paragraph_format.keep_with_next = True
        self._styles["Heading 4"].paragraph_format.left_indent = Cm(0.4)
        warning = self._styles["Warning"].element.get_or_add_pPr()
        warning.insert(0, _element("w:shd", val="clear", fill=NOTICE))

    def paragraph(self, text: str, style: str = "Normal") -> Any:
        paragraph = self._document.add_paragraph(text)
        # By its id: python-docx would search all styles for the default one, each time.
        paragraph._p.style = self._styles[style].style_id
        return paragraph

    def heading(self, text: str, level: int, new_page: bool = False) -> None:
        heading = self.paragraph(text, f"Heading {level}")
        heading.paragraph_format.page_break_before = new_page or None

    def figures(self, text: str, nested: bool) -> None:
        self.paragraph(text, "Figures").paragraph_format.left_indent = Cm(0.4) if nested else None

    def bullet(self, text: str) -> None:
        self._document.add_paragraph(text, "List Bullet")

    def quote(self, quote: Quote) -> None:
        paragraph = self.paragraph(f"“{quote.text}”", "Quote")
        notes = filter(None, [quote.reference, "form letter" if quote.form_text else ""])
        if source := "; ".join(notes):
            font = paragraph.add_run(f"  ({source})").font
            font.italic, font.size, font.color.rgb = False, Pt(8.5), RGBColor.from_string(SOFT)

    def chart(self, image: io.BytesIO, caption: str) -> None:
        paragraph = self.paragraph("")
        paragraph.paragraph_format.keep_with_next = True
        paragraph.paragraph_format.space_after = Pt(0)
        picture = paragraph.add_run().add_picture(image, width=Cm(TEXT_WIDTH_CM))
        picture._inline.docPr.set("descr", caption)
        picture._inline.attrib.update({"distL": "0", "distR": "0"})
        self.paragraph(caption, "Caption")

    def table(self, rows: Sequence[Sequence[str]], first_column_cm: float, caption: str) -> None:
        """The first row is the header. The first column holds words, and the others figures."""
        others = len(rows[0]) - 1
        widths = [first_column_cm, *[(TEXT_WIDTH_CM - first_column_cm) / others] * others]
        table = self._document.add_table(0, len(widths))
        table.autofit = False
        for column, width in zip(table.columns, widths, strict=True):
            column.width = Cm(width)
        for number, texts in enumerate(rows):
            row = table.add_row()
            row._tr.get_or_add_trPr().append(_element("w:cantSplit"))
            if number == 0:
                row._tr.get_or_add_trPr().append(_element("w:tblHeader"))
            keep = len(rows) <= KEPT_ON_ONE_PAGE or number in (0, len(rows) - 1)
            for place, (cell, text) in enumerate(zip(row.cells, texts, strict=True)):
                self._fill(cell, text, is_header=number == 0, is_figure=place > 0, keep=keep)
        self.paragraph(caption, "Caption")

    def save(self, path: Path) -> None:
        self._document.save(str(path))

    def _fill(self, cell: Any, text: str, is_header: bool, is_figure: bool, keep: bool) -> None:
        paragraph = cell.paragraphs[0]
        paragraph._p.style = self._styles["Table Text"].style_id
        paragraph.paragraph_format.keep_with_next = keep or None
        paragraph.add_run(text).bold = is_header or None
        if is_figure:
            paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT
        borders = _element("w:tcBorders")
        borders.append(_element("w:bottom", val="single", sz="4", color=LINE))
        cell._tc.get_or_add_tcPr().append(borders)
        if is_header:
            cell._tc.get_or_add_tcPr().append(_element("w:shd", val="clear", fill=WASH))

    def _set_page(self) -> None:
        section = self._document.sections[0]
        section.page_width, section.page_height = Cm(21), Cm(29.7)
        section.left_margin = section.right_margin = Cm((21 - TEXT_WIDTH_CM) / 2)
        section.top_margin = section.bottom_margin = Cm(2.2)
        footer = section.footer.paragraphs[0]
        footer.alignment = WD_ALIGN_PARAGRAPH.RIGHT
        page_number = _element("w:fldSimple", instr="PAGE")
        page_number.append(footer.add_run("1")._r)
        footer._p.append(page_number)

    def _style(self, name: str, **look: Any) -> Any:
        styles = self._document.styles
        if name not in styles:
            styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = styles["Normal"]
        style = styles[name]
        style.element._remove_rPr()  # The template's theme fonts would win over ours.
        style.font.name, style.font.size = FONT, Pt(look["size"])
        style.font.bold = look.get("bold", False)
        style.font.color.rgb = RGBColor.from_string(look["colour"])
        style.paragraph_format.space_before = Pt(look["before"])
        style.paragraph_format.space_after = Pt(look["after"])
        style.paragraph_format.line_spacing = 1.05
        return style


def _element(tag: str, **attributes: str) -> Any:
    return OxmlElement(tag, {qn(f"w:{name}"): value for name, value in attributes.items()})
