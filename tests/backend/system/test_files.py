"""The one writer, and what it refuses to replace."""

import os
import stat
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from linkwise import LinkwiseError
from linkwise.system import files, overwriting

NOTES = overwriting.FileKind.opening_with("a file of notes", rb"# Notes")


def write_large(target, content, sources=()):
    with files.replacing(target, sources) as draft:
        draft.write_text(content)


both_ways = pytest.mark.parametrize("write", [files.write, write_large])


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("LINKWISE_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    before = os.umask(0o022)
    yield
    os.umask(before)


def file(name, mode=0o644, content="old"):
    Path(name).write_text(content)
    Path(name).chmod(mode)
    return Path(name)


def mode_of(path):
    return stat.S_IMODE(path.stat().st_mode)


@both_ways
@pytest.mark.parametrize(
    ("old", "source", "expected"),
    [
        (None, 0o444, 0o644),
        (None, 0o600, 0o600),
        (None, 0o640, 0o640),
        (0o600, 0o644, 0o600),
        (0o775, 0o644, 0o775),
        (0o664, 0o600, 0o600),
    ],
)
def test_a_file_is_no_more_open_than_its_source_or_the_old_one(write, old, source, expected):
    target = file("target", old) if old else Path("target")
    write(target, "new", [file("source", source)])
    assert (target.read_text(), mode_of(target)) == ("new", expected)


def test_a_draft_is_private():
    with files.replacing(Path("target")) as draft:
        draft.touch()
        assert mode_of(draft.parent) == 0o700


@both_ways
@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
def test_the_owner_stays_and_another_group_gains_nothing(write):
    target, source = file("target", 0o664), file("source", 0o640)
    os.chown(target, 1234, 5678)
    write(target, "new", [source])
    assert (target.stat().st_uid, target.stat().st_gid, mode_of(target)) == (1234, 5678, 0o600)


@both_ways
def test_a_symbolic_link_is_followed(write):
    Path("link").symlink_to(file("real"))
    write(Path("link"), "new")
    assert Path("link").is_symlink() and Path("real").read_text() == "new"


def test_a_document_keeps_its_hard_links():
    Path("other").hardlink_to(file("target", content="old and long"))
    files.write(Path("target"), "new")
    assert Path("other").read_text() == "new"
    assert {path.name for path in Path().iterdir()} == {"other", "target"}


def test_an_edit_that_was_saved_meanwhile_stays():
    target = file("target")
    version = files.version_of(target)
    target.write_text("edited")
    with pytest.raises(LinkwiseError, match="changed after it was read"):
        files.write(target, "new", unchanged_since=version)
    assert target.read_text() == "edited"
    files.write(target, "new", unchanged_since=files.version_of(target))
    assert target.read_text() == "new"


@both_ways
def test_the_data_folder_need_not_be_writable(write, monkeypatch):
    monkeypatch.setenv("LINKWISE_HOME", str(file("not-a-folder") / "home"))
    write(Path("target"), "new")
    assert {path.name for path in Path().iterdir()} == {"not-a-folder", "target"}


def test_a_pipe_is_written_to_and_not_replaced():
    os.mkfifo(pipe := Path("pipe"))
    with ThreadPoolExecutor(1) as thread:
        received = thread.submit(pipe.read_text)
        files.write(pipe, "new")
        assert received.result() == "new"
    with pytest.raises(LinkwiseError, match="pipe"):
        write_large(pipe, "new")
    assert pipe.is_fifo()


def test_an_input_or_a_file_of_another_kind_needs_force():
    notes, other = file("notes", content="# Notes"), file("other")
    Path("link").symlink_to(notes)
    for harmless in (notes, Path("missing"), file("empty", content="")):
        overwriting.check(harmless, NOTES, [other])
    for target, reason in ((Path("link"), "is an input"), (other, "is not a file of notes")):
        with pytest.raises(LinkwiseError, match=f"{target} {reason}.*--force"):
            overwriting.check(target, NOTES, [notes])
        overwriting.check(target, NOTES, [notes], force=True)
