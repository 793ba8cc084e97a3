"""Running every check on a labelled set."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
from tqdm import tqdm

import argsift.audit.verdict as rules
from argsift._version import __version__
from argsift.audit.cues import find_cues
from argsift.audit.labelled import AuditOptions, argument_labels, read_labelled
from argsift.audit.model import (
    FOLDS,
    MODEL,
    SEED,
    Score,
    cross_validate,
    group_folds,
    presence,
    random_folds,
)
from argsift.audit.result import AUDIT_FOLDER, FORMAT, TRANSFER_COLUMNS, Audit
from argsift.audit.views import FUNCTION_WORDS, MAX_TOKENS, VIEWS, tokenise, whole
from argsift.documents.opening import storable
from argsift.documents.sheets import Sheet
from argsift.errors import InputError

MAX_SCORED = 20_000
MAX_SCORED_TIMES_LABELS = 100_000  # Each label adds to the time that a fit takes.
KEPT_PER_LABEL = 500
GROUPS = ["topic", "document"]
ENGLISH_FROM = 0.15  # Function words are about 40% of the tokens of English prose.
LEVELS = ["alarm", "warning", "note", "unchecked", "pass"]

# From the rows with `text` and `is_argument`, the keys of all texts and a workspace, to a table of
# `TRANSFER_COLUMNS`. The lab supplies it, since only the lab knows the corpora.
MeasureTransfer = Callable[[pd.DataFrame, set[str], Path | None], pd.DataFrame]


def build_audit(
    sheet: Sheet,
    options: AuditOptions,
    progress: bool,
    measure_transfer: MeasureTransfer | None = None,
) -> Audit:
    if options.workspace and not (options.workspace / "params.yaml").is_file():
        raise InputError(f"{options.workspace} is not a workspace: it has no params.yaml.")
    labelled = read_labelled(sheet, options)
    rows, sizes = labelled.rows, labelled.rows["label"].value_counts()
    arguments = argument_labels(sorted(sizes.index), options.argument_labels)
    distinct = rows.drop_duplicates(["key", "label"])
    scored, duplicates = _sample(distinct), _duplicates(rows)
    counts = {
        "rows": len(rows),
        "skipped": len(labelled.skipped),
        "texts": rows["key"].nunique(),
        "repeats": len(rows) - len(distinct),
        "conflicts": duplicates.loc[duplicates["conflict"], "group"].nunique(),
        "scored": len(scored),
    }
    transfer = pd.DataFrame(columns=TRANSFER_COLUMNS)
    if arguments and measure_transfer:
        own = scored.assign(is_argument=scored["label"].isin(arguments))
        transfer = measure_transfer(own, set(rows["key"]), options.workspace)
    scores = _score_all(scored, _sample(rows) if counts["repeats"] else None, progress)
    cues = find_cues(scored["tokens"], scored["label"])

    chance = 1 / len(sizes)
    findings = [
        rules.judge_signal(scores["whole"], chance),
        *rules.judge_blind_views(scores, cues, chance),
        *(rules.judge_split(group, scores, chance) for group in GROUPS),
        rules.judge_vocabulary(scores, chance),
        rules.judge_cues(cues),
        *rules.judge_repeats(counts, scores),
        rules.judge_transfer(transfer, arguments),
    ]
    verdict = rules.verdict_of(findings)
    return Audit(
        verdict=verdict,
        summary=rules.SUMMARIES[verdict],
        findings=pd.DataFrame(sorted(findings, key=lambda finding: LEVELS.index(finding.level))),
        scores=pd.DataFrame(scores.values(), pd.Index(scores, name="test")).reset_index(),
        cues=cues,
        duplicates=duplicates,
        transfer=transfer,
        skipped=labelled.skipped,
        run={
            "kind": AUDIT_FOLDER.kind,
            "format": FORMAT,
            "argsift": __version__,
            "source": storable(sheet.name),
            "columns": labelled.columns,
            "labels": sizes.to_dict(),
            "argument_labels": arguments,
            "model": MODEL,
            "folds": FOLDS,
            "chance": round(chance, 3),
            "counts": counts,
            "notes": [*map(storable, sheet.notes), *_notes(scored, len(distinct))],
        },
    )


def _sample(rows: pd.DataFrame) -> pd.DataFrame:
    """The rows to score, with their tokens. Sampling spares a rare label."""
    labels = rows["label"].nunique()
    limit = min(MAX_SCORED, MAX_SCORED_TIMES_LABELS // labels)
    shuffled = rows.sample(frac=1, random_state=SEED)
    is_spared = shuffled.groupby("label").cumcount() < min(KEPT_PER_LABEL, limit // labels)
    kept = shuffled[is_spared | (np.arange(len(rows)) < limit)].sort_index()
    return kept.assign(tokens=kept["text"].map(tokenise))


def _score_all(
    rows: pd.DataFrame, with_repeats: pd.DataFrame | None, progress: bool
) -> dict[str, Score]:
    labels, folds = rows["label"].to_numpy(), random_folds(rows["label"])
    sentences, _ = presence(rows["tokens"].map(whole))
    tests = {"whole": (sentences, labels, folds)}
    if with_repeats is not None:
        matrix, _ = presence(with_repeats["tokens"].map(whole))
        repeated = with_repeats["label"]
        tests["with_repeats"] = (matrix, repeated.to_numpy(), random_folds(repeated))
    for group in GROUPS:
        if group in rows and rows.loc[rows[group] != "", group].nunique() > 1:
            by_group = group_folds(rows[group])
            tests[f"by_{group}"] = (sentences, labels, by_group)
            # Few or unequal groups leave less to train on, which must not pass for a leak.
            shuffled = np.random.default_rng(SEED).permutation(by_group)
            tests[f"by_{group}_shuffled"] = (sentences, labels, shuffled)
    is_english = rows["tokens"].explode().isin(FUNCTION_WORDS).mean() >= ENGLISH_FROM
    for name, view in VIEWS.items():
        if is_english or not name.endswith("_words"):
            tests[name] = (presence(rows["tokens"].map(view))[0], labels, folds)
    if "by_topic" in tests:
        tests["topic_name"] = (presence([topic] for topic in rows["topic"])[0], labels, folds)
    shown = tqdm(tests.items(), "Scoring", unit="test", disable=not progress, leave=False)
    return {name: cross_validate(*test) for name, test in shown}


def _duplicates(rows: pd.DataFrame) -> pd.DataFrame:
    """Every row whose text recurs, numbered by group; those with conflicting labels first."""
    rows = rows[rows.duplicated("key", keep=False)].rename_axis("row").reset_index()
    texts = rows.groupby("key", sort=False)
    rows = rows.assign(group=texts.ngroup() + 1, conflict=texts["label"].transform("nunique") > 1)
    rows = rows.sort_values(["conflict", "group", "row"], ascending=[False, True, True])
    return rows[["group", "row", "text", "label", "conflict"]].reset_index(drop=True)


def _notes(scored: pd.DataFrame, distinct: int) -> list[str]:
    notes = []
    if len(scored) < distinct:
        notes.append(f"Scores and cues are from a sample of {len(scored):,} of {distinct:,} rows.")
    if cut := (scored["tokens"].map(len) == MAX_TOKENS).sum():
        notes.append(f"Texts judged by their first {MAX_TOKENS} words and marks: {cut:,}.")
    for group in scored.filter(GROUPS):
        if 0 < (blank := (scored[group] == "").sum()) < len(scored):
            notes.append(f"Rows with a blank {group}, which were taken as one {group}: {blank:,}.")
    return notes
