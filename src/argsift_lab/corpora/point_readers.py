"""Readers for the corpora whose texts are labelled with the point that they make."""

import json
import re
from pathlib import Path

import pandas as pd

from argsift.stances import ARGUMENT, CON, NONE, PRO
from argsift_lab.corpora.cells import read_cells

HASAN_NG_TOPICS = {"abortion": "abortion", "marijuana": "marijuana legalization"}
PERSPECTRUM_SIDES = {"SUPPORT": PRO, "UNDERMINE": CON}
FEWEST_PERSPECTIVES, PAIRS_A_CLAIM = 25, 128  # as many pairs as a topic of UKP ASPECT has
FABRE_TOPICS = {
    "US2": "What are the pros and cons of the Global climate scheme?",
    "FR": "Quels sont les avantages et les inconvénients du Plan mondial pour le climat ?",
}
OECD_QUESTION = "What matters most to you about climate change, and what should government do?"
PROCTORING_QUESTIONS = ["N2", "N3", "N4"]
# Codes that the two coders spelt differently.
PROCTORING_SPELLINGS = {
    "trust_students": "trusts_students",
    "harmful_for_students": "harmful_to_students",
    "standerdized_tests": "standerized_tests",
    "consult_outisde_sources": "consult_outside_sources",
}


def hasan_ng(folder: Path) -> pd.DataFrame:
    """One row per span that gives a reason. `point` is null where the reason is "other"."""
    rows = pd.concat(
        read_cells(folder / f"yru_{name}_main.csv").assign(topic=topic)
        for name, topic in HASAN_NG_TOPICS.items()
    )
    reasons = rows["label"].str.lower()
    return rows.assign(
        sentence=rows["line"],
        label=reasons.str[0].map({"p": PRO, "c": CON}),
        point=reasons.mask(reasons.str.endswith("-other")),
        document=rows["id"],
    )


def perspectrum(folder: Path) -> pd.DataFrame:
    """`point` numbers a claim's clusters of equivalent perspectives."""
    claims, pool, splits = (
        json.loads((folder / f"{name}_v1.0.json").read_bytes())
        for name in ("perspectrum_with_answers", "perspective_pool", "dataset_split")
    )
    texts = {entry["pId"]: entry["text"].strip() for entry in pool}
    return pd.DataFrame(
        {
            "topic": claim["text"].strip(),
            "sentence": texts[perspective],
            "label": PERSPECTRUM_SIDES[cluster["stance_label_3"]],
            "split": splits[str(claim["cId"])],
            "point": f"{claim['cId']}_{number}",
        }
        for claim in claims
        for number, cluster in enumerate(claim["perspectives"])
        for perspective in cluster["pids"]
    )


def perspectrum_pairs(folder: Path) -> pd.DataFrame:
    """Random pairs from one side of each large claim. Those from one cluster are similar."""
    rows = perspectrum(folder).drop_duplicates(["topic", "sentence"], keep=False)
    rows = rows[rows.groupby("topic").transform("size") >= FEWEST_PERSPECTIVES]
    pairs = rows.merge(rows, on=["topic", "split", "label"], suffixes=("_1", "_2"))
    pairs = pairs[pairs["sentence_1"] < pairs["sentence_2"]].sample(frac=1, random_state=0)
    pairs = pairs.groupby("topic").head(PAIRS_A_CLAIM).sort_index()
    is_similar = pairs["point_1"] == pairs["point_2"]
    return pairs.assign(
        label=is_similar.map({True: "1", False: "0"}),
        score=is_similar.astype(float),
        similar=is_similar,
    )


def argkp_matches(folder: Path) -> pd.DataFrame:
    """An argument, a key point of its side, and whether it makes that point."""
    parts = []
    for part in ("train", "dev"):
        arguments, key_points, labels = (
            read_cells(folder / f"{name}_{part}.csv")
            for name in ("arguments", "key_points", "labels")
        )
        rows = labels.merge(arguments).merge(key_points[["key_point_id", "key_point"]])
        parts.append(rows.assign(split=part))
    rows = pd.concat(parts, ignore_index=True)
    is_match = rows["label"] == "1"
    return rows.assign(
        sentence_1=rows["argument"],
        sentence_2=rows["key_point"],
        score=is_match.astype(float),
        similar=is_match,
    )


def argkp_claims(folder: Path) -> pd.DataFrame:
    """The same matches, with the key point as `point`. `label` is pro if the argument makes it."""
    rows = argkp_matches(folder)
    return rows.assign(
        sentence=rows["argument"],
        point=rows["key_point"],
        label=rows["similar"].map({True: PRO, False: NONE}),
    )


def fabre_gcs(folder: Path) -> pd.DataFrame:
    """Whole answers, with their codes joined by `|`.

    The corpus has no split of its own: every other answer is `dev`, and the rest are `test`.
    """
    rows = []
    for name, topic in FABRE_TOPICS.items():
        answers = _coded_answers(folder / f"{name}.xlsm", "GCS")
        splits = ["test" if place % 2 else "dev" for place in range(len(answers))]
        rows.append(answers.assign(topic=topic, split=splits))
    return pd.concat(rows, ignore_index=True).assign(label=ARGUMENT)


def oecd_climate(folder: Path) -> pd.DataFrame:
    """Whole answers as written, with the English `translation`, and their codes joined by `|`."""
    rows = []
    for country in ("US", "UK", "AU", "FR", "DE", "IT"):
        written = _coded_answers(folder / f"{country}.xlsm", "CC1")
        translation = folder / f"{country}en.xlsm"
        coded = _coded_answers(translation, "CC1") if translation.exists() else written
        answers = written.assign(translation=coded["sentence"], point=coded["point"])
        rows.append(answers.dropna(subset="translation").assign(document=country))
    return pd.concat(rows, ignore_index=True).assign(topic=OECD_QUESTION, label=ARGUMENT)


def _coded_answers(path: Path, sheet: str) -> pd.DataFrame:
    """Read a sheet in which an answer is a column, and a mark in a row gives it that code."""
    answers = pd.read_excel(path, sheet, header=None, engine="calamine").set_index(0).T
    texts = answers.pop(answers.columns[0]).dropna().astype(str)
    marks = answers.loc[texts.index].notna()
    codes = ["|".join(sorted(marks.columns[row])) or None for row in marks.to_numpy()]
    texts = texts.str.replace("\\n", "\n").str.replace("\\'", "'")  # they have escapes
    return pd.DataFrame({"sentence": texts.str.strip(), "point": codes})


def proctoring(folder: Path) -> pd.DataFrame:
    """Whole answers, with the first coder's top-level codes joined by `|`.

    `second_point` has those of the second coder, who read only some of the answers.
    """
    parts = []
    for question in PROCTORING_QUESTIONS:
        first, second = (
            read_cells(folder / f"Qualitative Responses No Only - {question} ({coder}).csv")
            for coder in ("primary", "secondary")
        )
        topic = first.columns[1]
        rows = pd.DataFrame({"topic": topic, "sentence": first[topic], "point": _codes(first)})
        second_codes = _codes(second).set_axis(second["ResponseId"]).dropna()
        parts.append(rows.assign(second_point=first["ResponseId"].map(second_codes)))
    rows = pd.concat(parts, ignore_index=True)
    return rows[rows["sentence"] != ""].assign(label=ARGUMENT)


def _codes(rows: pd.DataFrame) -> pd.Series:
    def joined(cells: pd.Series) -> str | None:
        codes = {re.sub("->.*", "", cell) for cell in cells if cell}
        return "|".join(sorted({PROCTORING_SPELLINGS.get(code, code) for code in codes})) or None

    return rows.filter(like="Code ").apply(joined, axis=1)
