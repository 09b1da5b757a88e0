"""A full disk, a signal or a second process, while a file is being written."""

import os
import resource
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest
from click.testing import CliRunner

from linkwise import Linker, LinkwiseError
from linkwise.cli import main
from linkwise.knowledge import starter
from linkwise.knowledge.base import KnowledgeBase
from linkwise.knowledge.build.pipeline import build
from linkwise.knowledge.packs.writing import write_pack
from linkwise.linking.model import load_model, save_model
from linkwise.system import files
from linkwise.system.parallel import open_pool

OLD = {"Otter": "It eats [[fish]].", "Fish": "It fears the [[otter]]."}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("LINKWISE_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def old(write_dump):
    return build([write_dump(OLD)], Path("kb.sqlite"))


@pytest.fixture(scope="module")
def dump(write_dump, made_up):
    return write_dump(made_up.pages)


@pytest.fixture
def small_starter(knowledge_path, monkeypatch, tmp_path_factory):
    monkeypatch.setattr(starter, "PACKED", tmp_path_factory.mktemp("packed") / "knowledge.pack")
    write_pack(knowledge_path, starter.PACKED)


def everything():
    """All files and their bytes, and hidden folders. Locks are empty, and meant to stay."""
    return {
        str(path): path.is_file() and path.read_bytes()
        for path in Path().rglob("*")
        if (path.is_file() or path.name.startswith("."))
        and not (path.parent.name == "locks" and path.suffix != ".unfinished")
        and "kb.sqlite.resume" not in path.parts
    }


@contextmanager
def room_for(size):
    """A write past this size of file fails, as it would on a full disk."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.mark.parametrize("stage", ["Reading pages", "Writing tables", "Indexing"])
def test_a_full_disk_in_a_build_changes_nothing(old, dump, stage):
    before, limit = everything(), resource.getrlimit(resource.RLIMIT_FSIZE)

    def fill_disk(reached, *_):
        if reached == stage:
            resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limit[1]))

    with pytest.raises(LinkwiseError, match=r"Could not write .* has room"), room_for(limit[0]):
        build([dump], old, report=fill_disk)
    assert everything() == before


def test_a_full_disk_keeps_the_old_model_and_unpacks_no_half_starter(small_starter):
    model = load_model(starter.MODEL)
    save_model(model, Path("kb.model.npz"))
    before = everything()
    for write in (lambda: save_model(model, Path("kb.model.npz")), starter.unpack):
        with pytest.raises(LinkwiseError, match="has room"), room_for(10_000):
            write()
        assert everything() == before


def test_ctrl_c_in_training_keeps_the_old_file_and_says_how_to_go_on(old, dump, monkeypatch):
    def interrupted(*_, **__):
        try:
            signal.raise_signal(signal.SIGINT)
        except KeyboardInterrupt as error:
            raise RuntimeError("Query interrupted") from error  # as DuckDB does

    before = everything()
    monkeypatch.setattr("linkwise.learning.train.train", interrupted)
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job has none
    result = CliRunner().invoke(main, ["build", str(dump), "--kb", str(old)])
    signal.signal(signal.SIGINT, handler)
    assert "kept in kb.sqlite.resume" in result.stderr and "Aborted!" in result.stderr
    assert everything() == before


def test_a_worker_that_is_still_starting_outlives_ctrl_c():
    with open_pool(1) as pool:
        others = set(psutil.Process().children())
        task = pool.executor.submit(abs, -1)
        [worker] = set(psutil.Process().children()) - others
        worker.send_signal(signal.SIGINT)
        assert task.result() == 1


def test_shards_that_a_power_cut_shortened_are_made_again(dump, knowledge):
    with pytest.raises(SystemExit):
        build([dump], Path("kb.sqlite"), finish=lambda _: sys.exit())
    os.truncate(next(Path("kb.sqlite.resume").glob("*/raw_links*")), 0)
    assert KnowledgeBase(build([dump], Path("kb.sqlite"))).about == knowledge.about


def test_a_file_is_synced_before_it_replaces_the_old_one(monkeypatch):
    target, synced = Path("file"), []
    target.write_text("old")
    monkeypatch.setattr(os, "fsync", lambda file: synced.append(target.read_text()))
    with files.replacing(target) as draft:
        draft.write_text("new")
    assert synced == ["old", "new"]  # the draft, and then its folder


def test_two_first_runs_at_once_unpack_once(small_starter, monkeypatch):
    restore, restored, together = starter._restore, [], threading.Barrier(2)
    monkeypatch.setattr(starter, "_restore", lambda *given: restored.append(restore(*given)))

    def first_run(_):
        together.wait()
        return KnowledgeBase.load().find("Music")

    one, other = ThreadPoolExecutor(2).map(first_run, range(2))
    assert one == other is not None and len(restored) == 1


def test_a_damaged_starter_is_unpacked_again(small_starter):
    os.truncate(starter.unpack(), 5000)
    assert KnowledgeBase.load().find("Music") is not None


KILLED_WRITER = """
import os, pathlib, sys
from linkwise.system import files
with files.replacing(pathlib.Path("model")) as draft:
    draft.write_text("half")
    os.kill(os.getpid(), int(sys.argv[1]))
"""


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_what_a_kill_leaves_goes_when_anything_is_next_written(number):
    with files.replacing(Path("busy")) as busy:
        busy.touch()
        assert subprocess.run([sys.executable, "-c", KILLED_WRITER, str(+number)]).returncode
        assert Path(".model.unfinished").exists() == (number == signal.SIGKILL)
        with files.replacing(Path("other")) as other:
            other.touch()
    assert set(everything()) == {"busy", "other"}


SIGNALLED_BUILD = """
import contextlib, os, signal, sys, psutil
from linkwise.cli import main
from linkwise.cli.build import dumps
from linkwise.knowledge.build import pipeline

stage, number = sys.argv.pop(), int(sys.argv.pop())
def report(reached, done, total):
    children = psutil.Process().children()
    if reached == stage and (stage != "Reading pages" or done == total):
        print(*(child.pid for child in children), flush=True)
        os.kill(os.getpid(), number)
dumps.progress_bars = lambda: contextlib.nullcontext(report)
pipeline.SMALL_DUMPS = 0
signal.signal(signal.SIGINT, signal.default_int_handler)
main()
"""


def is_running(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    return False


@pytest.mark.slow
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
@pytest.mark.parametrize(
    "stage", ["Reading pages", "Counting links", "Writing tables", "Indexing", "Learning to detect"]
)
def test_a_signal_at_any_stage_of_a_build(old, dump, wait_for, stage, number):
    before = everything()
    arguments = ["build", dump, "--kb", old, "--workers", "2", str(+number), stage]
    stopped = subprocess.run(
        [sys.executable, "-c", SIGNALLED_BUILD, *arguments], capture_output=True, text=True
    )
    assert stopped.returncode and stopped.stdout and "Traceback" not in stopped.stderr
    wait_for(lambda: not any(map(is_running, map(int, stopped.stdout.split()))))
    after = everything()
    assert before.items() <= after.items() and (after == before or number == signal.SIGKILL)

    build([dump], old)
    assert len(everything()) == len(before) and not Path("kb.sqlite.resume").exists()
    assert Linker.load(old).knowledge.find("Music") is not None


@pytest.fixture
def as_on_windows(monkeypatch):
    """No file that this process has open or mapped can be renamed, replaced or deleted."""

    def refusing(action, count):
        def act(*paths, dir_fd=None):
            me, folder = psutil.Process(), Path(f"/proc/self/fd/{dir_fd}" if dir_fd else "")
            held = {each.path for each in [*me.open_files(), *me.memory_maps()]}
            if any(str((folder / path).resolve()) in held for path in paths[:count]):
                raise PermissionError("The file is being used by another process")
            return action(*paths, **({"dir_fd": dir_fd} if dir_fd else {}))

        return act

    monkeypatch.setattr(os, "replace", refusing(os.replace, 2))
    monkeypatch.setattr(os, "unlink", refusing(os.unlink, 1))


def test_a_file_that_a_server_has_open_is_replaced_on_windows_too(old, write_dump, as_on_windows):
    serving = KnowledgeBase(old)
    for title in ("Heron", "Stoat", "Vole"):
        version = files.version_of(old)
        build([write_dump(OLD | {title: "It fears the [[otter]]."})], old)
        assert files.version_of(old) != version  # which is what a server watches
        reloaded = KnowledgeBase(old)
        assert serving.find(title) is None and reloaded.find(title) is not None
        serving.close()
        serving = reloaded
    assert Path("kb.sqlite.successor").exists()
    serving.close()
    assert KnowledgeBase(old).find("Vole") is not None
    assert [path.name for path in Path().glob("kb.*")] == ["kb.sqlite"]
