"""A two-layer BERT with random weights, for tests that need a model but not a good one."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
SAMPLE = ROOT / "data/sample"


def write_tiny_encoder(folder, labels=None):
    import torch
    from transformers import BertConfig, BertForSequenceClassification, BertModel, BertTokenizer

    words = sorted(set(re.findall("[a-z]+", (SAMPLE / "sentences.csv").read_text().lower())))
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words]
    BertTokenizer(vocab={token: n for n, token in enumerate(tokens)}).save_pretrained(folder)
    config = BertConfig(
        vocab_size=len(tokens),
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=64,
        initializer_range=0.1,
        **({"id2label": dict(enumerate(labels))} if labels else {}),
    )
    torch.manual_seed(0)
    (BertForSequenceClassification if labels else BertModel)(config).save_pretrained(folder)
    return folder
