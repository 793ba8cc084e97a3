"""A small consultation for the stand-in models, and ways to find things in its map."""

import shutil
import tempfile
from pathlib import Path

import pandas as pd

from argsift.map_folder import stored_map
from argsift.maps.point_lists import memberships
from argsift.outputs.page import render_map
from tests.maps import map_arguments

MADE = tempfile.TemporaryDirectory()
TOPIC = "closing the street"
RESPONSES = pd.DataFrame(
    [
        ("a1", "Good for the air in town."),
        ("a2", "The air would be good to breathe."),
        ("a3", "I live here. Clean air is good for children."),
        ("a4", "Good air matters to my asthma."),
        ("t1", "Good for trade in the evenings."),
        ("t2", "Trade at the cafes would be good."),
        ("b1", "Bad for trade on weekdays."),
        ("b2", "Bad for trade on weekdays."),
        ("b3", "Trade would be bad for my bakery."),
        ("c1", "The cost is bad for taxpayers."),
        ("c2", "A bad cost for the council. Bad for trade as well."),
        ("n1", "When does the bus leave?"),
    ],
    columns=["id", "comment"],
)


def mapped(out, responses=RESPONSES, topic=TOPIC, **options):
    return map_arguments(responses, topic, out=out, **options)


def stand_ins(monkeypatch):
    """For the page, which is most of the cost of saving a small map."""
    monkeypatch.setattr(stored_map, "render_map", lambda tables: "")


def with_page(monkeypatch):
    monkeypatch.setattr(stored_map, "render_map", render_map)


def copy_of_map(out, responses=RESPONSES):
    """The same as `mapped`, but made only once."""
    original = Path(MADE.name, str(len(responses)))
    if not original.exists():
        mapped(original, responses)
    return Path(shutil.copytree(original, out))


def comment(result, id_):
    return result.positions.set_index("id").loc[id_, "comment"]


def quote(result, id_):
    """The comment's last sentence."""
    return result.sentences.loc[result.sentences["id"] == id_, "sentence"].iloc[-1]


def point(result, id_):
    """That of the comment's first argument."""
    return int(result.sentences.loc[result.sentences["id"] == id_, "cluster"].dropna().iloc[0])


def members(result):
    """The ids under each point, by its name."""
    rows = memberships(result.sentences)
    ids = result.sentences["id"].loc[rows.index].groupby(rows["cluster"].to_numpy()).agg(set)
    names = zip(result.clusters["name"], result.clusters["cluster"], strict=True)
    return {name: ids.get(number, set()) for name, number in names}


def assert_same(one, other):
    for name in ("sentences", "positions", "clusters", "skipped"):
        pd.testing.assert_frame_equal(getattr(one, name), getattr(other, name))
    assert one.run == other.run


def random_edit(generator, result, step):
    points = list(result.clusters["cluster"]) or [0]
    quotes = generator.sample(range(14), generator.randint(1, 2))
    one, other = generator.choice(points), generator.choice(points)
    side, number = generator.choice(["pro", "con"]), generator.randrange(12)
    edits = {
        "rename_point": {"point": one, "name": f"name {step}"},
        "merge_points": {"points": [one], "into": other},
        "split_point": {"point": one, "quotes": quotes[:1], "name": f"name {step}"},
        "add_point": {"topic": TOPIC, "stance": side, "name": f"name {step}", "quotes": quotes},
        "remove_point": {"point": one if step % 3 == 0 else 0},
        "add_broad_point": {"points": [one, other], "name": f"name {step}"},
        "set_parent": {"point": one, "parent": generator.choice([1, 2, None])},
        "dissolve_broad_point": {"parent": generator.choice([1, 2])},
        "hide_point": {"point": one, "hidden": side == "pro"},
        "move_quotes": {"quotes": quotes, "point": generator.choice([one, None])},
        "set_further_point": {"quotes": quotes, "point": one},
        "set_side": {"quotes": quotes, "stance": generator.choice([side, "none"])},
        "set_point_side": {"point": one, "stance": side},
        "set_position": {"comment": number, "position": generator.choice([side, "none", "mixed"])},
        "exclude_comment": {"comment": number},
        "include_comment": {"comment": number},
        "pin_quotes": {"quotes": quotes},
        "undo": {},
        "redo": {},
    }
    action = generator.choice(list(edits))
    return {"action": action, **edits[action]}
