"""Readers for corpora of comments and arguments whose side is labelled.

The parts are fixed here, by debate, so that no recipe can move a debate between them.
"""

import hashlib
import zipfile
from pathlib import Path

import pandas as pd

from argsift.stances import CON, NONE, PRO
from argsift_lab.corpora.cells import read_cells, read_unquoted

DEV_SHARE, TEST_SHARE = 0.12, 0.18
# Claims with one of these words belong to one debate, or to debates on one matter.
SHARED_DEBATES = {
    "health insurance": "obamacare|medicare",
    "teach for america": r"\btfa\b|teachers do not need",
    "euro": r"greece|\beuro\b",
    "tuition": "college.* free",
    "immigration": "immigra|illegal labor|border|birthright",
    "nato": r"\bnato\b",
    "marijuana": r"marijuana|\bpot\b",
    "home schooling": "home.school",
    "syria": r"syria|\biran\b",
    "israel": "israel|palestin|hamas|jerusalem",
    "monarchy": "royal|queen|monarch",
    "voting": r"\bvoting\b",
    "olympics": "olympics",
}
TARIFF_QUESTION = (
    "Will the current tariff policy have a positive impact on the U.S. economy and society?"
)
SURE_STANCE = 0.9  # the share of argq30k's weighted votes


def room_for_debate(folder: Path) -> pd.DataFrame:
    """`document` names the debate. A comment paired with another debate's claim is left out."""
    stances = read_cells(folder / "arc/arc_stances.csv").query("Stance != 'unrelated'")
    rows = stances.merge(read_cells(folder / "arc/arc_bodies.csv"), on="Body ID")
    rows = rows.sort_values("Body ID").drop_duplicates("articleBody")
    debates = rows["Headline"]
    for debate, words in SHARED_DEBATES.items():
        debates = debates.mask(rows["Headline"].str.contains(words, case=False), debate)
    return rows.assign(
        item=rows["Body ID"],
        topic=rows["Headline"],
        sentence=rows["articleBody"],
        label=rows["Stance"].map({"agree": PRO, "disagree": CON, "discuss": NONE}),
        document=debates,
        split=debates.map(_part_of),
    )


def room_for_debate_gists(folder: Path) -> pd.DataFrame:
    """A crowd worker's summary of a comment's reason, with the comment's side and part."""
    gists = read_unquoted(folder / "argument-summarized.tsv", ["id", "comment", "gist"])
    comments = room_for_debate(folder)
    comments = comments[comments["label"] != NONE]
    # The two releases share no id, and differ in punctuation.
    rows = comments.assign(opening=_opening(comments["sentence"])).merge(
        gists.assign(opening=_opening(gists["comment"])), on="opening"
    )
    return rows.assign(sentence=rows["gist"]).drop_duplicates("item")


def cofe(folder: Path) -> pd.DataFrame:
    """The English comments, under their proposal's title. Too few object to spare any from test."""
    rows = read_cells(folder / "CoFE_valid.csv").query("lan_cm == 'en'")
    return rows.assign(
        item=rows["id_cm"],
        topic=rows["title_en"],
        sentence=rows["comment"],
        label=rows["label"].map({"In favor": PRO, "Against": CON, "Other": NONE}),
        document=rows["id_prop"],
        split="test",
    )


def deliberationbank(folder: Path) -> pd.DataFrame:
    """One question, so all of it is test. The label is the writer's own closed answer."""
    rows = read_cells(folder / "Binary-Tariff Policy.csv")
    item, answer, reason = (rows[column] for column in rows.columns[:3])
    labels = answer.map({"Positive": PRO, "Negative": CON}).fillna(NONE)
    return pd.DataFrame(
        {"item": item, "topic": TARIFF_QUESTION, "sentence": reason, "label": labels}
    ).assign(split="test")


def xstance(folder: Path, language: str) -> pd.DataFrame:
    """Swiss candidates' comments in one language, under a question in the same."""
    rows = pd.read_json(folder / "valid.jsonl", lines=True, dtype=False)
    rows = rows[rows["language"] == language]
    return rows.assign(
        item=rows["id"].astype(str),
        topic=rows["question"],
        sentence=rows["comment"],
        label=rows["label"].map({"FAVOR": PRO, "AGAINST": CON}),
        split="test",
    )


def argq30k(folder: Path) -> pd.DataFrame:
    """The arguments on whose side the voters agree. Its own parts are for rating quality."""
    archive = zipfile.Path(folder / "IBM_Debater_(R)_arg_quality_rank_30k.zip")
    with (archive / "arg_quality_rank_30k.csv").open(encoding="utf-8") as file:
        rows = pd.read_csv(file, keep_default_na=False)
    rows = rows[rows["stance_WA_conf"] >= SURE_STANCE]
    return rows.assign(
        sentence=rows["argument"].str.strip(), label=rows["stance_WA"].map({1: PRO, -1: CON})
    )


def valueeval23(folder: Path) -> pd.DataFrame:
    """Without the part that argq30k holds. Its consultation text is dev: see docs/corpora.md."""
    rows = pd.concat(
        read_cells(folder / f"arguments-{part}.tsv", sep="\t")
        for part in ("training", "validation", "test")
    )
    rows = rows.assign(
        item=rows["Argument ID"],
        topic=rows["Conclusion"],
        sentence=rows["Premise"],
        label=rows["Stance"].map({"in favor of": PRO, "against": CON}),
        split=rows["Argument ID"].str[0].map({"D": "train", "E": "dev"}),
    )
    return rows.dropna(subset="split")


def _part_of(debate: str) -> str:
    place = int(hashlib.sha256(debate.encode()).hexdigest()[:8], 16) / 16**8
    if place < TEST_SHARE:
        return "test"
    return "dev" if place < TEST_SHARE + DEV_SHARE else "train"


def _opening(comments: pd.Series) -> pd.Series:
    return comments.str.lower().str.replace("[^a-z]", "", regex=True).str[:80]
