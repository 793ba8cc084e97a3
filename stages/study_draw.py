"""Clean a study's corpora, and draw a balanced train, dev and test part of each for each seed."""

from pathlib import Path

import pandas as pd

from argsift.errors import InputError
from argsift.storage.files import write_json
from argsift_lab.study.draws import DRAWS, cleaned_pool, draw, extra_rows, splits_by_document
from argsift_lab.study.options import Draw
from argsift_lab.tables import write_table
from stages.script import entry, params, run
from stages.study_schema import study_corpora


def main(study: str, prepared: Path, out: Path, summary: Path) -> None:
    options = entry(Draw, f"studies.{study}.draw")
    parts, counts, notices = [], {}, []
    for name in study_corpora(params(), study):
        corpus = pd.read_parquet(prepared / f"{name}.parquet")
        if corpus.empty:
            notices.append(f"{name} is missing and is left out. See data/raw/{name}/MISSING.txt.")
            continue
        pool = cleaned_pool(corpus, options.only_punctuated)
        drawn = [draw(name, pool, options, seed) for seed in options.seeds]
        parts += drawn
        sizes = drawn[0]["role"].value_counts(sort=False).to_dict()
        counts[name] = {"read": len(corpus), **pool.dropped, **sizes}
        if (fewest := min(map(len, drawn)) // 2) < options.rows_a_label:
            notices.append(f"{name} gives {fewest:,} rows a label, not {options.rows_a_label:,}.")
        if options.split == "document" and not splits_by_document(pool, options):
            notices.append(f"{name} names no documents, so it is split by sentence.")
    for notice in notices:
        print(notice)
    if len(counts) < 2:
        raise InputError(f"studies.{study} needs two corpora that are not missing.")
    if options.extra:
        own = pd.concat(parts)
        extra = {name: pd.read_parquet(prepared / f"{name}.parquet") for name in options.extra}
        parts += [extra_rows(extra, own, options, seed) for seed in options.seeds]
    write_table(out, pd.concat(parts), DRAWS)
    write_json(summary, {"format": 1, "counts": counts, "notices": notices})


if __name__ == "__main__":
    run(main)
