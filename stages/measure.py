"""Map a labelled corpus with a model folder, under several wordings of its topics."""

from pathlib import Path

import pandas as pd

from argsift.errors import InputError
from argsift.evaluation.scores import AS_GIVEN, OFF_TOPIC
from argsift.mapping.data_options import Wording
from argsift.mapping.manifest import Manifest
from argsift.mapping.mixture import marked
from argsift.mapping.model import MapModel
from argsift.mapping.points import find_points
from argsift.stances import NONE, OTHER_SIDE
from argsift.tables import write_table
from stages.script import params, run


def main(name: str, corpus: Path, out: Path) -> None:
    entry, whole = params("measures")[name], pd.read_parquet(corpus)
    if whole.empty:
        return write_table(out, whole)
    rows = whole[
        (whole["split"] == entry["rows"]) & marked(whole["topic"], entry.get("topics") or [""])
    ]
    if rows.empty:
        raise InputError(f"measures.{name}: no {entry['rows']} rows of {corpus.stem} are chosen.")
    rows = rows.rename(columns={"sentence": "text"}).assign(comment=rows.index)
    model = MapModel(Path(entry["model"]), Manifest.read(Path(entry["model"])), progress=True)

    def classified(topic: str, part: pd.DataFrame, wording: str) -> pd.DataFrame:
        found = model.classify(topic, list(part["text"])).set_index(part.index)
        return part.join(found).assign(wording=wording)

    results, topics = [], sorted(set(rows["topic"]))
    for topic, next_topic in zip(topics, topics[1:] + topics[:1], strict=True):
        part = classified(topic, rows[rows["topic"] == topic], AS_GIVEN)
        points = find_points(topic, part, model, model.manifest.cluster_threshold)
        results.append(part.assign(cluster=points.levels[points.main].membership))
        if next_topic != topic:
            arguments = rows[(rows["topic"] == topic) & (rows["label"] != NONE)]
            results.append(classified(next_topic, arguments, OFF_TOPIC))
    for label, given in entry.get("wordings", {}).items():
        wording = Wording(**given)
        for word, typed in (wording.same | wording.opposite).items():
            part = rows[marked(rows["topic"], [word])]
            if part.empty:
                raise InputError(f"measures.{name}.wordings.{label}: no topic has {word!r}.")
            if word in wording.opposite:
                part = part.assign(label=part["label"].replace(OTHER_SIDE))
            results.append(classified(typed, part, label))
    mapped = pd.concat(results).rename(columns={"stance": "predicted"})
    return write_table(out, mapped.assign(protocol=entry["rows"]))


if __name__ == "__main__":
    run(main)
