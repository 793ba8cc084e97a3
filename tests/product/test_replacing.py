"""No command replaces a file, unless argsift wrote it and nobody has changed it."""

import shutil
from pathlib import Path

import docx
import pandas as pd
import pytest

from argsift import InputError
from argsift.cli import main
from argsift.documents.listing import list_files
from argsift.map_folder.layout import MAP_FOLDER
from tests.maps import key_words_for_commands, map_arguments

TOPIC = "Close the street"
COMMENTS = ["It is good for the air.", "Good for clean air.", "It is bad for trade.", "Bad cost."]
COMMANDS = [
    "pairs map --count 2 --out out.csv",
    "similarity pairs.csv --out out.csv",
    "consolidate votes.csv --method majority --out out.csv",
    "consolidate votes.csv --method majority --out labels.csv --workers out.csv",
    "export map --out out.docx",
    "export map --out out.xlsx",
]


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    folder = tmp_path_factory.mktemp("replacing")
    (folder / "comments.csv").write_text("\n".join(["comment", *COMMENTS]))
    (folder / "pairs.csv").write_text("topic,sentence_1,sentence_2\nCars,Good air.,Bad air.")
    (folder / "votes.csv").write_text("item,worker,label\n1,a,x\n1,b,x\n2,a,y\n2,b,x")
    map_arguments(folder / "comments.csv", TOPIC, out=folder / "map")
    return folder


@pytest.fixture(autouse=True)
def argsift(template, tmp_path, monkeypatch, capsys):
    """Runs a command, and returns its exit status and what it printed as an error."""
    monkeypatch.chdir(shutil.copytree(template, tmp_path / "work"))
    key_words_for_commands(monkeypatch)

    def run(command):
        monkeypatch.setattr("sys.argv", ["argsift", *command.split()])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code, capsys.readouterr().err

    return run


@pytest.mark.parametrize("command", COMMANDS)
def test_only_an_unchanged_output_is_replaced_unasked(argsift, command):
    out = Path(command.split()[-1])
    assert [argsift(command)[0], argsift(command)[0]] == [0, 0]
    changed = out.read_bytes() + b"mine"
    out.write_bytes(changed)
    status, message = argsift(command)
    assert (status, "--force" in message, out.read_bytes()) == (2, True, changed)
    assert argsift(f"{command} --force")[0] == 0
    assert out.read_bytes() != changed


@pytest.mark.parametrize(
    "command",
    [
        "pairs map --count 2 --out comments.csv",
        "pairs map --count 2 --out map/clusters.csv",
        "similarity pairs.csv --out pairs.csv",
        "consolidate votes.csv --out votes.csv",
    ],
)
def test_not_even_force_replaces_an_input(argsift, command):
    out = Path(command.split()[-1])
    before = out.read_bytes()
    assert (argsift(f"{command} --force")[0], out.read_bytes()) == (2, before)


def test_force_discards_changes_to_a_maps_tables_but_never_another_file(argsift):
    command = "map comments.csv --topic Cars --out map"
    Path("map/clusters.csv").write_text("mine")
    assert argsift(command)[0] == 2
    assert argsift(f"{command} --force")[0] == 0
    Path("map/notes.txt").write_text("mine")
    assert argsift(f"{command} --force")[0] == 2


def test_outputs_in_a_mapped_folder_are_skipped_and_listed(argsift):
    Path("in").mkdir()
    shutil.copy("comments.csv", "in")
    for command in (
        "export map --out in/a.docx",
        "export map --out in/b.xlsx",
        "pairs map --out in/c.csv",
    ):
        assert argsift(command)[0] == 0
    report = docx.Document("in/a.docx")
    report.add_paragraph("The officer's own remarks.")
    report.save("in/a.docx")
    listing = list_files([Path("in")])
    assert [file.path.name for file in listing.files] == ["comments.csv"]
    assert [reason for *_, reason in listing.skipped] == ["written by argsift"] * 3


def test_a_second_run_into_a_new_folder_is_refused():
    with MAP_FOLDER.reserved(Path("new")), pytest.raises(InputError, match="Another run"):
        map_arguments("comments.csv", TOPIC, out="new")
    assert not Path("new").exists()


@pytest.mark.parametrize("command", ["export", "plan"])
def test_not_even_force_replaces_a_survey_that_has_only_closed_questions(argsift, command):
    pd.DataFrame({"Do you support the plan?": ["Yes", "No"] * 3}).to_excel("in.xlsx", index=False)
    before = Path("in.xlsx").read_bytes()
    map_arguments("in.xlsx", out="closed")
    status, error = argsift(f"{command} closed --out in.xlsx --force")
    assert status == 2 and "the map's input" in error
    assert Path("in.xlsx").read_bytes() == before


def test_not_even_force_replaces_an_attachment_a_code_frame_or_labels(argsift):
    letter = docx.Document()
    letter.add_paragraph("It is bad for trade.")
    letter.save("letter.docx")
    Path("in.csv").write_text("id,comment,Attachments\na,Good air.,\nb,See attached,letter.docx")
    pd.DataFrame({"key_point": ["Good air"]}).to_excel("codes.xlsx", index=False)
    pd.DataFrame({"id": ["a"], "position": ["pro"]}).to_excel("labels.xlsx", index=False)
    map_arguments("in.csv", TOPIC, out="coded", key_points="codes.xlsx", labels="labels.xlsx")
    map_arguments("in.csv", out="coded")
    for name in ("letter.docx", "codes.xlsx", "labels.xlsx"):
        before = Path(name).read_bytes()
        status, error = argsift(f"export coded --out {name} --force")
        assert status == 2 and "the map's input" in error
        assert Path(name).read_bytes() == before
