"""The knowledge base that ships in the package, as a pack, and the model beside it."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from zipfile import ZipFile

from linkwise import settings
from linkwise.knowledge import arrays
from linkwise.knowledge.derive import Keep, derive
from linkwise.knowledge.packs.reading import open_pack
from linkwise.knowledge.starter import old_zip
from linkwise.system import files
from linkwise.system.derived import load_fresh
from linkwise.system.progress import Report, passing_bar

PACKED = Path(__file__).with_name("knowledge.pack")
MODEL = Path(__file__).with_name("model.npz")
STAGE = "Setting up, once"
if not PACKED.exists():
    PACKED = PACKED.with_suffix(".zip")


def unpacked_path() -> Path:
    return settings.home() / "starter.sqlite"


def unpack() -> Path:
    """The starter in the data folder. It is unpacked if missing, changed or of another release."""
    path = unpacked_path()

    def make(folder: Path) -> None:
        with passing_bar() as report, arrays.drafting(path, folder) as draft:
            _restore(draft, lambda _, done, total: report(STAGE, done, total))

    return load_fresh(path, _stamp(), _state, make, lambda: path)


def _restore(path: Path, report: Report) -> None:
    if PACKED.suffix == ".zip":
        old_zip.restore(PACKED, path)
        arrays.index(path)
        return
    with open_pack(PACKED) as pack:
        # Its arrays come straight from the pack, while the file is being written.
        def produce(keep: Keep) -> None:
            with ThreadPoolExecutor(1) as thread:
                deriving = thread.submit(derive, pack, keep)
                pack.restore(path, report)
                deriving.result()

        arrays.load_arrays(path, produce)


def _stamp() -> Path:
    return unpacked_path().with_suffix(".checksums")


def _state() -> object:
    with ZipFile(PACKED) as archive:
        return [member.CRC for member in archive.infolist()], files.version_of(unpacked_path())
