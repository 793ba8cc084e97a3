import numpy as np
import pandas as pd
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from transformers import DebertaV2Config, DebertaV2Model

from argsift import InputError
from argsift.models.networks.checkpoint import Checkpoint
from argsift.models.networks.deberta import skip_unreachable_positions
from argsift.storage.files import write_json
from argsift_lab.systems.classifiers.classifier import StanceClassifier
from argsift_lab.systems.similarity.bi_encoder import BiEncoder
from argsift_lab.systems.similarity.cross_encoder import CrossEncoder
from argsift_lab.tables import write_table
from argsift_lab.training.loop import open_for_training, sorted_batches
from argsift_lab.training.recipe import ClassifierRecipe, SimilarityRecipe
from stages import train as train_stage
from stages.runs import read_runs
from tests.tiny import SAMPLE, write_tiny_encoder
from tests.workspace import Workspace

SENTENCES = pd.read_csv(SAMPLE / "sentences.csv").head(80)
PAIRS = pd.read_csv(SAMPLE / "pairs.csv").head(60).eval("score = (label != 'no') * 1.0")
QUICK = {"epochs": 20, "batch_size": 16, "learning_rate": 3e-3, "dropout": False}


def predict(model, rows=SENTENCES):
    return model.probabilities(list(rows["topic"]), list(rows["sentence"]))


def test_the_classifier_needs_the_topic_to_tell_sides_that_depend_on_it(tiny_encoder):
    rows = pd.concat(
        SENTENCES.head(16).assign(topic=topic, label=label)
        for topic, label in [("homework", "pro"), ("wolves", "con")]
    )
    gold = np.repeat([0, 1], 16)
    for hypothesis, accuracy in [("about {topic}", 1), (None, 0.5)]:
        recipe = ClassifierRecipe(model=tiny_encoder, hypothesis=hypothesis, **QUICK)
        assert (
            predict(StanceClassifier.train(rows, recipe, 0), rows).argmax(axis=1) == gold
        ).mean() == accuracy


def test_a_label_without_a_side_teaches_argument_against_none(tiny_encoder):
    rows = SENTENCES.replace({"label": {"pro": "argument", "con": "argument"}})
    model = StanceClassifier.train(rows, ClassifierRecipe(model=tiny_encoder, **QUICK), 0)
    assert ((predict(model)[:, 2] > 0.5) == (rows["label"] == "none")).mean() > 0.95


def test_an_nli_head_gives_entailment_as_pro_and_contradiction_as_con(tmp_path):
    write_tiny_encoder(tmp_path, labels=["CONTRADICTION", "NEUTRAL", "ENTAILMENT"])
    checkpoint = Checkpoint(str(tmp_path), None, 64, outputs=3)
    raw = (
        checkpoint.logits(checkpoint.tokenize(["children learn"], ["homework"]))
        .softmax(1)[0]
        .tolist()
    )
    found = StanceClassifier.of_stances(checkpoint, "{topic}").probabilities(
        ["homework"], ["children learn"]
    )
    assert found[0].tolist() == pytest.approx([raw[2], raw[0], raw[1]], abs=1e-5)


@pytest.mark.parametrize("architecture", [BiEncoder, CrossEncoder])
def test_a_similarity_model_learns_and_is_symmetric(tiny_encoder, architecture):
    model = architecture.train(
        PAIRS, SimilarityRecipe(model=tiny_encoder, topic_removal=0.5, **QUICK), 0
    )
    scores = model.score(PAIRS)
    assert np.corrcoef(scores, PAIRS["score"])[0, 1] > 0.85
    swapped = PAIRS.rename(columns={"sentence_1": "sentence_2", "sentence_2": "sentence_1"})
    np.testing.assert_allclose(model.score(swapped), scores, atol=0.02)


def test_a_seed_fixes_the_result(tiny_encoder):
    recipe = ClassifierRecipe(model=tiny_encoder, epochs=8, learning_rate=2e-2, adapter_rank=4)
    first, again, other = (StanceClassifier.train(SENTENCES, recipe, seed) for seed in (1, 1, 2))
    np.testing.assert_array_equal(predict(first), predict(again))
    assert np.abs(predict(first) - predict(other)).max() > 0.05


def test_training_in_bf16(tiny_encoder, monkeypatch):
    monkeypatch.setattr("argsift.models.networks.hardware.has_bf16", lambda _: True)
    model = BiEncoder.train(PAIRS, SimilarityRecipe(model=tiny_encoder, adapter_rank=8, **QUICK), 0)
    assert np.corrcoef(model.score(PAIRS), PAIRS["score"])[0, 1] > 0.7


def test_top_layers_freezes_the_rest(tiny_encoder):
    network = open_for_training(ClassifierRecipe(model=tiny_encoder, top_layers=1), 0, 3).network
    trained = {
        ".".join(name.split(".")[:4])
        for name, weight in network.named_parameters()
        if weight.requires_grad
    }
    assert trained == {"bert.encoder.layer.1", "classifier.weight", "classifier.bias"}


def test_each_distinct_text_is_embedded_once(tiny_encoder):
    checkpoint, seen = Checkpoint(tiny_encoder, None, 64), []
    checkpoint.network.register_forward_hook(
        lambda _, __, out: seen.append(len(out.last_hidden_state))
    )
    encoder = BiEncoder(checkpoint)
    encoder.score(PAIRS.head(40))
    encoder.score(PAIRS)
    assert sum(seen) == len({*PAIRS["topic"], *PAIRS["sentence_1"], *PAIRS["sentence_2"]})


@given(st.lists(st.integers(1, 99), min_size=1, max_size=90), st.integers(2, 20))
def test_batches_hold_each_row_once_with_its_neighbours_in_length(lengths, size):
    batches = sorted_batches(np.array(lengths), size)(np.random.default_rng(0))
    rows = np.concatenate(batches)
    assert sorted(rows) == list(range(len(lengths)))
    assert max(map(len, batches)) <= size
    assert [lengths[row] for row in rows] == sorted(lengths)


@pytest.mark.parametrize("length", [3, 12, 40])
def test_the_deberta_shortcut_is_exact(length):
    torch.manual_seed(0)
    sizes = {"vocab_size": 50, "hidden_size": 16, "num_attention_heads": 2, "intermediate_size": 16}
    positions = {"relative_attention": True, "position_buckets": 16, "pos_att_type": ["c2p", "p2c"]}
    config = DebertaV2Config(
        num_hidden_layers=2, share_att_key=True, initializer_range=0.5, **sizes, **positions
    )
    network, tokens = DebertaV2Model(config).eval(), torch.randint(50, (2, length))
    expected = network(tokens).last_hidden_state
    skip_unreachable_positions(network)
    torch.testing.assert_close(network(tokens).last_hidden_state, expected, atol=1e-4, rtol=1e-4)
    assert network.encoder.layer[0].attention.self.pos_ebd_size == min(length, 16)


def test_a_folder_without_a_model_is_named(tmp_path):
    with pytest.raises(InputError, match="Cannot load the model"):
        Checkpoint(str(tmp_path), None, 64)


def test_the_runs_of_one_job_equal_jobs_of_their_own_seeds(tiny_encoder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    recipe = QUICK | {"model": tiny_encoder, "epochs": 1, "top_layers": 1}
    recipes = {"one": recipe, "two": recipe | {"runs": 2}}
    systems = {name: {"kind": "classifiers", "train": train} for name, train in recipes.items()}
    Workspace(tmp_path).write({"systems": systems})
    split, plan = tmp_path / "split.parquet", tmp_path / "plan.json"
    write_table(split, SENTENCES.assign(fold=0, role=["train", "test"] * 40))
    entries = []
    for key, seed in [("two", 1), ("one", 1001)]:
        train_stage.main(key, seed, split, tmp_path / key)
        entries.append({"task": "classification", "seed": str(seed), "file": key})
    write_json(plan, entries)
    runs = list(read_runs(plan))
    assert [entry["seed"] for entry, _ in runs] == ["1", "1001", "1001"]
    first, second, alone = (rows["p_pro"].to_numpy() for _, rows in runs)
    assert second == pytest.approx(alone, abs=1e-4)
    assert second != pytest.approx(first, abs=1e-4)
