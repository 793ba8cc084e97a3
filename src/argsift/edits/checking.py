"""The random samples that a person checks, and the figures that follow from the answers.

Every comment has a fixed random number, made from the seed and its own text, and a sample is
those with the smallest. So it survives reordering, and late responses take their fair places in it.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from typing import Any

import numpy as np

from argsift.edits.intervals import class_shares, sample_share
from argsift.edits.state import Answer, State, Unedited
from argsift.maps.keys import digest
from argsift.maps.run import Checked, CheckedPoint, Estimate, Withdrawn
from argsift.stances import CON, POSITIONS, PRO

MIN_SAMPLE = 20
POINTS_CHECKED = 5
MIN_QUOTES = 10


def sampled_comments(state: State, topic: str) -> list[int]:
    if topic not in state.samples:
        return []
    return _population(state, topic)[: state.samples[topic].size]


def sampled_quotes(state: State, topic: str) -> dict[int, list[int]]:
    """By point."""
    if topic not in state.samples:
        return {}
    size = _quotes_per_point(state, topic)
    return {point: quotes[:size] for point, quotes in _quote_populations(state, topic).items()}


def checked_figures(state: State, topic: str, names: dict[int, str]) -> Checked:
    """The topic's entry under `checked` in run.json. `names` are the points' current ones."""
    population = _population(state, topic)
    sample = population[: state.samples[topic].size]
    # Answers count up to the first gap: skipping the hard comments would spoil the sample.
    answered = list(takewhile(state.checked_comments.__contains__, population))
    comments = state.unedited.comments
    on_topic = [one for one in comments if comments[one].topic == topic]
    included = [one for one in on_topic if one not in state.excluded]
    figures: dict[str, Any] = {
        "comments": len(included),
        "sample": max(len(sample), len(answered)),
        "answered": len(answered),
        "given": sum(one in state.checked_comments for one in population),
        "pending": sum(one not in state.checked_comments for one in sample),
    }
    figures["points"], figures["withdrawn"] = _point_figures(state, topic, names)
    if figures["pending"] and figures["given"] > len(answered):
        reason = "Comments with no answer, such as late ones, come before others in the sample."
        gap = Withdrawn(cluster=None, name=topic, reason=reason, answers_needed=figures["pending"])
        figures["withdrawn"].insert(0, gap)
    if answered and len(answered) >= min(MIN_SAMPLE, len(population)):
        given = Counter(
            state.labels.get(one, comments[one].position)
            for one in included
            if comments[one].model_position is None
        )
        figures |= _position_figures(state, population, answered, given)
    return Checked(**figures)


def _position_figures(
    state: State, population: list[int], answered: list[int], given: Counter[str]
) -> dict[str, Any]:
    """`given` counts the positions that came with the input, which need no estimate."""
    comments = state.unedited.comments
    # The model's first answers, since a correction may be owed to seeing the sample.
    places = {position: place for place, position in enumerate(POSITIONS)}
    predicted = np.array([places[str(comments[one].model_position)] for one in population])
    truths = np.array([places[state.checked_comments[one]] for one in answered])
    predictions = predicted[: len(answered)]
    intervals = class_shares(truths, predictions, np.bincount(predicted, minlength=len(POSITIONS)))
    everyone = len(population) + given.total()
    shares = {
        position: _rounded([(given[position] + len(population) * end) / everyone for end in ends])
        for position, ends in zip(POSITIONS, intervals, strict=True)
    }
    is_right = truths == predictions
    figures: dict[str, Any] = {
        "shares": shares,
        "accuracy": _rounded(sample_share(is_right.sum(), len(answered), len(population))),
    }
    sides = [places[PRO], places[CON]]
    is_sided = np.isin(truths, sides) & np.isin(predictions, sides)
    if sided := int(is_sided.sum()):
        at_most = sided + int(np.isin(predicted[len(answered) :], sides).sum())
        figures["side_accuracy"] = _rounded(sample_share(is_right[is_sided].sum(), sided, at_most))
    return figures


def _point_figures(
    state: State, topic: str, names: dict[int, str]
) -> tuple[list[CheckedPoint], list[Withdrawn]]:
    """Measure the points that have enough answers, and say why other answered ones have none."""
    figures, withdrawn = [], []
    for point, quotes in _quote_populations(state, topic).items():
        answers, needed = answers_on(state, point), min(MIN_QUOTES, len(quotes))
        fits = [answers[one] for one in takewhile(answers.__contains__, quotes)]
        named: dict[str, Any] = {"cluster": point, "name": names[point]}
        if len(fits) >= needed:
            precision = _rounded(sample_share(sum(fits), len(fits), len(quotes)))
            figures.append(
                CheckedPoint(**named, checked=len(fits), fit=sum(fits), precision=precision)
            )
        elif reason := _why_withdrawn(state, point):
            missing = sum(one not in answers for one in quotes[:needed])
            withdrawn.append(Withdrawn(**named, reason=reason, answers_needed=missing))
    return figures, withdrawn


def answers_on(state: State, point: int) -> dict[int, bool]:
    """Give by quote whether it fits. Answers stand while the point makes the same claim."""
    now = state.points[point]
    return {
        quote: answer.fits
        for (number, quote), answer in state.checked_quotes.items()
        if number == point and answer == Answer(answer.fits, now.name, now.stance)
    }


def _why_withdrawn(state: State, point: int) -> str | None:
    answered = {one for one, _ in state.checked_quotes if state.survivors([one]) == (point,)}
    if answers_on(state, point):
        return "It has quotes that nobody has checked yet."
    if point in answered:
        return "Its name or its side has changed since its quotes were checked."
    return "A checked point was merged into it." if answered else None


def _population(state: State, topic: str) -> list[int]:
    """The comments whose position the model decided, in random order."""
    if not state.unedited.tables.run.topics[topic].sides:
        return []
    comments = state.unedited.comments
    return [
        one
        for one in _random_numbers(state.unedited, topic, state.samples[topic].seed)
        if comments[one].model_position is not None and one not in state.excluded
    ]


def _quote_populations(state: State, topic: str) -> dict[int, list[int]]:
    """Give the quotes, in random order, of the points with answers and then of the largest."""
    unedited, excluded = state.unedited, state.excluded_sentences()
    members = {
        number: quotes
        for number, point in state.points.items()
        if point.topic == topic and not point.hidden and (quotes := point.members - excluded)
    }
    sizes = {one: len(set(map(unedited.comment_of.get, members[one]))) for one in members}
    largest = sorted(members, key=lambda one: (-sizes[one], state.points[one].name))
    answered = set(state.survivors(point for point, _ in state.checked_quotes)) & members.keys()
    further = [one for one in largest if one not in answered]
    chosen = answered.union(further[: max(POINTS_CHECKED - len(answered), 0)])
    populations = {}
    for number in filter(chosen.__contains__, largest):
        # Moving out the misfits that the sample shows must not flatter the point.
        misfits = {one for one, fits in answers_on(state, number).items() if not fits} - excluded
        seed = state.samples[topic].seed
        populations[number] = _quote_order(unedited, topic, seed, members[number] | misfits)
    return populations


def _quote_order(unedited: Unedited, topic: str, seed: int, quotes: frozenset[int]) -> list[int]:
    numbers = _random_numbers(unedited, topic, seed)

    def random_number(sentence: int) -> str:
        return digest(numbers[unedited.comment_of[sentence]] + digest(unedited.text_of[sentence]))

    if (quotes, seed) not in unedited.quote_orders:
        unedited.quote_orders[quotes, seed] = sorted(sorted(quotes), key=random_number)
    return unedited.quote_orders[quotes, seed]


def _quotes_per_point(state: State, topic: str) -> int:
    return max(MIN_QUOTES, state.samples[topic].size // POINTS_CHECKED)


def _random_numbers(unedited: Unedited, topic: str, seed: int) -> dict[int, str]:
    """Each comment's random number, the smallest first."""
    if (topic, seed) not in unedited.random_numbers:
        copies: Counter[str] = Counter()
        keys = {}
        for number, comment in unedited.comments.items():
            if comment.topic == topic:
                identity = f"{comment.id} {digest(comment.text)}"
                keys[number] = digest(f"{seed} {identity} {copies[identity]}")
                copies[identity] += 1
        unedited.random_numbers[topic, seed] = dict(sorted(keys.items(), key=lambda one: one[1]))
    return unedited.random_numbers[topic, seed]


def _rounded(ends: Sequence[float]) -> Estimate:
    estimate, low, high = (round(float(end), 4) for end in ends)
    return Estimate(estimate=estimate, low=low, high=high)
