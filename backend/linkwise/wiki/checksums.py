"""SHA256SUMS files, as `sha256sum` writes them."""

import hashlib
import re
from collections.abc import Sequence
from pathlib import Path

from linkwise.errors import LinkwiseError
from linkwise.system.progress import Report, silent

SUMS = "SHA256SUMS"
_LINE = re.compile(r"^([0-9a-fA-F]{64}) [ *]?(?:\./)?(.+?)\r?$", re.MULTILINE)


def parse_sums(text: str) -> dict[str, str]:
    """The digest of each file, by its name."""
    return {name: digest.lower() for digest, name in _LINE.findall(text)}


def digest_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def verify(paths: Sequence[Path], report: Report = silent) -> None:
    """Refuse a file that differs from what a SHA256SUMS beside it says. Unlisted files pass."""
    listed = {path: digest for path in paths if (digest := listed_beside(path).get(path.name))}
    for done, (path, digest) in enumerate(listed.items()):
        report("Checking files", done, len(listed))
        if digest_of(path) != digest:
            raise LinkwiseError(
                f"{path} does not match its checksum in {SUMS}: it is cut off, damaged or edited. "
                "Fetch it again, or remove its line from that list."
            )
        report("Checking files", done + 1, len(listed))


def listed_beside(path: Path) -> dict[str, str]:
    sums = path.with_name(SUMS)
    return parse_sums(sums.read_text("utf-8-sig", "replace")) if sums.is_file() else {}
