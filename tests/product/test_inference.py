"""int8 against PyTorch, on tiny networks with random weights and model-written sentences."""

import os
import shutil
import subprocess
import sys

import numpy as np
import onnxruntime
import pandas as pd
import pytest
import torch
import transformers
from hypothesis import given
from hypothesis import strategies as st

from argsift import InputError, score_similarity
from argsift.files import write_json
from argsift.models.manifest import Manifest
from argsift.models.model import MapModel
from argsift.models.runtime import conversion, engines, int8
from argsift.models.runtime.graph import Graph
from argsift.models.runtime.int8 import Int8Classifier, Int8Encoder
from argsift.models.runtime.pytorch import PyTorchClassifier
from argsift.models.runtime.quantisation import int8_columns
from argsift.stances import PROBABILITY_COLUMNS
from argsift_lab.training.loop import open_for_training
from tests.tiny import SAMPLE

TOPIC = "We should close the street to cars."
WORDS = " ".join(pd.read_csv(SAMPLE / "sentences.csv")["sentence"][:40]).split()
# Lengths on both sides of the window, and several texts of each.
TEXTS = [" ".join(WORDS[7 * n :][: 2 + n % 20 * 2]) for n in range(60)]
NLI = {"id2label": dict(enumerate(["contradiction", "entailment", "neutral"]))}
DEBERTA = {
    "relative_attention": True,
    "share_att_key": True,
    "pos_att_type": ["p2c", "c2p"],
    "position_buckets": 16,  # fewer than the tokens, so that far distances share one
    "position_biased_input": False,
    "norm_rel_ebd": "layer_norm",
    "pooler_hidden_size": 32,
}
FAMILIES = {
    "bert": {},
    "deberta-v2": DEBERTA | NLI,
    "distilbert": {"hidden_dim": 64},
    "mpnet": {},
    "roberta": NLI,
    "xlm-roberta": {},
}


def write_model(folder, tokenizer_folder, family, settings, hypothesis="{topic}"):
    tokenizer = transformers.AutoTokenizer.from_pretrained(tokenizer_folder)
    if family == "mpnet":  # it takes token 1 for padding
        tokenizer = type(tokenizer)(vocab=tokenizer.vocab | {"[PAD]": 1, "[UNK]": 0})
    tokenizer.save_pretrained(folder / "base")
    config = transformers.AutoConfig.for_model(
        family,
        vocab_size=len(tokenizer),
        pad_token_id=tokenizer.pad_token_id,
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=64,
        **{"id2label": dict(enumerate("abc"))} | settings,
    )
    torch.manual_seed(0)
    network = transformers.AutoModelForSequenceClassification.from_config(config)
    scramble(network, 0.2)
    network.save_pretrained(folder / "base")
    recipe = {"model": str(folder / "base"), "max_tokens": 32, "adapter_rank": 2}
    manifest = Manifest(
        classification=recipe | {"hypothesis": hypothesis},
        similarity=recipe | {"topic_removal": 0.5},
    )
    for part, outputs in (("classification", 3), ("similarity", None)):
        checkpoint = open_for_training(getattr(manifest, part), 0, outputs)
        scramble(checkpoint.network, 0.05)
        checkpoint.save_adapter(folder / part)
    write_json(folder / "model.json", manifest.model_dump())
    return folder


def scramble(network, spread):
    """New biases and adapters are zero, which would hide their being left out."""
    for parameter in network.parameters():
        if parameter.requires_grad:
            parameter.data += spread * torch.randn_like(parameter)


def opened(folder):
    return MapModel(folder, Manifest.read(folder))


def results(folder):
    model = opened(folder)
    pairs = pd.DataFrame({"topic": TOPIC, "sentence_1": TEXTS, "sentence_2": TEXTS[::-1]})
    rows = model.classify(TOPIC, TEXTS)
    numbers = [rows[PROBABILITY_COLUMNS], model.vectors(TOPIC, TEXTS), model.similarities(pairs)]
    return model, rows["cut"].tolist(), [np.asarray(part) for part in numbers]


@pytest.fixture(autouse=True)
def plain_cpu(tmp_path, monkeypatch):
    monkeypatch.setenv("ARGSIFT_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("ARGSIFT_ENGINE", raising=False)
    monkeypatch.setattr(engines, "_has_gpu", lambda: False)
    monkeypatch.setattr(conversion, "has_bf16", lambda _: False)
    monkeypatch.setattr("argsift.models.networks.hardware.has_bf16", lambda _: False)


@pytest.fixture(scope="module")
def folder(tmp_path_factory, tiny_encoder):
    return write_model(tmp_path_factory.mktemp("model"), tiny_encoder, "deberta-v2", DEBERTA)


@pytest.mark.parametrize("family", FAMILIES)
def test_int8_agrees_with_pytorch(tmp_path, tiny_encoder, monkeypatch, family):
    hypothesis = None if family == "mpnet" else "{topic} Yes."
    folder = write_model(tmp_path, tiny_encoder, family, FAMILIES[family], hypothesis)
    model, cut, numbers = results(folder)
    assert (type(model._classifier), type(model._encoder)) == (Int8Classifier, Int8Encoder)
    monkeypatch.setenv("ARGSIFT_ENGINE", "pytorch")
    model, exact_cut, exact_numbers = results(folder)
    assert isinstance(model._classifier, PyTorchClassifier)
    assert cut == exact_cut and set(cut) == {True, False}
    for fast, exact in zip(numbers, exact_numbers, strict=True):
        assert np.abs(fast - exact).mean() < 0.1 * exact.std(axis=0).mean()


@pytest.mark.parametrize(
    ("family", "settings"), [("electra", {}), ("bert", {"hidden_act": "relu"})]
)
def test_any_other_network_runs_in_pytorch(tmp_path, tiny_encoder, family, settings):
    model, _, (probabilities, *_) = results(write_model(tmp_path, tiny_encoder, family, settings))
    assert isinstance(model._classifier, PyTorchClassifier)
    np.testing.assert_allclose(probabilities.sum(axis=1), 1, atol=1e-5)


def test_a_result_does_not_depend_on_the_batch_or_the_cores(folder, monkeypatch):
    model = opened(folder)
    monkeypatch.setenv("OMP_NUM_THREADS", "3")
    monkeypatch.setattr(int8, "TEXTS_AT_ONCE", 45)
    for work in (
        lambda texts: model.classify(TOPIC, texts)[PROBABILITY_COLUMNS].to_numpy(),
        lambda texts: model.vectors(TOPIC, texts),
    ):
        alone = np.vstack([work([text]) for text in TEXTS])
        np.testing.assert_allclose(work(TEXTS), alone, atol=1e-5)


def test_texts_without_words_need_no_batch(folder):
    assert opened(folder).classify(TOPIC, ["42", "👍"])["stance"].tolist() == ["none", "none"]


@given(st.integers(1, 70), st.integers(1, 9), st.integers(0, 10**6))
def test_the_largest_inputs_cannot_overflow_a_product(depth, rows, seed):
    weight = np.random.default_rng(seed).standard_normal((depth, 20)) + 1
    integers, scales = int8_columns(weight)
    assert (np.abs(integers * scales - weight) <= 0.501 * scales).all()
    add = Graph()
    levels = add("QuantizeLinear", add.input("x", ["rows", depth]), 1.0, np.uint8(0))
    graph = add.serialised(add("MatMulIntegerToFloat", levels, integers, 1.0, 1.0), 20)
    largest = np.full((rows, depth), 255, np.float32)
    (product,) = onnxruntime.InferenceSession(graph).run(None, {"x": largest})
    np.testing.assert_array_equal(product, largest @ integers)


def test_a_warm_map_loads_neither_pytorch_nor_transformers(folder):
    results(folder)
    script = (
        "import sys, os, argsift, pandas\n"
        "texts = pandas.DataFrame({'text': sys.argv[2:]})\n"
        "argsift.map_arguments(texts, 'cars', model=sys.argv[1])\n"
        "print({'torch', 'transformers', 'onnxruntime'} & set(sys.modules), "
        "os.environ['ORT_DISABLE_TELEMETRY'])"
    )
    environment = os.environ | {"ARGSIFT_ENGINE": "int8"}
    del environment["ORT_DISABLE_TELEMETRY"]
    command = [sys.executable, "-c", script, folder, *TEXTS]
    assert subprocess.check_output(command, env=environment, text=True) == "{'onnxruntime'} 1\n"


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda whole: whole[:999], lambda whole: whole.replace(b"Gelu", b"Gelt")],
)
def test_a_damaged_conversion_is_made_again(folder, tmp_path, damage):
    before = opened(folder).vectors(TOPIC, TEXTS)
    (file,) = (tmp_path / "cache").iterdir()
    file.write_bytes(damage(file.read_bytes()))
    np.testing.assert_array_equal(opened(folder).vectors(TOPIC, TEXTS), before)
    assert b"Gelu" in dict(np.load(file))["graph"].tobytes()


def test_only_a_changed_adapter_or_base_model_is_converted_again(folder, tmp_path):
    copy = shutil.copytree(folder, tmp_path / "copy")

    def conversions(source):
        opened(source).vectors(TOPIC, TEXTS[:1])
        return len(list((tmp_path / "cache").iterdir()))

    assert (conversions(folder), conversions(copy)) == (1, 1)
    weights = copy / "similarity/adapter_model.safetensors"
    weights.write_bytes(weights.read_bytes()[:-4] + bytes(4))
    assert conversions(copy) == 2
    os.utime(folder / "base/model.safetensors", (1, 1))
    assert conversions(copy) == 3


def test_a_cache_that_cannot_be_written_is_named_and_the_work_is_done(folder, tmp_path, caplog):
    (tmp_path / "cache").write_text("a file")
    assert len(opened(folder).vectors(TOPIC, TEXTS)) == len(TEXTS)
    assert "ARGSIFT_CACHE" in caplog.text


@pytest.mark.parametrize(("margin", "winner"), [(0, PyTorchClassifier), (np.inf, Int8Classifier)])
def test_with_bf16_the_trial_decides_and_is_remembered(folder, monkeypatch, margin, winner):
    monkeypatch.setattr(conversion, "has_bf16", lambda _: True)
    monkeypatch.setattr(conversion, "CLEAR_WIN", margin)
    assert type(opened(folder)._classifier) is winner
    monkeypatch.delattr(conversion, "convert")
    assert type(opened(folder)._classifier) is winner
    monkeypatch.setenv("ARGSIFT_ENGINE", "int8")
    assert type(opened(folder)._classifier) is Int8Classifier


def test_a_gpu_means_pytorch_and_no_conversion(folder, tmp_path, monkeypatch):
    monkeypatch.setattr(engines, "_has_gpu", lambda: True)
    assert type(opened(folder)._classifier) is PyTorchClassifier
    assert not (tmp_path / "cache").exists()


def test_an_unknown_engine_names_the_known_ones(folder, monkeypatch):
    monkeypatch.setenv("ARGSIFT_ENGINE", "fast")
    pairs = pd.DataFrame({"topic": TOPIC, "sentence_1": TEXTS[:1], "sentence_2": TEXTS[1:2]})
    with pytest.raises(InputError, match="auto, int8, pytorch"):
        score_similarity(pairs, model=folder)
