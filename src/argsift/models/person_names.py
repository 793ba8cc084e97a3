"""Finding people's names in a text, with a named-entity model that is loaded at its first use."""

import re
import threading
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from argsift.models.loading import checks, hub
from argsift.text.masking import RELATIONS

MODEL = "dslim/bert-base-NER"  # MIT
REVISION = "d1a3e8f13f8c3566299d95fcfc9a8d2382a9affc"
# A name that is missed does more harm than a word that is masked in vain.
PERSON_FROM = 0.15
WORD = re.compile(r"[^\W\d_]+")
BEFORE_A_NAME = re.compile(f"{RELATIONS}|mrs?|ms|miss|called|named", re.IGNORECASE)
PASSAGE = re.compile(r"\S.{0,499}(?=\s|$)|\S{1,500}")  # short enough for the model

Spans = tuple[tuple[int, int], ...]
NameFinder = Callable[[str], Spans]
_one_at_a_time = threading.Lock()  # A tokenizer cannot serve two threads.


@lru_cache(maxsize=20_000)
def find_names(text: str) -> Spans:
    """Return the start and end of each word that is part of a person's name."""
    with _one_at_a_time:
        return tuple(
            (passage.start() + start, passage.start() + end)
            for passage in PASSAGE.finditer(text)
            for start, end in _names_in(passage[0])
        )


def _names_in(passage: str) -> Spans:
    tokenizer, network = _load()
    tokens = tokenizer(_recased(passage, tokenizer), truncation=True, return_tensors="pt")
    probabilities = network(**tokens).logits[0].softmax(dim=-1)
    labels = [network.config.label2id[label] for label in ("B-PER", "I-PER")]
    is_person = (probabilities[:, labels].sum(dim=-1) >= PERSON_FROM).tolist()
    # The model was trained to label a word by its first piece.
    words = [word for word in dict.fromkeys(tokens.word_ids()) if word is not None]
    named = (word for word in words if is_person[tokens.word_to_tokens(word).start])
    return tuple(tuple(tokens.word_to_chars(word)) for word in named)


def _recased(text: str, tokenizer: Any) -> str:
    """Give a capital to each word that may be a name, since the model knows names by theirs.

    That is a rare word which the vocabulary knows better with a capital, or which follows such a
    word or one like "son". With a capital, any rare word would be taken for a name.
    """
    letters, is_shouted, name_may_follow = list(text), text.isupper(), False
    for found in WORD.finditer(text):
        word, is_name = found[0].lower() if is_shouted else found[0], False
        if word.islower() and (pieces := len(tokenizer.tokenize(word))) > 1:
            is_name = name_may_follow or len(tokenizer.tokenize(word.capitalize())) < pieces
        name_may_follow = is_name or bool(BEFORE_A_NAME.fullmatch(word))
        word = word.capitalize() if is_name else word
        if len(word) == len(found[0]):
            letters[found.start() : found.end()] = word
    return "".join(letters)


@cache
def _load() -> tuple[Any, Any]:
    folder = hub.locate(MODEL, REVISION)
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    with checks.reading_model(MODEL, folder):
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder, model_max_length=512)
        network = transformers.AutoModelForTokenClassification.from_pretrained(folder)
    return tokenizer, network.requires_grad_(False)
