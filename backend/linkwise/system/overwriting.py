"""What a command refuses to replace, unless it is given --force. Ask before the work starts."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from linkwise.errors import LinkwiseError

OPENING_BYTES = 4096


class WouldReplaceError(LinkwiseError):
    """`reason` continues a sentence that starts with the file's name."""

    def __init__(self, target: Path, reason: str) -> None:
        super().__init__(f"{target} {reason}, so it stays. --force will replace it.")


class FileKind(NamedTuple):
    name: str  # with its article: "a gold file"
    recognises: Callable[[Path], bool]

    @classmethod
    def opening_with(cls, name: str, pattern: bytes) -> "FileKind":
        """The files whose first bytes match a regular expression."""

        def recognises(path: Path) -> bool:
            with path.open("rb") as file:
                return bool(re.match(pattern, file.read(OPENING_BYTES), re.DOTALL))

        return cls(name, recognises)


def check(target: Path, kind: FileKind, inputs: Iterable[Path] = (), force: bool = False) -> None:
    """Refuse to replace one of the command's `inputs`, or a file of another kind."""
    if target.is_dir():
        raise LinkwiseError(f"{target} is a folder. Name a file.")
    if force or not target.is_file() or not target.stat().st_size:
        return
    if any(path.exists() and path.samefile(target) for path in inputs):
        raise WouldReplaceError(target, "is an input of this command")
    if not kind.recognises(target):
        raise WouldReplaceError(target, f"is not {kind.name}")
