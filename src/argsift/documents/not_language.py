"""Setting aside long stretches that are not language, such as a picture pasted as base64."""

import re

SHORTEST_STRETCH = 1_000  # characters
# Pieces of ASCII that are too long for a word, hold a digit, or are a byte in hexadecimal.
NOT_WORDS = re.compile(r"(?<![!-~])(?:(?=[!-~]{40}|[!-~]{0,39}\d|[a-fA-F]{2}\s)[!-~]++\s*+)++")


def without_encoded_data(text: str) -> str:
    """Any text without such a stretch comes back as it is."""
    if len(text) < SHORTEST_STRETCH:
        return text
    return NOT_WORDS.sub(lambda run: "\n\n" if len(run[0]) >= SHORTEST_STRETCH else run[0], text)
