"""The encoder for text in languages that a model folder does not know. It is used untrained."""

from argsift.models.manifest import EncoderPart

MULTILINGUAL_ENCODER = EncoderPart(
    model="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    revision="e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    max_tokens=128,
    topic_removal=1,
    terms=["sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2; Apache-2.0"],
)
