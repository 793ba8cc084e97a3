"""Map a labelled corpus with a model folder, and keep what it said of each row."""

from pathlib import Path

import pandas as pd

from argsift.errors import InputError
from argsift.models.judgements_cache import Judgements
from argsift.models.model import open_model
from argsift_lab.corpora.subjects import marked
from argsift_lab.export.measure_entry import Measure
from argsift_lab.export.measuring import map_comments, map_sentences
from argsift_lab.tables import write_table
from stages.script import entry, run


def main(name: str, corpus: Path, out: Path) -> None:
    measure, whole = entry(Measure, f"measures.{name}"), pd.read_parquet(corpus)
    if whole.empty:
        return write_table(out, whole)
    rows = whole if measure.rows == "all" else whole[whole["split"] == measure.rows]
    rows = rows[marked(rows["topic"], measure.topics or [""])]
    topics = rows["topic"].drop_duplicates().sample(frac=1, random_state=0)
    rows = rows[rows["topic"].isin(topics.iloc[: measure.max_topics])]
    if rows.empty:
        raise InputError(f"measures.{name}: no {measure.rows} rows of {corpus.stem} are chosen.")
    model = Judgements(open_model(measure.model))
    if measure.unit == "comment":
        mapped = map_comments(rows, model, measure.labels)
    else:
        mapped = map_sentences(rows, model, measure.wordings)
    # Without the text, since its corpus may be restricted.
    return write_table(out, mapped.drop(columns="sentence").assign(protocol=measure.rows))


if __name__ == "__main__":
    run(main)
