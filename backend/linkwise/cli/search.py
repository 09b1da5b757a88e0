"""`linkwise search`"""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from linkwise.cli.options import format_option, kb_option, limit_option
from linkwise.cli.printing import heading, section, show

if TYPE_CHECKING:
    from linkwise import SearchResult


@click.command("search")
@click.argument("words", metavar="PHRASE", nargs=-1, required=True)
@kb_option
@limit_option
@format_option()
def command(words: tuple[str, ...], kb: Path | None, limit: int, output: str) -> None:
    """List a phrase's senses, and titles that start with it.

    \b
    Examples:
      linkwise search mercury
      linkwise search new york --limit 5
    """
    from linkwise import Linker

    result = Linker.load(kb).search(" ".join(words), limit)
    show(output, asdict(result), _lines(result))


def _lines(result: "SearchResult") -> Iterator[str]:
    usage = f"linked in {result.link_probability:.1%} of the articles that mention it"
    yield heading(result.phrase, usage if result.senses else "has no senses in this knowledge base")
    senses = (f"{each.commonness:6.1%} {each.links:7,}  {each.title}" for each in result.senses)
    yield from section("Senses", "commonness, links", senses)
    yield from section("Titles that start so", "", (each.title for each in result.completions))
