"""Loads a linker for the server, after a passing process has tried the same files.

That process unpacks, indexes and compiles whatever is missing. Done in the server, that work
would hold up requests, and leave hundreds of megabytes in every worker.
"""

import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from linkwise import settings
from linkwise.api.linker import Linker
from linkwise.errors import LinkwiseError
from linkwise.knowledge import starter
from linkwise.knowledge.locations import chosen
from linkwise.linking.model import model_path
from linkwise.system.files import find_or_make, name_for

WARM_UP = "The United Nations met in New York City."
PACKAGE = Path(settings.__file__).parent


class Files(NamedTuple):
    """A knowledge base and its model, as they are at one moment."""

    kb: Path | None  # None for the starter
    versions: tuple[object, ...]

    @classmethod
    def find(cls, kb: Path | None) -> "Files":
        kb = chosen(kb)
        model = model_path(kb or starter.unpacked_path())
        return cls(kb, (kb and _version(kb), _version(model)))


def load_linker(files: Files) -> Linker:
    record = settings.home() / "tried" / name_for(files.kb or starter.unpacked_path())
    newest_code = max(path.stat().st_mtime_ns for path in PACKAGE.rglob("*.py"))
    state = repr((files.versions, newest_code, _version(starter.PACKED)))

    def is_tried() -> bool:
        return record.exists() and record.read_text() == state

    def try_now(_: Path) -> bool:
        _try_in_another_process(files.kb)
        record.write_text(state)
        return True

    find_or_make(record, is_tried, try_now)
    return _warm_linker(files.kb)


def _version(path: Path) -> tuple[int, ...] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


def _try_in_another_process(kb: Path | None) -> None:
    command = [sys.executable, "-P", "-m", __name__, *([str(kb)] if kb else [])]
    trial = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if trial.returncode:
        raise LinkwiseError(
            trial.stderr.strip()
            or f"Loading {kb or 'the starter'} was killed, perhaps for lack of memory."
        )


def _warm_linker(kb: Path | None) -> Linker:
    linker = Linker.load(kb or starter.unpack())
    linker.annotate(WARM_UP)  # loads the compiled kernels
    return linker


if __name__ == "__main__":
    try:
        # Popups use kernels of their own.
        _warm_linker(Path(sys.argv[1]) if sys.argv[1:] else None).related("United Nations")
    except (LinkwiseError, OSError) as error:
        sys.exit(str(error))
