"""`linkwise topics`"""

import sys
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from linkwise.cli.documents import Unreadable, input_format_option, read_document, read_documents
from linkwise.cli.exploring import dim, format_option, heading, limit_option, show
from linkwise.cli.options import kb_option
from linkwise.text.printable import printable

if TYPE_CHECKING:
    from linkwise import TopicGraph

RELATIONS_SHOWN = 2


@click.command("topics")
@click.argument("files", metavar="[FILE]...", nargs=-1, type=click.Path(allow_dash=True))
@kb_option
@limit_option
@format_option("svg", "graphml")
@input_format_option
@click.option("--jsonl", is_flag=True, help="Read JSON Lines, whatever the input's name.")
def command(
    files: tuple[str, ...],
    kb: Path | None,
    limit: int,
    output: str,
    input_format: str | None,
    jsonl: bool,
) -> None:
    """Rank the main topics of files or standard input.

    \b
    Examples:
      echo "NASA sent Cassini past Jupiter to Saturn." | linkwise topics
      linkwise topics paper.md --limit 30 --format svg > topics.svg
      linkwise topics corpus.jsonl --limit 5 > topics.jsonl
    """
    from linkwise import Linker

    is_file = output in ("svg", "graphml")
    if is_file and (len(files) > 1 or jsonl):
        raise click.UsageError(f"--format {output} takes one document.")
    linker = Linker.load(kb)
    if not files and sys.stdin.isatty():
        click.echo("Type or paste the text, then press Ctrl-D.", err=True)
    if is_file:
        graph = linker.topics(read_document(files[0] if files else "-", input_format).blocks, limit)
        # As bytes, since XML without a declaration is UTF-8 whatever the terminal's encoding.
        click.echo((graph.to_svg() if output == "svg" else graph.to_graphml()).encode(), nl=False)
        return

    failed = False
    for entry in read_documents(files, input_format, jsonl):
        if isinstance(entry, Unreadable):
            click.echo(printable(f"Error: {entry}"), err=True)
            failed = True
        else:
            graph = linker.topics(entry.document.blocks, limit)
            show(output, {"id": entry.id, **asdict(graph)}, _lines(entry.id, graph))
    if failed:
        sys.exit(1)


def _lines(identifier: object, graph: "TopicGraph") -> Iterator[str]:
    if identifier != "-":
        yield heading(identifier)
    if not graph.topics:
        yield "  No topics."
        return
    titles = [printable(topic.title) for topic in graph.topics]
    related: list[list[str]] = [[] for _ in titles]
    for relation in sorted(graph.relations, key=lambda relation: -relation.relatedness):
        related[relation.source].append(titles[relation.target])
        related[relation.target].append(titles[relation.source])
    width = max(map(len, ["Topic", *titles]))
    yield dim(f"  Score  Mentions  {'Topic':{width}}  Related to")
    for topic, title, others in zip(graph.topics, titles, related, strict=True):
        closest = dim("; ".join(others[:RELATIONS_SHOWN]))
        yield f"  {topic.score:5.2f}  {topic.mentions:8,}  {title:{width}}  {closest}"
