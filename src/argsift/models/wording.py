"""Evening out how topics and texts are typed. Nothing here changes what either says."""

import html
import re

# What asks the question, as against what it is about.
QUESTION_FRAME = re.compile(
    r"(?:(?:to what extent|how far|how strongly) )?(?:do|would) you "
    r"(?:agree|support|think|believe|favou?r)(?: or (?:disagree|oppose))?(?: with| that)? "
    r"|are you in favou?r of |what (?:do you think|are your views) (?:of|about|on) "
    r"|(?:should we|we should)(?: support)? |should ",
    re.IGNORECASE,
)


def as_topic(topic: str) -> str:
    """The topic in its own words, with only its spacing and capitals evened out."""
    return as_sentence(topic.replace("’", "'"))


def subject(topic: str) -> str:
    """What a topic is about, for finding and comparing texts. No side is judged against it."""
    text = _plain(topic).replace("’", "'").rstrip("?.! ")
    frame = QUESTION_FRAME.match(text)
    return text[frame.end() :] if frame else text


def as_sentence(text: str) -> str:
    """Evens out what differs between corpora and between typists, and says nothing of stance."""
    text = _plain(html.unescape(text).replace("[REF]", ""))
    text = re.sub(r" (?=[,.;:!?%)]|['’](?:s|re|ve|ll|d|m)\b|n['’]t\b)|(?<=[($]) ", "", text)
    return text[:1].upper() + text[1:] + ("." if text[-1:].isalnum() else "")


def _plain(text: str) -> str:
    text = " ".join(text.split())
    capitals = sum(map(str.isupper, text))
    shouted = " " in text and capitals > 2 * sum(map(str.islower, text))
    return re.sub(r"\bi\b", "I", text.lower()) if shouted else text
