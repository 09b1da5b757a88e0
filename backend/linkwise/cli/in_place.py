"""Writes links into a user's own files, or shows the difference that it would make."""

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import click

from linkwise.cli.printing import counted, note
from linkwise.errors import LinkwiseError
from linkwise.system import files
from linkwise.text.inputs import Record
from linkwise.text.inputs.records import WholeFile
from linkwise.text.printable import printable

CONTEXT_LINES = 3
COLOURS = {"-": "red", "+": "green", "@": "cyan"}


class Edit(NamedTuple):
    path: str
    links: int
    version: files.Version | None  # of the file that was read
    data: bytes
    diff: list[str] | None  # only for a dry run

    @classmethod
    def of(cls, record: Record, written: str, links: int, is_dry_run: bool) -> "Edit":
        whole = record.layout
        assert isinstance(whole, WholeFile)
        if whole.is_compressed:
            raise LinkwiseError("--in-place does not write gzip; unpack it")
        if links and not os.access(record.path, os.W_OK):  # a rename would replace it all the same
            raise LinkwiseError("it is read-only")
        mark = "\ufeff" if whole.file.mark else ""
        diff = list(_diff(record.path, mark + record.text, mark + written)) if is_dry_run else None
        data = record.with_text(written) if links else b""
        return cls(record.path, links, whole.version, data, diff)

    def apply(self, colour: bool | None) -> None:
        """A file changes only if it gains a link, and nobody has saved it since it was read."""
        if self.diff is not None:
            _show(self.diff, colour)
        elif self.links:
            files.write(Path(self.path), self.data, unchanged_since=self.version)
        note(f"{self.path}: {counted(self.links, 'new link')}")


def _diff(path: str, old: str, new: str) -> Iterator[str]:
    """In the unified format. Links add no line, so this is linear, where difflib is quadratic."""
    before, after = (re.findall(r"[^\n]*\n|[^\n]+", text) for text in (old, new))
    hunks: list[list[int]] = []
    for line, (one, other) in enumerate(zip(before, after, strict=True)):
        if one != other:
            start, end = max(0, line - CONTEXT_LINES), min(len(before), line + 1 + CONTEXT_LINES)
            hunks.append([hunks.pop()[0] if hunks and start <= hunks[-1][1] else start, end])
    if hunks:
        yield from (f"{sign} {printable(path)}\t\n" for sign in ("---", "+++"))
    for start, end in hunks:
        yield f"@@ -{start + 1},{end - start} +{start + 1},{end - start} @@\n"
        for one, other in zip(before[start:end], after[start:end], strict=True):
            for marked in [f" {one}"] if one == other else [f"-{one}", f"+{other}"]:
                yield marked if marked[-1] == "\n" else f"{marked}\n\\ No newline at end of file\n"


def _show(diff: list[str], colour: bool | None) -> None:
    if not sys.stdout.isatty():
        click.echo("".join(diff).encode(), nl=False)  # exactly, for `patch`
        return
    for line in "".join(diff).splitlines():
        click.secho(printable(line), fg=COLOURS.get(line[:1]), color=colour)
