"""What can be exported, which folders open, and which are refused."""

import json
import shutil
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import torch
from safetensors.torch import load_file, save_file

from argsift import InputError
from argsift.models.claims import subject_as_claim
from argsift.models.manifest import Manifest
from argsift.models.model import open_model
from argsift.models.networks.checkpoint import Checkpoint
from argsift.models.protocol import under
from argsift.models.runtime.int8 import Int8Classifier
from argsift_lab.systems.classifiers.classifier import StanceClassifier
from argsift_lab.systems.similarity.bi_encoder import BiEncoder
from argsift_lab.training.recipe import AnyClassifierRecipe, SimilarityRecipe
from argsift_lab.training.weights import save_weights
from tests.model_folders import TEXTS, TOPIC, export, probabilities, write_base, write_model
from tests.tiny import SAMPLE

PARTS = ("classification", "similarity")
OLD = Path(__file__).with_name("old_model_folders")
SENTENCES = pd.read_csv(SAMPLE / "sentences.csv").head(48)
PAIRS = pd.read_csv(SAMPLE / "pairs.csv").head(24).eval("score = (label != 'no') * 1.0")


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("ARGSIFT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("ARGSIFT_ENGINE", "int8")
    monkeypatch.setattr("argsift.models.networks.hardware.has_bf16", lambda _: False)


@pytest.fixture(scope="module")
def base(tmp_path_factory, tiny_encoder):
    return write_base(tmp_path_factory.mktemp("base"), tiny_encoder, "bert", {})


@pytest.fixture(scope="module")
def exported(tmp_path_factory, base):
    return write_model(tmp_path_factory.mktemp("model"), base)


@pytest.fixture
def folder(exported, tmp_path):
    return shutil.copytree(exported, tmp_path / "model")


@pytest.fixture
def old_folder(folder, base, tmp_path):
    """Format 2, with the shipped recipes on a tiny base model that lies beside it."""
    content = json.loads((OLD / "format_2.json").read_bytes())
    shutil.copytree(base, tmp_path / "base")
    for part in PARTS:
        shutil.rmtree(folder / part / "base")
        content[part] |= {"model": str(tmp_path / "base"), "revision": None, "max_tokens": 32}
    (folder / "model.json").write_text(json.dumps(content))
    return folder


def vectors(model):
    return model.encoder.embed(TOPIC, TEXTS)


def edit_weights(path, change):
    save_file(change(load_file(path)), path, {"format": "pt"})


@pytest.mark.parametrize(
    ("tuning", "head"),
    [
        ({"adapter_rank": 2}, {}),
        ({"top_layers": 1}, {"sentence_first": True}),
        ({}, {"hypothesis": None}),
        ({"top_layers": 1}, {"layers": 1, "epochs": 0}),
        ({"adapter_rank": 2, "top_layers": 1}, {"layers": 2}),
    ],
)
def test_an_export_gives_what_the_trained_models_gave(
    tmp_path, tiny_encoder, monkeypatch, tuning, head
):
    # Like many real checkpoints, this one lacks the pooler that BERT's head reads.
    base = shutil.copytree(tiny_encoder, tmp_path / "base")
    edit_weights(
        base / "model.safetensors", lambda all: {k: v for k, v in all.items() if "pooler" not in k}
    )
    settings = {"model": str(base), "epochs": 3, "learning_rate": 5e-3, "dropout": False} | tuning
    recipes = {
        "classification": AnyClassifierRecipe(**settings | head),
        "similarity": SimilarityRecipe(**settings, topic_removal=0.5),
    }
    classifier = StanceClassifier.train(SENTENCES, recipes["classification"], 0)
    encoder = BiEncoder.train(PAIRS, recipes["similarity"], 0)
    trained = [classifier.judge(under(TOPIC, TEXTS))[0], encoder.vectors(TOPIC, TEXTS)]
    save_weights(classifier.checkpoint, tmp_path / "weights/classification", classifier.linear_head)
    save_weights(encoder.checkpoint, tmp_path / "weights/similarity")
    folder = export(tmp_path, recipes)
    shutil.rmtree(base)
    for engine, share_of_spread in (("pytorch", 0.001), ("int8", 0.1)):
        monkeypatch.setenv("ARGSIFT_ENGINE", engine)
        model = open_model(folder)
        loaded = [
            model.classifier.network.judge(under(TOPIC, TEXTS))[0],
            model.encoder.network.vectors(TOPIC, TEXTS),
        ]
        for found, wanted in zip(loaded, trained, strict=True):
            assert np.abs(found - wanted).mean() < share_of_spread * wanted.std(axis=0).mean()
    assert type(model.classifier.network) is Int8Classifier


@pytest.mark.parametrize(("format", "temperature"), [(1, 1.0), (2, 1.141)])
def test_the_manifests_of_released_folders_open(old_folder, format, temperature):
    shutil.copy(OLD / f"format_{format}.json", old_folder / "model.json")
    manifest = Manifest.read(old_folder)
    assert (manifest.preprocessing, manifest.languages) == ("subject_as_claim", ["en"])
    assert (manifest.similarity.cutoffs.cluster_threshold, manifest.temperature) == (
        0.19,
        temperature,
    )
    assert manifest.classification.revision == "a150876415327c80daeff35ca6f68f5ed8cf5c24"
    assert (manifest.classification.max_tokens, manifest.similarity.topic_removal) == (96, 1)
    assert manifest.provenance["classification"]["learning_rate"] == 0.0007


def test_a_folder_of_format_3_keeps_every_value(old_folder):
    shutil.copy(OLD / "format_3.json", old_folder / "model.json")
    stored, read = json.loads((OLD / "format_3.json").read_bytes()), Manifest.read(old_folder)
    stored["similarity"]["cutoffs"] = {"cluster_threshold": stored.pop("cluster_threshold")}
    assert read.model_dump(exclude_unset=True) == stored | {"format": 4}


def test_an_old_folder_gives_what_its_weights_give_in_a_new_one(old_folder, exported):
    found, wanted = (probabilities(open_model(one)) for one in (old_folder, exported))
    np.testing.assert_array_equal(found, wanted)


def test_only_an_old_folder_reads_a_subject_or_a_question_as_a_claim(old_folder, exported):
    old, new = open_model(old_folder), open_model(exported)

    def judged(model, topic):
        return probabilities(model, TEXTS[:4], topic).tolist()

    assert judged(old, "wolves") == judged(new, "We should support wolves") != judged(new, "wolves")
    assert subject_as_claim("Will wolves help? ") == "Will wolves help"
    for topic in ("Wolves are a danger", "We should ban wolves"):
        assert judged(old, topic) == judged(new, topic)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 5}, "from a newer argsift"),
        ({"preprocessing": "other"}, "preprocessing: Input should be 'plain'"),
        ({"classification": 7}, "is damaged"),
        ({"similarity": {"model": "x", "files": {"../model.json": None}}}, "similarity.files"),
        ({"similarity": {"model": "x", "files": {"gone": None}}}, "it has no similarity/gone"),
    ],
)
def test_a_manifest_that_cannot_be_followed_is_refused(folder, change, message):
    path = folder / "model.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | change))
    with pytest.raises(InputError, match=message):
        open_model(folder)


@pytest.mark.parametrize("name", ["folder", "old_folder"])
@pytest.mark.parametrize(("source", "target"), [PARTS, PARTS[::-1]])
def test_the_other_parts_adapter_is_refused(request, name, source, target):
    folder = request.getfixturevalue(name)
    for file in (folder / source).glob("adapter_*"):
        shutil.copy(file, folder / target)
    model = open_model(folder)
    with pytest.raises(InputError, match=f"{target}.* damaged"):
        (probabilities if target == "classification" else vectors)(model)


def no_tokenizer(base):
    for file in base.glob("tokenizer*"):
        file.unlink()


def other_names(base):
    edit_weights(base / "model.safetensors", lambda all: {f"x.{k}": v for k, v in all.items()})


def cut_short(name, base):
    (base / name).write_bytes((base / name).read_bytes()[:200])


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (no_tokenizer, "its tokenizer knows 5"),
        (other_names, "would be random"),
        (partial(cut_short, "model.safetensors"), "a file is missing or damaged"),
        (partial(cut_short, "tokenizer.json"), "a file is missing or damaged"),
        (partial(cut_short, "config.json"), "a file is missing or damaged"),
    ],
)
def test_a_damaged_base_model_is_refused_and_never_kept(old_folder, tmp_path, damage, message):
    damage(tmp_path / "base")
    with pytest.raises(InputError, match=message):
        probabilities(open_model(old_folder))
    assert not (tmp_path / "cache").exists()


@pytest.mark.parametrize("engine", ["int8", "pytorch"])
def test_a_replaced_base_model_fails_the_known_answer(folder, tmp_path, monkeypatch, engine):
    monkeypatch.setenv("ARGSIFT_ENGINE", engine)
    content = json.loads((folder / "model.json").read_bytes())
    for part in PARTS:  # as for a base model on the hub, whose files have no checksums here
        content[part]["files"]["base/model.safetensors"] = None
        torch.manual_seed(0)
        edit_weights(
            folder / part / "base/model.safetensors",
            lambda all: {name: torch.randn_like(weight) / 4 for name, weight in all.items()},
        )
    (folder / "model.json").write_text(json.dumps(content))
    model = open_model(folder)
    for work in (probabilities, vectors):
        with pytest.raises(InputError, match="does not give the results that it gave"):
            work(model)
    assert not any(tmp_path.glob("cache/*"))


@pytest.mark.parametrize(("family", "most"), [("bert", 40), ("roberta", 39)])
def test_max_tokens_above_the_positions_is_refused(tmp_path, tiny_encoder, family, most):
    base = str(write_base(tmp_path, tiny_encoder, family, {"max_position_embeddings": 40}))
    checkpoint = Checkpoint(base, None, most)
    assert checkpoint.mean_states(checkpoint.tokenize(["the " * 99])).shape == (1, 32)
    with pytest.raises(InputError, match=f"`max_tokens` is {most + 1}, but .* reads {most}"):
        Checkpoint(base, None, most + 1)
