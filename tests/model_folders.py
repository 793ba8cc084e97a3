"""Model folders of tiny networks with random weights, written as an export writes them."""

import pandas as pd
import torch
import transformers

from argsift.models.protocol import under
from argsift.stances import PROBABILITY_COLUMNS
from argsift_lab.export.folder import assemble, write_manifest
from argsift_lab.training.loop import open_for_training
from argsift_lab.training.recipe import AnyClassifierRecipe, SimilarityRecipe
from argsift_lab.training.weights import save_weights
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


def write_base(folder, tokenizer_folder, family, settings):
    tokenizer = transformers.AutoTokenizer.from_pretrained(tokenizer_folder)
    if family == "mpnet":  # it takes token 1 for padding
        tokenizer = type(tokenizer)(vocab=tokenizer.vocab | {"[PAD]": 1, "[UNK]": 0})
    tokenizer.save_pretrained(folder)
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
    network.save_pretrained(folder)
    return folder


def write_model(folder, base, max_tokens=32, **classification):
    """Two LoRA adapters. Returns the model folder, which is inside `folder`."""
    recipe = {"model": str(base), "max_tokens": max_tokens, "adapter_rank": 2}
    recipes = {
        "classification": AnyClassifierRecipe(**recipe, **classification),
        "similarity": SimilarityRecipe(**recipe, topic_removal=0.5),
    }
    for part, outputs in (("classification", 3), ("similarity", None)):
        checkpoint = open_for_training(recipes[part], 0, outputs)
        scramble(checkpoint.network, 0.05)
        save_weights(checkpoint, folder / "weights" / part)
    return export(folder, recipes)


def export(folder, recipes):
    terms = {part: ["made-up terms"] for part in recipes}
    write_manifest(assemble(recipes, terms, folder / "weights", folder / "out"), folder / "out")
    return folder / "out"


def scramble(network, spread):
    """New biases and adapters are zero, which would hide their being left out."""
    for parameter in network.parameters():
        if parameter.requires_grad:
            parameter.data += spread * torch.randn_like(parameter)


def probabilities(model, texts=TEXTS, topic=TOPIC):
    return model.classifier.classify(under(topic, texts))[PROBABILITY_COLUMNS].to_numpy()
