import gzip
import json
from fractions import Fraction

import h5py
import numpy as np
import pytest
import torch
from pydantic import TypeAdapter

from argsift import InputError
from argsift_lab.systems.embedders.elmo import ElmoNetwork
from argsift_lab.systems.embedders.embed import sentence_vectors, token_vectors
from argsift_lab.systems.embedders.options import Embedder
from argsift_lab.systems.embedders.static import read_vectors, static_vectors
from argsift_lab.systems.embedders.words import words_of
from tests.tiny import write_tiny_embedders

VECTORS = {"the": [0.5, -1, 2], "café": [1, 0.25, 10], "Wind": [3, 2, 1]}
LINES = "".join(f"{word} {' '.join(map(str, row))}\n" for word, row in VECTORS.items())
BINARY = b"3 3\n" + b"".join(
    word.encode() + b" " + np.array(row, "<f4").tobytes() + b"\n" for word, row in VECTORS.items()
)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("glove.txt", (LINES + "the end 7 7 7\n").encode()),
        ("glove.txt.gz", gzip.compress(LINES.encode())),
        ("fasttext.vec", ("3 3\n" + LINES).replace("\n", " \r\n").encode()),
        ("word2vec.bin", BINARY),
        ("word2vec.bin.gz", gzip.compress(BINARY)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_format_of_word_vectors_gives_the_same(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    known, unknown = static_vectors(tmp_path / name, [["The", "café", "?", "Wind"], ["wind"]])
    assert known.tolist() == list(VECTORS.values())
    assert unknown.tolist() == [[0, 0, 0]]


@pytest.mark.parametrize(
    ("name", "content"),
    [("cut.bin", BINARY[:-9]), ("cut.txt", LINES[:-3].encode()), ("empty.vec", b"")],
)
def test_a_broken_file_of_vectors_is_named(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=f"{name} is not a whole"):
        read_vectors(tmp_path / name, set(VECTORS))


def test_a_real_glove_file(reference):
    vectors = read_vectors(reference / "glove_sample/glove.6B.100d.sample.txt.gz", {"the"})
    assert vectors["the"].shape == (100,)


def test_words_are_cut_as_the_vectors_expect():
    assert words_of("It’s 3.5% well-known, isn't it?") == [
        *("It", "'s", "3.5", "%", "well-known", ",", "is", "n't", "it", "?")
    ]


def test_elmo_matches_the_original(reference):
    folder = reference / "elmo_fixture"
    elmo, memory = ElmoNetwork(folder / "options.json", folder / "lm_weights.hdf5"), {}
    streams = json.loads((folder / "sentences.json").read_bytes())
    for step, batch in enumerate(zip(*streams, strict=True)):
        for stream, layers in enumerate(elmo.layers([text.split() for text in batch], memory)):
            with h5py.File(folder / f"lm_embeddings_{stream}.hdf5") as file:
                expected = np.concatenate(file[str(step)][...], axis=-1)
            np.testing.assert_allclose(layers[-1], expected, atol=1e-5)
    assert step == 9


@pytest.fixture(scope="module")
def embedders(tmp_path_factory, tiny_encoder):
    folder = tmp_path_factory.mktemp("embedders")
    entries = write_tiny_embedders(folder, tiny_encoder)
    return {
        name: (TypeAdapter(Embedder).validate_python(entry), folder / name)
        for name, entry in entries.items()
    }


@pytest.mark.parametrize("kind", ["static", "elmo", "infersent", "transformer"])
def test_a_texts_vectors_do_not_depend_on_its_batch(embedders, kind):
    text, others = "children learn at school", ["homework " * 9, "", "wolves"]
    alone, among = (dict(token_vectors(*embedders[kind], [text, *more])) for more in ([], others))
    assert len(alone[text]) >= 4
    np.testing.assert_allclose(alone[text], among[text], atol=0.03 * (kind == "transformer") + 1e-5)


def test_infersent_is_the_maximum_over_its_bilstm_with_boundaries(embedders):
    embedder, folder = embedders["infersent"]
    network = torch.nn.ModuleDict({"enc_lstm": torch.nn.LSTM(12, 8, bidirectional=True)})
    network.load_state_dict(torch.load(folder / embedder.weights))
    (words,) = static_vectors(folder / embedder.vectors, [["<s>", "children", "learn", "</s>"]])
    assert len(words) == 4
    expected = network["enc_lstm"](torch.tensor(words))[0].amax(dim=0).detach()
    found = sentence_vectors(embedder, folder, ["children learn"])["children learn"]
    np.testing.assert_allclose(found, expected, atol=1e-6)


def test_infersent_refuses_weights_that_hold_an_object(embedders, tmp_path):
    saved = torch.load(embedders["infersent"][1] / "infersent.pkl")
    torch.save(saved | {"other": Fraction(1, 2)}, tmp_path / "infersent.pkl")
    with pytest.raises(InputError, match="plain tensors") as refusal:
        token_vectors(embedders["infersent"][0], tmp_path, ["text"])
    assert "Weights only load failed" in str(refusal.value.__cause__)
