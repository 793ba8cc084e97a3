"""Get a corpus from the catalogue, or one file from a user's own address."""

from pathlib import Path

from argsift.storage.files import write_text
from argsift_lab.corpora.catalogue import CATALOGUE
from argsift_lab.corpora.entries import Download
from argsift_lab.corpora.fetch import Address, fetch_file, mirror_addresses, scratch_folder
from stages.script import entry, run

EDITED_SOURCE = "If you meant to change it, put its new SHA-256 under `downloads`."


def main(name: str, out: Path, own: bool = False) -> None:
    if own:
        _fetch_own(entry(dict[str, Download], "downloads")[name], out)  # A file's name has dots.
        return
    corpus, note = CATALOGUE[name], out / "MISSING.txt"
    corpus.fetch(out)
    note.unlink(missing_ok=True)
    if not corpus.is_in(out):
        retry = "Or set ARGSIFT_MIRROR to a mirror that has it, and delete this note."
        write_text(note, f"{corpus.steps(out)}\n{retry}\n")


def _fetch_own(download: Download, out: Path) -> None:
    address, sha256 = Address(download.url, download.member), download.sha256.lower()
    with scratch_folder() as folder:
        scratch = Path(folder)
        if download.local_source and download.local_source.is_file():
            # An earlier copy, or a mirror's, must not hide that the source has been edited.
            fetch_file(scratch / out.name, sha256, [address], scratch, advice=EDITED_SOURCE)
        fetch_file(out, sha256, [*mirror_addresses(out.name), address], scratch)


if __name__ == "__main__":
    run(main)
