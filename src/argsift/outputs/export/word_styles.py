"""An empty Word document with the report's styles: our own, or those of a user's template."""

import zipfile
from copy import deepcopy
from pathlib import Path
from typing import Any, NamedTuple

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.opc.exceptions import OpcError
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import qn
from docx.shared import Cm, Pt, RGBColor
from lxml import etree

from argsift.documents.limits import check_file_size
from argsift.errors import InputError

FONT = "Calibri"
INK, SOFT, NAVY, NOTICE = "1D2329", "56606B", "17365D", "FFF4D6"
# These follow `updateFields` in a document's settings.
LATER_SETTINGS = "w:hdrShapeDefaults | w:footnotePr | w:endnotePr | w:compat | w:docVars | w:rsids"
# The parts of a template that make its look. The others belong to its text.
PARTS_KEPT = (
    *("styles", "stylesWithEffects", "numbering", "theme", "fontTable", "settings", "webSettings"),
    *("header", "footer", "footnotes", "endnotes", "customXml"),
)


class Look(NamedTuple):
    """Sizes, and the space before and after a paragraph, are in points."""

    size: float
    colour: str = INK
    before: int = 0
    after: int = 6
    bold: bool = False
    indent_cm: float = 0
    with_next: bool = False


STYLES = {
    "Normal": Look(10.5),
    "Title": Look(26, NAVY, before=60, after=10, bold=True),
    "Subtitle": Look(13, SOFT, after=2),
    "TOC Heading": Look(13.5, NAVY, before=36, bold=True, with_next=True),
    "toc 1": Look(10.5, after=4),
    "Heading 1": Look(17, NAVY, before=22, bold=True, with_next=True),
    "Heading 2": Look(13.5, NAVY, before=16, after=4, bold=True, with_next=True),
    "Heading 3": Look(11.5, before=12, after=1, bold=True, with_next=True),
    "Heading 4": Look(10.5, before=7, after=1, bold=True, with_next=True),
    "List Bullet": Look(10.5, after=3),
    "Caption": Look(9, SOFT, before=3, after=10),
    "Quote": Look(10, after=3, indent_cm=0.8),
    "Figures": Look(9.5, SOFT, after=3, with_next=True),
    "Finding": Look(11.5, bold=True, with_next=True),
    "Question": Look(10.5, before=8, after=2, bold=True, with_next=True),
    "Warning": Look(10, before=8, after=8),
    "Table Text": Look(9, before=2, after=2),
}


def empty_document(template: Path | None) -> Any:
    document = _own_document() if template is None else _emptied(_opened(template))
    _drop_text_parts(document)
    for name, look in STYLES.items():
        if name not in document.styles:
            _set_look(_new_style(document, name), look)
        elif template is None:
            document.styles[name].element._remove_rPr()  # The theme's fonts would win over ours.
            document.styles[name].font.name = FONT
            _set_look(document.styles[name], look)
    # Only a word processor knows the pages, so it is asked to fill in their numbers.
    settings = document.settings.element
    settings.remove_all("w:updateFields")
    later = settings.xpath(LATER_SETTINGS)
    place = settings.index(later[0]) if later else len(settings)
    settings.insert(place, element("w:updateFields", val="true"))
    return document


def element(tag: str, **attributes: str) -> Any:
    return OxmlElement(tag, {qn(f"w:{name}"): value for name, value in attributes.items()})


def _own_document() -> Any:
    document = docx.Document()
    section = document.sections[0]
    section.page_width, section.page_height = Cm(21), Cm(29.7)
    section.left_margin = section.right_margin = section.top_margin = Cm(2.25)
    section.bottom_margin = Cm(2.25)
    footer = section.footer.paragraphs[0]
    footer.alignment = WD_ALIGN_PARAGRAPH.RIGHT
    page_number = element("w:fldSimple", instr="PAGE")
    page_number.append(footer.add_run("1")._r)
    footer._p.append(page_number)
    return document


def _opened(template: Path) -> Any:
    try:
        with zipfile.ZipFile(template) as archive:
            check_file_size(template, sum(part.file_size for part in archive.infolist()))
        return docx.Document(str(template))
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"Cannot read the template {template}: {error.strerror}.") from error
    except (zipfile.BadZipFile, OpcError, KeyError, ValueError, etree.LxmlError) as error:
        raise InputError(
            f"The template {template.name} is not a Word document. Save it in Word as .docx."
        ) from error


def _emptied(document: Any) -> Any:
    """Keep the page of the template's last section, with the headers and footers that it shows."""
    *earlier, last = [section._sectPr for section in document.sections]
    references = "w:headerReference | w:footerReference"
    for section in reversed(earlier):
        shown = {(one.tag, one.get(qn("w:type"))) for one in last.xpath(references)}
        for one in section.xpath(references):
            if (one.tag, one.get(qn("w:type"))) not in shown:
                last.insert(0, deepcopy(one))
    document.element.body.clear_content()
    return document


def _drop_text_parts(document: Any) -> None:
    """A template is often an earlier report, whose pictures and comments must not travel on."""
    for key, link in list(document.part.rels.items()):
        kind = link.reltype.rpartition("/")[2]
        if kind not in PARTS_KEPT:
            del document.part.rels[key]
        elif kind in ("footnotes", "endnotes"):
            notes = parse_xml(link.target_part.blob)
            notes[:] = [note for note in notes if note.get(qn("w:type"))]  # only the separators
            link.target_part._blob = etree.tostring(notes, xml_declaration=True, encoding="UTF-8")
    package = document.part.package
    for key in [key for key, link in package.rels.items() if link.reltype.endswith("thumbnail")]:
        del package.rels[key]


def _new_style(document: Any, name: str) -> Any:
    style = document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH, builtin=True)
    if name != "Normal":
        style.base_style = document.styles["Normal"]
    properties = style.element.get_or_add_pPr()
    if name == "Warning":
        properties.append(element("w:shd", val="clear", fill=NOTICE))
    if name.startswith("Heading"):
        properties.append(element("w:outlineLvl", val=str(int(name[-1]) - 1)))
    return style


def _set_look(style: Any, look: Look) -> None:
    style.font.size, style.font.bold = Pt(look.size), look.bold
    style.font.italic = style.name == "Quote"
    style.font.color.rgb = RGBColor.from_string(look.colour)
    paragraph = style.paragraph_format
    paragraph.space_before, paragraph.space_after = Pt(look.before), Pt(look.after)
    paragraph.line_spacing, paragraph.keep_with_next = 1.05, look.with_next
    if look.indent_cm:
        paragraph.left_indent = Cm(look.indent_cm)
