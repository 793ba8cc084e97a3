"""Pairs for annotators, drawn as UKP ASPECT's were: evenly across the similarity scale."""

from pathlib import Path

import numpy as np
import pandas as pd
from pydantic import Field, NonNegativeInt

from argsift.errors import InputError
from argsift.map_folder.stored_map import StoredMap
from argsift.models.protocol import Model
from argsift.settings import Settings
from argsift.stances import NONE

BANDS = 10
MAX_ARGUMENTS = 2_000  # a topic; more are sampled down to this


class Sampling(Settings):
    count: int = Field(ge=1, le=100_000)
    seed: NonNegativeInt


def sample_map_pairs(folder: Path, model: Model, sampling: Sampling) -> pd.DataFrame:
    rows = StoredMap.load(folder).tables.sentences
    rows = rows[(rows["stance"] != NONE) | rows["cluster"].notna()].drop_duplicates(
        ["topic", "text"]
    )
    rows = rows[rows.duplicated("topic", keep=False)]
    if rows.empty:
        raise InputError(f"No topic in {folder} has two different arguments.")
    random = np.random.default_rng(sampling.seed)
    parts = []
    for topic, arguments in rows.groupby("topic", sort=False):
        texts = random.permutation(arguments["text"].to_numpy(object))[:MAX_ARGUMENTS]
        vectors = model.encoder.embed(str(topic), list(texts))
        first, second = np.triu_indices(len(texts), 1)
        scores = (vectors @ vectors.T)[first, second]
        drawn = spread_evenly(scores, sampling.count, random)
        columns = {"sentence_1": texts[first[drawn]], "sentence_2": texts[second[drawn]]}
        model_scores = scores[drawn].astype(float).round(4)
        parts.append(pd.DataFrame({"topic": topic, **columns, "model_score": model_scores}))
    pairs = pd.concat(parts, ignore_index=True)
    pairs.insert(0, "item", [f"pair{number + 1}" for number in pairs.index])
    return pairs


def spread_evenly(scores: np.ndarray, count: int, random: np.random.Generator) -> np.ndarray:
    """Places in `scores`, in random order: one from each band in turn, while the band has any."""
    order = random.permutation(len(scores))
    bands = pd.cut(pd.Series(scores[order]), BANDS, labels=False)
    turns = bands.groupby(bands).cumcount().to_numpy()
    return random.permutation(order[np.argsort(turns, kind="stable")[:count]])
