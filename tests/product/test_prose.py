"""Documents read as their own programs show them."""

import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from matplotlib.figure import Figure

from argsift import InputError
from argsift.documents.pdf_layout import Line, paragraphs, without_running_lines
from argsift.documents.prose import read_prose
from argsift.documents.web_pages import cell_text
from tests.product.reading import EXPORTS, collect, sentences


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def inside(names, *content):
    """`inside("p ins", text)` is `<w:p><w:ins>text</w:ins></w:p>`."""
    xml = "".join(content)
    for name in reversed(names.split()):
        xml = f"<w:{name}>{xml}</w:{name}>"
    return xml


def field_mark(kind, data=""):
    return f'<w:r><w:fldChar w:fldCharType="{kind}">{data}</w:fldChar></w:r>'


def form_field(data):
    return field_mark("begin", inside("ffData", data)) + field_mark("end")


BOX = inside("txbxContent p", run("Box"))
CHANGED = run("I do ") + inside("ins", run("not ")) + inside("del", run("so ")) + run("agree")
CHOICES = '<w:result w:val="1"/><w:listEntry w:val="Yes"/><w:listEntry w:val="No"/>'
WORD = {
    "changes in a field": (inside("p sdt sdtContent", CHANGED), "I do not agree"),
    "changes in a link": (inside("p hyperlink smartTag", CHANGED), "I do not agree"),
    "changes in a table": (inside("tbl tr tc p", CHANGED), "I do not agree"),
    "moved": (
        inside("p moveFrom", run("B")) + inside("p", run("A"), inside("moveTo", run("B"))),
        "AB",
    ),
    "deleted mark": (
        inside("p", inside("pPr rPr del"), run("I do ")) + inside("p", run("not")),
        "I do not",
    ),
    "deleted row": (
        inside("tbl tr", inside("trPr del"), inside("tc p", run("X"))) + inside("p", run("A")),
        "A",
    ),
    "text box": (
        inside(
            "p",
            run("Be"),
            f"<w:r><mc:AlternateContent><mc:Choice>{BOX}</mc:Choice><mc:Fallback>{BOX}"
            "</mc:Fallback></mc:AlternateContent></w:r>",
            run("fore"),
        ),
        "Before\n\nBox",
    ),
    "hidden": (inside("p", run("X", "<w:vanish/>"), run("A", '<w:vanish w:val="0"/>')), "A"),
    "hidden by style": (inside("p", run("X", '<w:rStyle w:val="Note"/>'), run("A")), "A"),
    "struck out": (
        inside("p", run("I "), run("support/", "<w:strike/>"), run("object")),
        "I object",
    ),
    "placeholder": (
        inside(
            "p",
            run("A"),
            inside("sdt", inside("sdtPr showingPlcHdr"), inside("sdtContent", run("X"))),
        ),
        "A",
    ),
    "field code": (
        inside(
            "p", field_mark("begin"), run("X"), field_mark("separate"), run("A"), field_mark("end")
        ),
        "A",
    ),
    "drop-down": (inside("p", form_field(inside("ddList", CHOICES))), "No"),
    "check boxes": (
        inside(
            "p",
            form_field("<w:checkBox/>"),
            run("For"),
            form_field(inside("checkBox checked")),
            run("Against"),
        ),
        "Against",
    ),
}


@pytest.mark.parametrize("name", WORD)
def test_word(tmp_path, name):
    body, shown = WORD[name]
    styles = '<w:style w:styleId="Note"><w:basedOn w:val="Secret"/></w:style>'
    styles += f'<w:style w:styleId="Secret">{inside("rPr vanish")}</w:style>'
    link = '<Relationship Type="x/officeDocument" Target="word/document.xml"/>'
    spaces = f'{nsdecls("w")} xmlns:mc="urn:mc"'
    with zipfile.ZipFile(tmp_path / "a.docx", "w") as archive:
        archive.writestr("_rels/.rels", f"<Relationships>{link}</Relationships>")
        archive.writestr("word/styles.xml", f"<w:styles {spaces}>{styles}</w:styles>")
        archive.writestr("word/document.xml", f"<w:document {spaces}>{body}</w:document>")
    assert read_prose(tmp_path / "a.docx")[0] == shown


@pytest.mark.parametrize("is_locked", [True, False])
def test_a_word_form_gives_only_its_answers(tmp_path, is_locked):
    typed = field_mark("begin", inside("ffData textInput")) + field_mark("separate")
    lines = [
        run("Why is the plan good? ") + inside("sdt sdtContent", run("It is not.")),
        run("Who gains? ") + typed + run("Nobody.") + field_mark("end"),
        form_field(inside("checkBox checked")) + run("I object"),
        run("Thank you."),
    ]
    document = docx.Document()
    for line in lines:
        document.element.body.append(parse_xml(f"<w:p {nsdecls('w')}>{line}</w:p>"))
    lock = f'<w:documentProtection {nsdecls("w")} w:edit="forms" w:enforcement="{is_locked:d}"/>'
    document.settings.element.append(parse_xml(lock))
    document.save(tmp_path / "a.docx")
    text, notes = read_prose(tmp_path / "a.docx")
    assert text == "It is not.\n\nNobody.\n\nI object" + "\n\nThank you." * (not is_locked)
    assert notes[0].endswith("not read: the form's printed text.")


def test_a_whole_word_file_with_a_table_and_a_footnote(tmp_path):
    document = docx.Document()
    run = document.add_paragraph("Too ").add_run("high.")
    run.element.append(parse_xml(f"<w:footnoteReference {nsdecls('w')}/>"))
    document.add_table(1, 1).cell(0, 0).text = "In a cell."
    document.save(tmp_path / "a.docx")
    text, notes = read_prose(tmp_path / "a.docx")
    assert text == "Too high.\n\nIn a cell."
    assert notes[0].endswith("not read: footnotes.")


def test_opendocument(tmp_path):
    spaces = " ".join(f'xmlns:{name}="urn:{name}:1"' for name in ("o", "t", "s", "drawing"))
    content = f"""<o:document-content {spaces}>
      <s:style s:name="H"><s:text-properties t:display="none"/></s:style>
      <o:body><o:forms><o:form><o:textarea o:id="c" o:current-value="Typed"/></o:form></o:forms>
      <t:tracked-changes><t:deletion><t:p>X</t:p></t:deletion></t:tracked-changes>
      <t:h>Title</t:h>
      <t:list><t:list-item><t:p>I<t:s/>do <t:change-start/><t:span>not</t:span>
        <t:span t:style-name="H">X</t:span><t:note><t:p>X</t:p></t:note>agree<t:line-break/>at<drawing:frame
        ><drawing:text-box><t:p>Box</t:p></drawing:text-box></drawing:frame> all</t:p></t:list-item></t:list>
      <t:p><t:placeholder>X</t:placeholder><drawing:control drawing:control="c"/></t:p>
      </o:body></o:document-content>"""  # noqa: E501
    with zipfile.ZipFile(tmp_path / "a.odt", "w") as archive:
        archive.writestr("content.xml", content)
    text, notes = read_prose(tmp_path / "a.odt")
    assert text == "Title\n\nI do not agree\nat all\n\nBox\n\nTyped"
    assert notes[0].endswith("not read: hidden or struck-out text; footnotes.")


@pytest.mark.parametrize(
    ("markup", "shown"),
    [
        (
            "<h1>Tax</h1><p>Too <b>hi</b>gh &amp;\n bad<li>One<br>Two",
            "Tax\n\nToo high & bad\n\nOne\nTwo",
        ),
        ("<html><head><title>X</title><style>p{}</style></head><body>A<script>x()</script>", "A"),
        ("<noscript>X</noscript><p hidden>X<p>A<hr>B<!-- X -->", "A\n\nB"),
        ('<div style="color:red; display: none"><p>X</div>I do <del>not </del>agree', "I do agree"),
        (
            "<style>.x,#y{display:none} @media print{.a{display:none}}</style>"
            "<p class='b x'>X<p id=y>X<p class=a>A",
            "A",
        ),
        ("<select><option>X<option selected>A</select><pre>B\n&amp;lt;</pre>", "A\n\nB\n&lt;"),
        ("<div><font>" * 300 + "A</body></html><p>B", "A\n\nB"),
        (
            "<table><tr><td>A<br>B<td>C</table><input value=D><input type=hidden value=X>",
            "A\nB\n\nC\n\nD",
        ),
    ],
    ids=range(8),
)
def test_html(tmp_path, markup, shown):
    (tmp_path / "a.html").write_text(markup)
    assert read_prose(tmp_path / "a.html")[0] == shown


def test_tags_nested_too_deep_lose_no_text_in_silence(tmp_path):
    markup = "<div><font>" * 3_000 + "A</font>"
    with pytest.raises(InputError, match="cannot be read as HTML"):
        collect(tmp_path / "a.html", markup)
    assert cell_text(markup) == markup


@pytest.mark.parametrize(
    ("text", "label", "encoding"),
    [
        ("Żółć", "iso-8859-2", "iso-8859-2"),
        ("it’s", "ISO-8859-1", "cp1252"),
        ("it’s naïve", "ISO-8859-1", "cp1252"),
        ("“dükkân” ığ", "iso-8859-9", "cp1254"),
        ("我反对镕", "gb2312", "gbk"),
        ("①高すぎる", "shift_jis", "cp932"),
        ("ไม่เห็นด้วย…", "windows-874", "cp874"),
    ],
)
def test_a_page_says_how_it_is_encoded(tmp_path, text, label, encoding):
    (tmp_path / "a.html").write_bytes(f'<meta charset="{label}"><p>{text}'.encode(encoding))
    assert read_prose(tmp_path / "a.html")[0] == text


def test_a_typed_line_break_ends_a_sentence_unless_the_text_is_wrapped(tmp_path):
    first, second = "A later closing time would suit all of those who work", "Shops agree."
    assert sentences(collect(tmp_path / "a.html", f"{first}<br>{second}")) == [first, second]
    assert sentences(collect(tmp_path / "a.html", f"{first}<br>late.")) == [f"{first}\nlate."]


def test_pdf_with_text_and_without(tmp_path):
    figure = Figure()
    figure.savefig(tmp_path / "scan.pdf")
    figure.text(0.1, 0.5, "Rents are too high.")
    figure.savefig(tmp_path / "a.pdf")
    assert read_prose(tmp_path / "a.pdf")[0] == "Rents are too high."
    with pytest.raises(InputError, match="needs OCR"):
        read_prose(tmp_path / "scan.pdf")


def test_pdf_paragraphs():
    assert read_prose(EXPORTS / "paragraphs.pdf")[0] == (
        "The closure would be a serious and wholly unnecessary blow to the shops of the whole "
        "town. They depend on the trade of passing drivers.\n\n"
        "A second paragraph begins after a wide gap, and it ends here."
    )


def test_a_sentence_runs_on_past_a_footer_and_a_compound_keeps_its_hyphen():
    def line(text, bottom, page):
        return Line(text, 50, 50 + 5 * len(text), bottom, 10, page, in_margin=bottom < 50)

    lines = [
        line("A car-free street is what we want, and a car-", 112, 1),
        line("free street is what all of the traders here in", 100, 1),
        line("Our response, page 1", 30, 1),
        line("Leeds would come to like.", 700, 2),
        line("Thank you.", 688, 2),
        line("Our response, page 2", 30, 2),
    ]
    assert [text for _, text in paragraphs(without_running_lines(lines))] == [
        "A car-free street is what we want, and a car-free street is what all of the traders here "
        "in Leeds would come to like.",
        "Thank you.",
    ]


def test_a_filled_pdf_form_gives_its_answers():
    text, notes = read_prose(EXPORTS / "form.pdf")
    assert text == "No, because the shops will lose their passing trade."
    assert "not read: the form's printed text" in notes[0]
