"""Readers for the corpora of Feger et al. 2025, which label a sentence `argument` or `none`."""

import json
import logging
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

import pandas as pd

from argsift.documents.opening import parsing, read_text
from argsift.documents.sheets import Sheet, read_sheet
from argsift.errors import InputError
from argsift.stances import ARGUMENT, NONE
from argsift.surveys.columns import choose_text_column
from argsift_lab.corpora.brat import read_brat
from argsift_lab.corpora.cells import read_cells, read_unquoted

log = logging.getLogger(__name__)

AFS_TOPICS = {"DP": "death penalty", "GC": "gun control", "GM": "gay marriage"}
AFS_ARGUMENTS = {
    "DP": "scale3_Count > scale2_1_Count",
    "GC": "Yes_Count > 3",
    "GM": "Yes_Count > No_Count",
}
IAM_COLUMNS = ["claim", "topic", "sentence", "article", "stance"]
TACO_ARGUMENTS = {"Reason": True, "Statement": True, "Notification": False, "None": False}
FINARG_UNIT = re.compile(r"^\S+ (\S+) (\d+) \d+ (.*)", re.MULTILINE)


def _labelled(rows: pd.DataFrame) -> pd.DataFrame:
    """The rows that the paper counts: each (sentence, label) once, and no empty sentence."""
    rows = rows.drop_duplicates(["sentence", "is_argument"])
    rows = rows.assign(
        sentence=rows["sentence"].str.strip(),
        label=rows["is_argument"].map({True: ARGUMENT, False: NONE}),
    ).query("sentence != ''")
    return rows.filter(["item", "topic", "sentence", "label", "document"]).reset_index(drop=True)


def _loose_files(folder: Path) -> dict[str, bytes]:
    return {path.as_posix(): path.read_bytes() for path in folder.glob("**/*.*") if path.is_file()}


def _zipped_files(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        names = [name for name in archive.namelist() if name.endswith((".ann", ".txt"))]
        return {name: archive.read(name) for name in names}


def abstrct(folder: Path) -> pd.DataFrame:
    rows = read_brat(_loose_files(folder))
    return _labelled(rows.assign(topic=[path.parent.name.split("_")[0] for path in rows["path"]]))


def arguminsci(folder: Path) -> pd.DataFrame:
    tags = r"<\?xml.*?>|</?(?:Document|Title|Abstract|H\d)\b.*?>"
    rows = read_brat(_zipped_files(folder / "compiled_corpus.zip"), markup=tags)
    return _labelled(rows.assign(topic="computer graphics"))


def cmv(folder: Path) -> pd.DataFrame:
    """Threads that answer the same post are one document, named by the post's title."""
    rows = read_brat(_loose_files(folder), byte_offsets=True)
    titles = rows.groupby("path")["sentence"].transform("first")
    return _labelled(rows.assign(topic=titles, document=titles))


def uselec(folder: Path) -> pd.DataFrame:
    speakers = r"\b[A-Z][A-Zc_']{2,}: ?"
    rows = read_brat(_zipped_files(folder / "ElecDeb60To16.zip"), markup=speakers)
    return _labelled(rows.assign(topic="US presidential debates"))


def acqua(folder: Path) -> pd.DataFrame:
    rows = pd.concat(map(read_cells, sorted(folder.glob("**/*.csv"))))
    rows = rows.drop_duplicates("id", keep=False).rename(columns={"id": "item", "domain": "topic"})
    return _labelled(rows.assign(is_argument=rows["most_frequent_label"].isin(["BETTER", "WORSE"])))


def aec(folder: Path) -> pd.DataFrame:
    columns = {"item": "ItemId", "sentence": "Phrase.x", "connective": "Connective.x"}
    rows = pd.concat(
        read_sheet(path, columns.values()).required(columns).assign(topic=path.stem)
        for path in sorted(folder.glob("**/[!.]*.csv"))
    )
    return _labelled(rows.assign(is_argument=rows["connective"] != "no_connective"))


def afs_quality(folder: Path) -> pd.DataFrame:
    parts = []
    for code, topic in AFS_TOPICS.items():
        path = folder / f"ArgQuality_{code}.csv"
        with parsing(path):
            cells = read_cells(path, encoding="iso-8859-1")
            is_argument = cells.filter(like="_Count").apply(pd.to_numeric).eval(AFS_ARGUMENTS[code])
        sentences = cells[choose_text_column(Sheet(str(path), cells), [])]
        parts.append(sentences.to_frame("sentence").assign(topic=topic, is_argument=is_argument))
    return _labelled(pd.concat(parts))


def ce(folder: Path) -> pd.DataFrame:
    root = folder / "Datasets/Wikipedia"
    articles = read_unquoted(root / "1_Components_Detection/articles.txt")
    claims = read_unquoted(root / "1_Components_Detection/claims.txt").iloc[:, 1].str.lower()
    inner_words = {claim: set(claim.split()[1:-1]) for claim in claims}
    rows = []
    for topic, _, number in articles.drop_duplicates("article Id").to_numpy():
        text = (root / f"articles/clean_{number}.txt").read_text(encoding="utf-8")
        words = set(text.lower().split())  # Rules out nearly every claim at once.
        possible = [claim for claim, inner in inner_words.items() if inner <= words]
        rows += [
            (topic, number, piece.strip(), any(claim in piece.lower() for claim in possible))
            for piece in re.split(r"(?<=\.)\s|[\n!?;]", text)
        ]
    return _labelled(pd.DataFrame(rows, columns=["topic", "document", "sentence", "is_argument"]))


def finarg(folder: Path) -> pd.DataFrame:
    """The document is the call, such as AAPL_Q1_2015; a file holds one answer of it."""
    rows = pd.DataFrame(
        [
            ("_".join(PurePosixPath(name).name.split("_")[:3]), *sentence)
            for name, content in _zipped_files(folder / "FinArg.zip").items()
            for sentence in _joined_units(content.decode())
        ],
        columns=["document", "sentence", "is_argument"],
    )
    return _labelled(rows.assign(topic="earnings calls"))


def _joined_units(annotations: str) -> list[tuple[str, bool]]:
    sentences: list[tuple[str, bool]] = []
    for kind, _, text in sorted(FINARG_UNIT.findall(annotations), key=lambda unit: int(unit[1])):
        text, is_claim = text.strip(), kind.startswith("CLAIM")
        before = sentences[-1][0] if sentences else "."
        runs_on = text[:1].islower() or text[:1].isdigit()
        if before.endswith(";") or (runs_on and not before.endswith((".", "?", "!"))):
            text, is_claim = f"{before} {text}", sentences.pop()[1] or is_claim
        sentences.append((text, is_claim))
    return sentences


def iam_claims(folder: Path) -> pd.DataFrame:
    """Not stance/train.txt: it holds only claims, so its topics would give the label away."""
    rows = pd.concat(
        read_unquoted(folder / f"claims/{part}.txt", IAM_COLUMNS) for part in ("dev", "test")
    )
    return _labelled(rows.assign(document=rows["article"], is_argument=rows["claim"] == "C"))


def pe(folder: Path) -> pd.DataFrame:
    return _flagged_lines(folder / "PE", "persuasive essays")


def wtp(folder: Path) -> pd.DataFrame:
    return _flagged_lines(folder / "WTP", "Wikipedia talk pages")


def _flagged_lines(folder: Path, topic: str) -> pd.DataFrame:
    rows = pd.concat(
        read_unquoted(path, ["sentence", "flag"]) for path in sorted(folder.glob("*.test"))
    )
    return _labelled(rows.assign(topic=topic, is_argument=rows["flag"] == "1"))


def sciark(folder: Path) -> pd.DataFrame:
    abstracts = json.loads((folder / "dataset/SciARK.json").read_bytes())
    rows = [
        (f"sustainable development goal {abstract['sdg']}", name, sentence, label == "Claim")
        for name, abstract in abstracts.items()
        for sentence, label in zip(abstract["sentences"], abstract["labels"], strict=True)
    ]
    return _labelled(pd.DataFrame(rows, columns=["topic", "document", "sentence", "is_argument"]))


def taco(folder: Path) -> pd.DataFrame:
    columns = {"item": "tweet_id", "topic": "topic", "class": "class"}
    votes = read_sheet(folder / "data/majority_votes.csv", columns.values()).required(columns)
    tweets = read_sheet(folder / "data/backup_tweets.csv", ["tweet_id"])
    texts = tweets.cells[choose_text_column(tweets, ["tweet_id"])]
    by_id = dict(zip(tweets.column("tweet_id").str.strip(), texts, strict=True))
    rows = votes[votes["class"] != "Undecided"]
    if unknown := set(rows["class"]) - set(TACO_ARGUMENTS):
        raise InputError(f"{folder}: majority_votes.csv has the unknown class {min(unknown)!r}.")
    rows = rows.assign(
        sentence=[by_id.get(item, "") for item in rows["item"]],
        is_argument=rows["class"].map(TACO_ARGUMENTS),
    )
    no_text = rows["sentence"] == ""
    if no_text.all():
        raise InputError(f"{tweets.name} has the text of no labelled tweet. Were its ids rounded?")
    if no_text.any():
        log.warning("%s: %d labelled tweets have no text and are left out.", folder, no_text.sum())
    return _labelled(rows)


def vacc(folder: Path) -> pd.DataFrame:
    rows = pd.concat(
        pd.DataFrame(_claim_tokens(path), columns=["number", "word", "is_claim"])
        .groupby("number", sort=False)
        .agg(sentence=("word", " ".join), is_argument=("is_claim", "any"))
        .assign(topic="vaccination", document=path.name.removesuffix(".conll.annot"))
        for path in sorted(folder.glob("[!.]*.conll.annot"))
    )
    return _labelled(rows)


def _claim_tokens(path: Path) -> Iterator[tuple[str, str, bool]]:
    """An I or D tag counts only if a B tag has opened its claim."""
    opened: set[str] = set()
    for number, line in enumerate(read_text(path).split("\n"), start=1):
        if not line.strip():
            continue
        if len(fields := line.split("\t")) != 14:
            raise InputError(f"{path}, line {number}: {len(fields)} tab-separated fields, not 14.")
        tags = re.findall(r"([BID])-claim-(\w+)", fields[13])
        opened |= {claim for place, claim in tags if place == "B"}
        yield fields[0], fields[2], any(claim in opened for _, claim in tags)


def webis(folder: Path) -> pd.DataFrame:
    """A file is a debate, named for its theme and number."""
    rows = pd.DataFrame(
        [
            (path.stem.removesuffix("-output"), *line.split("\t"))
            for path in sorted(folder.glob("**/*-output.txt"))
            for line in path.read_text(encoding="utf-8").split("\n")
            if line
        ],
        columns=["document", "tag", "sentence"],
    )
    themes = rows["document"].str.rstrip("0123456789")
    return _labelled(rows.assign(topic=themes, is_argument=rows["tag"] == "Argumentative"))


def gaic(folder: Path, corpus: str) -> pd.DataFrame:
    """The rows whose id names `corpus`, with the shared task's own split."""
    rows = pd.concat(
        pd.read_json(folder / f"data/{part}.jsonl", lines=True)
        .merge(pd.read_json(folder / f"data/{part}_labels.jsonl", lines=True), validate="1:1")
        .assign(split=part)
        for part in ("train", "dev")
    )
    rows = rows[rows["id"].str.startswith(f"{corpus.upper()}-")].reset_index(drop=True)
    return rows[["sentence", "split"]].assign(
        item=rows["id"],
        topic=corpus.upper(),
        label=rows["label"].map({"Argument": ARGUMENT, "No-Argument": NONE}),
        document=rows["document"].str.extract(r"([^/]+)\.txt$")[0],
    )
