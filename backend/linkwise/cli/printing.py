"""How commands print. Text from a file may hold escape sequences, so all is made printable."""

import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence

import click

from linkwise.text.printable import printable, printable_json

WIDEST_TEXT = 100
LINK_COLOUR = "cyan"


def say(line: object) -> None:
    click.echo(printable(line))


def note(line: object) -> None:
    """On standard error. Progress bars replace `sys.stderr`, to keep such lines above them."""
    click.echo(printable(line), file=sys.stderr)


def show(output: str, fields: Mapping[str, object], lines: Iterable[str]) -> None:
    click.echo(printable_json(fields) if output == "json" else "\n".join(lines))


def print_figures(title: str, figures: Mapping[str, object]) -> None:
    say(title)
    for label, figure in figures.items():
        say(f"  {label:{max(map(len, figures))}}  {figure}")


def print_table(title: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Nothing, if there are no rows. The first column names them."""
    lines = [
        [f"{cell:,}" if isinstance(cell, int) else printable(cell) for cell in row]
        for row in (columns, *rows)
    ]
    if len(lines) > 1:
        first, *others = (max(map(len, column)) for column in zip(*lines, strict=True))
        say(title)
        for name, *cells in lines:
            say("  ".join(["", name.ljust(first), *map(str.rjust, cells, others)]))
        say("")


def heading(text: object, aside: str = "") -> str:
    return f"{click.style(printable(text), bold=True)}  {dim(aside) if aside else ''}".rstrip()


def dim(text: str) -> str:
    return click.style(printable(text), dim=True)


def coloured(text: str) -> str:
    return click.style(printable(text), LINK_COLOUR)


def text_width() -> int:
    return min(shutil.get_terminal_size().columns, WIDEST_TEXT)


def paragraph(text: str) -> str:
    return click.wrap_text(printable(text), text_width())


def section(title: str, aside: str, rows: Iterable[str]) -> Iterator[str]:
    """Nothing, if there are no rows."""
    if listed := [f"  {printable(row)}" for row in rows]:
        yield from ("", heading(title, aside), *listed)


def page(identifier: object, lines: Iterable[str]) -> str:
    """One document's lines, under its id if it has one."""
    title = [] if identifier == "-" else [heading(identifier)]
    return "\n".join([*title, *lines, ""])


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
