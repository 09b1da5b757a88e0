"""`linkwise topic`"""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from linkwise.cli.options import format_option, kb_option, limit_option
from linkwise.cli.printing import (
    counted,
    dim,
    heading,
    paragraph,
    section,
    show,
)

if TYPE_CHECKING:
    from linkwise import TopicProfile


@click.command("topic")
@click.argument("words", metavar="TITLE", nargs=-1, required=True)
@kb_option
@limit_option
@format_option()
def command(words: tuple[str, ...], kb: Path | None, limit: int, output: str) -> None:
    """Show a topic's summary, anchors and related topics.

    A summary that the knowledge base lacks is fetched from Wikipedia, unless LINKWISE_OFFLINE=1.

    \b
    Examples:
      linkwise topic Jupiter
      linkwise topic "Mercury (planet)" --limit 5
    """
    from linkwise import Linker, LinkwiseError, UnknownTopicError
    from linkwise.web.popups import Popups
    from linkwise.wiki.summaries import Summaries

    linker = Linker.load(kb)
    try:
        topic = linker.topic(" ".join(words), limit)
    except UnknownTopicError as error:
        raise LinkwiseError(f"{error} `linkwise search` finds titles.") from error
    summary = Popups(linker, Summaries()).summary(topic.title)["extract"]
    show(output, asdict(topic) | {"summary": summary}, _lines(topic, summary))


def _lines(topic: "TopicProfile", summary: str | None) -> Iterator[str]:
    yield heading(topic.title, f"linked from {counted(topic.in_links, 'article')}")
    yield dim(topic.url)
    if summary:
        yield from ("", paragraph(summary))
    if topic.categories:
        yield from ("", heading("Categories"), paragraph("; ".join(topic.categories)))
    anchors = (f"{each.links:7,}  {each.text}" for each in topic.anchors)
    yield from section("Anchors", "links", anchors)
    related = (f"{each.relatedness:7.2f}  {each.title}" for each in topic.related)
    yield from section("Related topics", "relatedness", related)
