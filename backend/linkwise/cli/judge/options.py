"""What the commands of `linkwise judge` share."""

from pathlib import Path

import click

EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)

study_argument = click.argument("study", type=click.Path(dir_okay=False, path_type=Path))
min_judges_option = click.option(
    "--min-judges",
    metavar="N",
    type=click.IntRange(1),
    default=1,
    show_default=True,
    help="With fewer votes than this, a link counts as unjudged.",
)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
