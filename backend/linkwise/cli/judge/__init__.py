"""`linkwise judge`"""

import click

from linkwise.cli.judge import documents, exchange, report, serve


class InOrderOfUse(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(
    "judge",
    cls=InOrderOfUse,
    commands=[
        documents.add,
        documents.pool,
        serve.serve,
        report.report,
        exchange.export,
        exchange.import_,
        documents.remove,
    ],
)
def command() -> None:
    """Have people judge links, and turn their verdicts into gold.

    Each command takes STUDY, the file that holds the documents and their judgments.

    \b
    Examples:
      linkwise judge add study.sqlite stories.jsonl
      linkwise judge pool study.sqlite
      linkwise judge serve study.sqlite
      linkwise judge report study.sqlite
      linkwise judge export study.sqlite gold.jsonl
    """
