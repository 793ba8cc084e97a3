"""The paper's 24 surface features of a cleaned sentence."""

import math
import re
from collections import Counter
from collections.abc import Sequence

import pandas as pd

from argsift_lab.extras import TAGGER, require_study_extra
from argsift_lab.study.cleaning import is_punctuation
from argsift_lab.study.manipulations import STOP_WORDS

TAGS = [
    *("ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM"),
    *("PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X"),
]
VOWELS = re.compile("[aeiouy]+")
SILENT_ENDING = re.compile(r"(?<=[^aeiouyl])e$|(?<=[^aeiouytd])ed$")


def surface_features(sentences: Sequence[str], full: bool) -> tuple[pd.DataFrame, list[str]]:
    """A row a sentence, and a notice for any features that are left out."""
    table = pd.DataFrame(map(_basic, sentences))
    if not full:
        return table, [
            "Only 5 of the paper's 24 features are used: `features: basic` leaves out sentiment "
            "and parts of speech."
        ]
    require_study_extra("The study's 24 features", "give the study `features: basic`")
    return table.join(_sentiment(sentences)).join(_tag_counts(sentences)), []


def _basic(sentence: str) -> dict[str, float]:
    words = [token for token in sentence.split() if not is_punctuation(token)]
    count = max(len(words), 1)
    shares = [times / count for times in Counter(words).values()]
    syllables = sum(max(len(VOWELS.findall(SILENT_ENDING.sub("", word))), 1) for word in words)
    return {
        "words": len(words),
        "stop_word_share": sum(word in STOP_WORDS for word in words) / count,
        "type_token_ratio": len(shares) / count,
        "reading_ease": 206.835 - 1.015 * count - 84.6 * syllables / count,
        "entropy": sum(-share * math.log(share) for share in shares) / math.log(max(count, 2)),
    }


def _sentiment(sentences: Sequence[str]) -> pd.DataFrame:
    from textblob.en import sentiment

    scores = [tuple(sentiment(sentence)) for sentence in sentences]
    return pd.DataFrame(scores, columns=["polarity", "subjectivity"])


def _tag_counts(sentences: Sequence[str]) -> pd.DataFrame:
    import spacy
    from spacy.tokens import Doc

    tagger = spacy.load(TAGGER, exclude=["parser", "ner", "lemmatizer"])
    tagged = tagger.pipe(Doc(tagger.vocab, words=sentence.split()) for sentence in sentences)
    counts = (Counter(token.pos_ for token in tokens) for tokens in tagged)
    return pd.DataFrame([[count[tag] for tag in TAGS] for count in counts], columns=TAGS)
