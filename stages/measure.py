"""Map a labelled corpus with a model folder, under several wordings of its topics."""

from pathlib import Path

import pandas as pd

from argsift.errors import InputError
from argsift.mapping.decision import decide
from argsift.mapping.points import find_points
from argsift.models.model import open_model
from argsift.stances import ARGUMENT, NONE, OTHER_SIDE, PRO
from argsift.tables import write_table
from argsift_lab.corpora.subjects import marked
from argsift_lab.evaluation.map_scores import AS_GIVEN, OFF_TOPIC, UNCLASSIFIED
from argsift_lab.export.options import Wording
from stages.script import params, run


def main(name: str, corpus: Path, out: Path) -> None:
    entry, whole = params("measures")[name], pd.read_parquet(corpus)
    if whole.empty:
        return write_table(out, whole)
    rows = whole if entry["rows"] == "all" else whole[whole["split"] == entry["rows"]]
    rows = rows[marked(rows["topic"], entry.get("topics") or [""])]
    if rows.empty:
        raise InputError(f"measures.{name}: no {entry['rows']} rows of {corpus.stem} are chosen.")
    rows = rows.rename(columns={"sentence": "text"}).assign(comment=rows.index)
    model = open_model(Path(entry["model"]))

    def classified(topic: str, part: pd.DataFrame, wording: str) -> pd.DataFrame:
        found = decide(model.classify(topic, list(part["text"]), True), model.manifest).set_index(
            part.index
        )
        return part.join(found).assign(wording=wording)

    def clustered(topic: str, part: pd.DataFrame) -> pd.DataFrame:
        points = find_points(topic, part, model, model.manifest.cluster_threshold)
        further = [points.further.get(row, []) for row in part.index]
        return part.assign(cluster=points.levels[points.main].membership, further_clusters=further)

    results, topics = [], sorted(set(rows["topic"]))
    for topic, next_topic in zip(topics, topics[1:] + topics[:1], strict=True):
        part = rows[rows["topic"] == topic]
        if (part["label"] == ARGUMENT).all() and part["point"].notna().any():
            # Aspects span both sides, so these arguments are clustered as if they had one.
            part = part.dropna(subset="point").assign(stance=PRO, confidence=1.0)
            results.append(clustered(topic, part).assign(wording=UNCLASSIFIED))
            continue
        results.append(clustered(topic, classified(topic, part, AS_GIVEN)))
        if next_topic != topic:
            results.append(classified(next_topic, part[part["label"] != NONE], OFF_TOPIC))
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
