"""The knowledge base that ships in the package, as a pack, and the model beside it."""

from collections.abc import Callable
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import fields
from itertools import count
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from linkwise import settings
from linkwise.knowledge import arrays, schema
from linkwise.knowledge.about import read_about
from linkwise.knowledge.derive import Keep, derive
from linkwise.knowledge.packs.reading import open_pack
from linkwise.knowledge.updates import days
from linkwise.system import files
from linkwise.system.derived import load_fresh, write_stamp
from linkwise.system.progress import Report, passing_bar

PACKED = Path(__file__).with_name("knowledge.pack")
MODEL = Path(__file__).with_name("model.npz")
STAGE = "Setting up, once"


def unpacked_path() -> Path:
    return settings.home() / "starter.sqlite"


def unpack(meanwhile: Callable[[], AbstractContextManager[None]] = nullcontext) -> Path:
    """The starter in the data folder. It is unpacked if missing, changed or of another release.

    `meanwhile` is work to do beside that.
    """
    path = unpacked_path()

    def make(folder: Path) -> None:
        with passing_bar() as report, meanwhile(), arrays.drafting(path, folder) as draft:
            _restore(draft, report)
            _add_fetched_days(draft)

    return load_fresh(path, _stamp(), _state, make, lambda: path)


def accept_change() -> None:
    """For an update, which still holds the file's workspace. Else it would be unpacked again."""
    write_stamp(_stamp(), _state())


def _restore(path: Path, report: Report) -> None:
    """The arrays come last, when the kernels that they need have been compiled meanwhile."""
    steps = len(fields(arrays.Arrays))  # and twice as many for the file, which takes longer
    made, total = count(2 * steps + 1), 3 * steps + 1  # the last is the wait for the kernels

    def produce(keep: Keep) -> None:
        def keep_and_report(name: str, array: Any) -> None:
            keep(name, array)
            report(STAGE, next(made), total)

        derive(pack, keep_and_report)

    with open_pack(PACKED) as pack:
        pack.restore(path, lambda _, done, of: report(STAGE, 2 * steps * done // of, total))
        arrays.load_arrays(path, produce)


def _add_fetched_days(path: Path) -> None:
    """So that an upgrade of Linkwise undoes no update."""
    with closing(schema.connect(path)) as database:
        digests = days.kept_for(read_about(database))
    if digests:
        from linkwise.knowledge.updates.merging import add_digests  # which is slow to import

        add_digests(path, arrays.load_arrays(path), digests)
        arrays.index(path)


def _stamp() -> Path:
    return unpacked_path().with_suffix(".checksums")


def _state() -> object:
    with ZipFile(PACKED) as archive:
        return [member.CRC for member in archive.infolist()], files.version_of(unpacked_path())
