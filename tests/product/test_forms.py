"""A filled-in form gives its respondent's words, and a letter keeps all of its own."""

import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from argsift.documents.forms import Paragraph, respondents_words
from argsift.documents.prose import read_prose
from tests.product.test_prose import inside, run

ANSWER = "The road is already far too busy."


def words(*paragraphs):
    """A pair is a paragraph's printed text and what was typed into its field."""
    return respondents_words(
        [
            Paragraph(one) if isinstance(one, str) else Paragraph("".join(one), one[1])
            for one in paragraphs
        ]
    )[0].split("\n\n")


@pytest.mark.parametrize(
    "line",
    [
        "☐ I support it ☒ I oppose it",
        "What is your view? ☐ I support it ☑ I oppose it",
        "Please tick one ☐ I support it ☒ I oppose it",
        "What is your view? I support it ☐ I oppose it ☒",
        "I oppose it ☒ / I support it ☐ If so, why?",
        "☐ I support it\n☒ I oppose it",
    ],
)
def test_only_the_ticked_option_is_read(line):
    assert words(line, ANSWER) == ["I oppose it", ANSWER]


def test_a_row_of_a_grid_says_nothing_without_its_column():
    assert words("The plan is good ☒ ☐ ☐", "Buses are enough ☐ ☐ ☒", ANSWER) == [ANSWER]


def test_a_form_loses_its_introduction_and_questions_and_keeps_text_outside_its_fields():
    assert words(
        "The council proposes to build 200 homes.",
        ("Name ", "Jo Cole"),
        "Do you like the plan?",
        ("", ANSWER),
        "Any other comments",
        ("", ""),
        "Please keep the old oak.",
    ) == ["Jo Cole", ANSWER, "Please keep the old oak."]


@pytest.mark.parametrize(
    "printed",
    [
        ["Q1. Do you agree with the plan?"],
        ["Question 2: Is the site suitable? Please give your reasons."],
        ["3. To what extent do you agree with the plan?", "If not, please explain why."],
        ["Q4 Should it close? Why or why not?"],
    ],
)
def test_a_form_with_no_fields_loses_its_numbered_questions(printed):
    assert words(*printed, ANSWER) == [ANSWER]
    assert words(" ".join([*printed, ANSWER])) == [ANSWER]


@pytest.mark.parametrize(
    "letter",
    [
        ["1. Why did you not count the traffic?", "Please explain why the oak must go."],
        ["Q1. I disagree. Who would pay for it?", "Q2 The site floods."],
        ["Have you seen the road at eight?", ANSWER],
        ["☐ more buses", "☐ fewer cars"],
        [("", "Objection to the new road"), "Who asked for it?", ANSWER, ("", "Jo Cole")],
    ],
)
def test_a_letter_keeps_its_own_questions_and_bullets(letter):
    assert words(*letter) == ["".join(one) for one in letter]


def symbol(font, code):
    return f'<w:r><w:sym w:font="{font}" w:char="{code}"/></w:r>'


def cells(*contents):
    return inside("tbl tr", *(inside("tc p", content) for content in contents))


FOR, AGAINST = run(" I support it. "), run(" I oppose it.")
WINGDINGS = '<w:rFonts w:ascii="Wingdings"/>'


@pytest.mark.parametrize(
    "body",
    [
        inside("p", symbol("Wingdings", "00A8"), FOR, symbol("Wingdings", "00FE"), AGAINST),
        inside("p", symbol("Wingdings 2", "F0A3"), FOR, symbol("Wingdings 2", "F052"), AGAINST),
        inside("p", run("o", WINGDINGS), FOR, run("\uf0fe", WINGDINGS), AGAINST),
        cells(run("☐"), FOR, run("☒"), AGAINST),
        cells(run("Your view?"), FOR, run("☐"), AGAINST, run("☒")),
        cells(FOR, run("☐")) + cells(AGAINST, run("☒")),
    ],
    ids=range(6),
)
def test_boxes_in_word(tmp_path, body):
    document = docx.Document()
    document.element.body.extend(parse_xml(f"<w:body {nsdecls('w')}>{body}</w:body>"))
    document.save(tmp_path / "a.docx")
    assert read_prose(tmp_path / "a.docx")[0] == "I oppose it."


@pytest.mark.parametrize(
    ("empty", "ticked"),
    [
        ('<t:span t:style-name="W">\uf0a8</t:span>', '<t:span t:style-name="W">þ</t:span>'),
        ('<drawing:control drawing:control="a"/>', '<drawing:control drawing:control="b"/>'),
        (
            '<t:fieldmark t:type="FORMCHECKBOX"/>',
            '<t:fieldmark t:type="FORMCHECKBOX"><t:param t:value="true"/></t:fieldmark>',
        ),
    ],
    ids=range(3),
)
def test_boxes_in_opendocument(tmp_path, empty, ticked):
    spaces = " ".join(f'xmlns:{name}="urn:{name}:1"' for name in ("o", "t", "drawing"))
    content = f"""<o:document-content {spaces}>
      <o:style o:name="W"><o:text-properties o:font-name="Wingdings"/></o:style><o:body><o:forms>
      <o:form><o:checkbox o:id="a"/><o:checkbox o:id="b" o:current-state="checked"/></o:form>
      </o:forms><t:p>{empty} I support it. {ticked} I oppose it.</t:p>
      </o:body></o:document-content>"""
    with zipfile.ZipFile(tmp_path / "a.odt", "w") as archive:
        archive.writestr("content.xml", content)
    assert read_prose(tmp_path / "a.odt")[0] == "I oppose it."


def read_pdf(tmp_path, lines, annotations=(), direction="1 0 0 1"):
    """Makes a page of lines, each with its x and y, and reads it."""
    drawn = "\n".join(f"BT /F 12 Tf {direction} {x} {y} Tm ({text}) Tj ET" for x, y, text in lines)
    links = " ".join(f"{5 + number} 0 R" for number in range(len(annotations)))
    objects = [
        f"<</Type/Catalog/Pages 2 0 R/AcroForm<</Fields[{links}]>>>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Annots[{links}]"
        "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
        f"<</Length {len(drawn)}>>\nstream\n{drawn}\nendstream",
        *(f"<</Type/Annot{one}>>" for one in annotations),
    ]
    body = "".join(f"{number} 0 obj\n{one}\nendobj\n" for number, one in enumerate(objects, 1))
    (tmp_path / "a.pdf").write_text(f"%PDF-1.7\n{body}trailer<</Root 1 0 R>>\n%%EOF", "latin-1")
    return read_prose(tmp_path / "a.pdf")[0].split("\n\n")


QUESTION = (72, 700, "What do you think of the plan?")
FIELD = "/Subtype/Widget/T(a)/Rect[72 500 300 600]"


def box(x, y, state):
    return f"/Subtype/Widget/FT/Btn/T({x} {y})/Rect[{x} {y - 2} {x + 12} {y + 10}]/AS/{state}"


@pytest.mark.parametrize(
    ("field", "answer"),
    [
        ("/FT/Tx/V(The co\xadop must not close at all.)", "The coop must not close at all."),
        ("/FT/Ch/Ff 131072/Opt[[(1)(I support it)][(2)(I oppose it)]]/V(2)", "I oppose it"),
        ("/FT/Tx/V(No)", "No"),
    ],
)
def test_a_pdf_field_gives_its_answer_and_not_its_question(tmp_path, field, answer):
    assert read_pdf(tmp_path, [QUESTION], [FIELD + field]) == [answer]


@pytest.mark.parametrize("typed", [[], [ANSWER]])
@pytest.mark.parametrize("second", [(220, 670), (72, 654)])
def test_boxes_in_a_pdf(tmp_path, second, typed):
    x, y = second
    lines = [QUESTION, (90, 670, "I support it"), (x + 18, y, "I oppose it")]
    fields = [box(72, 670, "Off"), box(x, y, "Yes"), *(f"{FIELD}/FT/Tx/V({one})" for one in typed)]
    assert read_pdf(tmp_path, lines, fields) == ["I oppose it", *typed]


def test_a_letter_with_a_name_field_and_notes_keeps_its_own_text(tmp_path):
    notes = [
        "/Subtype/Text/Rect[9 90 20 99]/Contents(A)",
        "/Subtype/FreeText/Rect[9 9 20 20]/Contents(B)",
    ]
    read = read_pdf(tmp_path, [(72, 700, ANSWER)], [f"{FIELD}/FT/Tx/V(Jo Cole)", *notes])
    assert read == [ANSWER, "Jo Cole", "A", "B"]


def test_a_page_that_lies_on_its_side(tmp_path):
    lines = ["The road through the village is already far too", "busy for more homes.", ANSWER]
    placed = [(x, 72, line) for x, line in zip((112, 126, 154), lines, strict=True)]
    assert read_pdf(tmp_path, placed, direction="0 1 -1 0") == [" ".join(lines[:2]), ANSWER]
