"""The shortcuts of training change nothing but its time."""

import pytest
import torch
from transformers import AutoConfig, AutoModel, AutoTokenizer

from argsift.models.networks.layers import PLAIN_STACKS, skip_unread_tokens
from argsift_lab.training import state_cache
from argsift_lab.training.frozen import FrozenStates
from argsift_lab.training.loop import open_for_training
from argsift_lab.training.recipe import Recipe

TEXTS = ["children learn", "wolves are a danger to the sheep", "homework is not the answer"]
SIZES = {
    "hidden_size": 16,
    "num_hidden_layers": 3,
    "num_attention_heads": 2,
    "intermediate_size": 32,
    "hidden_dim": 32,
    "type_vocab_size": 2,
    "initializer_range": 0.2,
}


def recipe_for(family, folder, tiny_encoder, **settings):
    tokenizer = AutoTokenizer.from_pretrained(tiny_encoder)
    tokenizer.save_pretrained(folder)
    torch.manual_seed(0)
    config = AutoConfig.for_model(family, vocab_size=len(tokenizer), **SIZES)
    AutoModel.from_config(config).save_pretrained(folder)
    return Recipe(**{"model": str(folder), "top_layers": 2, "dropout": False} | settings)


def outputs_and_gradients(checkpoint, forward, texts):
    checkpoint.network.zero_grad()
    outputs = forward(checkpoint.tokenize(texts))
    outputs[:, 0].sum().backward()
    weights = [weight for weight in checkpoint.network.parameters() if weight.grad is not None]
    return torch.cat([outputs.flatten(), *(weight.grad.flatten() for weight in weights)])


@pytest.mark.parametrize("adapter_rank", [0, 2])
@pytest.mark.parametrize("family", [*PLAIN_STACKS, "electra"])
def test_outputs_and_gradients_are_those_of_the_whole_network(
    tmp_path, tiny_encoder, family, adapter_rank
):
    recipe = recipe_for(family, tmp_path, tiny_encoder, adapter_rank=adapter_rank)
    states = FrozenStates(recipe)
    # The second model meets known and new texts in one batch, padded to another length.
    for seed, texts in enumerate([TEXTS[:1], TEXTS]):
        checkpoint = open_for_training(recipe, seed, outputs=2)
        wanted = outputs_and_gradients(checkpoint, checkpoint.logits, texts)
        skip_unread_tokens(checkpoint.network)
        quick = states.reused_in(checkpoint, checkpoint.logits)
        assert torch.allclose(outputs_and_gradients(checkpoint, quick, texts), wanted, atol=1e-5)


@pytest.mark.parametrize(
    ("dropout", "max_bytes", "passes"), [(False, 2**20, 3), (False, 0, 9), (True, 2**20, 9)]
)
def test_a_frozen_layer_sees_a_text_once_unless_it_drops_out_or_memory_is_short(
    tmp_path, tiny_encoder, monkeypatch, dropout, max_bytes, passes
):
    monkeypatch.setattr(state_cache, "MAX_BYTES", max_bytes)
    recipe = recipe_for("bert", tmp_path, tiny_encoder, dropout=dropout)
    checkpoint, seen = open_for_training(recipe, 0), []
    lowest = checkpoint.network.encoder.layer[0]
    lowest.register_forward_pre_hook(lambda _, inputs: seen.append(len(inputs[0])))
    forward = FrozenStates(recipe).reused_in(checkpoint, checkpoint.mean_states)
    for _ in range(3):
        vectors = forward(checkpoint.tokenize(TEXTS))
    assert sum(seen) == passes
    assert torch.allclose(vectors, checkpoint.mean_states(checkpoint.tokenize(TEXTS)), atol=1e-6)


def test_a_folder_serves_other_jobs_of_the_same_frozen_layers_only(tmp_path, tiny_encoder):
    def texts_run_through_the_lowest_layer(**settings):
        recipe = Recipe(**{"model": base, "top_layers": 2, "dropout": False} | settings)
        checkpoint, seen = open_for_training(recipe, 0), []
        inputs = checkpoint.tokenize(TEXTS)
        wanted = checkpoint.mean_states(inputs)
        lowest = next(
            part for name, part in checkpoint.network.named_modules() if "layer.0" in name
        )
        lowest.register_forward_pre_hook(lambda _, inputs: seen.append(len(inputs[0])))
        states = FrozenStates(recipe, tmp_path / "states")
        found = states.reused_in(checkpoint, checkpoint.mean_states)(inputs)
        assert torch.allclose(found, wanted, atol=0.02)
        return sum(seen)

    base = recipe_for("bert", tmp_path / "base", tiny_encoder).model
    assert texts_run_through_the_lowest_layer() == 3
    assert texts_run_through_the_lowest_layer(learning_rate=1, max_tokens=32) == 0
    assert texts_run_through_the_lowest_layer(top_layers=1) == 3
    for file in (tmp_path / "states").glob("*/*"):
        file.write_bytes(file.read_bytes()[:-9])
    assert texts_run_through_the_lowest_layer() == 3
    recipe_for("roberta", tmp_path / "base", tiny_encoder)
    assert texts_run_through_the_lowest_layer() == 3


def test_a_killed_job_resumes_after_its_last_file(tmp_path, monkeypatch):
    monkeypatch.setattr(state_cache, "ENTRIES_PER_FILE", 4)
    asked = []

    def compute(keys):
        asked.append(keys)
        for key in keys:
            if key == 9 and len(asked) == 1:
                raise KeyboardInterrupt
            yield key, (torch.tensor([key]), torch.tensor([-key]))

    with pytest.raises(KeyboardInterrupt):
        state_cache.StateCache(tmp_path).recall(range(12), compute)
    states = state_cache.StateCache(tmp_path).recall([*range(12), 11], compute)
    assert asked[1] == [8, 9, 10, 11]
    assert [(a.item(), b.item()) for a, b in states] == [(n, -n) for n in [*range(12), 11]]
