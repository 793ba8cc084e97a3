"""Words as GloVe's and ELMo's training text had them: punctuation and clitics stand alone."""

import re

WORD = re.compile(r"\w+?(?=n't\b)|n't\b|'(?:s|re|ve|ll|d|m)\b|\w+(?:[-.,]\d+|-\w+)*|\S", re.I)
MAX_WORDS = 100


def words_of(text: str) -> list[str]:
    return WORD.findall(text.replace("’", "'"))[:MAX_WORDS]
