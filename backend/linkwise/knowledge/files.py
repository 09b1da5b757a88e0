"""Where knowledge bases live, and how a file appears whole or not at all."""

import hashlib
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from linkwise import settings


def default_path(wiki: str) -> Path:
    """Where `linkwise build` writes when it is given no --kb."""
    safe_name = "".join(letter if letter.isalnum() else "_" for letter in wiki)
    return settings.home() / "knowledge" / f"{safe_name}.sqlite"


def chosen(path: Path | str | None) -> Path | None:
    """`path`, else LINKWISE_KB, else the last one built. None stands for the starter."""
    found = Path(path) if path else next(iter(settings.chosen_kbs()), None) or _last_built()
    return None if found == Path("starter") and not found.is_file() else found


def _last_built() -> Path | None:
    """The knowledge base that was built last, unless it has since been deleted."""
    record = settings.home() / "last-built"
    path = Path(record.read_text("utf-8")) if record.exists() else None
    return path if path and path.exists() else None


def remember_built(path: Path) -> None:
    with replacing(settings.home() / "last-built") as draft:
        draft.write_text(str(path.resolve()), "utf-8")


@contextmanager
def workspace(target: Path) -> Iterator[Path]:
    """An empty folder beside `target`, for one process at a time, even after one was killed."""
    target.parent.mkdir(parents=True, exist_ok=True)
    folder = target.with_name(f".{target.name}.unfinished")
    locks = settings.home() / "locks"
    locks.mkdir(parents=True, exist_ok=True)
    with FileLock(locks / name_for(target)):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """A path to write to, in a folder of its own. It becomes `target` if all goes well."""
    with workspace(target) as folder:
        draft = folder / target.name
        yield draft
        draft.replace(target)


def name_for(path: Path) -> str:
    """A file name that stands for a whole path."""
    return f"{path.stem[:40]}-{hashlib.sha256(bytes(path.resolve())).hexdigest()[:16]}"
