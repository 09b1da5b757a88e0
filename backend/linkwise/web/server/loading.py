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
from linkwise.knowledge.locations import STARTER_NAME, chosen
from linkwise.linking.model import model_path
from linkwise.system.derived import load_fresh
from linkwise.system.files import version_of
from linkwise.system.workspaces import name_for

WARM_UP = "The United Nations met in New York City. 🌍"  # which takes the whole character table
PACKAGE = Path(settings.__file__).parent


class Files(NamedTuple):
    """A knowledge base and its model, as they are at one moment."""

    kb: Path | None  # None for the starter
    versions: tuple[object, ...]

    @classmethod
    def find(cls, kb: Path | None) -> "Files":
        kb = kb and chosen(kb)  # it may be a wiki's name
        path = kb or starter.unpacked_path()
        return cls(kb, (version_of(path), version_of(model_path(path))))


def load_linker(files: Files) -> tuple[Files, Linker]:
    """Also gives the files as they were loaded, since loading the starter may first unpack it."""
    record = settings.home() / "tried" / name_for(files.kb or starter.unpacked_path())
    newest_code = max(path.stat().st_mtime_ns for path in PACKAGE.rglob("*.py"))

    def current() -> Files:
        return files if files.kb else Files.find(None)

    tried = load_fresh(
        record,
        stamp=record,
        state=lambda: (current().versions, newest_code, version_of(starter.PACKED)),
        make=lambda _: _try_in_another_process(files.kb),
        load=current,
    )
    return tried, _warm_linker(files.kb)


def _try_in_another_process(kb: Path | None) -> None:
    command = [sys.executable, "-P", "-m", __name__, *([str(kb)] if kb else [])]
    # It keeps our standard error, for its progress bars, and prints any fault to standard output.
    trial = subprocess.run(command, stdout=subprocess.PIPE, text=True, errors="replace")
    if trial.returncode:
        raise LinkwiseError(
            trial.stdout.strip()
            or f"Loading {kb or 'the starter'} failed, perhaps for lack of memory."
        )


def _warm_linker(kb: Path | None) -> Linker:
    linker = Linker.load(kb or STARTER_NAME)
    linker.annotate(WARM_UP)  # loads the compiled kernels
    return linker


if __name__ == "__main__":
    try:
        _warm_linker(Path(sys.argv[1]) if sys.argv[1:] else None)
    except MemoryError:
        sys.exit(1)
    except (LinkwiseError, OSError) as error:
        print(error)
        sys.exit(1)
