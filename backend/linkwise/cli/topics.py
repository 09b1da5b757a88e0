"""`linkwise topics`"""

import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from linkwise.cli.documents import input_options, read_document, read_documents
from linkwise.cli.options import format_option, kb_option, limit_option
from linkwise.cli.printing import dim, page
from linkwise.text.printable import printable

if TYPE_CHECKING:
    from linkwise import TopicGraph

RELATIONS_SHOWN = 2


@click.command("topics")
@input_options
@kb_option
@limit_option
@format_option("svg", "graphml")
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

    linker = Linker.load(kb)
    if output in ("svg", "graphml"):
        entry = read_document(files, input_format, jsonl, f"--format {output}")
        graph = linker.topics(entry.document.blocks, limit)
        # As bytes, since XML without a declaration is UTF-8 whatever the terminal's encoding.
        click.echo((graph.to_svg() if output == "svg" else graph.to_graphml()).encode(), nl=False)
        return
    for entry in read_documents(files, input_format, jsonl):
        graph = linker.topics(entry.document.blocks, limit)
        if output == "json":
            click.echo(json.dumps({"id": entry.id, **asdict(graph)}))
        else:
            click.echo(
                page(entry.id, _lines(graph) if graph.topics else ["  No topics."]), nl=False
            )


def _lines(graph: "TopicGraph") -> Iterator[str]:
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
