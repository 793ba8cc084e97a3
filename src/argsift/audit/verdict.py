"""The rules that turn measurements into findings and a verdict. docs/audit.md states them."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import pandas as pd

from argsift.audit.model import Score

QUARTER, HALF, MOST, NEARLY_ALL = 0.25, 0.5, 0.75, 0.9
GIVEAWAY_SHARE, GIVEAWAY_RATIO = 0.2, 20
MANY_REPEATS, MANY_CONFLICTS = 0.05, 0.01
CUES_NAMED = 4

SUMMARIES = {
    "shortcut": "These labels can be predicted by a shortcut. A model trained on them may score "
    "well without learning the task.",
    "inconclusive": "The audit's model learns nothing from these labels, so it cannot tell what a "
    "stronger one would learn.",
    "caution": "No shortcut explains these labels, but read the warnings before you trust a score.",
    "clear": "None of the checks that could be run found a shortcut.",
}
BLIND_VIEWS = {
    "opening": "the first two words",
    "length": "the sentence's length",
    "topic_name": "the topic's name",
}


class Finding(NamedTuple):
    check: str
    level: Literal["alarm", "warning", "note", "pass", "unchecked"]
    evidence: str


def verdict_of(findings: list[Finding]) -> str:
    levels = {finding.check: finding.level for finding in findings}
    if "alarm" in levels.values():
        return "shortcut"
    if levels["signal"] != "pass":
        return "inconclusive"
    return "caution" if "warning" in levels.values() else "clear"


def judge_signal(whole: Score, chance: float) -> Finding:
    evidence = f"Whole sentences score {whole.macro_f1:.2f}, where guessing scores {chance:.2f}."
    if whole.low > chance:
        return Finding("signal", "pass", evidence)
    return Finding("signal", "warning", f"{evidence} That is no better than chance.")


def judge_blind_views(
    scores: dict[str, Score], cues: pd.DataFrame, chance: float
) -> Iterator[Finding]:
    """Such a view holds nothing of what a sentence says, so what it scores is a shortcut."""
    whole = scores["whole"]
    gain = whole.macro_f1 - chance
    for view, shown in BLIND_VIEWS.items():
        if view not in scores:
            continue
        blind = scores[view]
        level = _level_of_blind_view(blind, whole, chance)
        evidence = (
            f"Shown only {shown}, a model scores {blind.macro_f1:.2f}. "
            f"With whole sentences it scores {whole.macro_f1:.2f}."
        )
        if level != "pass":
            if (kept := blind.macro_f1 - chance) < gain:
                evidence += f" So this alone gives {kept / gain:.0%} of the gain over guessing."
            if not (telling := cues[cues["kind"] == view]).empty:
                evidence += f" The most telling: {_named(telling)}."
        yield Finding(view, level, evidence)


def _level_of_blind_view(
    blind: Score, whole: Score, chance: float
) -> Literal["alarm", "warning", "pass"]:
    gain, least_gain = whole.macro_f1 - chance, blind.low - chance
    is_high = least_gain >= HALF * (1 - chance)
    # Against a model that has learned nothing, any fluke would be nearly all of its gain.
    explains_the_model = whole.low > chance and least_gain >= NEARLY_ALL * gain
    if is_high or explains_the_model:
        return "alarm"
    return "warning" if least_gain > 0 and blind.macro_f1 - chance >= MOST * gain else "pass"


def judge_split(group: str, scores: dict[str, Score], chance: float) -> Finding:
    check = f"by_{group}"
    if check not in scores:
        advice = f"No column tells two {group}s apart. Name one with --{group}-column."
        return Finding(check, "unchecked", advice)
    held_out, mixed = scores[check], scores[f"{check}_shuffled"]
    evidence = (
        f"On unseen {group}s a model scores {held_out.macro_f1:.2f}, "
        f"against {mixed.macro_f1:.2f} on a random split."
    )
    gain, loss = mixed.macro_f1 - chance, mixed.macro_f1 - held_out.macro_f1
    if mixed.low <= max(held_out.high, chance) or loss < QUARTER * gain:
        return Finding(check, "pass", evidence)
    level: Literal["alarm", "warning"] = "alarm" if loss >= HALF * gain else "warning"
    return Finding(check, level, f"{evidence} A random split flatters it: split by {group}.")


def judge_vocabulary(scores: dict[str, Score], chance: float) -> Finding:
    if "function_words" not in scores:
        reason = "The text has few English function words, so content words cannot be told apart."
        return Finding("vocabulary", "unchecked", reason)
    whole, content, function = (
        scores[name] for name in ("whole", "content_words", "function_words")
    )
    evidence = (
        f"Content words alone score {content.macro_f1:.2f}, "
        f"and function words alone {function.macro_f1:.2f}."
    )
    gain = whole.macro_f1 - chance
    if (
        content.macro_f1 - chance >= NEARLY_ALL * gain
        and function.macro_f1 - chance < HALF * gain
        and function.high < content.low
    ):
        meaning = "The labels follow what a sentence is about more than how it is put."
        return Finding("vocabulary", "warning", f"{evidence} {meaning}")
    return Finding("vocabulary", "pass", evidence)


def judge_cues(cues: pd.DataFrame) -> Finding:
    share = cues["share_of_label"]
    found = cues[(share >= GIVEAWAY_SHARE) & (share >= GIVEAWAY_RATIO * cues["share_of_others"])]
    if found.empty:
        return Finding("giveaways", "pass", "No common word or opening belongs to one label only.")
    evidence = f"Common in one label and almost absent from the rest: {_named(found)}."
    return Finding("giveaways", "warning", evidence)


def judge_repeats(counts: dict[str, int], scores: dict[str, Score]) -> Iterator[Finding]:
    evidence = f"Rows that repeat another's text and label: {counts['repeats']:,}."
    is_inflated = False
    if counts["repeats"]:
        repeated, once = scores["with_repeats"], scores["whole"]
        is_inflated = repeated.low > once.high
        evidence += (
            f" A random split scores {repeated.macro_f1:.2f} with them "
            f"and {once.macro_f1:.2f} without."
        )
    is_many = counts["repeats"] >= MANY_REPEATS * counts["rows"]
    yield Finding("repeats", "warning" if is_many or is_inflated else "pass", evidence)
    evidence = f"Texts with more than one label: {counts['conflicts']:,} of {counts['texts']:,}."
    is_many = counts["conflicts"] >= MANY_CONFLICTS * counts["texts"]
    yield Finding("conflicts", "warning" if is_many else "pass", evidence)


def judge_transfer(transfer: pd.DataFrame, arguments: list[str]) -> Finding:
    """Never more than a note: the verdict must not depend on which corpora are at hand."""
    if not arguments:
        advice = "Say which labels mean an argument, with --argument-label, to measure transfer."
        return Finding("transfer", "unchecked", advice)
    if (scored := transfer.dropna()).empty:
        advice = (
            "No other study corpora are at hand, and none are downloaded for an audit. "
            "Set ARGSIFT_MIRROR to a folder that has some, or name a workspace with --workspace."
        )
        return Finding("transfer", "unchecked", advice)
    return Finding(
        "transfer",
        "note",
        f"Trained on these labels, a model averages {scored['to_corpus'].mean():.2f} on the study "
        f"corpora at hand ({len(scored)}). Trained on one of those, it averages "
        f"{scored['from_corpus'].mean():.2f} here. Guessing scores 0.50.",
    )


def _named(cues: pd.DataFrame) -> str:
    cues = cues.sort_values("share_of_label", ascending=False, kind="stable")
    return "; ".join(
        f"“{cue.cue}” {'opens' if cue.kind == 'opening' else 'is in'} {cue.share_of_label:.0%} "
        f"of {cue.label} and {cue.share_of_others:.0%} of the rest"
        for cue in cues.drop_duplicates("cue").head(CUES_NAMED).itertuples()
    )
