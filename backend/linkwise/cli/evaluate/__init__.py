"""`linkwise evaluate`"""

import click

from linkwise.cli.evaluate.gold import relatedness, spans, topics
from linkwise.cli.evaluate.inex import inex
from linkwise.cli.evaluate.paper import figures, tables


class TopicsByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args and args[0] not in (*self.commands, *ctx.help_option_names):
            args = ["topics", *args]
        return super().parse_args(ctx, args)


@click.group(
    "evaluate",
    cls=TopicsByDefault,
    subcommand_metavar="GOLD... | COMMAND [ARGS]...",
    commands=[topics, spans, relatedness, tables, figures, inex],
)
def command() -> None:
    """Measure link quality.

    `linkwise evaluate GOLD.jsonl` is short for `linkwise evaluate topics GOLD.jsonl`. Figures are
    percentages, with 95% bootstrap intervals in brackets.

    \b
    Examples:
      linkwise evaluate stories.jsonl
      linkwise evaluate inex --kb my-wiki.sqlite --plot inex.png
    """
