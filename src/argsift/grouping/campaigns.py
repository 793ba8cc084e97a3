"""Campaigns: comments that are near-copies of one form letter.

Comments are compared by their runs of words (shingles). A shingle that few comments have is a
greeting, an edit or a personal addition, and is set aside; what is left is the letter.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import chain
from typing import NamedTuple

import pandas as pd

from argsift.text.letters import is_closing, without_courtesies
from argsift.text.masking import holds_personal_details
from argsift.text.words import plain_words

SHINGLE_WORDS = 4
MIN_COPIES = 3
MIN_SHINGLES = 10  # of a letter: thirteen words, which people do not share by chance
MIN_SHARED = 6  # with it, for a shortened copy
MIN_OVERLAP = 0.5  # of the shorter letter
# Less is a quotation, such as of the proposal, in a comment of the writer's own.
MIN_SHARE_OF_COMMENT = 0.2
FAITHFUL_FROM = 0.7  # of a comment; a campaign needs MIN_COPIES that are this much the letter
LONG_LETTER = 60  # shingles; so many make a copy, however much was added
LETTERS_PER_SHINGLE = 10  # keeps the time linear where many letters share a phrase
FORM_TEXT_FROM = 0.5  # of a sentence's words
SHORT_LETTER_COPIES = 6  # of a letter of one sentence, which fewer may just be quoting
SIGNATURE_WORDS = 8  # in one of its lines

Shingles = set[int]


class Campaigns(NamedTuple):
    campaign: pd.Series  # by comment: a number from 1, the largest first, or null
    form_text: pd.Series  # by sentence: whether it is the letter's, and not the sender's own


def find_campaigns(comments: pd.DataFrame, sentences: pd.DataFrame) -> Campaigns:
    letters: list[tuple[list[int], Shingles]] = []
    for topic, rows in comments.groupby("topic", sort=False):
        letters += _letters(str(topic), rows)
    texts = sentences.groupby("comment")["text"]
    letters = [letter for letter in letters if _is_campaign(*letter, texts.get_group)]
    letters.sort(key=lambda letter: (-len(letter[0]), letter[0][0]))
    numbers = {
        comment: number for number, (copies, _) in enumerate(letters, 1) for comment in copies
    }
    form_text = pd.Series(False, sentences.index)
    in_campaigns = sentences[sentences["comment"].isin(numbers)]
    for comment, own in in_campaigns.groupby("comment")["text"]:
        form_text[own.index] = _are_form_text(list(own), letters[numbers[comment] - 1][1])
    return Campaigns(comments["comment"].map(numbers).astype("Int64"), form_text)


def _letters(topic: str, comments: pd.DataFrame) -> list[tuple[list[int], Shingles]]:
    """Each campaign's comments, and the shingles of its letter."""
    asked = set(_shingles(plain_words(topic)))
    every = {
        comment: shingles
        for comment, text in zip(comments["comment"], comments["text"], strict=True)
        if len(shingles := _own_shingles(text) - asked) >= MIN_SHARED
    }
    uses = Counter(chain.from_iterable(every.values()))
    common = {}
    for comment, shingles in every.items():
        recurring = {shingle for shingle in shingles if uses[shingle] >= MIN_COPIES}
        needed = min(MIN_SHARE_OF_COMMENT * len(shingles), LONG_LETTER)
        if len(recurring) >= max(MIN_SHARED, needed):
            common[comment] = recurring
    # The comments with most of a large campaign's text lead, so a letter starts from a whole copy.
    weights = {comment: sum(uses[one] for one in own) for comment, own in common.items()}
    order = sorted(common, key=lambda comment: (-weights[comment], comments["text"][comment]))

    copies: dict[int, list[int]] = {}
    leaders_with: dict[int, list[int]] = defaultdict(list)
    for comment in order:
        own = common[comment]
        overlaps = Counter(chain.from_iterable(leaders_with.get(one, ()) for one in own))
        leader = max(overlaps, key=lambda one: (overlaps[one], weights[one], one), default=comment)
        shorter = min(len(own), len(common[leader]))
        if overlaps[leader] >= max(MIN_SHARED, MIN_OVERLAP * shorter):
            copies[leader].append(comment)
            continue
        if len(own) < MIN_SHINGLES:
            continue
        copies[comment] = [comment]
        for shingle in own:
            if len(leaders_with[shingle]) < LETTERS_PER_SHINGLE:
                leaders_with[shingle].append(comment)

    letters = []
    for members in copies.values():
        shared = Counter(chain.from_iterable(common[comment] for comment in members))
        letter = {shingle for shingle, count in shared.items() if count >= MIN_COPIES}
        faithful = [
            comment
            for comment in members
            if len(common[comment] & letter)
            >= min(FAITHFUL_FROM * len(every[comment]), LONG_LETTER)
        ]
        if comments.loc[faithful, "person"].nunique() >= MIN_COPIES:
            letters.append((sorted(members), letter))
    return letters


def _are_form_text(sentences: list[str], letter: Shingles) -> list[bool]:
    """Shingles run across sentence ends, so that a short sentence of the letter is found too."""
    by_sentence = [plain_words(sentence) for sentence in sentences]
    words = list(chain.from_iterable(by_sentence))
    copied = [False] * len(words)
    for start, shingle in enumerate(_shingles(words)):
        if shingle in letter:
            copied[start : start + SHINGLE_WORDS] = [True] * SHINGLE_WORDS
    found, start = [], 0
    for sentence, own in zip(sentences, by_sentence, strict=True):
        is_courtesy = not plain_words(without_courtesies(sentence))
        found.append(
            is_courtesy or sum(copied[start : start + len(own)]) >= FORM_TEXT_FROM * len(own)
        )
        start += len(own)
    signed = _signature_start(sentences)
    return found[:signed] + [True] * (len(sentences) - signed)


def _is_campaign(copies: list[int], letter: Shingles, sentences_of: Callable) -> bool:
    """Tell a letter from one sentence that a few people quote in comments of their own."""
    if len(copies) >= SHORT_LETTER_COPIES or len(letter) >= LONG_LETTER:
        return True

    def is_quoting(comment: int) -> bool:
        copied = [not letter.isdisjoint(_own_shingles(text)) for text in sentences_of(comment)]
        return sum(copied) == 1 and len(copied) > 1

    return 2 * sum(map(is_quoting, copies)) < len(copies)


def _signature_start(sentences: list[str]) -> int:
    """Find the closing, name and address at a letter's end, which are not a sender's own words."""
    start = len(sentences)
    while start > 1 and _could_be_signature(sentences[start - 1]):
        start -= 1
    return start


def _could_be_signature(line: str) -> bool:
    words = re.findall(r"[^\W\d]\w*", line)
    capitals = sum(word[0].isupper() for word in words)
    is_names = 4 * capitals >= 3 * len(words) and not line.endswith("!")
    return is_closing(line) or (
        len(words) <= SIGNATURE_WORDS and (is_names or holds_personal_details(line))
    )


def _own_shingles(text: str) -> Shingles:
    """Strangers share greetings too, so those are no sign of a copy."""
    return set(_shingles(plain_words(without_courtesies(text))))


def _shingles(words: list[str]) -> list[int]:
    runs = zip(*(words[start:] for start in range(SHINGLE_WORDS)), strict=False)
    return list(map(hash, runs))
