"""Every corpus in one spelling: repaired, lower-case tokens with a space between them."""

import re
import unicodedata

import ftfy

REFERENCE = "[ref]"
REFERENCES = re.compile(
    r"(?:https?://|\bwww\.)\S*[^\s.,;:!?)\]\"']"
    r"|(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+"
    r"|\[(?:refs?|url|link|citation(?: needed)?|\d+(?:\s*[,;–-]\s*\d+)*)\]"
    r"|\bhttpurl\b"
)
EMOJI = re.compile("[\u2600-\u27bf\U0001f1e6-\U0001faff]")
EMOJI_GLUE = re.compile("[\u200d\ufe0f]")
# Some corpora come tokenised, as in "do n't" and "it 's".
LOOSE_ENDING = re.compile(r" (?=(?:n't|'(?:s|m|d|re|ve|ll))\b)")
IRREGULAR = {
    "can't": "can not",
    "cannot": "can not",
    "won't": "will not",
    "shan't": "shall not",
    "ain't": "are not",
    "let's": "let us",
}
ENDINGS = {"n't": "not", "'re": "are", "'ve": "have", "'ll": "will", "'m": "am", "'d": "would"}
IRREGULAR_WORD = re.compile(rf"\b(?:{'|'.join(IRREGULAR)})\b")
ENDING = re.compile(rf"(?<=[a-z])(?:{'|'.join(ENDINGS)})\b")
# After any other word, 's may be a possessive.
IS = re.compile(r"\b(it|he|she|that|there|here|what|who|where|how)'s\b")
TOKEN = re.compile(r"\[ref\]|'s\b|\d+(?:[.,]\d+)+|\w+|\.{2,}|\S")


def clean(sentence: str) -> str:
    # ftfy is most of the cost, and has nothing to repair in plain ASCII without entities.
    if not sentence.isascii() or "&" in sentence:
        sentence = EMOJI_GLUE.sub("", ftfy.fix_text(sentence))
        sentence = EMOJI.sub(lambda found: f" {unicodedata.name(found[0], 'emoji')} ", sentence)
    text = REFERENCES.sub(f" {REFERENCE} ", sentence.lower())
    text = IRREGULAR_WORD.sub(lambda found: IRREGULAR[found[0]], LOOSE_ENDING.sub("", text))
    text = IS.sub(r"\1 is", ENDING.sub(lambda found: f" {ENDINGS[found[0]]}", text))
    return " ".join(TOKEN.findall(text))


def is_punctuation(token: str) -> bool:
    return all(unicodedata.category(character)[0] == "P" for character in token)
