"""The names, keywords and flags that the released manual shows are still there."""

import inspect

import pytest
import typer

import argsift
from argsift.cli import app

TABLE = "text_column id_column group_by sheet encoding unit"
GROUPING = "threshold min_confidence key_points model"
KEYWORDS = {
    "map_arguments": f"inputs topic out topic_column position_column position_values sides labels "
    f"edits {TABLE} {GROUPING}",
    "index_texts": f"inputs out document_column {TABLE}",
    "search_arguments": f"index topic out limit {GROUPING}",
    "score_similarity": "pairs sheet model",
    "sample_pairs": "folder count seed model",
    "consolidate_votes": "votes method threshold controls restarts iterations seed sheet",
    "audit_labels": "labelled out text_column label_column topic_column document_column sheet "
    "argument_labels workspace",
    "export_map": "argument_map out publish",
    "load_model": "folder",
    "init_workspace": "folder preset update",
}
FLAGS = {
    "map": KEYWORDS["map_arguments"].replace("inputs", "quiet").replace("values", "value"),
    "index": f"out document_column quiet {TABLE}",
    "search": f"out limit quiet {GROUPING}",
    "similarity": "out sheet model quiet",
    "pairs": "out count seed model",
    "consolidate": "out method threshold controls workers restarts iterations seed sheet",
    "audit": "out text_column label_column topic_column document_column sheet argument_label "
    "workspace quiet",
    "export": "out publish",
    "review": "port",
    "init": "preset update",
}
CLASSES = ["ArgumentMap", "Audit", "Consolidation", "IndexUpdate", "InputError", "Model", "Review"]


def test_the_classes_are_public():
    assert all(inspect.isclass(getattr(argsift, name)) for name in CLASSES)
    assert {*CLASSES, *KEYWORDS} <= set(argsift.__all__)


@pytest.mark.parametrize("function", KEYWORDS)
def test_a_function_takes_its_keywords(function):
    taken = inspect.signature(getattr(argsift, function)).parameters
    assert set(KEYWORDS[function].split()) - set(taken) == set()


@pytest.mark.parametrize("command", FLAGS)
def test_a_command_takes_its_flags(command):
    options = typer.main.get_command(app).commands[command].params
    wanted = {f"--{name.replace('_', '-')}" for name in FLAGS[command].split()}
    assert wanted - {flag for option in options for flag in option.opts} == set()
