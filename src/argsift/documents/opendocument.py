"""The text of an OpenDocument file, as LibreOffice shows it with all changes accepted.

odfdo is not used, since it misreads ordinary files (the cases are in test_prose.py): it gives
hidden text, runs footnotes into their sentence, and drops what was typed into a form.
"""

import re
import zipfile
from pathlib import Path

from argsift.documents.forms import EMPTY, TICKED, Paragraph, table_row, with_boxes
from argsift.documents.office_xml import Element, attribute, parse_xml, tag

CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}
# Deleted text, prompts, a picture's description, a pronunciation guide and the controls' data.
LEFT_OUT = {"tracked-changes", "placeholder", "title", "desc", "ruby-text", "forms", "binary-data"}
NOT_READ = {"note": "footnotes", "annotation": "comments in the margin"}


def read_odt(path: Path) -> tuple[list[Paragraph], list[str]]:
    """Returns the paragraphs, and what kinds of text were left out."""
    with zipfile.ZipFile(path) as archive:
        content = parse_xml(archive.read("content.xml"))
        styled = [parse_xml(archive.read(name)) for name in {"styles.xml"} & {*archive.namelist()}]
    reader = _Reader(content, [*styled, content])
    reader.read_block(content.find("{*}body"))
    return reader.paragraphs, list(reader.left_out)


class _Reader:
    def __init__(self, content: Element, styled: list[Element]) -> None:
        self._styles = {
            attribute(style, "name"): style for root in styled for style in root.iter("{*}style")
        }
        self._answers = {
            attribute(control, "id"): _value(control)
            for form in content.iter("{*}form")
            for control in form
        }
        self.paragraphs: list[Paragraph] = []
        self._typed: list[str] = []  # in the fields of the paragraph that is being read
        self.left_out: dict[str, None] = {}

    def read_block(self, element: Element) -> None:
        name = tag(element)
        if self._is_left_out(element):
            return
        if name in ("p", "h"):
            frames: list[Element] = []
            text = self._text(element, frames, is_hidden=False).strip()
            typed = "\n".join(self._typed).strip() if self._typed else None
            self.paragraphs.append(Paragraph(text, typed))
            self._typed = []
            for frame in frames:
                self.read_block(frame)
        elif name == "control":
            answer = self._answers.get(attribute(element, "control"), "")
            self.paragraphs.append(Paragraph(answer, answer))
        else:
            first = len(self.paragraphs)
            for child in element:
                self.read_block(child)
            if name == "table-row":
                self.paragraphs[first:] = table_row(self.paragraphs[first:])

    def _text(self, element: Element, frames: list[Element], is_hidden: bool) -> str:
        """Adds the text boxes and shapes that it meets to `frames`."""
        looks = self._looks(attribute(element, "style-name"))
        display, line = looks.get("display"), looks.get("text-line-through-style")
        if display or line:
            is_hidden = display == "none" or line not in (None, "none")
        pieces = [with_boxes(self._shown(element.text, is_hidden), looks.get("font-name"))]
        for child in element:
            answer = self._answers.get(attribute(child, "control"), "")
            if tag(child) in CHARACTERS:
                pieces.append(CHARACTERS[tag(child)])
            elif answer.startswith((EMPTY, TICKED)):  # Its label may be the text that follows.
                pieces.append(answer)
            elif tag(child) == "fieldmark" and (attribute(child, "type") or "").endswith("BOX"):
                is_ticked = any(attribute(one, "value") == "true" for one in child)
                pieces.append(TICKED if is_ticked else EMPTY)
            elif ":drawing:" in child.tag:
                frames.append(child)
            elif not self._is_left_out(child):
                pieces.append(self._text(child, frames, is_hidden))
                if tag(child) in ("content-control", "text-input", "drop-down"):
                    self._typed.append(pieces[-1])
            pieces.append(self._shown(child.tail, is_hidden))
        return "".join(pieces)

    def _shown(self, text: str | None, is_hidden: bool) -> str:
        if is_hidden and text and text.strip():
            self.left_out["hidden or struck-out text"] = None
        return "" if is_hidden else re.sub(r"[ \t\r\n]+", " ", text or "").replace("\xad", "")

    def _is_left_out(self, element: Element) -> bool:
        name = tag(element)
        if name in NOT_READ:
            self.left_out[NOT_READ[name]] = None
            return True
        marks = [element, *(element.iterfind("{*}hidden-paragraph") if name == "p" else [])]
        if any(attribute(mark, "is-hidden") == "true" for mark in marks) or (
            name == "section" and attribute(element, "display") == "none"
        ):
            self.left_out["hidden or struck-out text"] = None
            return True
        is_prompt = attribute(element, "showing-place-holder") == "true"
        return name in LEFT_OUT or is_prompt

    def _looks(self, style: str | None) -> dict[str, str]:
        """The text properties of a style, with those that it inherits."""
        looks: dict[str, str] = {}
        seen = set()
        while style in self._styles and style not in seen:
            seen.add(style)
            for properties in self._styles[style].iterfind("{*}text-properties"):
                looks = {key.rpartition("}")[2]: value for key, value in properties.items()} | looks
            style = attribute(self._styles[style], "parent-style-name")
        return looks


def _value(control: Element) -> str:
    if tag(control) in ("checkbox", "radio"):
        state = attribute(control, "current-state") or attribute(control, "current-selected")
        box = TICKED if state in ("checked", "true") else EMPTY
        return f"{box} {attribute(control, 'label') or ''}"
    chosen = [
        attribute(one, "label") for one in control if attribute(one, "current-selected") == "true"
    ]
    return "\n".join(filter(None, chosen)) or attribute(control, "current-value") or ""
