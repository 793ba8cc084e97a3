"""Reaching into the layers of the BERT family, to spare them work. Other networks run in full."""

import re
from typing import Any

# These pass the embeddings through one list of layers, and classify from the first token.
PLAIN_STACKS = ("bert", "distilbert", "roberta", "mpnet", "deberta-v2")
AFTER_ATTENTION = re.compile(r"\.(dense|out_lin|lin1|lin2)$")


def layer_stack(network: Any) -> Any:
    """The module that holds the list `layer`, or None for any other architecture."""
    config = network.config
    if config.model_type not in PLAIN_STACKS or getattr(config, "conv_kernel_size", None):
        return None
    return next(part for part in network.modules() if hasattr(part, "layer"))


def skip_unread_tokens(classifier: Any) -> None:
    """After the last attention step, no state but the first token's is read again."""
    if stack := layer_stack(classifier):
        for name, module in stack.layer[-1].named_modules():
            if AFTER_ATTENTION.search(name):
                # The residual sum broadcasts the one row back over all tokens.
                module.register_forward_pre_hook(lambda _, inputs: inputs[0][:, :1])
