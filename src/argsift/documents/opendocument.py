"""The text of an OpenDocument file, as LibreOffice shows it with all changes accepted.

odfdo is not used, since it misreads ordinary files (the cases are in test_prose.py): it gives
hidden text, runs footnotes into their sentence, and drops what was typed into a form.
"""

import re
import zipfile
from pathlib import Path

from argsift.documents.office_xml import Element, attribute, parse_xml, tag

CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}
# Deleted text, prompts, a picture's description, a pronunciation guide and the controls' data.
LEFT_OUT = {"tracked-changes", "placeholder", "title", "desc", "ruby-text", "forms", "binary-data"}
NOT_READ = {"note": "footnotes", "annotation": "comments in the margin"}


def read_odt(path: Path) -> tuple[str, list[str]]:
    """The text, and what kinds of text were left out."""
    with zipfile.ZipFile(path) as archive:
        content = parse_xml(archive.read("content.xml"))
        styled = [parse_xml(archive.read(name)) for name in {"styles.xml"} & {*archive.namelist()}]
    reader = _Reader(content, [*styled, content])
    reader.read_block(content.find("{*}body"))
    return "\n\n".join(filter(str.strip, reader.paragraphs)), list(reader.left_out)


class _Reader:
    def __init__(self, content: Element, styled: list[Element]) -> None:
        self._styles = {
            attribute(style, "name"): style for root in styled for style in root.iter("{*}style")
        }
        self._answers = {
            attribute(control, "id"): attribute(control, "current-value") or ""
            for form in content.iter("{*}form")
            for control in form
        }
        self.paragraphs: list[str] = []
        self.left_out: dict[str, None] = {}

    def read_block(self, element: Element) -> None:
        name = tag(element)
        if self._is_left_out(element):
            return
        if name in ("p", "h"):
            frames: list[Element] = []
            self.paragraphs.append("".join(self._pieces(element, frames, is_hidden=False)).strip())
            for frame in frames:
                self.read_block(frame)
        elif name == "control":
            self.paragraphs.append(self._answers.get(attribute(element, "control"), ""))
        else:
            for child in element:
                self.read_block(child)

    def _pieces(self, element: Element, frames: list[Element], is_hidden: bool) -> list[str]:
        """Adds the text boxes and shapes that it meets to `frames`."""
        is_hidden = self._is_hidden(attribute(element, "style-name"), is_hidden)
        pieces = [self._shown(element.text, is_hidden)]
        for child in element:
            if tag(child) in CHARACTERS:
                pieces.append(CHARACTERS[tag(child)])
            elif ":drawing:" in child.tag:
                frames.append(child)
            elif not self._is_left_out(child):
                pieces += self._pieces(child, frames, is_hidden)
            pieces.append(self._shown(child.tail, is_hidden))
        return pieces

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

    def _is_hidden(self, style: str | None, inherited: bool) -> bool:
        seen = set()
        while style in self._styles and style not in seen:
            seen.add(style)
            properties = self._styles[style].find("{*}text-properties")
            display = attribute(properties, "display")
            line = attribute(properties, "text-line-through-style")
            if display or line:
                return display == "none" or line not in (None, "none")
            style = attribute(self._styles[style], "parent-style-name")
        return inherited
