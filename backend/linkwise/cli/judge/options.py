"""What the commands of `linkwise judge` share."""

import click

from linkwise.cli.options import FILE

study_argument = click.argument("study", type=FILE)
min_judges_option = click.option(
    "--min-judges",
    metavar="N",
    type=click.IntRange(1),
    default=1,
    show_default=True,
    help="With fewer votes than this, a link counts as unjudged.",
)
