"""Models with random weights, for tests that need a model but not a good one."""

import json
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


def write_tiny_embedders(folder, encoder):
    """Random weights in each embedder's real format. Returns their entries for params.yaml."""
    import h5py
    import numpy as np
    import torch

    entries = {
        "static": {"vectors": "words.txt"},
        "elmo": {"options": "options.json", "weights": "elmo.hdf5"},
        "infersent": {"version": 1, "vectors": "words.txt", "weights": "infersent.pkl"},
        "transformer": {"model": encoder},
    }
    for name in entries:
        (folder / name).mkdir(parents=True)
    random = np.random.default_rng(0)
    text = "".join((SAMPLE / name).read_text() for name in ("sentences.csv", "pairs.csv"))
    words = ["<s>", "</s>", *sorted(set(re.findall("[a-z]+", text.lower())))]
    lines = "".join(f"{word} {' '.join(map(str, random.normal(size=12)))}\n" for word in words)
    for name in ("static", "infersent"):
        (folder / name / "words.txt").write_text(lines)

    torch.manual_seed(0)
    infersent = torch.nn.ModuleDict({"enc_lstm": torch.nn.LSTM(12, 8, bidirectional=True)})
    torch.save(infersent.state_dict(), folder / "infersent/infersent.pkl")

    cnn = {"filters": [[3, 8]], "n_highway": 0, "max_characters_per_token": 20}
    lstm = {"n_layers": 1, "cell_clip": 3, "proj_clip": 3, "use_skip_connections": True}
    options = {"char_cnn": cnn | {"activation": "tanh"}, "lstm": lstm}
    (folder / "elmo/options.json").write_text(json.dumps(options))
    shapes = {"char_embed": (261, 4), "CNN/W_cnn_0": (1, 3, 4, 8), "CNN/b_cnn_0": (8,)}
    shapes |= {"CNN_proj/W_proj": (8, 6), "CNN_proj/b_proj": (6,)}
    for direction in range(2):
        cell = f"RNN_{direction}/RNN/MultiRNNCell/Cell0/LSTMCell"
        shapes |= {f"{cell}/W_0": (12, 20), f"{cell}/B": (20,), f"{cell}/W_P_0": (5, 6)}
    with h5py.File(folder / "elmo/elmo.hdf5", "w") as file:
        for name, shape in shapes.items():
            file[name] = random.normal(0, 0.5, shape).astype("f4")
    return {name: {"kind": name, **entry} for name, entry in entries.items()}
