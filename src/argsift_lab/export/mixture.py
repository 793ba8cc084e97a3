"""The training and tuning rows of a map's classifier, drawn from several corpora."""

import re
from pathlib import Path

import numpy as np
import pandas as pd

from argsift.errors import InputError
from argsift.models.wording import as_sentence, as_topic
from argsift.stances import NONE, OTHER_SIDE
from argsift_lab.corpora.cells import read_cells
from argsift_lab.corpora.labelled_readers import digest
from argsift_lab.export.composing import composed_comments, stock_phrases
from argsift_lab.export.drawing import draw, stems, together, usable
from argsift_lab.export.membership import membership_rows
from argsift_lab.export.name_rows import name_rows
from argsift_lab.export.options import Mix
from argsift_lab.export.rewording import Reworded, reword

Wordings = dict[str, list[Reworded]]  # by topic, or by its `digest`
COLUMNS = ["round", "corpus", "topic", "sentence", "label"]
WRITTEN_SHARE = 0.7  # of the rewordings of a topic that has written ones
# "Yes, it would save money" is for whatever was asked, so it cannot go under the opposite.
ANSWERS_THE_QUESTION = re.compile(
    r"^\W*(?:yes|no)\b[,.!]|^(?:it|this|that)(?: would| will|'d|'ll| won't)\b"
    r"|\b(?:this|the) (?:plan|proposal|idea|scheme|change)\b|\b(?:do|scrap|drop) it\b|\bgo ahead\b"
    r"|\bI (?:\w+ )?(?:support|oppose|object to|welcome) (?:it|this)\b",
    re.IGNORECASE,
)
MIN_WORDS_TO_SHOW_SUBJECT = 25


def training_rows(
    corpora: dict[str, pd.DataFrame], mix: Mix, part: str = "classification"
) -> pd.DataFrame:
    """Draws the `COLUMNS` of a classifier's rows, with topics and texts as it is given them."""
    if not mix.rounds_of(part):
        return pd.DataFrame(columns=COLUMNS, dtype=str)
    rounds = []
    for number, one in enumerate(mix.rounds_of(part)):
        parts = [*_stance_rows(corpora, one), *membership_rows(corpora, one)]
        rounds.append(together([*parts, *name_rows(corpora, one)], "train on").assign(round=number))
    rows = pd.concat(rounds, ignore_index=True)
    rows = rows.assign(
        topic=rows["topic"].map(as_topic), sentence=rows["sentence"].map(as_sentence)
    )
    return rows[COLUMNS].drop_duplicates()


def tuning_rows(corpora: dict[str, pd.DataFrame], mix: Mix) -> pd.DataFrame:
    """Draws rows that training never saw. `tunes` is `clusters`, `stance` or `position`."""
    random = np.random.default_rng(mix.seed)
    parts = []
    for name, corpus in corpora.items():
        if "point" in corpus and name not in mix.claim_rows:
            rows = usable(corpus, mix, for_tuning=True)
            if rows["point"].notna().any():
                parts.append(rows.assign(tunes="clusters"))
            if name in mix.stance_rows:
                parts.append(draw(rows, mix.max_tuning_rows, random).assign(tunes="stance"))
    for tunes, counts in [("stance", mix.tuning_sentences), ("position", mix.tuning_comments)]:
        for name, count in counts.items():
            dev = corpora[name][corpora[name]["split"] == "dev"]
            parts.append(draw(dev, count, random).assign(tunes=tunes))
    rows = together(parts, "tune on")
    if not (rows["tunes"] == "clusters").any():
        raise InputError("No topic under `tune_on` has key points to tune the clusters on.")
    return rows


def _stance_rows(corpora: dict[str, pd.DataFrame], mix: Mix) -> list[pd.DataFrame]:
    random = np.random.default_rng(mix.seed)
    allowed = {name: usable(corpora[name], mix) for name in mix.stance_rows}
    drawn = [
        draw(allowed[name], count, random)
        for name, count in mix.stance_rows.items()
        for _ in range(mix.repeats.get(name, 1))
    ]
    rows = together(drawn, "train on")
    written = [
        write(allowed[name], count, random).assign(corpus=name)
        for write, counts in [(composed_comments, mix.composed), (stock_phrases, mix.phrases)]
        for name, count in counts.items()
    ]
    wordings = [_read_wordings(path) for path in mix.wordings]

    def reworded(part: pd.DataFrame, *, opposites: bool) -> pd.DataFrame:
        return _reworded(part, mix.reworded, wordings, random, opposites=opposites)

    # "I agree" keeps its side whatever the topic says, so written rows never get its opposite.
    return [
        reworded(rows, opposites=True),
        reworded(_off_topic(rows, mix.off_topic, random), opposites=True),
        *(reworded(part, opposites=False) for part in written),
    ]


def _read_wordings(path: Path) -> Wordings:
    wordings: Wordings = {}
    for row in read_cells(path).to_dict("records"):
        wording = Reworded(row["wording"], row["meaning"] == "opposite")
        wordings.setdefault(row["topic"], []).append(wording)
    return wordings


def _reworded(
    rows: pd.DataFrame,
    share: float,
    wordings: list[Wordings],
    random: np.random.Generator,
    *,
    opposites: bool,
) -> pd.DataFrame:
    """Puts a share of the topics in other words, and swaps the sides under an opposite."""
    topics, texts, labels = (list(rows[column]) for column in ("topic", "sentence", "label"))
    names_subject = _names_its_subject(rows)
    for row in np.flatnonzero(random.random(len(rows)) < share):
        keys = [topics[row], digest(topics[row])]
        kinds = [table[key] for table in wordings for key in keys if key in table]
        if kinds and random.random() < WRITTEN_SHARE:
            written = kinds[random.integers(len(kinds))]
            wording = written[random.integers(len(written))]
        else:
            wording = reword(topics[row], bool(opposites and names_subject[row]), random)
        if not wording.is_opposite:
            topics[row] = wording.topic
        elif opposites and not ANSWERS_THE_QUESTION.search(texts[row]):
            topics[row], labels[row] = wording.topic, OTHER_SIDE.get(labels[row], labels[row])
    return rows.assign(topic=topics, label=labels)


def _off_topic(rows: pd.DataFrame, share: float, random: np.random.Generator) -> pd.DataFrame:
    """Puts arguments under a wrong topic, as `none`.

    Only those that show their own subject: "It costs too much" could be about anything. The wrong
    topic is of the same corpus, so that style does not give it away.
    """
    is_long = rows["sentence"].str.split().str.len() >= MIN_WORDS_TO_SHOW_SUBJECT
    shows_subject = (rows["label"] != NONE) & (_names_its_subject(rows) | is_long)
    misfiled = []
    for _, part in rows.assign(debate=rows["document"].fillna(rows["topic"])).groupby("corpus"):
        arguments = part[shows_subject[part.index]]
        wrong = part.iloc[random.integers(len(part), size=len(arguments))]
        plainly_elsewhere = [
            not stems(other) & stems(f"{own} {sentence}")
            for own, sentence, other in zip(
                arguments["topic"], arguments["sentence"], wrong["topic"], strict=True
            )
        ]
        other_debate = wrong["debate"].to_numpy() != arguments["debate"].to_numpy()
        arguments = arguments.assign(topic=wrong["topic"].to_numpy(), label=NONE)
        misfiled.append(arguments[np.array(plainly_elsewhere, dtype=bool) & other_debate])
    return draw(pd.concat(misfiled), round(share * len(rows)), random)


def _names_its_subject(rows: pd.DataFrame) -> np.ndarray:
    pairs = zip(rows["topic"], rows["sentence"], strict=True)
    return np.array([bool(stems(topic) & stems(sentence)) for topic, sentence in pairs], bool)
