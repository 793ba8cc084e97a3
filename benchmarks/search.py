"""Search the pooled corpora for UKP's topics: python -m benchmarks.search STEP MIRROR INDEX

index   pools the corpora, with no topic or label, and indexes them
recall  of the arguments found by classifying a topic's own sentences, the share that search takes
time    runs `argsift search` on each topic, from start to report
"""

import argparse
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pandas as pd

import argsift
from argsift.judging.sentence_sides import decide
from argsift.models.protocol import under
from argsift.search.database import reading
from argsift.search.retrieval import Retriever
from argsift.stances import NONE
from argsift_lab.corpora.readers import READERS, ukp_sentential

UKP = "ukp_sentential"
OTHERS = "abstrct acqua arguminsci ce cmv finarg pe sciark uselec webis wtp"
LIMITS = [500, 1_000, 1_500, 2_000, 2_500, 3_000, 4_000, 6_000]
REWORDED = {
    "abortion": "terminating a pregnancy",
    "cloning": "genetic copies of humans",
    "death penalty": "capital punishment",
    "gun control": "firearm restrictions",
    "marijuana legalization": "legal cannabis",
    "minimum wage": "a legal floor on salaries",
    "nuclear energy": "atomic power",
    "school uniforms": "dress codes for pupils",
}


def build(mirror: Path, index: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for name in [UKP, *OTHERS.split()]:
            rows = READERS[name](mirror / name).reindex(columns=["sentence", "document"])
            rows.assign(id=name + ":" + rows.index.astype(str)).to_parquet(
                Path(folder, f"{name}.parquet"), index=False
            )
        options = ["--text-column", "sentence", "--document-column", "document", "--unit", "row"]
        seconds = run("index", folder, "--out", index, *options)
    megabytes = sum(path.stat().st_size for path in index.iterdir()) / 1e6
    print(f"{seconds:.0f} s, {megabytes:.0f} MB on disk, peak memory {peak_gigabytes():.1f} GB")


def recall(mirror: Path, index: Path, split: str) -> None:
    rows = ukp_sentential(mirror / UKP)
    rows = rows.assign(id=UKP + ":" + rows.index.astype(str))[rows["split"] == split]
    model, counts = argsift.load_model(), {}
    with reading(index) as database:
        retriever = Retriever(database)
        ids = pd.Series(dict(database.execute("SELECT id, given_id FROM texts")))
        for topic, own in rows.groupby("topic"):
            classified = model.classifier.classify(under(topic, own["sentence"]))
            stances = decide(classified, model.manifest)["stance"].to_numpy()
            arguments = own["id"][stances != NONE]
            for wording, typed in [("as named", topic), ("reworded", REWORDED[topic])]:
                ranked, _ = retriever.rank(typed)
                counts[wording, topic] = {"arguments": len(arguments)}
                for limit in LIMITS:
                    taken = retriever.sentences["text"][retriever.first_distinct(ranked, limit)]
                    counts[wording, topic][str(limit)] = arguments.isin(ids[taken]).sum()
    for wording, table in pd.DataFrame(counts).T.groupby(level=0):
        table = table.droplevel(0)
        table.loc["all"] = table.sum()
        shares = table.drop(columns="arguments").div(table["arguments"], axis=0).round(3)
        print(f"Recall by limit, topics {wording}:")
        print(shares.assign(arguments=table["arguments"]).to_string())


def time_searches(index: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "map")
        argsift.search_arguments(index, "abortion", limit=20)  # Fills the caches.
        seconds = {topic: run("search", index, topic, "--out", out) for topic in REWORDED}
    print(pd.Series(seconds).round(1).to_string())
    print(f"Slowest: {max(seconds.values()):.1f} s. Peak memory: {peak_gigabytes():.1f} GB")


def run(*arguments: str | Path) -> float:
    started = time.perf_counter()
    subprocess.run([sys.executable, "-m", "argsift", *map(str, arguments), "--quiet"], check=True)
    return time.perf_counter() - started


def peak_gigabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    return peak / (1e9 if sys.platform == "darwin" else 1e6)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("step", choices=["index", "recall", "time"])
    parser.add_argument("mirror", type=Path)
    parser.add_argument("index", type=Path)
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    asked = parser.parse_args()
    if asked.step == "index":
        build(asked.mirror, asked.index)
    elif asked.step == "recall":
        recall(asked.mirror, asked.index, asked.split)
    else:
        time_searches(asked.index)
