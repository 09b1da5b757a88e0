"""`linkwise topics`"""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from linkwise.cli.documents import (
    LanguageHint,
    input_options,
    only_record,
    print_each,
    read_batches,
)
from linkwise.cli.listings import csv_line, start_listing
from linkwise.cli.options import format_option, kb_option, limit_option
from linkwise.cli.printing import dim, page
from linkwise.text.documents import parse
from linkwise.text.inputs import Reading, Record
from linkwise.text.printable import printable

if TYPE_CHECKING:
    from linkwise import TopicGraph

CSV_HEADER = "id,title,url,score,mentions"
RELATIONS_SHOWN = 2


@click.command("topics")
@input_options
@kb_option
@limit_option
@format_option("csv", "svg", "graphml")
def command(
    files: tuple[str, ...],
    reading: Reading,
    keep_fields: bool,
    kb: Path | None,
    limit: int,
    output: str,
) -> None:
    """Rank the main topics of files, folders or standard input.

    \b
    Examples:
      echo "NASA sent Cassini past Jupiter to Saturn." | linkwise topics
      linkwise topics paper.md --limit 30 --format svg > topics.svg
      linkwise topics news.csv --text-field body --limit 5 --format csv > topics.csv
    """
    from linkwise import Linker

    linker = Linker.load(kb)
    hint = LanguageHint(linker.knowledge)
    listing, batches = start_listing(read_batches(files, reading), output, CSV_HEADER, keep_fields)

    def result_of(record: Record) -> str | bytes:
        blocks = parse(record.text, record.format).blocks
        graph = linker.topics(blocks, limit)
        hint.consider(blocks, len(graph.topics))
        if output == "table":
            return page(record.id, _lines(graph) if graph.topics else ["  No topics."])
        if output == "json":
            return listing.json(record, **asdict(graph))
        if output == "csv":
            rows = ([record.id, t.title, t.url, t.score, t.mentions] for t in graph.topics)
            return listing.csv(record, "".join(map(csv_line, rows)))
        # As bytes, since XML without a declaration is UTF-8 whatever the terminal's encoding.
        return (graph.to_svg() if output == "svg" else graph.to_graphml()).encode()

    is_picture = output in ("svg", "graphml")
    print_each([[only_record(batches, f"--format {output}")]] if is_picture else batches, result_of)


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
