"""Indexing and searching made-up texts, with the real word vectors and a key-word classifier."""

import json
import math
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pandas as pd
import pytest

from argsift import InputError, index_texts
from argsift.cli import main
from argsift.search import indexing, passages, retrieval
from argsift.search.word_vectors import WordVectors
from tests.maps import MARKUP, Review, key_words_for_commands, search_arguments

NUCLEAR = [
    "😀 Nuclear energy is back in the news.",
    "It is good for the air.",
    "The cost is bad for every family.",
    "Nobody has counted the cost, which is bad.",
    "Ministers will vote on Tuesday.",
]
CANNABIS = ["Marijuana is sold in shops now.", "That is good for trade.", "Marijuana smoke is bad."]
BREAD = ["Knead the dough for ten minutes.", "A good loaf has a crisp crust."]
DATABASE = Path("index/argsift-index.sqlite")


@pytest.fixture(scope="module")
def word_vectors():
    return WordVectors()


@pytest.fixture(autouse=True)
def embedded(tmp_path, monkeypatch, word_vectors):
    """Works in a folder of three documents, and lists every text that is embedded to be indexed."""
    monkeypatch.chdir(tmp_path)
    texts = []

    class Watched:
        def embed(self, batch):
            texts.extend(batch)
            return word_vectors.embed(batch)

    monkeypatch.setattr(indexing, "WordVectors", Watched)
    monkeypatch.setattr(retrieval, "WordVectors", lambda: word_vectors)
    for name, sentences in [("nuclear", NUCLEAR), ("cannabis", CANNABIS), ("bread", BREAD)]:
        write(f"docs/{name}.txt", " ".join(sentences))
    return texts


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")
    return name


def found(topic, index="index", **options):
    return search_arguments(index, topic, **options).sentences


def sql(statement, path=DATABASE):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


def test_a_document_brings_in_its_sentences_that_never_name_the_topic():
    index_texts("docs", "index")
    result = search_arguments("index", "We should ban nuclear energy", out="map")
    assert list(result.sentences["text"]) == NUCLEAR
    assert set(result.sentences["source"]) == {str(Path("docs/nuclear.txt"))}
    assert list(result.clusters["sentences"]) == [2]
    search = json.loads(Path("map/run.json").read_bytes())["search"]
    assert (search["searched"], search["taken"], search["cut_off"]) == (10, 5, 0)


@pytest.mark.parametrize(("topic", "expected"), [("cannabis", CANNABIS), ("atomic power", NUCLEAR)])
def test_a_topic_is_found_by_its_meaning(topic, expected):
    index_texts("docs", "index")
    assert list(found(topic)["text"]) == expected


def test_a_word_is_found_where_it_is_a_small_part_of_the_meaning():
    sentence = " ".join([*BREAD, *CANNABIS, "says the otter", *NUCLEAR]).replace(".", ",")
    index_texts(write("long.txt", sentence), "index")
    assert len(found("otters")) == 1


def test_a_title_brings_in_the_whole_of_a_long_document():
    write("docs/long.md", "# Wind farms\n\n" + "".join(f"Clause {n} applies. " for n in range(90)))
    index_texts("docs", "index")
    assert len(found("wind farms")) == 91


def test_rows_form_documents_and_can_be_traced():
    rows = [("a", NUCLEAR[0]), ("b", BREAD[1]), ("a", " "), ("a", " ".join(NUCLEAR[1:3]))]
    table = pd.DataFrame([*rows, ("", BREAD[0])], columns=["Page URL", "text"])
    table.assign(id=list("01234"), who=list("xyxyx")).to_csv("in.csv", sep=";", index=False)
    index_texts("in.csv", "apart")
    assert list(found("nuclear energy", "apart")["row"]) == [1]

    index_texts("in.csv", "index", document_column="page_url", group_by="who")
    result = search_arguments("index", "nuclear energy", out="map")
    columns = ["row", "id", "group"]
    assert result.sentences[columns].to_numpy().tolist() == [[1, "0", "x"], *[[4, "3", "y"]] * 2]
    kept = pd.read_parquet("map/texts.parquet").set_index("row")["text"]
    for row, start, end, text in result.sentences[["row", "start", "end", "text"]].to_numpy():
        assert table["text"][row - 1][start:end] == kept[row][start:end] == text
    assert result.skipped.to_numpy().tolist() == [["in.csv", 3, "blank text"]]


def test_the_limit_is_reported_and_counts_copies_once():
    texts = ["Nuclear energy is good."] * 3 + [f"Nuclear energy is in chapter {n}." for n in "123"]
    index_texts(pd.DataFrame({"text": texts}), "index")
    whole = search_arguments("index", "nuclear energy", limit=4).run["search"]
    assert (whole["taken"], whole["cut_off"]) == (6, 0)
    result = search_arguments("index", "nuclear energy", limit=2)
    assert (result.sentences["text"].nunique(), len(result.sentences)) == (2, 4)
    assert "cut off 2 weaker matches" in result.run["search"]["summary"]


@pytest.mark.parametrize("topic", ["medieval falconry", "zzzqx blorft", "AND OR NOT", "中文"])
def test_a_topic_that_nothing_matches_gives_an_empty_map(topic):
    index_texts("docs", "index")
    result = search_arguments("index", topic, out="map")
    assert result.sentences.empty and result.clusters.empty
    assert "None matches this topic" in Path("map/report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "topic",
    ['"nuclear', "nuclear NOT energy", "-nuclear* (energy", "^nuclear_energy'; --", "{nuclear}:"],
)
def test_the_topic_is_never_query_syntax(topic):
    index_texts("docs", "index")
    assert list(found(topic)["text"]) == NUCLEAR


def test_adding_later_redoes_nothing_and_gives_the_same_index(embedded):
    index_texts("docs/bread.txt", "index")
    update = index_texts(["docs", Path("docs/bread.txt").absolute()], "index")
    assert (len(update.added), len(update.unchanged), update.sentences) == (2, 1, 10)
    assert embedded == BREAD + CANNABIS + NUCLEAR
    index_texts("docs", "at_once")
    assert sql("SELECT * FROM passages") == sql(
        "SELECT * FROM passages", Path("at_once", DATABASE.name)
    )


def test_a_changed_file_replaces_its_rows():
    index_texts("docs", "index")
    write("docs/nuclear.txt", "Wind farms are good.")
    assert index_texts("docs", "index").replaced == [str(Path("docs/nuclear.txt"))]
    assert found("nuclear energy").empty
    assert list(found("wind farms")["text"]) == ["Wind farms are good."]
    assert sql("SELECT count(*) FROM texts") == sql("SELECT count(*) FROM words") == [(3,)]


def test_other_options_replace_a_table_only_if_they_read_it_differently():
    write("in.csv", "text\nNuclear energy is good. So there.\n")
    index_texts("in.csv", "index")
    assert index_texts("in.csv", "index", text_column="text").unchanged == ["in.csv"]
    update = index_texts("in.csv", "index", unit="row")
    assert (update.replaced, update.sentences) == (["in.csv"], 1)


def test_two_files_with_one_name_do_not_collide(monkeypatch, tmp_path):
    for folder, side in [("north", "good"), ("south", "bad")]:
        write(tmp_path / folder / "in.txt", f"Nuclear energy is {side}.")
        monkeypatch.chdir(tmp_path / folder)
        index_texts("in.txt", "../index")
    sources = found("nuclear energy", "../index")["source"]
    assert list(sources) == ["in.txt", str(Path("in.txt").resolve())]


def test_a_copy_is_indexed_once_and_outlives_a_change_to_the_original():
    shutil.copy("docs/nuclear.txt", "docs/same.txt")
    assert "same text as" in index_texts("docs", "index").notes[0]
    result = search_arguments("index", "nuclear energy")
    assert len(result.sentences) == 5 and "same text as" in result.skipped["reason"][0]
    index_texts(write("docs/nuclear.txt", "Wind farms are good."), "index")
    assert set(found("nuclear energy")["source"]) == {str(Path("docs/same.txt"))}


def test_moved_files_are_followed_and_a_moved_index_needs_none():
    index_texts("docs", "index")
    Path("docs").rename("moved")
    assert len(index_texts("moved", "index").unchanged) == 3
    index_texts(write("moved/cannabis.txt", "Wind farms are good."), "index")
    shutil.rmtree("moved")
    elsewhere = Path("index").rename("50% of it #2")
    assert found("marijuana", elsewhere).empty
    assert list(found("nuclear energy", elsewhere)["text"]) == NUCLEAR


def test_an_unreadable_file_is_listed_and_loses_its_earlier_text():
    index_texts("docs", "docs/index")
    write("docs/nuclear.txt", "\0")
    update = index_texts("docs", "docs/index")
    assert update.skipped["reason"][0] == "an argsift index"
    result = search_arguments("docs/index", "nuclear energy")
    assert result.sentences.empty
    assert "is not text" in result.skipped["reason"][0]
    with pytest.raises(InputError, match="is not text"):
        index_texts("docs/nuclear.txt", "docs/index")
    write("docs/nuclear.txt", " ".join(NUCLEAR))
    index_texts("docs", "docs/index")
    assert search_arguments("docs/index", "nuclear energy").skipped.empty


def test_a_document_that_was_deleted_from_its_folder_leaves_no_trace():
    index_texts(["docs", write("docs2/wind.txt", "Wind farms are good.")], "index")
    for name in ("docs/cannabis.txt", "docs2/wind.txt"):
        Path(name).unlink()
    assert index_texts("docs", "index").removed == [str(Path("docs/cannabis.txt"))]
    assert b"marijuana" not in DATABASE.read_bytes().lower()
    assert len(found("wind farms")) == 1


def test_the_last_documents_of_a_folder_can_be_deleted_too():
    index_texts("docs", "index")
    for file in Path("docs").iterdir():
        file.unlink()
    update = index_texts("docs", "index")
    assert (len(update.removed), update.sentences) == (3, 0)


def test_an_attachment_is_indexed_once_as_part_of_its_row(embedded):
    def places():
        rows = found("nuclear energy")
        return [*{*zip(rows["source"], rows["id"].fillna(""), strict=True)}], len(rows)

    index_texts("docs", "index")
    table = str(Path(write("docs/in.csv", "id,comment,Attachments\nA7,See attached,nuclear.txt")))
    assert index_texts("docs", "index").added == [table]
    assert places() == ([(table, "A7")], 5)

    embedded.clear()
    assert (index_texts("docs", "index").sentences, embedded) == (10, [])
    write("docs/nuclear.txt", " ".join(NUCLEAR[:2]))
    assert index_texts(table, "index").replaced == [table]
    assert places() == ([(table, "A7")], 2)

    Path(table).unlink()
    index_texts("docs", "index")
    assert places() == ([(str(Path("docs/nuclear.txt")), "")], 2)


def test_sentences_are_split_by_the_rules_of_their_language():
    text = "Die Straße ist ab dem 3. Oktober für alle Autos gesperrt, und das schadet den Läden."
    assert index_texts(write("de.txt", text), "index").sentences == 1


def test_a_search_cites_the_row_that_a_spreadsheet_shows_also_in_an_index_of_format_1():
    def offsets():
        return search_arguments("index", "nuclear energy").run["row_offsets"]

    plain = write("plain.csv", "text\nNuclear energy is bad.\n")
    titled = write("titled.csv", "Survey\n\nid,text\n1,Nuclear energy is good.\n")
    index_texts([plain, titled, "docs"], "index")
    assert offsets() == {plain: 1, titled: 3}
    for undone in (
        "ALTER TABLE files DROP row_offset",
        "UPDATE files SET stamp = '2:'",
        "UPDATE about SET format = 1",
    ):
        sql(undone)
    before = DATABASE.read_bytes()
    assert (offsets()[plain], DATABASE.read_bytes()) == (1, before)
    index_texts(titled, "index")
    assert offsets() == {plain: 1, titled: 3}


STALLS_IN_ITS_THIRD_PART = """
import sys, argsift
from argsift.search import indexing, passages, word_vectors
indexing.SECONDS_BETWEEN_COMMITS, passages.PASSAGES_PER_PART = 0, 10
embed = word_vectors.WordVectors.embed
def stalling(self, texts):
    if "plot 20 " in texts[0]:
        print("stalled", flush=True)
        sys.stdin.read()
    return embed(self, texts)
word_vectors.WordVectors.embed = stalling
argsift.index_texts("in.csv", "index")
"""


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs SIGKILL")
def test_a_killed_run_shuts_out_a_second_damages_nothing_and_resumes(embedded):
    index_texts(["docs", write("in.csv", "text\nWind farms were bad.\n")], "index")
    rows = [f"Wind farms on plot {n} are good." for n in range(35)]
    write("in.csv", "\n".join(["text", *rows]))
    command = [sys.executable, "-c", STALLS_IN_ITS_THIRD_PART]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as run:
        try:
            assert run.stdout.readline().strip() == b"stalled"
            with pytest.raises(InputError, match="Another run is adding"):
                index_texts("docs", "index")
            assert list(found("nuclear energy")["text"]) == NUCLEAR
        finally:
            run.kill()
    assert run.returncode == -signal.SIGKILL

    result = search_arguments("index", "wind farms")
    assert list(result.sentences["text"]) == ["Wind farms were bad."]
    assert "interrupted" in result.run["search"]["summary"]
    embedded.clear()
    index_texts("in.csv", "index")
    assert embedded == rows[20:]
    result = search_arguments("index", "wind farms")
    assert list(result.sentences["text"]) == rows
    assert not result.run["search"]["index_unfinished"]


def test_parts_and_passages_cover_every_sentence_once(monkeypatch):
    monkeypatch.setattr(passages, "PASSAGES_PER_PART", 2)
    texts = [f"Wind farms on plot {n} are good." for n in range(125)]
    table = pd.DataFrame({"text": texts, "page": [n % 3 // 2 for n in range(125)]})
    index_texts(table, "index", document_column="page")
    assert len(index_texts(table, "index", document_column="page").unchanged) == 1
    assert list(found("wind farms")["text"]) == texts


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("UPDATE about SET format = 3", "newer argsift"),
        ("UPDATE about SET model = 'other'", "was made with other"),
        ("DROP TABLE about", "Cannot use the index"),
    ],
)
def test_an_index_that_does_not_fit_is_refused_untouched(statement, message):
    index_texts("docs/bread.txt", "index")
    sql(statement)
    before = DATABASE.read_bytes()
    for call in (lambda: index_texts("docs", "index"), lambda: found("bread")):
        with pytest.raises(InputError, match=message):
            call()
    assert DATABASE.read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("index docs/bread.txt --out docs", "not an index or an empty folder"),
        ("index docs --out docs/bread.txt", "not an index or an empty folder"),
        ("index absent.csv --out new", "absent.csv does not exist"),
        ("index in.csv --out index --document-column url", "no column 'url'"),
        ("index docs in.csv --out new --text-column body", "no column 'body'"),
        ("search docs bread --out map", "docs is not an index"),
        ("search index bread --out index", "not empty and not a map"),
        ("search index ??? --out map", "the topic has no words"),
        ("search index bread --limit 0 --out map", "limit: Input should be greater than 0"),
    ],
)
def test_bad_input_exits_2_and_changes_nothing(monkeypatch, capsys, arguments, message):
    def snapshot():
        return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}

    monkeypatch.setattr(indexing, "SECONDS_BETWEEN_COMMITS", math.inf)
    index_texts(write("in.csv", "text\nBread is good.\n"), "index")
    before = snapshot()
    monkeypatch.setattr("sys.argv", ["argsift", *arguments.split()])
    with pytest.raises(SystemExit, match="2"):
        main()
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
    assert snapshot() == before


def test_the_commands_say_what_they_did(monkeypatch, capsys):
    key_words_for_commands(monkeypatch)
    for arguments in ["index docs --out index", "search index marijuana --out map"]:
        monkeypatch.setattr("sys.argv", ["argsift", *arguments.split()])
        with pytest.raises(SystemExit, match="0"):
            main()
    printed = capsys.readouterr().out
    assert "Files added: 3." in printed
    assert "Sentences searched: 10. Taken as candidates and judged: 3." in printed
    assert "Few of them name the topic (2)" in printed


def test_the_page_shows_the_counts_and_the_text_around_a_quote(browser):
    text = f"It rained.\n\nNuclear energy is good for the air.\n\n{MARKUP}"
    index_texts(write("in.txt", text), "index")
    search_arguments("index", "nuclear energy", limit=1, out="map")
    search_arguments("index", "medieval falconry", out="empty")
    page, errors = browser.new_page(), []
    page.on("pageerror", errors.append)
    page.goto(Path("map/report.html").absolute().as_uri())
    assert "judged: 1. The limit of 1 cut off" in page.inner_text("#searched")
    page.click(".column.pro summary")
    assert page.inner_text("blockquote").startswith(" ".join(text.split()))
    page.goto(Path("empty/report.html").absolute().as_uri())
    assert page.inner_text("#title") == "medieval falconry"
    assert not errors


def test_an_erased_document_goes_whole_and_no_wider_search_brings_it_back():
    write("docs/letter.txt", "I am Zelda. Nuclear energy is bad for the cost. Yours, Zelda")
    index_texts("docs", "index")
    narrow = search_arguments("index", "nuclear energy", out="map", limit=3).positions
    (letter,) = narrow[narrow["source"].str.contains("letter")].itertuples()
    assert "Zelda" not in letter.text
    with Review("map") as review:
        review.erase_comment(letter.comment)
    assert "Zelda" not in " ".join(pd.read_parquet("map/texts.parquet")["text"])
    wide = search_arguments("index", "nuclear energy", out="map")
    assert "Zelda" not in " ".join(pd.read_parquet("map/texts.parquet")["text"])
    assert not wide.positions["source"].str.contains("letter").any()
