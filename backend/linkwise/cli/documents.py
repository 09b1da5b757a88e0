"""How commands take documents: their options, and what they say of faults."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import wraps
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from linkwise.cli.printing import note
from linkwise.errors import LinkwiseError
from linkwise.text import inputs
from linkwise.text.documents import FORMATS
from linkwise.text.inputs import Batch, Reading, Record, Unreadable

if TYPE_CHECKING:
    from linkwise.knowledge.base import KnowledgeBase

OUT_OF_MEMORY = "there is not enough memory for this document; divide it"


def field_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Gives a command `text_field` and `id_field`."""
    text_field = click.option(
        "--text-field", metavar="NAME", help="The column or field to read.  [default: text]"
    )
    id_field = click.option(
        "--id-field", metavar="NAME", help="The one that names each document.  [default: id]"
    )
    return text_field(id_field(command))


def input_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Gives a command `files`, `reading` and `keep_fields`."""

    # The reader reports a file that it may not read, and goes on with the others.
    @click.argument("files", metavar="[FILE|FOLDER]...", nargs=-1, type=click.Path(readable=False))
    @click.option(
        "--input-format",
        type=click.Choice(FORMATS),
        help="What the documents are written in.  [default: by the file's name, else text]",
    )
    @click.option("--jsonl", is_flag=True, help="Read JSON Lines, whatever the name.")
    @field_options
    @click.option("--keep-fields", is_flag=True, help="Copy the other columns or fields out.")
    @wraps(command)
    def with_reading(
        input_format: str | None,
        jsonl: bool,
        text_field: str | None,
        id_field: str | None,
        **others: Any,
    ) -> Any:
        return command(reading=Reading(input_format, jsonl, text_field, id_field), **others)

    return with_reading


def read_batches(
    paths: Sequence[str], reading: Reading, walks: Callable[[str], bool] = lambda path: True
) -> Iterator[Batch]:
    """No paths stand for standard input. The command's own output is never read."""
    if output := next(filter(_is_output, paths), None):
        raise LinkwiseError(f"The output goes to {output}, which is an input. Name another file.")
    if (not paths or "-" in paths) and sys.stdin.isatty():
        note("Type or paste the text, then press Ctrl-D.")
    return inputs.read_batches(
        paths or ["-"], reading, lambda path: walks(path) and not _is_output(path)
    )


def only_record(batches: Iterable[Batch], option: str) -> Record:
    """For an `option` that takes no more than one document."""
    match list(islice((each for batch in batches for each in batch if type(each) is not bytes), 2)):
        case [Unreadable() as fault, *_] | [_, Unreadable() as fault]:
            raise LinkwiseError(str(fault))
        case [Record() as record]:
            return record
    raise click.UsageError(f"{option} takes exactly one document.")


def print_each(batches: Iterable[Batch], result_of: Callable[[Record], str | bytes]) -> None:
    """Reports each fault as it comes, and then exits with 1 after the last document."""
    failed = False
    for entry in (entry for batch in batches for entry in batch):
        if isinstance(entry, Record):
            try:
                click.echo(result_of(entry), nl=False)
            except MemoryError:
                entry = Unreadable(entry.place, OUT_OF_MEMORY)
        if isinstance(entry, Unreadable):
            note(f"Error: {entry}")
            failed = True
    if failed:
        sys.exit(1)


class LanguageHint:
    """Says once that a text with few links is in another language than the knowledge base."""

    def __init__(self, knowledge: "KnowledgeBase") -> None:
        self._knowledge, self._is_given = knowledge, False

    def consider(self, blocks: list[str], links: int) -> None:
        from linkwise.knowledge.language import language_hint

        if not self._is_given and (hint := language_hint(self._knowledge, " ".join(blocks), links)):
            note(hint)
            self._is_given = True


def note_unknown(knowledge: "KnowledgeBase", excluded: Sequence[str]) -> None:
    for title, topic in zip(excluded, excluded and knowledge.find_meant(excluded), strict=True):
        if topic is None:
            note(f'--exclude: no topic has the title "{title}". `linkwise search` finds titles.')


def _is_output(path: str) -> bool:
    with suppress(OSError):
        file = Path(path)
        return file.is_file() and os.path.samestat(file.stat(), os.fstat(sys.stdout.fileno()))
    return False
