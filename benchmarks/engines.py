"""argsift's int8 engine beside a stock ONNX export, with ONNX Runtime's dynamic quantisation.

    python -m benchmarks.engines MIRROR

It prints the table of docs/models.md. Every engine has one thread, and its CPU time is measured.
"""

import argparse
import os
import tempfile
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
import torch
from onnxruntime.quantization import quantize_dynamic
from scipy.special import softmax

from argsift.models.manifest import Part
from argsift.models.model import distinct_sentences, open_model
from argsift.models.networks.checkpoint import batches_of_similar_length, lengths
from argsift.models.networks.classifier import Classifier
from argsift.models.networks.encoder import Encoder
from argsift.models.protocol import under
from argsift.models.runtime.engines import open_network
from argsift.models.runtime.pytorch import CPU, load
from benchmarks.texts import read, write_sentences

TOPIC = "We should support nuclear energy."
# From sentences to a classifier's probabilities, or to an encoder's unit vectors.
Engine = Callable[[Sequence[str]], np.ndarray]
STOCK_QUANTISATIONS: dict[str, dict[str, Any]] = {
    "Stock int8": {},
    # As ONNX Runtime advises for a CPU without VNNI.
    "Stock int8, per channel": {"per_channel": True, "reduce_range": True},
}


class Exportable(torch.nn.Module):
    def __init__(self, network: torch.nn.Module, input_names: list[str]) -> None:
        super().__init__()
        self.network, self.input_names = network, input_names

    def forward(self, *inputs: torch.Tensor) -> torch.Tensor:
        return self.network(**dict(zip(self.input_names, inputs, strict=True)))[0]


def export(model: Classifier | Encoder, path: Path) -> None:
    """The network as Transformers has it, with its constants folded."""
    checkpoint = model.checkpoint
    for module in checkpoint.network.modules():
        module._forward_pre_hooks.clear()  # argsift's shortcuts
    example = checkpoint.padded(checkpoint.tokenize(["A text.", "A text of more words than that."]))
    names = list(example)
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            Exportable(checkpoint.network, names).eval(),
            tuple(example.values()),
            path,
            input_names=names,
            dynamic_axes={name: {0: "texts", 1: "tokens"} for name in names},
            opset_version=17,
            dynamo=False,
        )
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    options.optimized_model_filepath = str(path)
    onnxruntime.InferenceSession(path.read_bytes(), options)


def stock_engine(model: Classifier | Encoder, path: Path) -> Engine:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(path, options)

    def run(sentences: Sequence[str]) -> np.ndarray:
        if isinstance(model, Classifier):
            inputs = model.tokenize([TOPIC] * len(sentences), sentences)
        else:
            inputs = model.checkpoint.tokenize(sentences)
        outputs: dict[int, np.ndarray] = {}
        for batch in batches_of_similar_length(lengths(inputs)):
            padded = model.checkpoint.padded([inputs[row] for row in batch])
            feed = {one.name: padded[one.name].numpy() for one in session.get_inputs()}
            (found,) = session.run(None, feed)
            if isinstance(model, Classifier):
                found = softmax(found[:, model.outputs], axis=1)
            else:
                found = (found * feed["attention_mask"][..., None]).sum(axis=1)
                found /= np.linalg.norm(found, axis=1, keepdims=True)
            outputs.update(zip(batch, found, strict=True))
        return np.array([outputs[row] for row in range(len(inputs))])

    return run


def our_engine(network: Any) -> Engine:
    if hasattr(network, "judge"):
        return lambda sentences: network.judge(under(TOPIC, sentences))[0]
    return partial(network.vectors, TOPIC)


def engines(folder: Path, part: Part, scratch: Path) -> Iterator[tuple[str, Engine]]:
    """The first is the exact one."""
    yield "PyTorch, fp32", our_engine(load(folder, part, CPU))
    yield "argsift's int8", our_engine(open_network(folder, part, "int8"))
    model, exported = load(folder, part, CPU), scratch / "fp32.onnx"
    export(model, exported)
    yield "Stock fp32", stock_engine(model, exported)
    for name, settings in STOCK_QUANTISATIONS.items():
        quantize_dynamic(exported, scratch / "int8.onnx", **settings)
        yield name, stock_engine(model, scratch / "int8.onnx")


def rows(name: str, folder: Path, part: Part, sentences: list[str], scratch: Path) -> Iterator[str]:
    is_classifier, exact = name == "classification", None

    def compared(outputs: np.ndarray) -> np.ndarray:
        return outputs if is_classifier else outputs @ outputs.T

    for title, engine in engines(folder, part, scratch):
        engine(sentences[:8])
        started = time.process_time()
        outputs = compared(engine(sentences))
        seconds = time.process_time() - started
        exact = outputs if exact is None else exact
        alone = compared(np.vstack([engine([sentence]) for sentence in sentences[:40]]))
        same_stance = (outputs.argmax(axis=1) == exact.argmax(axis=1)).mean()
        cells = [
            "Classifier" if is_classifier else "Encoder",
            title,
            f"{seconds:.1f} s",
            f"{np.abs(outputs - exact).mean():.3f}",
            f"{same_stance:.1%}" if is_classifier else "",
            f"{np.abs(alone - outputs[: len(alone), : alone.shape[1]]).max():.3f}",
        ]
        yield f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.engines", description=__doc__)
    parser.add_argument("mirror", type=Path, help="a folder with the corpora")
    parser.add_argument("--sentences", type=int, default=300)
    arguments = parser.parse_args()
    os.environ["OMP_NUM_THREADS"] = "1"
    torch.set_num_threads(1)
    model = open_model()
    with tempfile.TemporaryDirectory() as scratch:
        write_sentences(arguments.mirror, arguments.sentences, texts := Path(scratch, "texts.csv"))
        sentences = list(distinct_sentences(read(texts))[1])
        for name in ("classification", "similarity"):
            part = getattr(model.manifest, name)
            if name == "similarity":
                part = part.model_copy(update={"topic_removal": 0, "known_answer": None})
            for row in rows(name, model.folder / name, part, sentences, Path(scratch)):
                print(row, flush=True)


if __name__ == "__main__":
    main()
