"""`linkwise compare`"""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from linkwise.cli.options import format_option, kb_option, limit_option
from linkwise.cli.printing import counted, heading, section, show

if TYPE_CHECKING:
    from linkwise import Comparison


@click.command("compare")
@click.argument("first")
@click.argument("second")
@kb_option
@click.option("--as-titles", is_flag=True, help="Take each as a title, with no other sense.")
@limit_option
@format_option()
def command(
    first: str, second: str, kb: Path | None, as_titles: bool, limit: int, output: str
) -> None:
    """Measure how closely two terms or topics relate.

    Each term takes the sense that best fits the other. [[Apple]] means only that article.

    \b
    Examples:
      linkwise compare jaguar tiger
      linkwise compare jaguar car
      linkwise compare "New Zealand" Kiwi --as-titles
    """
    from linkwise import Linker

    comparison = Linker.load(kb).compare(first, second, limit, as_titles=as_titles)
    show(output, asdict(comparison), _lines(comparison))


def _lines(comparison: "Comparison") -> Iterator[str]:
    for article in (comparison.first, comparison.second):
        yield heading(article.title, article.url)
    shared = counted(comparison.shared_in_links, "shared in-link")
    yield from ("", heading(f"Relatedness {comparison.relatedness:.2f}", shared))
    titles = (each.title for each in comparison.connections)
    yield from section("Connections", "articles that link to both", titles)
