"""What `topics`, `search`, `topic` and `compare` share: options, and how they print."""

import json
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping

import click

from linkwise.cli.options import Decorator
from linkwise.cli.terminal import WIDEST_TEXT
from linkwise.text.printable import printable

limit_option = click.option(
    "--limit",
    type=click.IntRange(1, 100),
    default=20,
    show_default=True,
    help="The most entries of each list.",
)


def format_option(*others: str) -> Decorator:
    return click.option(
        "--format",
        "output",
        type=click.Choice(["table", "json", *others]),
        default=lambda: "table" if sys.stdout.isatty() else "json",
        help="How to print the result.  [default: table on a terminal, else json]",
    )


def show(output: str, fields: Mapping[str, object], lines: Iterable[str]) -> None:
    click.echo(json.dumps(fields) if output == "json" else "\n".join(lines))


def heading(text: object, note: str = "") -> str:
    return f"{click.style(printable(text), bold=True)}  {dim(note) if note else ''}".rstrip()


def dim(text: str) -> str:
    return click.style(printable(text), dim=True)


def paragraph(text: str) -> str:
    return click.wrap_text(printable(text), min(shutil.get_terminal_size().columns, WIDEST_TEXT))


def section(title: str, note: str, rows: Iterable[str]) -> Iterator[str]:
    """Nothing, if there are no rows."""
    if listed := [f"  {printable(row)}" for row in rows]:
        yield from ("", heading(title, note), *listed)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
