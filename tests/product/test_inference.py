"""int8 against PyTorch, on tiny networks with random weights and model-written sentences."""

import io
import os
import shutil
import subprocess
import sys

import numpy as np
import onnxruntime
import pytest
import torch
import transformers
from hypothesis import given
from hypothesis import strategies as st

from argsift import InputError
from argsift.models import model as model_module
from argsift.models.model import open_model
from argsift.models.networks import hardware
from argsift.models.networks.classifier import Classifier
from argsift.models.protocol import under
from argsift.models.runtime import engines, int8, pytorch
from argsift.models.runtime.conversion import convert  # noqa: F401 (before `load` is patched)
from argsift.models.runtime.conversion.graph import Graph
from argsift.models.runtime.conversion.quantisation import int8_columns
from argsift.models.runtime.int8 import Int8Classifier, Int8Encoder
from argsift.models.source import JUDGING_CODE, PACKAGE
from argsift.stances import PROBABILITY_COLUMNS
from tests.model_folders import (
    DEBERTA,
    FAMILIES,
    TEXTS,
    TOPIC,
    WORDS,
    probabilities,
    write_base,
    write_model,
)


def results(folder):
    model = open_model(folder)
    rows = model.classifier.classify(under(TOPIC, TEXTS))
    numbers = [rows[PROBABILITY_COLUMNS].to_numpy(), model.encoder.embed(TOPIC, TEXTS)]
    return model, rows["cut"].tolist(), numbers


@pytest.fixture(autouse=True)
def plain_cpu(tmp_path, monkeypatch):
    monkeypatch.setenv("ARGSIFT_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("ARGSIFT_ENGINE", raising=False)
    monkeypatch.setattr(engines, "_may_have_gpu", lambda: False)
    monkeypatch.setattr(hardware, "has_bf16", lambda _: False)


@pytest.fixture(scope="module")
def folder(tmp_path_factory, tiny_encoder):
    place = tmp_path_factory.mktemp("model")
    return write_model(place, write_base(place / "base", tiny_encoder, "deberta-v2", DEBERTA))


@pytest.mark.parametrize("family", FAMILIES)
def test_int8_agrees_with_pytorch(tmp_path, tiny_encoder, monkeypatch, family):
    # Even a tiny network then has matrices to map from its file.
    monkeypatch.setattr("argsift.models.runtime.conversion.graph.LARGE", 256)
    base = write_base(tmp_path / "base", tiny_encoder, family, FAMILIES[family])
    folder = write_model(tmp_path, base, hypothesis=None if family == "mpnet" else "{topic} Yes.")
    model, cut, numbers = results(folder)
    assert (type(model.classifier.network), type(model.encoder.network)) == (
        Int8Classifier,
        Int8Encoder,
    )
    monkeypatch.setenv("ARGSIFT_ENGINE", "pytorch")
    model, exact_cut, exact_numbers = results(folder)
    assert type(model.classifier.network) is Classifier
    assert cut == exact_cut and set(cut) == {True, False}
    for fast, exact in zip(numbers, exact_numbers, strict=True):
        assert np.abs(fast - exact).mean() < 0.1 * exact.std(axis=0).mean()


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16])
def test_a_base_model_in_half_precision_is_converted(tmp_path, tiny_encoder, dtype):
    base = write_base(tmp_path / "base", tiny_encoder, "deberta-v2", DEBERTA)
    transformers.AutoModel.from_pretrained(base, dtype=dtype).save_pretrained(base)
    model = open_model(write_model(tmp_path, base))
    assert type(model.classifier.network) is Int8Classifier  # so it gave the known answer


@pytest.mark.parametrize(
    ("family", "settings"), [("electra", {}), ("bert", {"hidden_act": "relu"})]
)
def test_any_other_network_runs_in_pytorch(tmp_path, tiny_encoder, family, settings):
    base = write_base(tmp_path / "base", tiny_encoder, family, settings)
    model = open_model(write_model(tmp_path, base))
    np.testing.assert_allclose(probabilities(model).sum(axis=1), 1, atol=1e-5)
    assert type(model.classifier.network) is Classifier


@pytest.mark.parametrize("engine", ["int8", "pytorch"])
def test_the_end_of_a_long_topic_is_read_and_a_longer_one_refused(folder, monkeypatch, engine):
    monkeypatch.setenv("ARGSIFT_ENGINE", engine)
    model, start = open_model(folder), "the street " * 40
    for work in (
        lambda topic: probabilities(model, TEXTS[:6], topic),
        lambda topic: model.encoder.embed(topic, TEXTS[:6]),
    ):
        assert np.abs(work(start + "homework") - work(start + "wolves")).max() > 1e-4
        with pytest.raises(InputError, match=r"The topic has 40\d tokens"):
            work(start * 5)
    cut = model.classifier.classify(under(start, ["children learn", " ".join(WORDS[:30])]))["cut"]
    assert cut.tolist() == [False, True]


def test_a_result_does_not_depend_on_the_batch_or_the_cores(folder, monkeypatch):
    model = open_model(folder)
    monkeypatch.setenv("OMP_NUM_THREADS", "3")
    monkeypatch.setattr(int8, "TEXTS_AT_ONCE", 45)
    for work in (
        lambda texts: model.classifier.classify(under(TOPIC, texts))[
            PROBABILITY_COLUMNS
        ].to_numpy(),
        lambda texts: model.encoder.embed(TOPIC, texts),
    ):
        alone = np.vstack([work([text]) for text in TEXTS])
        np.testing.assert_allclose(work(TEXTS), alone, atol=1e-5)


@pytest.mark.parametrize("engine", ["int8", "pytorch"])
def test_pairs_under_several_claims_give_what_each_gives_alone(folder, monkeypatch, engine):
    monkeypatch.setenv("ARGSIFT_ENGINE", engine)
    classifier, claims = open_model(folder).classifier, [TOPIC, "the street " * 40, "wolves"]
    pairs = [(claim, text) for text in ["42", *TEXTS[:20:3]] for claim in claims]
    alone = np.vstack([classifier.classify([pair]).to_numpy(float) for pair in pairs])
    np.testing.assert_allclose(classifier.classify(pairs).to_numpy(float), alone, atol=1e-5)


def test_texts_without_letters_and_no_texts_load_no_network(folder, tmp_path):
    model = open_model(folder)
    assert model.classifier.classify(under(TOPIC, ["42", "👍"]))["p_none"].tolist() == [1, 1]
    assert model.classifier.classify(under(TOPIC, [])).dtypes.to_dict() == (
        dict.fromkeys(PROBABILITY_COLUMNS, float) | {"cut": bool}
    )
    assert (
        len(model.encoder.embed(TOPIC, [])) == len(model.multilingual_encoder.embed(TOPIC, [])) == 0
    )
    assert model.classifier.cache_key and not (tmp_path / "cache").exists()


def test_only_real_markup_is_taken_out_and_only_the_start_of_a_huge_text_is_read():
    plain = "If income is <average the fee hurts, and rents >1000 make it worse."
    marked = f'<p class="x">**{plain}**</p>'
    assert list(model_module.distinct_sentences([plain, marked])[1]) == [plain]
    (start,) = model_module.distinct_sentences(["word " * 10**6])[1]
    assert len(start) <= model_module.MAX_CHARACTERS


@given(st.integers(1, 70), st.integers(1, 9), st.integers(0, 10**6))
def test_the_largest_inputs_cannot_overflow_a_product(depth, rows, seed):
    weight = np.random.default_rng(seed).standard_normal((depth, 20)) + 1
    integers, scales = int8_columns(weight)
    assert (np.abs(integers * scales - weight) <= 0.501 * scales).all()
    add = Graph(io.BytesIO(), "unused")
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
    before = open_model(folder).encoder.embed(TOPIC, TEXTS)
    (file,) = (tmp_path / "cache").glob("*.npz")
    file.write_bytes(damage(file.read_bytes()))
    np.testing.assert_array_equal(open_model(folder).encoder.embed(TOPIC, TEXTS), before)
    assert b"Gelu" in dict(np.load(file))["graph"].tobytes()


@pytest.mark.parametrize(
    "damage", [lambda whole: whole[: len(whole) // 2], lambda whole: bytes(len(whole))]
)
def test_weights_that_are_cut_or_give_another_answer_are_made_again(folder, tmp_path, damage):
    before = probabilities(open_model(folder))
    (file,) = (tmp_path / "cache").glob("*.weights")
    file.write_bytes(damage(file.read_bytes()))
    np.testing.assert_array_equal(probabilities(open_model(folder)), before)


def test_a_copy_shares_the_conversion_and_other_code_does_not(folder, tmp_path, monkeypatch):
    def conversions(source):
        open_model(source).encoder.embed(TOPIC, TEXTS[:1])
        return len(list((tmp_path / "cache").glob("*.npz")))

    assert (conversions(folder), conversions(shutil.copytree(folder, tmp_path / "copy"))) == (1, 1)
    monkeypatch.setattr(engines, "source_digest", lambda _: "edited")
    assert conversions(folder) == 2


def test_the_cache_key_follows_the_weights_the_engine_and_the_code(folder, tmp_path, monkeypatch):
    copy = shutil.copytree(folder, tmp_path / "copy")
    keys = [open_model(copy).encoder.cache_key]
    assert open_model(folder).encoder.cache_key == keys[0]
    weights = copy / "similarity/adapter_model.safetensors"
    weights.write_bytes(weights.read_bytes()[:-4] + bytes(4))
    keys.append(open_model(copy).encoder.cache_key)
    monkeypatch.setenv("ARGSIFT_ENGINE", "pytorch")
    keys.append(open_model(copy).encoder.cache_key)
    monkeypatch.setattr(model_module, "source_digest", lambda _: "edited")
    assert len({*keys, open_model(copy).encoder.cache_key}) == 4


def test_each_pattern_of_the_digested_code_names_a_file():
    assert all(any(PACKAGE.glob(pattern)) for pattern in JUDGING_CODE)


def test_a_cache_that_cannot_be_written_is_named_and_the_work_is_done(folder, tmp_path, caplog):
    (tmp_path / "cache").write_text("a file")
    assert len(open_model(folder).encoder.embed(TOPIC, TEXTS)) == len(TEXTS)
    assert "ARGSIFT_CACHE" in caplog.text


def crashes(*_):
    raise RuntimeError("no kernel image is available for execution on the device")


def guesses(sentences):
    return np.tile([1.0, 0, 0], (len(sentences), 1)), np.zeros(len(sentences), bool)


@pytest.mark.parametrize(
    ("kind", "fault", "engine"),
    [
        ("cuda", None, Classifier),
        ("cuda", crashes, Int8Classifier),
        ("cuda", guesses, Int8Classifier),
        ("mps", None, Int8Classifier),
    ],
)
def test_a_gpu_is_used_only_if_it_gives_the_known_answer(folder, monkeypatch, kind, fault, engine):
    """The CPU stands in for the GPU."""
    real_load = pytorch.load

    def load(folder, part, device):
        network = real_load(folder, part, pytorch.CPU)
        if fault and device.type == kind:
            network.judge = fault
        return network

    monkeypatch.setattr(engines, "_may_have_gpu", lambda: True)
    monkeypatch.setattr(hardware, "best_device", lambda: torch.device(kind))
    monkeypatch.setattr(pytorch, "load", load)
    assert type(open_model(folder).classifier.network) is engine


def test_a_listed_gpu_without_kernels_is_passed_over(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch, "ones", lambda *_, **__: crashes())
    assert hardware.best_device.__wrapped__().type == "cpu"


def test_an_unknown_engine_names_the_known_ones(folder, monkeypatch):
    monkeypatch.setenv("ARGSIFT_ENGINE", "fast")
    with pytest.raises(InputError, match="auto, int8, pytorch"):
        open_model(folder).encoder.embed(TOPIC, TEXTS)
