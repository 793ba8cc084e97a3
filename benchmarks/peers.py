"""Other ways to do the same work. BERT's head is untrained, which does not change its time."""

import itertools
import random
from collections.abc import Sequence
from pathlib import Path

from benchmarks.process import seconds
from benchmarks.rows import TOPIC
from benchmarks.texts import read

BERT = "google-bert/bert-base-uncased"
BATCH, PADDED_TO = 32, 64


def bert(path: Path, sample: int) -> float:
    return _bert_seconds([(TOPIC, text) for text in read(path)], sample)


def cross_encoder(path: Path, sample: int) -> float:
    """Each pair in one order only, and with no time counted for clustering."""
    return _bert_seconds(list(itertools.combinations(read(path), 2)), sample)


def bertopic(path: Path, folder: Path) -> None:
    from bertopic import BERTopic

    texts = read(path)
    model = BERTopic().fit(texts)
    model.get_topic_info().to_csv(folder / "topics.csv")
    model.get_document_info(texts).to_csv(folder / "documents.csv")


def _bert_seconds(pairs: Sequence[tuple[str, str]], sample: int) -> float:
    """Scaled up from a sample: padded, every pair costs the same."""
    import torch
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    tokenizer = transformers.AutoTokenizer.from_pretrained(BERT)
    network = transformers.AutoModelForSequenceClassification.from_pretrained(BERT).float()
    if torch.cuda.is_available():
        network.cuda()

    @torch.inference_mode()
    def run(chosen: list[tuple[str, str]]) -> None:
        for start in range(0, len(chosen), BATCH):
            inputs = tokenizer(
                chosen[start : start + BATCH],
                padding="max_length",
                truncation=True,
                max_length=PADDED_TO,
                return_tensors="pt",
            )
            network(**inputs.to(network.device)).logits.cpu()

    chosen = random.Random(0).sample(pairs, min(sample, len(pairs)))
    run(chosen[:2])
    return seconds(lambda: run(chosen)) * len(pairs) / len(chosen)
