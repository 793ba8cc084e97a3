"""The encoder for text in languages that a model folder does not know. It is used untrained."""

from argsift.models.manifest import EncoderPart, KnownAnswer
from argsift.models.runtime.verification import SENTENCES, TOPIC
from argsift.models.thresholds import Cutoffs

MULTILINGUAL_ENCODER = EncoderPart(
    model="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    revision="e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    max_tokens=128,
    topic_removal=1,
    cutoffs=Cutoffs(cluster_threshold=0.24),
    known_answer=KnownAnswer(
        topic=TOPIC,
        sentences=SENTENCES,
        outputs=[
            *(0.382, 0.129, 0.019, -0.02, -0.08, -0.124, -0.059, 0.018),
            *(-0.011, 0.323, -0.007, -0.084, -0.001, -0.026, 0.175),
        ],
    ),
    terms=["sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2; Apache-2.0"],
)
