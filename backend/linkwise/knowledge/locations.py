"""Where knowledge bases live, and which one a command uses."""

import os
from pathlib import Path

from linkwise import settings
from linkwise.system import files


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
    path = Path(os.fsdecode(record.read_bytes())) if record.exists() else None
    return path if path and path.is_file() else None


def remember_built(path: Path) -> None:
    files.write(settings.home() / "last-built", bytes(path.resolve()))
