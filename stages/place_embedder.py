"""Make the folder that an embedder's files are placed in, and say so if any is missing."""

from pathlib import Path

from argsift.storage.files import write_text
from argsift_lab.systems.embedders.options import Embedder
from stages.script import entry, run


def main(name: str, out: Path) -> None:
    embedder = entry(Embedder, f"embedders.{name}")
    status = "Ready." if embedder.is_in(out) else embedder.steps(out)
    write_text(out / "STATUS.txt", f"{status}\n")


if __name__ == "__main__":
    run(main)
