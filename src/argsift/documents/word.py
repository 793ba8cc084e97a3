"""The text of a Word document, as Word shows it with all changes accepted.

docx2python is not used, since it misreads ordinary files (the cases are in test_prose.py): it gives
moved text and text boxes twice, and takes struck-out words and an empty field's prompt for text.
"""

import zipfile
from pathlib import Path

from argsift.documents.forms import BOX, EMPTY, TICKED, Paragraph, table_row, with_boxes
from argsift.documents.office_xml import Element, attribute, parse_xml, tag

CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Deleted text, the old place of moved text, a pronunciation guide, and properties.
LEFT_OUT = {"del", "moveFrom", "rt", "pPr", "rPr", "sdtPr", "tblPr", "trPr", "tcPr", "sectPr"}
ON = ("1", "true", "on")
HIDING = ("vanish", "strike", "dstrike")
# Controls that hold no answer: a group of others, a table of contents, a citation.
NOT_FIELDS = {"group", "docPartObj", "docPartList", "citation", "bibliography"}
NOT_READ = {
    "footnoteReference": "footnotes",
    "endnoteReference": "endnotes",
    "commentReference": "comments in the margin",
    "altChunk": "embedded documents",
}


def read_docx(path: Path) -> tuple[list[Paragraph], list[str], bool]:
    """Returns the paragraphs, what kinds of text were left out, and whether it is a locked form."""
    with zipfile.ZipFile(path) as archive:
        links = parse_xml(archive.read("_rels/.rels"))
        main = next(link for link in links if link.get("Type").endswith("/officeDocument"))
        document = parse_xml(archive.read(main.get("Target").lstrip("/")))
        styles, settings = (
            parse_xml(archive.read(name)) if name in archive.namelist() else None
            for name in ("word/styles.xml", "word/settings.xml")
        )
    reader = _Reader(styles)
    reader.read(document)
    reader.end_paragraph()
    return reader.paragraphs, list(reader.left_out), _is_locked_form(document, settings)


def _is_locked_form(document: Element, settings: Element | None) -> bool:
    """Only then is it certain that the respondent wrote nothing outside the fields."""
    lock = None if settings is None else settings.find("{*}documentProtection")
    if attribute(lock, "edit") != "forms" or attribute(lock, "enforcement") not in ON:
        return False
    has_open_section = not all(map(_is_on, document.iter("{*}formProt")))
    return not has_open_section and next(document.iter("{*}permStart"), None) is None


class _Reader:
    def __init__(self, styles: Element | None) -> None:
        listed = [] if styles is None else styles.iterfind("{*}style")
        self._styles = {attribute(style, "styleId"): style for style in listed}
        self.paragraphs: list[Paragraph] = []
        self._pieces: list[str] = []
        self._typed: list[str] = []  # those of them that are in a form's fields
        self._text_boxes: list[Element] = []
        self._paragraph_style: str | None = None
        self._fields: list[bool] = []  # for each open field, whether its result has begun
        self._inputs: list[bool] = []  # and whether it is a form's
        self._open_controls = 0
        self.left_out: dict[str, None] = {}

    def read(self, element: Element) -> None:
        name = tag(element)
        if name in LEFT_OUT or self._is_unseen(element, name):
            return
        if name == "p":
            self._read_paragraph(element)
        elif name == "t":
            font = attribute(element.find("../{*}rPr/{*}rFonts"), "ascii")
            self._add(with_boxes(element.text or "", font) if font else element.text or "")
        elif name in CHARACTERS:
            self._add(CHARACTERS[name])
        elif name == "sym":
            symbol = chr(int(attribute(element, "char") or "20", 16))
            self._add("".join(BOX.findall(with_boxes(symbol, attribute(element, "font")))))
        elif name == "fldChar":
            self._read_field_mark(element)
        elif name == "txbxContent":  # After its paragraph, since it may be anchored in mid-word.
            self._text_boxes.append(element)
        elif name == "AlternateContent":  # The same thing, for newer and older versions of Word.
            for version in element[:1]:
                self.read(version)
        elif name in NOT_READ:
            self.left_out[NOT_READ[name]] = None
        elif name == "sdt" and NOT_FIELDS.isdisjoint(map(tag, element.iterfind("{*}sdtPr/*"))):
            self._read_control(element)
        else:
            first = len(self.paragraphs)
            for child in element:
                self.read(child)
            if name == "tc":
                self.end_paragraph()
            elif name == "tr":
                self.paragraphs[first:] = table_row(self.paragraphs[first:])

    def _read_control(self, control: Element) -> None:
        self._open_controls += 1
        if _is_on(control.find("{*}sdtPr/{*}showingPlcHdr")):
            self._add("")
            if control.find(".//{*}p") is not None:
                self.end_paragraph()
        elif (box := control.find("{*}sdtPr/{*}checkbox")) is not None and tag(
            control.getparent()
        ) == "p":
            self._add(TICKED if _is_on(box.find("{*}checked")) else EMPTY)
        else:
            for child in control:
                self.read(child)
        self._open_controls -= 1

    def _read_paragraph(self, paragraph: Element) -> None:
        self._paragraph_style = attribute(paragraph.find("{*}pPr/{*}pStyle"), "val")
        for child in paragraph:
            self.read(child)
        # If its mark was deleted, a paragraph runs on into the next.
        mark = paragraph.find("{*}pPr/{*}rPr")
        if mark is None or not {"del", "moveFrom"}.intersection(map(tag, mark)):
            self.end_paragraph()

    def end_paragraph(self) -> None:
        typed = "".join(self._typed).strip() if self._typed else None
        self.paragraphs.append(Paragraph("".join(self._pieces), typed))
        boxes, self._pieces, self._typed, self._text_boxes = self._text_boxes, [], [], []
        for box in boxes:
            for child in box:
                self.read(child)

    def _add(self, text: str) -> None:
        if not all(self._fields):  # It is part of a field's instruction.
            return
        self._pieces.append(text)
        if self._open_controls or any(self._inputs):
            self._typed.append(text)
        elif self._typed and self._typed[-1] != "\n":
            self._typed.append("\n")  # between two answers in one paragraph

    def _read_field_mark(self, mark: Element) -> None:
        kind = attribute(mark, "fldCharType")
        if kind == "begin":
            self._inputs.append(mark.find("{*}ffData") is not None)
            self._add(_form_field_value(mark))
            self._fields.append(False)
        elif self._fields and kind == "separate":
            self._fields[-1] = True
        elif self._fields:
            self._fields.pop()
            self._inputs.pop()

    def _is_unseen(self, element: Element, name: str) -> bool:
        if name == "tr":
            return element.find("{*}trPr/{*}del") is not None
        # A field's marks must stay paired even if one of them is hidden.
        if name != "r" or element.find("{*}fldChar") is not None:
            return False
        properties = element.find("{*}rPr")
        style = None if properties is None else attribute(properties.find("{*}rStyle"), "val")
        if properties is None and self._paragraph_style is None:
            return False
        layers = [properties, *self._inherited(style), *self._inherited(self._paragraph_style)]
        for hiding in HIDING:
            settings = (layer.find("{*}" + hiding) for layer in layers if layer is not None)
            if _is_on(next((setting for setting in settings if setting is not None), None)):
                if (element.findtext("{*}t") or "").strip():
                    self.left_out["hidden or struck-out text"] = None
                return True
        return False

    def _inherited(self, style: str | None) -> list[Element | None]:
        """The run properties of a style and of those that it is based on, nearest first."""
        chain: dict[str, Element | None] = {}
        while style is not None and style in self._styles and style not in chain:
            chain[style] = self._styles[style].find("{*}rPr")
            style = attribute(self._styles[style].find("{*}basedOn"), "val")
        return list(chain.values())


def _form_field_value(mark: Element) -> str:
    """The older check boxes and drop-down lists keep their state outside the text."""
    if (box := mark.find("{*}ffData/{*}checkBox")) is not None:
        state = box.find("{*}checked")
        return TICKED if _is_on(box.find("{*}default") if state is None else state) else EMPTY
    if (choices := mark.find("{*}ffData/{*}ddList")) is not None:
        entries = choices.findall("{*}listEntry")
        chosen = int(attribute(choices.find("{*}result"), "val") or 0)
        return attribute(entries[chosen], "val") or "" if chosen < len(entries) else ""
    return ""


def _is_on(setting: Element | None) -> bool:
    return setting is not None and attribute(setting, "val") not in ("0", "false", "off")
