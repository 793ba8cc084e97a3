"""Make the folder that an embedder's files are placed in, and say so if any is missing."""

from pathlib import Path

from argsift.files import write_text
from argsift_lab.systems.embedders.options import read_embedder
from stages.script import params, run


def main(name: str, out: Path) -> None:
    embedder = read_embedder(params("embedders")[name])
    write_text(
        out / "STATUS.txt", "Ready.\n" if embedder.is_in(out) else embedder.steps(out) + "\n"
    )


if __name__ == "__main__":
    run(main)
