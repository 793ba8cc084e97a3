"""Reading the XML inside Office and OpenDocument files, whose namespaces differ by version."""

from typing import TypeAlias

from lxml import etree

Element: TypeAlias = etree._Element


def parse_xml(content: bytes) -> Element:
    parser = etree.XMLParser(
        resolve_entities=False, huge_tree=True, remove_comments=True, remove_pis=True
    )
    return etree.fromstring(content, parser)


def tag(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def attribute(element: Element | None, name: str) -> str | None:
    pairs = [] if element is None else element.items()
    return next((value for key, value in pairs if key.rpartition("}")[2] == name), None)
