"""Figures and tables, as `linkwise evaluate` prints them."""

from collections.abc import Mapping, Sequence

import click

from linkwise.cli.terminal import printable


def print_figures(heading: str, figures: Mapping[str, object]) -> None:
    click.echo(printable(heading))
    for label, figure in figures.items():
        click.echo(printable(f"  {label:<{max(map(len, figures))}}  {figure}").rstrip())


def print_table(heading: str, columns: Sequence[str], rows: Mapping[str, Sequence[object]]) -> None:
    cells = {name: list(map(str, row)) for name, row in {"": columns, **rows}.items()}
    widths = [max(map(len, column)) for column in zip(*cells.values(), strict=True)]
    lines = {name: "  ".join(map(str.ljust, row, widths)) for name, row in cells.items()}
    print_figures(heading, lines)
