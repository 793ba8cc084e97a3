"""An exact shortcut for inference with a classifier whose head reads only the first token."""

from typing import Any

FIRST_TOKEN_HEADS = ("bert", "roberta", "deberta-v2")


def finish_first_token_only(network: Any) -> None:
    """After the last attention step, no other token's state is read again."""
    if network.config.model_type in FIRST_TOKEN_HEADS:
        after_attention = network.base_model.encoder.layer[-1].attention.output
        after_attention.register_forward_pre_hook(
            lambda _, states: tuple(state[:, :1] for state in states)
        )
