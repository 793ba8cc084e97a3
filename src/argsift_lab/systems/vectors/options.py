"""An entry of `vector_similarities` in params.yaml."""

from typing import Literal

from argsift_lab.corpora.splits import Experiment

Method = Literal["cosine", "svr", "svr_full"]


class VectorSimilarity(Experiment):
    embedder: str
    method: Method = "cosine"
