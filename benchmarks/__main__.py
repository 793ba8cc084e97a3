"""Measure the chosen rows, and print them as the tables of docs/speed.md have them."""

import argparse
import os
import re
import tempfile
from importlib.util import find_spec
from pathlib import Path
from subprocess import CalledProcessError

from benchmarks.rows import PEERS, ROWS, SPEED_ROWS, Bench

PAGE = Path(__file__).parents[1] / "docs/speed.md"


def with_rows(page: str, name: str, lines: str) -> str:
    """The page, with `lines` in place of the table rows that open with that name."""
    return re.sub(rf"(^\| `{name}` \|.*\n)+", lambda _: lines, page, flags=re.MULTILINE)


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("mirror", type=Path, help="a folder with the corpora")
    parser.add_argument("rows", nargs="*", help=f"of {', '.join(ROWS)}; the first four by default")
    size = parser.add_mutually_exclusive_group()
    size.add_argument("--share", type=float, default=1, help="of the full size, for a trial")
    size.add_argument("--write", action="store_true", help="put the rows into docs/speed.md")
    arguments = parser.parse_args()
    names = arguments.rows or list(SPEED_ROWS)
    if not arguments.mirror.is_dir():
        parser.error(f"{arguments.mirror} is not a folder")
    if not 0.01 <= arguments.share <= 1:
        parser.error("--share must be from 0.01 to 1")
    for name in names:
        if name not in ROWS:
            parser.error(f"{name} is not one of {', '.join(ROWS)}")
        if name in PEERS and not find_spec(PEERS[name]):
            parser.error(f"{name} needs its peer: pip install -r benchmarks/requirements.txt")

    print(f"{os.cpu_count()} cores, with a load of {os.getloadavg()[0]:.1f} before the start")
    for name in names:
        with tempfile.TemporaryDirectory() as folder:
            try:
                table = ROWS[name](Bench(arguments.mirror.resolve(), Path(folder), arguments.share))
            except CalledProcessError as error:
                parser.exit(1, f"{name} failed with exit status {error.returncode}.\n")
        lines = "".join(f"| `{name}` | {' | '.join(cells)} |\n" for cells in table)
        print(lines, end="", flush=True)
        if arguments.write:
            PAGE.write_text(with_rows(PAGE.read_text("utf-8"), name, lines), "utf-8")


if __name__ == "__main__":
    main()
