"""Writing files and folders: a failed or killed run leaves the earlier output whole."""

import errno
import json
import os
import shutil
import stat
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest

from argsift import InputError
from argsift.edits.log import LogWriter, read_log
from argsift.storage.destinations import check_outputs
from argsift.storage.files import append, replacing, write_text
from argsift.storage.folders import FolderKind

KIND = FolderKind("map", "run.json", {"run.json", "a.csv", "b.csv", "c.csv"})


def files(version, names=("a.csv", "b.csv")):
    record = json.dumps({"kind": "argsift map", "version": version})
    return dict.fromkeys(names, version) | {"run.json": record}


def save(folder, contents):
    with KIND.replacing(folder) as draft:
        for name, text in contents.items():
            write_text(draft / name, text)


def held(folder):
    return {file.name: file.is_file() and file.read_text() for file in folder.iterdir()}


@pytest.fixture
def out(tmp_path):
    save(tmp_path / "out", files("old"))
    return tmp_path / "out"


def test_the_folder_itself_stays_so_it_may_be_a_mount_point(out):
    out.chmod(0o700)
    (out / "a.csv").chmod(0o600)
    before = out.stat()
    save(out, files("new", ["a.csv", "c.csv"]))
    assert held(out) == files("new", ["a.csv", "c.csv"])
    assert (out.stat().st_ino, out.stat().st_mode) == (before.st_ino, before.st_mode)
    assert (out / "a.csv").stat().st_mode & 0o777 == 0o600
    assert list(out.parent.iterdir()) == [out]


def test_a_run_killed_at_any_step_leaves_the_old_or_the_new(out, tmp_path, monkeypatch):
    rename, steps = Path.rename, count()
    new = files("new", ["a.csv", "c.csv"])

    def copy_then_rename(source, target):
        shutil.copytree(out, tmp_path / f"killed {next(steps)}")
        return rename(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "rename", copy_then_rename)
        save(out, new)
    killed = sorted(tmp_path.glob("killed *"))
    assert all(map(KIND.is_kind_of, killed))
    assert list(map(held, killed)) == [files("old")] * 4 + [new] * 3
    assert held(out) == new


def test_an_update_leaves_the_other_files(out):
    with KIND.updating(out) as draft:
        write_text(draft / "a.csv", "new")
    assert held(out) == files("old") | {"a.csv": "new"}


@pytest.mark.parametrize("code", [errno.EINVAL, errno.ENOTSUP, errno.EACCES])
def test_a_share_that_cannot_sync_a_folder_still_saves_edits(tmp_path, monkeypatch, code):
    def fsync(descriptor):
        if stat.S_ISDIR(os.fstat(descriptor).st_mode):
            raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, "fsync", fsync)
    writer = LogWriter(tmp_path / "edits.jsonl", ())
    for revision in (1, 2):
        writer.append({"revision": revision, "action": "undo"})
    assert len(read_log(tmp_path / "edits.jsonl")) == 2


def test_an_edit_that_did_not_reach_the_disk_is_refused_and_can_be_repeated(tmp_path, monkeypatch):
    def fsync(descriptor):
        raise OSError(errno.EIO, "Input/output error")

    writer = LogWriter(tmp_path / "edits.jsonl", ())
    for revision in (1, 2):
        entry = {"revision": revision, "action": "undo"}
        with monkeypatch.context() as patch, pytest.raises(InputError, match="was not saved"):
            patch.setattr(os, "fsync", fsync)
            writer.append(entry)
        writer.append(entry)
    assert [entry["revision"] for entry in read_log(tmp_path / "edits.jsonl")] == [1, 2]


def test_on_macos_the_drive_is_told_to_empty_its_cache(out, monkeypatch):
    fcntl, commands = pytest.importorskip("fcntl"), []
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda _, command: commands.append(command))
    append(out / "a.csv", b"er")
    assert (commands, held(out)["a.csv"]) == ([51], "older")


def test_the_next_run_clears_what_a_killed_one_left(out, tmp_path):
    script = (
        "import os; from pathlib import Path; from argsift.storage import files, folders\n"
        "kind = folders.FolderKind('map', 'run.json', ['run.json', 'a.csv', 'b.csv'])\n"
        "with kind.replacing(Path('out')) as one, kind.replacing(Path('first')) as other, "
        "files.replacing(Path('x.csv')) as file:\n"
        "    for path in (one / 'a.csv', other / 'a.csv', file): path.write_text('private')\n"
        "    os._exit(9)"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=tmp_path).returncode == 9
    assert len(list(tmp_path.rglob("*.partial"))) == 3
    KIND.check_writable(out)
    KIND.check_writable(tmp_path / "first")
    write_text(tmp_path / "x.csv", "new")
    assert not list(tmp_path.rglob(".*"))
    assert held(out) == files("old")


def test_a_check_leaves_a_running_save_alone(out):
    with KIND.replacing(out) as draft:
        for name, text in files("new").items():
            write_text(draft / name, text)
        KIND.check_writable(out)
    assert held(out) == files("new")


def test_a_full_disk_names_the_output_and_keeps_the_old(out, tmp_path):
    for path, writing in [(out, KIND.replacing), (out / "a.csv", replacing)]:
        with pytest.raises(OSError, match="No space left") as caught, writing(path):
            raise OSError(errno.ENOSPC, "Error writing bytes")
        assert caught.value.filename == str(path)
    assert held(out) == files("old")
    with pytest.raises(ZeroDivisionError), KIND.replacing(tmp_path / "first"):
        raise ZeroDivisionError
    assert list(tmp_path.iterdir()) == [out]


def refuse_for(name, method):
    def refusing(path, *arguments, **options):
        if path.name == name and path.parent.name == "out":
            raise PermissionError(errno.EACCES, "in use", str(path))
        return method(path, *arguments, **options)

    return refusing


def test_a_file_that_windows_holds_open_is_named_before_the_work(out, monkeypatch):
    monkeypatch.setattr(Path, "open", refuse_for("b.csv", Path.open))
    with pytest.raises(InputError, match="b.csv is open in another program"):
        KIND.check_writable(out)


def test_work_is_kept_if_a_file_was_opened_meanwhile(out, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Path, "rename", refuse_for("b.csv", Path.rename))
        with pytest.raises(InputError, match="b.csv. Is it open.*the new one is in .*unsaved"):
            save(out, files("new"))
    assert held(out) == files("old") | {"unsaved": False}
    assert held(out / "unsaved") == files("new")
    save(out, files("newer"))
    assert held(out) == files("newer")


def test_only_a_folder_of_the_same_kind_is_replaced(out, tmp_path):
    (out / "~$a.csv").touch()
    KIND.check_writable(out)
    (out / "notes.txt").touch()
    for folder, message in [
        (out, "holds notes.txt"),
        (tmp_path, "not empty and not a map"),
        (out / "a.csv", "is a file"),
        (out / "a.csv" / "below", "is a file"),
    ]:
        with pytest.raises(InputError, match=message):
            KIND.check_writable(folder)


def test_what_counts_is_the_folders_own_permission(out, tmp_path):
    tmp_path.chmod(0o500)
    try:
        if os.access(tmp_path, os.W_OK):
            pytest.skip("permissions do not bind this user")
        save(out, files("new"))
        with pytest.raises(InputError, match="Cannot write .*other.*Permission denied"):
            KIND.check_writable(tmp_path / "other")
        out.chmod(0o500)
        with pytest.raises(InputError, match="Cannot write"):
            KIND.check_writable(out)
    finally:
        tmp_path.chmod(0o700)
        out.chmod(0o700)


def test_an_output_may_not_be_an_input_under_another_name(tmp_path):
    votes = tmp_path / "Votes.csv"
    votes.touch()
    (tmp_path / "link.csv").hardlink_to(votes)
    check_outputs([tmp_path / "new" / "labels.csv", None], [votes, None])
    for outputs in (["link.csv"], ["new/../Votes.csv"], ["a.csv", "A.csv"]):
        with pytest.raises(InputError, match="in use as another file"):
            check_outputs([tmp_path / name for name in outputs], [votes])
