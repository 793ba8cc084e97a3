"""What a rerun keeps of a question whose points a person has edited.

The unedited points and each earlier quote's place stay, so the log gives the same map again. Only
late text, and text that a label has turned, is assigned, and that to the points as edited.
"""

from dataclasses import replace
from typing import NamedTuple

import pandas as pd

from argsift.edits.edited import edited_tables
from argsift.edits.entries import edited_topic
from argsift.edits.log import REGROUP, Log, next_entry, stacks
from argsift.edits.names import without_excluded_words
from argsift.edits.replay import highest_numbers, replayed
from argsift.edits.state import State
from argsift.grouping.frame import frame_of_map
from argsift.grouping.frame_file import for_topic
from argsift.grouping.group import Grouped
from argsift.grouping.numbering import Numbering
from argsift.maps.run import Run
from argsift.maps.tables import (
    CLUSTER_COLUMNS,
    POSITION_COLUMNS,
    SENTENCE_COLUMNS,
    MapTables,
    shaped,
)

# What is kept of an earlier sentence.
KEPT = ["cluster", "also_clusters", "further_clusters", "match_scores", "centrality", "typical"]
KEPT += ["stance", "confidence", "unsure", "edited", "pinned"]


class Kept(NamedTuple):
    frames: dict[str, pd.DataFrame]  # by topic, as edited
    clusters: pd.DataFrame  # the same points, unedited
    sentences: pd.DataFrame  # the earlier ones, in their places
    numbering: Numbering  # for new points

    def with_late(self, late: Grouped) -> Grouped:
        """Add the other sentences, and the points that were proposed for them."""
        if self.clusters.empty and self.sentences.empty:
            return late
        return Grouped(
            pd.concat([self.clusters, shaped(late.clusters, CLUSTER_COLUMNS)], ignore_index=True),
            pd.concat(
                [self.sentences, late.sentences.assign(edited=False, pinned=False)]
            ).sort_index(),
        )


def kept_frames(
    earlier: MapTables | None,
    log: Log,
    run: Run,
    positions: pd.DataFrame,
    sentences: pd.DataFrame,
    also_unedited: bool = False,
) -> Kept:
    """Take from the `earlier` unedited tables what this run, now judged, must not change."""
    if earlier is None:
        return Kept({}, pd.DataFrame(), sentences[:0], Numbering())
    spelling = {topic.casefold(): topic for topic in run.topics}
    listed = earlier.run.topics if also_unedited else kept_topics(earlier, log, run)
    topics = {one: spelling.get(one.casefold()) for one in listed}
    is_kept = earlier.clusters["topic"].isin(topics)
    highest = {f"highest_{name}": one for name, one in highest_numbers(earlier, log).items()}
    others = replace(earlier, clusters=earlier.clusters[~is_kept], run=run.replace(**highest))
    if not topics:
        return Kept({}, pd.DataFrame(), sentences[:0], Numbering(others))

    state = replayed(earlier, log)
    clusters = _without_words_of_the_departed(state, positions)[is_kept]
    clusters["topic"] = clusters["topic"].map(topics).fillna(clusters["topic"]).astype("str")
    placed = _earlier_places(state, run, positions, sentences, topics)
    # As `edited`, a point stays in the frame although all its quotes have left the input.
    is_empty = ~clusters["cluster"].isin(placed["cluster"].dropna())
    so_far = replace(
        earlier,
        run=run,
        positions=shaped(positions, POSITION_COLUMNS),
        sentences=shaped(placed, SENTENCE_COLUMNS).reset_index(drop=True),
        clusters=clusters.assign(edited=clusters["edited"] | is_empty),
    )
    edited = edited_tables(replayed(so_far, log))
    frames = {topic: frame_of_map(edited, topic) for topic in topics.values() if topic}
    copies = _late_copies(sentences.drop(index=placed.index), edited.sentences, positions)
    return Kept(frames, clusters, pd.concat([placed, copies]), Numbering(others))


def kept_topics(earlier: MapTables, log: Log, run: Run) -> list[str]:
    """List the earlier questions with edited points, unless this run gives them another frame.

    One that this run lacks is among them, so that a mistyped question loses nothing.
    """
    in_log = {topic.casefold() for topic in map(edited_topic, stacks(log).in_force) if topic}
    now = {topic.casefold(): facts for topic, facts in run.topics.items()}
    # Tables that an earlier release saved from Python hold edits of their own.
    in_tables = set(earlier.clusters["topic"][earlier.clusters["edited"]])
    topics = []
    for topic in dict.fromkeys([*earlier.run.topics, *earlier.clusters["topic"]]):
        before, after = earlier.run.topics.get(topic), now.get(topic.casefold())
        is_edited = topic.casefold() in in_log or (topic in in_tables and after is not None)
        has_other_sides = before and after and before.sides != after.sides
        has_other_codes = _codes(run, topic) not in ([], _codes(earlier.run, topic))
        if is_edited and not has_other_sides and not (after and has_other_codes):
            topics.append(topic)
    return topics


def regrouped(earlier: MapTables | None, log: Log) -> tuple[MapTables | None, Log]:
    """Drop every edit of a point, so that no frame is kept."""
    if dropped := [entry["revision"] for entry in stacks(log).in_force if edited_topic(entry)]:
        log = (*log, next_entry(log, {"action": REGROUP, "dropped": dropped}))
    return earlier and replace(earlier, clusters=earlier.clusters.assign(edited=False)), log


def _codes(run: Run, topic: str) -> list[dict]:
    if not run.code_frame:
        return []
    return for_topic(pd.DataFrame(run.code_frame), topic).drop(columns="topic").to_dict("records")


def _without_words_of_the_departed(state: State, positions: pd.DataFrame) -> pd.DataFrame:
    """An excluded comment that has left the input can no longer keep its words out of a name."""
    texts = set(positions["text"])
    departed = {one: "" for one in state.excluded if state.unedited.comment(one).text not in texts}
    return without_excluded_words(replace(state, excluded=departed))


def _earlier_places(
    state: State,
    run: Run,
    positions: pd.DataFrame,
    sentences: pd.DataFrame,
    topics: dict[str, str | None],
) -> pd.DataFrame:
    """Return those of the judged sentences that keep their earlier side and points, with them."""
    earlier = state.unedited.tables
    old = _with_comment(earlier.sentences, earlier.positions)
    old = old.assign(topic=old["topic"].map(topics).astype("str")).dropna(subset="topic")
    new = _with_comment(sentences, positions)
    pairs = _same_sentences(new, old)
    old, new = old.loc[pairs.to_numpy()].set_axis(pairs.index), new.loc[pairs.index]

    # Only a label, or learning from labels, takes a quote out of its point.
    is_taught = new["decided_by"].isin(["label", "closed answer"])
    is_taught |= run.learned != earlier.run.learned
    is_turned = is_taught & (new["position"] != old["position"])
    stays = (new["stance"] == old["stance"]) | (old["cluster"].notna() & ~is_turned)
    stays |= old["sentence"].map(lambda one: state.quote(one).by_person).astype(bool)
    return sentences.loc[new.index[stays]].assign(**old.loc[stays, KEPT]).sort_index()


def _late_copies(late: pd.DataFrame, edited: pd.DataFrame, positions: pd.DataFrame) -> pd.DataFrame:
    """Put the sentences of a form letter's late copies where most of the earlier ones are now."""
    same = ["topic", "text", "position"]
    letters = _with_comment(edited[edited["form_text"]], positions)
    alike = letters.groupby([*same, "stance", "cluster"], dropna=False)["text"].transform("size")
    usual = letters.loc[alike.sort_values(kind="stable").index].drop_duplicates(same, keep="last")
    copies = _with_comment(late[late["form_text"]], positions)[same]
    places = copies.join(usual.set_index(same)[KEPT], on=same, how="inner")
    return late.loc[places.index].assign(**places[KEPT].assign(edited=False, pinned=False))


def _with_comment(sentences: pd.DataFrame, positions: pd.DataFrame) -> pd.DataFrame:
    comments = positions.set_index("comment")[["key", "position", "decided_by"]]
    return sentences.join(comments, on="comment")


def _same_sentences(new: pd.DataFrame, old: pd.DataFrame) -> pd.Series:
    """Give each earlier sentence's index in `old`, under its index in `new`."""
    found = []
    # The second round is for comments whose id, row or other sentences have changed.
    for columns in (["topic", "key", "text"], ["topic", "text"]):
        numbered = [
            rows[columns].assign(copy=rows.groupby(columns).cumcount(), place=rows.index)
            for rows in (new, old)
        ]
        pairs = numbered[0].merge(numbered[1], on=[*columns, "copy"], suffixes=("", "_before"))
        found.append(pd.Series(pairs["place_before"].to_numpy(), pairs["place"].to_numpy()))
        new, old = new.drop(index=pairs["place"]), old.drop(index=pairs["place_before"])
    return pd.concat(found)
