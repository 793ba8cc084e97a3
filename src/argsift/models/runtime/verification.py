"""Whether a network is still the one that was exported.

The sentences are model-written. Only what a network says of them matters, not whether it is right.
The multilingual encoder's known answer is for these very sentences.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from argsift.errors import InputError
from argsift.models.manifest import ClassifierPart, KnownAnswer, Part, checksum

TOPIC = "We should support wind farms."
SENTENCES = [
    "Wind turbines make clean power and cut our carbon emissions.",
    "They give us electricity without polluting the air.",
    "Wind farms are ugly and ruin the landscape.",
    "The blades kill thousands of birds, so I oppose them.",
    "The library opens at nine on Tuesdays.",
    "My brother is learning to play the piano.",
]
TOLERANCE = 0.04  # of the mean difference. Rounding to int8 or bf16 stays well below it


def check_files(folder: Path, part: Part) -> None:
    for name, expected in part.files.items():
        if expected is not None and checksum(folder / name) != expected:
            raise InputError(
                f"{folder / name} is damaged, or is not the file that model.json describes. "
                "Copy or export the model folder again."
            )


def known_answer(network: Any, part: Part) -> KnownAnswer:
    outputs = _outputs(network, part, TOPIC, SENTENCES).astype(float).round(3)
    return KnownAnswer(topic=TOPIC, sentences=SENTENCES, outputs=outputs.tolist())


def gives_known_answer(network: Any, part: Part) -> bool:
    """Where none was recorded, the outputs must at least be numbers."""
    known = part.known_answer
    if known is None:
        return bool(np.isfinite(_outputs(network, part, "cars", SENTENCES[:2])).all())
    found = _outputs(network, part, known.topic, known.sentences)
    if len(found) != len(known.outputs):
        return False
    return bool(np.abs(found - known.outputs).mean() <= TOLERANCE)


def _outputs(network: Any, part: Part, topic: str, sentences: Sequence[str]) -> np.ndarray:
    """A classifier's probabilities, or the cosines between an encoder's vectors."""
    if isinstance(part, ClassifierPart):
        probabilities, _ = network.judge([(topic, sentence) for sentence in sentences])
        return probabilities.ravel()
    vectors = network.vectors(topic, sentences)
    return (vectors @ vectors.T)[np.triu_indices(len(sentences), k=1)]
