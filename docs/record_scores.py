"""Keep docs/scores.csv: run entries and update their rows alone, or list the stale ones."""

import argparse
import os
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from ruamel.yaml import YAML

from argsift import InputError, init_workspace
from argsift_lab.costs import DEVICES, PRECISIONS
from argsift_lab.evaluation.score_table import SCORE_COLUMNS, read_scores, write_scores
from argsift_lab.workspace import PRESETS
from docs import provenance
from docs.provenance import COST, UNCOMMITTED, Lineage, changes_since, cost, git, lineages
from docs.study_cells import replace_cells
from docs.update_tables import update_pages

ROOT = Path(__file__).parents[1]
PROVENANCE = ["commit", "rebuilt", *COST, "preset"]
PIPELINE = ["src", "stages", "workflow", "dvc.yaml", "params.yaml", "data/sample", "data/labels"]
CHANGES_NAMED = 3
# Otherwise glibc hands the gradients' memory back at each step, and page faults slow the training.
KEEP_MEMORY = (
    "glibc.malloc.hugetlb=1:glibc.malloc.mmap_max=0:glibc.malloc.trim_threshold=17179869184"
)


def merged(old: pd.DataFrame, new: pd.DataFrame) -> pd.DataFrame:
    """`new` replaces all rows of its entries, in their place. Other rows stay as they are."""
    old = old.reset_index(drop=True)
    # A study's row may be made of several entries.
    old_names = old["name"].str.split().explode()
    is_replaced = old.index.isin(old_names.index[old_names.isin(_entries_in(new))])
    if lost := set(_entries_in(old[is_replaced])) - set(_entries_in(new)):
        raise InputError(f"{min(lost)} shares rows with these entries. Name it too.")
    first_places = old_names.reset_index().groupby("name")["index"].min()
    places = new["name"].str.split().str[0].map(first_places).fillna(len(old))
    rows = pd.concat([old[~is_replaced], new.set_axis(places.astype(int).to_numpy())])
    rows = rows.sort_index(kind="stable").reset_index(drop=True)
    twins = rows[rows.duplicated(["corpus", "protocol", "system", "metric"], keep=False)]
    if len(twins):
        names = " and ".join(twins["name"].unique())
        raise InputError(f"{names} have the same `system`. Rename one, or forget the older.")
    return rows[[*SCORE_COLUMNS, *PROVENANCE]]


def run(root: Path, entries: list[str], preset: str, cores: str, seeds: int | None) -> pd.DataFrame:
    """The scores of `entries`, or of all, from the preset's workspace under runs/."""
    known, commit = lineages(root, preset), current_commit(root)
    if unknown := [name for name in entries if name not in known]:
        raise InputError(f"{unknown[0]} is not an entry of {PRESETS[preset]} that has scores.")
    if seeds is not None and not entries:
        raise InputError("--seeds needs the names of entries.")
    chosen = _first_seeds(root / PRESETS[preset], seeds)
    workspace = root / "runs" / preset
    init_workspace(workspace, preset=preset, update=True)  # type: ignore[arg-type]
    if entries:
        outputs = [output for name in entries for output in known[name].outputs]
        outputs = [output for output in outputs if _seed_of(output) in (None, *chosen)]
        only = [f"--seed={seed}" for seed in chosen]
        _python(workspace, "snakemake", "--cores", cores, "--", *outputs)
        with TemporaryDirectory() as folder:
            file = Path(folder, "scores.csv")
            _python(workspace, "stages.score_entries", str(file), *entries, *only)
            scores = read_scores(file)
    else:
        _python(workspace, "snakemake", "--cores", cores)
        scores = read_scores(workspace / "results/scores.csv")
    for name in sorted(set(entries) - set(_entries_in(scores))):
        print(f"{name} has no scores, since its corpus or embedder is missing. Its rows stay.")
    costs = [cost(workspace, _costly_stages(known, names, chosen)) for names in scores["name"]]
    scores = scores.join(pd.DataFrame(costs, scores.index, COST))
    is_committed = bool(commit) and not commit.endswith(UNCOMMITTED)
    return scores.assign(commit=commit, rebuilt="yes" if is_committed else "no", preset=preset)


def stale(root: Path, scores: pd.DataFrame) -> dict[str, list[str]]:
    """The entries whose rows may no longer hold, each with what has changed."""
    by_preset = {preset: lineages(root, preset) for preset in scores["preset"].unique()}
    found: dict[str, list[str]] = {}
    for names, preset, commit in scores[["name", "preset", "commit"]].drop_duplicates().to_numpy():
        for name in names.split():
            if name not in by_preset[preset]:
                found[name] = [f"it is no longer in {PRESETS[preset]}"]
                continue
            lineage = _with_scoring(by_preset[preset][name], name, scores[scores["name"] == names])
            if changes := changes_since(root, commit, preset, lineage):
                found[name] = list(dict.fromkeys([*found.get(name, []), *changes]))
    return found


def current_commit(root: Path) -> str:
    commit = git(root, "rev-parse", "--short", "HEAD") or ""
    is_edited = git(root, "status", "--porcelain", "--", *PIPELINE)
    return commit + UNCOMMITTED if is_edited else commit


def _with_scoring(lineage: Lineage, name: str, rows: pd.DataFrame) -> Lineage:
    paths, params = set(lineage.paths), set(lineage.params)
    if (rows["corpus"] == "study").any():
        paths.update(provenance.SCORING_A_STUDY)
    elif (rows["metric"] == "f_mean_clustered").any():
        paths.update(provenance.SCORING_PAIRS)
        params.update(f"tune.{key}" for key in ("lowest", "highest", "step", "smoothing"))
    elif (rows["metric"] == "accuracy").any():
        params.add("tune.decision_rule")
    if any(_seed_of(output) is not None for output in lineage.outputs):
        params.add("seeds")
    return replace(lineage, paths=paths, params=params)


def _first_seeds(preset: Path, count: int | None) -> list[int]:
    seeds = YAML(typ="safe").load(preset)["seeds"]
    if count is not None and not 1 <= count <= len(seeds):
        raise InputError(f"--seeds must be from 1 to the {len(seeds)} that {preset.name} lists.")
    return seeds[:count]


def _costly_stages(known: dict[str, Lineage], names: str, seeds: list[int]) -> set[str]:
    stages = set().union(*(known[name].costly_stages for name in names.split()))
    seeded, endings = ("train_system@", "train_lstm@"), tuple(f"-{seed}" for seed in seeds)
    return {name for name in stages if name.endswith(endings) or not name.startswith(seeded)}


def _seed_of(output: str) -> int | None:
    found = re.search(r"\.(\d+)\.parquet$", output)
    return int(found[1]) if found else None


def _entries_in(scores: pd.DataFrame) -> list[str]:
    return " ".join(scores["name"].unique()).split()


def _python(workspace: Path, module: str, *arguments: str) -> None:
    environment = {"GLIBC_TUNABLES": KEEP_MEMORY, **os.environ}
    # The stages run inside the workspace, where a relative path would lead elsewhere.
    if (mirror := Path(environment.get("ARGSIFT_MIRROR", ""))).name and mirror.is_dir():
        environment["ARGSIFT_MIRROR"] = str(mirror.resolve())
    done = subprocess.run(
        [sys.executable, "-m", module, *arguments], cwd=workspace, env=environment
    )
    if done.returncode:
        raise InputError(f"{module} failed in {workspace}. No score was changed.")


def _imported(root: Path, arguments: argparse.Namespace) -> pd.DataFrame:
    if not arguments.file.is_file():
        raise InputError(f"{arguments.file} is not a file.")
    scores = read_scores(arguments.file)
    scores["chance"] = scores.get("chance", float("nan"))  # Earlier releases wrote none.
    if absent := [name for name in SCORE_COLUMNS if name not in scores]:
        raise InputError(f"{arguments.file} is not a score table: it has no column {absent[0]}.")
    if unknown := set(arguments.entries) - set(scores["name"]):
        raise InputError(f"{arguments.file} has no rows of {min(unknown)}.")
    return scores[scores["name"].isin(arguments.entries)].assign(
        commit=arguments.commit or current_commit(root),
        rebuilt="no",
        core_minutes=arguments.core_minutes,
        precision=arguments.precision,
        device=arguments.device,
        preset=arguments.preset,
    )


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m docs.record_scores", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    running = commands.add_parser("run", help="run entries under runs/, and record their scores")
    running.add_argument("entries", nargs="*", help="by default, the whole preset")
    running.add_argument("--seeds", type=int, metavar="N", help="only the preset's first N seeds")
    running.add_argument("--cores", default="all")
    merging = commands.add_parser("merge", help="record scores from elsewhere, as not rebuilt")
    merging.add_argument("file", type=Path, help="a workspace's results/scores.csv")
    merging.add_argument("entries", nargs="+")
    merging.add_argument("--commit", help="whose code made them; by default the current one")
    merging.add_argument("--core-minutes", default="")
    merging.add_argument("--precision", default="", choices=PRECISIONS)
    merging.add_argument("--device", default="", choices=DEVICES)
    for command in (running, merging):
        command.add_argument("--preset", default="cpu", choices=list(PRESETS))
    forgetting = commands.add_parser("forget", help="remove entries' rows")
    forgetting.add_argument("entries", nargs="+")
    commands.add_parser("stale", help="list the entries whose code or parameters have changed")
    return parser


def main() -> None:
    parser, file = _parser(), ROOT / "docs/scores.csv"
    arguments = parser.parse_args()
    if arguments.command == "stale":
        for name, changes in stale(ROOT, read_scores(file)).items():
            more = f" and {len(changes) - CHANGES_NAMED} more" if changes[CHANGES_NAMED:] else ""
            print(f"{name}: {', '.join(changes[:CHANGES_NAMED])}{more}")
        return
    entries, workspace = arguments.entries, None
    try:
        if arguments.command == "forget":
            scores = read_scores(file)
            if unknown := set(arguments.entries) - set(scores["name"]):
                raise InputError(f"{file} has no rows of {min(unknown)}.")
            scores = scores[~scores["name"].isin(arguments.entries)]
        else:
            if arguments.command == "run":
                new = run(
                    ROOT, arguments.entries, arguments.preset, arguments.cores, arguments.seeds
                )
                entries, workspace = _entries_in(new), ROOT / "runs" / arguments.preset
            else:
                new = _imported(ROOT, arguments)
            # Read only now, since a run takes hours and others may have been recorded meanwhile.
            scores = merged(read_scores(file), new)
            print(f"Recorded {len(new):,} rows of {len(_entries_in(new)):,} entries in {file}.")
    except InputError as error:
        parser.exit(2, f"Error: {error}\n")
    write_scores(file, scores)
    replace_cells(entries, workspace)
    update_pages()


if __name__ == "__main__":
    main()
