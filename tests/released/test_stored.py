"""What earlier releases stored opens whole."""

import io
import json
import shutil
import subprocess
import tarfile
from pathlib import Path

import pandas as pd
import pytest

import argsift
from tests.maps import map_arguments, search_arguments
from tests.tiny import ROOT

STORED = Path(__file__).with_name("stored")
TOPIC = "Should the town close the High Street to cars?"
MAPS = ["map", "letter_map", "search_map"]


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(STORED, tmp_path / "stored")


def check_out(commit, folder, *paths):
    """Models and workspaces are too large to keep twice, so they come from the history."""
    archive = subprocess.run(["git", "archive", commit, *paths], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip(f"needs the commit {commit}: clone with the whole history")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return folder


def as_text(path):
    return pd.read_csv(path, dtype=str, keep_default_na=False)


@pytest.mark.parametrize("name", MAPS)
def test_a_map_of_format_1_opens_and_saves_with_nothing_lost(stored, name):
    argsift.ArgumentMap.load(stored / name).save(stored / name)
    for table in ("sentences.csv", "clusters.csv", "skipped.csv"):
        before = as_text(STORED / name / table)
        pd.testing.assert_frame_equal(as_text(stored / name / table)[before.columns], before)
    before, after = (pd.read_parquet(root / name / "texts.parquet") for root in (STORED, stored))
    pd.testing.assert_frame_equal(after[before.columns], before)
    before, after = (
        json.loads((root / name / "run.json").read_bytes()) for root in (STORED, stored)
    )
    assert (before["format"], after["format"]) == (1, 3)
    assert after["models"]["argument_threshold"] == before["settings"].pop("argument_threshold")
    codes = before["settings"].pop("key_points") or []
    assert [code["text"] for code in after.get("code_frame", [])] == codes
    for key in ("counts", "settings", "models", "search"):
        assert before.get(key, {}).items() <= after.get(key, {}).items()


def test_a_map_of_format_1_gets_its_comments_back():
    table = argsift.ArgumentMap.load(STORED / "map")
    comments = as_text(STORED / "comments.csv").query("comment != ''")
    assert table.positions["id"].tolist() == comments["id"].tolist()
    assert table.positions["text"].tolist() == comments["comment"].tolist()
    assert table.positions["position"].tolist() == ["pro", "pro", "con", "con", "none"]
    assert "=Shops will lose trade, as drivers will go elsewhere." in set(table.clusters["name"])
    letter = argsift.ArgumentMap.load(STORED / "letter_map")
    passages = (STORED / "letter.txt").read_text().strip().split("\n\n")
    assert (letter.positions["text"].tolist(), letter.run["noun"]) == (passages, "passage")


def test_a_map_of_format_1_is_replaced_by_a_rerun(stored):
    map_arguments(stored / "comments.csv", TOPIC, out=stored / "map")
    assert "upgraded_from" not in argsift.ArgumentMap.load(stored / "map").run


def test_an_index_of_format_1_is_searched_and_added_to(stored):
    found = search_arguments(stored / "index", TOPIC)
    columns = ["source", "row", "id", "start", "end", "text", "group"]
    before = pd.read_parquet(STORED / "search_map/sentences.parquet")[columns]
    assert before.merge(found.sentences[columns]).equals(before)
    update = argsift.index_texts(stored / "letter.txt", stored / "index")
    assert update.sentences == found.run["search"]["searched"] + 3


def test_an_audit_of_format_1_is_what_an_audit_still_writes(stored):
    argsift.audit_labels(pd.read_csv(ROOT / "data/sample/sentences.csv"), out=stored / "audit")
    before, after = (
        json.loads((root / "audit/audit.json").read_bytes()) for root in (STORED, stored)
    )
    assert set(before) <= set(after)
    assert after["format"] == before["format"]
    for table in (STORED / "audit").glob("*.csv"):
        assert set(as_text(table)) <= set(as_text(stored / "audit" / table.name))


@pytest.mark.parametrize(("commit", "format_"), [("e0a04aa", 1), ("098113f", 2)])
def test_a_released_model_folder_maps(tmp_path, monkeypatch, commit, format_):
    folder = check_out(commit, tmp_path, "src/argsift/models") / "src/argsift/models"
    assert json.loads((folder / "model.json").read_bytes())["format"] == format_
    monkeypatch.setenv("ARGSIFT_ENGINE", "pytorch")  # It needs no conversion.
    texts = [
        "Nuclear power gives us clean and reliable electricity.",
        "Nuclear plants make electricity that is clean and dependable.",
        "Nuclear waste stays dangerous for thousands of years.",
    ]
    model = argsift.load_model(folder)
    result = map_arguments(pd.DataFrame({"text": texts}), "nuclear energy", model=model)
    assert result.positions["position"].tolist() == ["pro", "pro", "con"]
    pairs = pd.DataFrame(
        {"topic": "nuclear energy", "sentence_1": texts[0], "sentence_2": texts[1:]}
    )
    alike, unlike = argsift.score_similarity(pairs, model=model)["score"]
    assert alike > unlike + 0.3


def test_text_that_an_earlier_reader_garbled_leaves_the_index(tmp_path, monkeypatch):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/sound.txt").write_text("Cars are loud.")
    (tmp_path / "in/binary.txt").write_bytes(
        b"Cars are loud. Buses are late.\n" * 3 + bytes(range(32))
    )
    with monkeypatch.context() as earlier:
        earlier.setattr("argsift.search.indexing.READER_VERSION", 0)
        assert (
            argsift.index_texts(tmp_path / "in", tmp_path / "index", encoding="cp1252").sentences
            > 1
        )
    update = argsift.index_texts(tmp_path / "in", tmp_path / "index")
    assert (update.sentences, len(update.unchanged), len(update.skipped)) == (1, 1, 1)
