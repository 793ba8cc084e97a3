"""Written names for proposed points. One is used only if the point's quotes support it."""

from functools import partial

import numpy as np
import pandas as pd

from argsift.clustering.neighbours import unit_vectors
from argsift.grouping.group import Reword
from argsift.grouping.matching import Matcher
from argsift.llm.asking import QUOTE_BYTES, Asker, as_plain_line, excerpt
from argsift.llm.tasks import NEST_POINTS, SIDE_NAMES, WRITE_POINT, Point
from argsift.text.masking import holds_personal_details

FEWEST_SAMPLES, MOST_SAMPLES = 3, 6  # of a point's quotes
MAX_NAME_CHARACTERS, MAX_DESCRIPTION_CHARACTERS = 140, 300
SUPPORTED_FROM = 0.5  # the mean probability that a quote supports the name


def frame_writer(asker: Asker, questions: int) -> Reword:
    """Give the questions equal parts of half the budget that is left."""
    return partial(written_frame, asker, asker.texts_left // 2 // questions)


def written_frame(
    asker: Asker, allowance: int, matcher: Matcher, frame: pd.DataFrame
) -> pd.DataFrame:
    """Reword and nest a proposed frame, whose largest points are first, for `allowance` texts.

    Each point has a request to itself, so the model can neither drop a side nor invent a point.
    """
    if frame.empty or asker.use.failed_trial:
        return frame
    size = int(np.clip(allowance // len(frame), FEWEST_SAMPLES, MOST_SAMPLES))
    # The sides take turns, in case the allowance runs out.
    turns = frame.groupby("stance").cumcount().sort_values(kind="stable")
    samples = frame["examples"].map(
        lambda lines: [quote for quote in lines.splitlines() if quote not in asker.withheld][:size]
    )
    asked = frame.loc[[row for row in turns.index if samples[row]][: allowance // size]]
    requests = [
        {
            "question": matcher.question.text,
            "side": SIDE_NAMES[side],
            "quotes": [excerpt(quote, QUOTE_BYTES) for quote in samples[row]],
        }
        for row, side in zip(asked.index, asked["stance"], strict=True)
    ]
    replies = asker.ask(WRITE_POINT, requests, sum(len(one["quotes"]) for one in requests))
    offered = {row: reply for row, reply in zip(asked.index, replies, strict=True) if reply}
    written = {
        row: point
        for row, reply in offered.items()
        if (point := _supported_part(matcher, reply, frame["examples"][row]))
    }
    asker.count(names_offered=len(offered), names_used=len(written))

    frame = _renamed(frame, written)
    for _, points in frame[frame.index.isin(written)].groupby("stance"):
        if parents := _parents(asker, matcher, points):
            side = frame.index[frame["stance"] == points["stance"].iloc[0]]
            frame.loc[side, "parent_name"] = [parents.get(row, "") for row in side]
    return frame.reset_index(drop=True)


def _supported_part(matcher: Matcher, reply: Point, examples: str) -> Point | None:
    name, description = _as_claim(reply.name), _as_claim(reply.description)
    if not _is_supported(matcher, name, examples, MAX_NAME_CHARACTERS):
        return None
    if not _is_supported(matcher, description, examples, MAX_DESCRIPTION_CHARACTERS):
        description = ""
    return Point(name=name, description=description)


def _as_claim(written: str) -> str:
    line = as_plain_line(written)
    return line[:1].upper() + line[1:]


def _is_supported(matcher: Matcher, claim: str, examples: str, longest: int) -> bool:
    """The local models decide, on all the point's examples and not only those that were sent."""
    if not any(map(str.isalpha, claim)) or len(claim) > longest or holds_personal_details(claim):
        return False
    quotes = examples.splitlines()
    vectors = matcher.embed([claim, *quotes])
    cosine = (unit_vectors(vectors[1:].sum(axis=0, keepdims=True)) @ vectors[0]).item()
    if cosine <= matcher.encoder.cutoffs.match_threshold:
        return False
    return matcher.support([claim] * len(quotes), quotes)["p_pro"].mean() >= SUPPORTED_FROM


def _renamed(frame: pd.DataFrame, written: dict[int, Point]) -> pd.DataFrame:
    """A broad point follows the point that it was named after. Points of one name become one."""
    frame = frame.copy()
    for row, point in written.items():
        side, quoted = frame.loc[row, ["stance", "name"]]
        is_under_it = (frame["stance"] == side) & (frame["parent_name"] == quoted)
        frame.loc[is_under_it, "parent_name"] = point.name
        frame.loc[row, ["name", "description"]] = [point.name, point.description]
    keys = [frame["stance"], frame["name"].str.casefold().str.rstrip(".")]
    frame["examples"] = frame.groupby(keys)["examples"].transform("\n".join)
    frame = frame[frame.groupby(keys).cumcount() == 0]
    is_alone = ~frame.duplicated(["stance", "parent_name"], keep=False)
    return frame.assign(parent_name=frame["parent_name"].mask(is_alone, ""))


def _parents(asker: Asker, matcher: Matcher, points: pd.DataFrame) -> dict[int, str]:
    """Give rows of the frame the name of a broad point that is true of each of them."""
    if len(points) < 3:
        return {}
    rows = dict(enumerate(points.index, start=1))
    listed = [{"number": number, "point": points["name"][row]} for number, row in rows.items()]
    request = {"question": matcher.question.text, "points": listed}
    (reply,) = asker.ask(NEST_POINTS, [request], texts=0)  # These are the model's own words.
    parents: dict[int, str] = {}
    for broad in reply.broad_points if reply else []:
        name = _as_claim(broad.name)
        named = {rows[number] for number in broad.points if number in rows} - set(parents)
        children = [
            row
            for row in named
            if _is_supported(matcher, name, points["examples"][row], MAX_NAME_CHARACTERS)
        ]
        # One that holds every point only repeats their side.
        is_used = 1 < len(children) < len(points)
        asker.count(names_offered=1, names_used=is_used)
        if is_used:
            parents |= dict.fromkeys(children, name)
    return parents
