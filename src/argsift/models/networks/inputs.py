"""How a topic and a sentence share a network's input. Both engines follow this."""

from argsift.models.loading.checks import check_topic_length

LONGEST_INPUT = 256  # tokens, where a long topic stretches the input past `max_tokens`
FEWEST_SENTENCE_TOKENS = 32


def with_topic(hypothesis: str, topic: str) -> str:
    return hypothesis.replace("{topic}", topic)


def input_length(topic_tokens: int, special_tokens: int, max_tokens: int, longest: int) -> int:
    """The length to which a sentence and its topic are cut, by shortening the sentence alone.

    A topic that takes over half of `max_tokens` lengthens the input, up to `longest`.
    """
    half = (max_tokens - special_tokens + 1) // 2
    check_topic_length(topic_tokens, longest - special_tokens - min(half, FEWEST_SENTENCE_TOKENS))
    return min(longest, max(max_tokens, topic_tokens + special_tokens + half))
