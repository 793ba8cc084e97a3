"""Where sentences and the items of lists start and end."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from argsift.text.sentences import LONGEST_SENTENCE, sentence_spans


def sentences(text, language="en"):
    return [text[start:end] for start, end in sentence_spans(text, language)]


@pytest.mark.parametrize(
    "parts",
    [
        ["THIS IS BAD.", " ", "MR. X AGREES"],
        ["it is bad.", " ", "we need buses!", " ", "really"],
        ["Good 😀.", " ", "Héllo 👨‍👩‍👧.", "  ", "The U.S. is big, e.g. Texas."],
        ["I vote no.", " ", 'The 5" kerb (sic is bad.', " ", 'The 6" one too.'],
        ["See https://example.org/page?Id for more."],
        ["It costs approx. three million.", " ", "The govt. said max. 20 mph to Cllr. Shah."],
        ["It takes 5 min.", " ", "That is fine."],
        ['He wrote: "It is far too dear.', " ", "Shops will close.", " ", 'We object."'],
        ["“The buses are late.", " ", "Nobody uses them.”", " ", "I agree."],
        ["'The buses don't run.", " ", "Nobody uses them.'"],
        ['The "Stop. Think." campaign (see p. 4, Dr. Lee) failed.'],
        ["It costs too much.", "", "Nobody wants it."],
        ["Reasons:", "\n- ", "cheap", "\r\n• ", "clean air", "\n1. ", "safe"],
        ["too noisy", "\n", "too dirty", "\n", "unsafe"],
        ["Title", "\n\n## ", "A heading", "\n", "then text."],
        [
            "This line was wrapped at sixty characters by a program in\r\nLondon long ago.",
            " ",
            "So it goes on and on for a while longer\r\nhere.",
        ],
    ],
)
def test_sentences(parts):
    assert sentences("".join(parts)) == parts[::2]


@given(
    st.lists(
        st.sampled_from(
            [*"aB.!?\"'(),:\n\r\t 😀é\u2028\xa0\x0c", "word", "Dr. ", "; ", ", ", ". The "]
        )
    ).map("".join)
)
def test_spans_are_ordered_trimmed_and_lose_no_word(text):
    spans = list(sentence_spans(text))
    edges = [edge for span in spans for edge in span]
    assert edges == sorted(edges)
    assert all(piece and piece == piece.strip() for piece in sentences(text))
    assert "".join(sentences(text)).count("word") == text.count("word")


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("noise; fumes; longer trips", ["noise", "fumes", "longer trips"]),
        ("Noise;Longer trips;", ["Noise", "Longer trips"]),
        ("No. My worries: noise; fumes; and cost.", ["No.", "My worries: noise", "fumes", "cost."]),
        (
            "Shops will close; the buses are too slow; my street will be jammed.",
            ["Shops will close", "the buses are too slow", "my street will be jammed."],
        ),
        ("Cost, parking, noise", ["Cost", "parking", "noise"]),
        ("Cost, parking and noise.", ["Cost", "parking", "noise."]),
        ("Less noise, cleaner air, safer streets", ["Less noise", "cleaner air", "safer streets"]),
        ("Too dear, no parking, and more noise", ["Too dear", "no parking", "more noise"]),
    ],
)
def test_a_list_is_split_into_its_items(text, items):
    assert sentences(text) == items


@pytest.mark.parametrize(
    "text",
    [
        "Shops will close; the town will die.",
        "It is dear; however, it works; so I support it.",
        "It will not cut noise; fumes; or delays.",
        "The plan would reduce noise; fumes; accidents.",
        "It does not fix: noise; fumes; delays.",
        "It was tried in Leeds, Yorkshire; Bath, Somerset; and Ely.",
        "It works (Lee 2019; Shah 2020; Cole 2021).",
        "Less noise, fumes, danger",
        "No cars, vans, heavy lorries",
        "Cars, vans and lorries pollute.",
        "Buses, trams, bikes are better",
        "No, no, no",
        "Yes, please, now",
        "Sadly, however, too late",
        "Too loud, too late",
        "Jo Cole, 12 High Street, Leeds",
        "Kind regards, Jo Cole, Leeds",
        "If possible, cheaper, please",
        "Great idea ;) thanks ;)",
        "Tom &amp; Jo &amp; me",
    ],
)
def test_prose_is_not_taken_for_a_list(text):
    assert sentences(text) == [text]


@pytest.mark.parametrize(
    ("language", "parts"),
    [
        ("de", ["Es kostet ungef. drei Mio. Euro, bzw. mehr.", " ", "Am 3. Mai ist es zu spät."]),
        ("de", ["„Das ist viel zu teuer.", " ", "Wir gehen.“"]),
        ("de", ["Kosten", ", ", "Parken", ", ", "Lärm"]),
        ("de", ["Nein, danke, zu teuer"]),
        ("es", ["Cuesta aprox. tres millones.", " ", "¿Por qué?"]),
        ("el", ["Γιατί;", " ", "Πότε;", " ", "Είναι ακριβό."]),
        ("zh", ["太贵了。", "", "我反对！"]),
    ],
)
def test_other_languages(language, parts):
    assert sentences("".join(parts), language) == parts[::2]


@pytest.mark.parametrize("word", ["word ", "w"])
def test_text_with_no_sentence_end_is_cut_and_kept(word):
    text = word * 12_000
    pieces = sentences(text)
    assert max(map(len, pieces)) <= LONGEST_SENTENCE
    assert "".join(pieces).replace(" ", "") == text.replace(" ", "")
    assert word == "w" or set(" ".join(pieces).split()) == {"word"}
