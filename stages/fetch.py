"""Get a corpus from the catalogue, or one file from a user's own address."""

from pathlib import Path

from argsift.storage.files import write_text
from argsift_lab.corpora.catalogue import CATALOGUE
from argsift_lab.corpora.entries import Download
from argsift_lab.corpora.fetch import Address, fetch_file, mirror_addresses, scratch_folder
from stages.script import entry, run


def main(name: str, out: Path, own: bool = False) -> None:
    if own:
        source = entry(dict[str, Download], "downloads")[name]  # A file's name has dots.
        addresses = [*mirror_addresses(name), Address(source.url, source.member)]
        with scratch_folder() as downloads:
            fetch_file(out, source.sha256.lower(), addresses, Path(downloads))
        return
    corpus, note = CATALOGUE[name], out / "MISSING.txt"
    corpus.fetch(out)
    note.unlink(missing_ok=True)
    if not corpus.is_in(out):
        retry = "Or set ARGSIFT_MIRROR to a mirror that has it, and delete this note."
        write_text(note, f"{corpus.steps(out)}\n{retry}\n")


if __name__ == "__main__":
    run(main)
