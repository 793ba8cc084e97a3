"""A reader for each corpus in the catalogue, from its publisher's format."""

import logging
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pandas as pd

import argsift_lab.corpora.comment_readers as comments
import argsift_lab.corpora.labelled_readers as labelled
import argsift_lab.corpora.point_readers as points
import argsift_lab.corpora.study_readers as study
from argsift.documents.sheets import read_sheet
from argsift.errors import InputError
from argsift.stances import ARGUMENT, CON, NONE, PRO
from argsift_lab.corpora.catalogue import GAIC_CORPORA
from argsift_lab.corpora.cells import read_cells, read_unquoted

log = logging.getLogger(__name__)

UKP_LABELS = {"Argument_for": PRO, "Argument_against": CON, "NoArgument": NONE}
ASPECT_GRADES = {"DTORCD": 0.0, "NS": 0.1, "SS": 0.7, "HS": 1.0}
AAC_TOPICS = {
    "ab": "abortion",
    "mj": "marijuana legalization",
    "mw": "minimum wage",
    "ne": "nuclear energy",
}
SIDES = {"1": PRO, "-1": CON, "0": NONE}


def _read_ukp_topic(path: Path) -> pd.DataFrame:
    try:
        rows = read_unquoted(path)
        rows = rows[["topic", "sentence", "annotation", "set"]].assign(
            document=rows.get("retrievedUrl")
        )
    except (ValueError, KeyError) as error:
        raise InputError(f"{path} is not a UKP Sentential topic file: {error}") from error
    if unknown := set(rows["annotation"]) - set(UKP_LABELS):
        raise InputError(f"{path} has the unknown annotation {min(unknown)!r}.")
    no_text = rows["sentence"] == "-"
    if no_text.all():
        raise InputError(
            f"{path} is from the incomplete release, in which every sentence is '-'. "
            "Rebuild the text as the release's README says, and use the files in complete/."
        )
    if no_text.any():
        log.warning("%s: %d rows have no text and are left out.", path, no_text.sum())
    return rows[~no_text]


def ukp_sentential(folder: Path) -> pd.DataFrame:
    rows = pd.concat(map(_read_ukp_topic, sorted(folder.glob("complete/*.tsv"))), ignore_index=True)
    return rows.assign(
        label=rows["annotation"].map(UKP_LABELS), split=rows["set"].replace("val", "dev")
    )


def ukp_aspect(folder: Path) -> pd.DataFrame:
    rows = read_cells(folder / "UKP_ASPECT.tsv", sep="\t")
    return rows.assign(
        score=rows["label"].map(ASPECT_GRADES), similar=rows["label"].isin(["SS", "HS"])
    )


def afs(folder: Path) -> pd.DataFrame:
    rows = pd.concat(
        read_cells(folder / f"ArgPairs_{code}.csv", encoding="iso-8859-1").assign(topic=topic)
        for code, topic in study.AFS_TOPICS.items()
    )
    return rows.assign(score=rows["regression_label"].astype(float) / 5)


def ibm_evidence(folder: Path) -> pd.DataFrame:
    """The plain sentence, which the paper's code reads, and not the masked one."""
    rows = pd.concat(
        read_cells(folder / f"{part}.csv").assign(split=part) for part in ("train", "test")
    )
    return rows.assign(
        sentence=rows["candidate"],
        label=rows["label"].map({"1": ARGUMENT, "0": NONE}),
        document=rows["wikipedia article name"],
    )


def ibm_evidence_masked(folder: Path) -> pd.DataFrame:
    """With TOPIC_CONCEPT in place of the topic's concept, as the paper's text describes."""
    rows = ibm_evidence(folder)
    return rows.assign(sentence=rows["candidate masked"])


def argkp(folder: Path) -> pd.DataFrame:
    """`point` is set for the arguments that match exactly one key point."""
    parts = []
    for part in ("train", "dev"):
        rows = read_cells(folder / f"arguments_{part}.csv")
        matches = read_cells(folder / f"labels_{part}.csv").query("label == '1'")
        points = matches.drop_duplicates("arg_id", keep=False).set_index("arg_id")["key_point_id"]
        parts.append(rows.assign(split=part, point=rows["arg_id"].map(points)))
    rows = pd.concat(parts)
    return rows.assign(
        item=rows["arg_id"], sentence=rows["argument"], label=rows["stance"].map(SIDES)
    )


def iam(folder: Path) -> pd.DataFrame:
    files = {"train": "stance/train.txt", "dev": "claims/dev.txt", "test": "claims/test.txt"}
    rows = pd.concat(
        read_unquoted(folder / file, study.IAM_COLUMNS).assign(split=part)
        for part, file in files.items()
    )
    return rows.assign(label=rows["stance"].map(SIDES))


def argument_aspect_corpus(folder: Path) -> pd.DataFrame:
    """`point` lists a sentence's aspects, sorted and joined by `|`, or is null if it has none."""
    rows = []
    for code, topic in AAC_TOPICS.items():
        text = (folder / f"{code}_conll_gold_chunk.txt").read_text(encoding="utf-8")
        for block in text.strip().split("\n\n"):
            _, words, tags = zip(*(line.split("\t") for line in block.split("\n")), strict=True)
            aspects = "|".join(sorted(set(tags) - {"O", "OTHER"}))
            rows.append((topic, " ".join(words), aspects or None))
    return pd.DataFrame(rows, columns=["topic", "sentence", "point"]).assign(label=ARGUMENT)


def votes_convarg(folder: Path) -> pd.DataFrame:
    columns = {name: name for name in ("item", "worker", "label")}
    return read_sheet(folder / "votes.csv", columns).required(columns)


READERS: dict[str, Callable[[Path], pd.DataFrame]] = {
    reader.__name__: reader
    for reader in (
        *(ukp_sentential, ukp_aspect, afs, ibm_evidence, ibm_evidence_masked, argkp, iam),
        *(argument_aspect_corpus, votes_convarg),
        *(comments.room_for_debate, comments.room_for_debate_gists, comments.cofe),
        *(comments.deliberationbank, comments.argq30k, comments.valueeval23),
        *(study.abstrct, study.acqua, study.aec, study.afs_quality, study.arguminsci, study.ce),
        *(study.cmv, study.finarg, study.iam_claims, study.pe, study.sciark, study.taco),
        *(study.uselec, study.vacc, study.webis, study.wtp),
        *(points.hasan_ng, points.perspectrum, points.fabre_gcs, points.proctoring),
        *(points.argkp_matches, points.perspectrum_pairs, points.argkp_claims),
        *(labelled.polis, labelled.polis_sides, labelled.polis_claims, labelled.polis_subjects),
        *(labelled.room_for_debate_sides, labelled.room_for_debate_claims),
        *(labelled.room_for_debate_sentences, labelled.room_for_debate_points),
        *(labelled.room_for_debate_reasons, labelled.room_for_debate_matches),
        *(labelled.polis_matches, labelled.argq30k_matches),
    )
} | {f"gaic_{corpus}": partial(study.gaic, corpus=corpus) for corpus in GAIC_CORPORA}


READERS |= {f"xstance_{code}": partial(comments.xstance, language=code) for code in ("de", "fr")}
