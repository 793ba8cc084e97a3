"""What each row compares. A child inherits its parent's peak, so this imports nothing large."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.process import Run, call, python

Table = list[list[str]]
TOPIC = "nuclear energy"
SENTENCES, ARGUMENTS, PEER_SAMPLE = 3_575, 1_000, 256
LATE_ROWS = 25
RESTARTS, ITERATIONS = 10, 50
CAP = 4 * 10**9


@dataclass
class Bench:
    mirror: Path
    folder: Path
    share: float

    def size(self, full: int) -> int:
        return max(round(full * self.share), 2)

    def texts(self, source: str, count: int) -> Path:
        path = self.folder / f"{source}_{count}.csv"
        call(f"texts.write_{source}", self.mirror, count, path)
        return path

    def map(self, texts: Path, *flags: str, out: str = "map", **options: Any) -> Run:
        flags = flags if "--topic-column" in flags else ("--topic", TOPIC, *flags)
        command = ["map", texts, *flags, "--unit", "row", "--out", self.folder / out]
        return python("-m", "argsift", *command, **options)


def classify(bench: Bench) -> Table:
    texts = bench.texts("sentences", count := bench.size(SENTENCES))
    call("ours.warm_up")
    ours, peer = call("ours.classify", texts), call("peers.bert", texts, bench.size(PEER_SAMPLE))
    return _beside_extrapolated(f"{count:,} sentences", ours, peer)


def cluster(bench: Bench) -> Table:
    texts = bench.texts("arguments", count := bench.size(ARGUMENTS))
    call("ours.warm_up")
    ours = call("ours.cluster", texts)
    peer = call("peers.cross_encoder", texts, bench.size(PEER_SAMPLE))
    return _beside_extrapolated(f"{count:,} arguments", ours, peer)


def map_file(bench: Bench) -> Table:
    texts = bench.texts("sentences", count := max(bench.size(SENTENCES), 100))
    call("ours.warm_up")
    call("peers.bertopic", bench.texts("sentences", 100), bench.folder)
    peer = call("peers.bertopic", texts, bench.folder, HF_HUB_OFFLINE="1")
    runs = {
        f"{count:,} sentences": bench.map(texts),
        "The same with `--fast`": bench.map(texts, "--fast", out="fast"),
    }
    return [_beside(work, run, peer, run.seconds, peer.seconds)[0] for work, run in runs.items()]


def topics(bench: Bench) -> Table:
    texts = bench.texts("in_pairs", count := bench.size(2_000))
    call("ours.warm_up")
    runs = {
        f"{count:,} sentences under one topic": bench.map(texts),
        f"The same under {count // 2:,}": bench.map(texts, "--topic-column", "topic", out="many"),
    }
    return [_capped(work, run)[0] for work, run in runs.items()]


def rerun(bench: Bench) -> Table:
    count = max(bench.size(SENTENCES), 100)
    earlier = bench.texts("sentences", count - LATE_ROWS)
    call("ours.warm_up")
    cold = bench.map(earlier)
    bench.texts("sentences", count).replace(earlier)
    again = bench.map(earlier)
    times = [_duration(run.seconds) for run in (cold, again)]
    return [[f"{count:,} sentences", *times, f"{again.seconds / cold.seconds:.0%}"]]


def plan(bench: Bench) -> Table:
    table, people = [], bench.size(5_000)
    for name in ("survey.csv", "survey.xlsx"):
        call("surveys.write_survey", people, survey := bench.folder / name)
        run = python("-m", "argsift", "plan", survey, "--out", bench.folder / "plan.yaml")
        table.append(
            [f"{people:,} people, 60 columns, {survey.suffix}", f"{run.cpu_seconds:.1f} s"]
        )
    return table


def mace(bench: Bench) -> Table:
    settings = bench.mirror, RESTARTS, bench.size(ITERATIONS)
    ours, peer = call("crowd.our_mace", *settings), call("crowd.crowd_kit_mace", *settings)
    return _beside("8,000 votes", ours, peer, ours.result, peer.result)


def accuracy(bench: Bench) -> Table:
    exact, fast = (
        call("ours.scores", bench.mirror, bench.share, ARGSIFT_ENGINE=engine).result
        for engine in ("pytorch", "int8")
    )
    return [
        [name, f"{exact[name]:.4f}", f"{fast[name]:.4f}", f"{fast[name] - exact[name]:+z.4f}"]
        for name in exact
    ]


def large_map(full: int, bench: Bench) -> Table:
    texts = bench.texts("spliced", count := bench.size(full))
    call("ours.warm_up")
    return _capped(f"{count:,} sentences", bench.map(texts, cap=CAP))


def real_map(bench: Bench) -> Table:
    texts = bench.texts("real", count := bench.size(100_000))
    call("ours.warm_up")
    run = bench.map(texts, "--topic-column", "topic", "--sides", "yes", cap=CAP)
    return _capped(f"{count:,} real sentences", run)


def million(bench: Bench) -> Table:
    count = bench.size(1_000_000)
    run = call("clusters.made_up", count, cap=CAP)
    return _capped(f"{count:,} vectors, ARI {run.result:.2f}", run)


def agreement(bench: Bench) -> Table:
    found = call("clusters.agreement", bench.mirror, bench.size(16_000)).result
    return [[name, *(f"{ari:z.2f}" for ari in levels)] for name, levels in found.items()]


def votes(bench: Bench) -> Table:
    return list(call("crowd.methods", bench.mirror, bench.folder).result)


def _beside(work: str, ours: Run, peer: Run, our_seconds: float, peer_seconds: float) -> Table:
    times = [_duration(our_seconds), _duration(peer_seconds)]
    peaks = [f"{run.gigabytes:.2f} GB" for run in (ours, peer)]
    return [[work, *times, f"{peer_seconds / our_seconds:,.1f}×", *peaks]]


def _beside_extrapolated(work: str, ours: Run, peer: Run) -> Table:
    """The peer was timed on a sample, so its figures get two digits and say so."""
    seconds, ratio = (float(f"{value:.2g}") for value in (peer.result, peer.result / ours.result))
    times = [_duration(ours.result), f"about {_duration(seconds)}"]
    peaks = [f"{run.gigabytes:.2f} GB" for run in (ours, peer)]
    return [[work, *times, f"about {ratio:,g}×, extrapolated", *peaks]]


def _duration(seconds: float) -> str:
    if seconds > 100:
        return f"{seconds:,.0f} s"
    return f"{seconds:.1f} s" if seconds > 1 else f"{seconds:.3f} s"


def _capped(work: str, run: Run) -> Table:
    return [[work, f"{run.cpu_seconds:,.0f} s", f"{run.gigabytes:.2f} GB"]]


SPEED_ROWS = {"classify": classify, "cluster": cluster, "map": map_file, "mace": mace}
ROWS: dict[str, Callable[[Bench], Table]] = {
    **SPEED_ROWS,
    "rerun": rerun,
    "topics": topics,
    "plan": plan,
    "accuracy": accuracy,
    "map-10k": partial(large_map, 10_000),
    "map-100k": partial(large_map, 100_000),
    "real-100k": real_map,
    "million": million,
    "agreement": agreement,
    "votes": votes,
}
PEERS = {"map": "bertopic", "mace": "crowdkit"}
