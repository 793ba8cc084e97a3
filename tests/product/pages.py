"""A small survey for the page and the review app, whose every count is known.

Its sides and points are set here by key words, so they do not move with the models or the grouping.
"""

from dataclasses import replace

import pandas as pd
from axe_playwright_python.sync_playwright import Axe

from argsift.argument_map import tables_of
from argsift.map_folder.stored_map import StoredMap
from argsift.maps.tables import CLUSTER_COLUMNS, shaped
from argsift.models.judgements_cache import NO_JUDGEMENTS
from tests.maps import map_arguments

TOPIC = "Should we close <i>the street</i>?"
OPEN = "What else could we do?"
MARKUP = "</script><script>window.hacked=1</script><img src=x onerror=window.hacked=1> bad cost"
LETTER = "As a local taxpayer I say that this plan is bad for the cost of living in our old town."
ROWS = [
    ("a1", "18-24", "😀 I live here. Good for the air that we breathe. Good clean air!", "Trees"),
    ("a2", "Under 18", "Good air at the café, we can't wait.", "More trees please."),
    ("a3", "18-24", "I sell shoes. Bad for trade.", "Nothing about benches."),
    ("a4", "65+", "My mother is frail. Bad for trade.", ""),
    ("a5", "65+", "  ", ""),
    ("a6", "65+", "Less noise is good. Maybe bad for trade nearby.", ""),
    ("a7", "", "I use a wheelchair.", ""),
    ("a8", "<b>65+</b>", MARKUP, ""),
    ("a9", "65+", LETTER, ""),
    ("a10", "65+", LETTER, ""),
    ("a11", "65+", f"{LETTER} Bad for my trade too.", ""),
    ("a11", "65+", "And bad for my brother's trade.", ""),
]
SURVEY = pd.DataFrame(ROWS, columns=["id", "age", TOPIC, OPEN])
POINTS = pd.DataFrame(
    [
        (1, TOPIC, "pro", "Cleaner air", " air", 1, "Health"),
        (2, TOPIC, "pro", "Less noise", "noise", 1, "Health"),
        (3, TOPIC, "con", "Lost trade", "trade", None, None),
        (4, TOPIC, "con", "<u>Too dear</u>", "cost", None, None),
        (5, OPEN, "none", "More trees", "trees", None, None),
    ],
    columns=["cluster", "topic", "stance", "name", "word", "parent", "parent_name"],
)


def survey_map(rows=SURVEY, **options):
    given = {"text_column": [name for name in (TOPIC, OPEN) if name in rows], "group_by": "age"}
    made = tables_of(map_arguments(rows, **given | options))

    text = made.sentences["text"].str.lower()
    sentences = made.sentences.assign(
        stance="none",
        cluster=pd.NA,
        also_clusters=None,
        further_clusters=None,
        centrality=1.0,
        typical=True,
    )
    sentences["confidence"] = text.str.contains("maybe").map({True: 0.6, False: 0.9})
    for word, stance in [("good", "pro"), ("bad", "con")]:
        sentences.loc[text.str.contains(word), "stance"] = stance
    for point in POINTS.itertuples():
        is_member = text.str.contains(point.word) & (sentences["stance"] == point.stance)
        sentences.loc[is_member, "cluster"] = point.cluster

    sides = sentences[sentences["stance"] != "none"].groupby("comment")["stance"]
    position = sides.first().where(sides.nunique() == 1, "mixed")
    position = made.positions["comment"].map(position).fillna("none")
    positions = made.positions.assign(
        position=position,
        model_position=position,
        confidence=(position == "mixed").map({True: 0.5, False: 0.9}),
    )
    points = POINTS[POINTS["topic"].isin(made.run.topics)].assign(key_phrases="", edited=True)
    return replace(
        made,
        sentences=sentences.astype(made.sentences.dtypes),
        positions=positions.astype(made.positions.dtypes),
        clusters=shaped(points, CLUSTER_COLUMNS),
    ).recounted()


def save(tables, folder):
    """As if the models had made these tables."""
    StoredMap(tables, tables, (), NO_JUDGEMENTS).save(folder)


def point(page, name):
    """Its summary line."""
    return page.locator(".point > details > summary", has=page.locator(".name", has_text=name))


def count(page, name):
    return point(page, name).locator(".count b")


def violations(page):
    found = Axe().run(page).response["violations"]
    return [(one["id"], [node["html"][:120] for node in one["nodes"]]) for one in found]
