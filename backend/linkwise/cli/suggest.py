"""`linkwise suggest`"""

import json
import sys
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from linkwise.cli.documents import (
    Batch,
    Input,
    Unreadable,
    input_format_option,
    is_json_lines,
    read_documents,
)
from linkwise.cli.options import kb_option
from linkwise.cli.terminal import printable

if TYPE_CHECKING:
    from linkwise.linking.incoming import Source
    from linkwise.linking.linker import Linker
    from linkwise.linking.suggest import Anchor


@click.command("suggest")
@click.argument("files", metavar="[FILE]...", nargs=-1, type=click.Path(allow_dash=True))
@kb_option
@click.option("--title", help="The article's own title.")
@click.option("--incoming", is_flag=True, help="List the articles that should link to this one.")
@input_format_option
@click.option(
    "--format",
    "output",
    type=click.Choice(["table", "json", "wikitext"]),
    help="How to print the suggestions.  [default: table on a terminal, else json]",
)
@click.option(
    "--limit",
    type=click.IntRange(1),
    default=50,
    show_default=True,
    help="The most to suggest: up to 50 anchors, or 250 articles.",
)
@click.option(
    "--threshold",
    type=click.FloatRange(0, 1),
    help="The lowest score to suggest.  [default: 0.5 for anchors as wikitext, else 0]",
)
@click.option("--exclude", metavar="TITLE", multiple=True, help="Never link to this. Repeatable.")
@click.option(
    "--taste",
    type=click.Choice(["editors", "readers"]),
    help="Whose links to imitate.  [default: editors for wikitext or with --title, else readers]",
)
@click.option("--jsonl", is_flag=True, help="Read JSON Lines, whatever the input's name.")
def command(
    files: tuple[str, ...],
    kb: Path | None,
    incoming: bool,
    input_format: str | None,
    output: str | None,
    jsonl: bool,
    **options: Any,
) -> None:
    """Suggest links for an article, best first.

    Each anchor comes with up to five targets. Links that the article already has are left out.

    \b
    Examples:
      echo "NASA sent a probe to Jupiter." | linkwise suggest
      linkwise suggest draft.wiki --title "Juno (probe)" --format wikitext > linked.wiki
      linkwise suggest draft.wiki --title "Juno (probe)" --incoming
    """
    from linkwise import Linker

    if incoming and not options["title"]:
        raise click.UsageError("--incoming needs --title.")
    if incoming and (options["exclude"] or options["taste"]):
        raise click.UsageError("--exclude and --taste are for anchors, not for --incoming.")
    if output == "wikitext" and (jsonl or any(map(is_json_lines, files))):
        raise click.UsageError("--format wikitext takes one document, not JSON Lines.")
    output = output or ("table" if sys.stdout.isatty() else "json")
    linker = Linker.load(kb)

    entries: Iterable[Input | Unreadable] = read_documents(files, input_format, jsonl)
    if not files and sys.stdin.isatty():
        if incoming and linker.knowledge.find(options["title"]) is not None:
            entries = Batch("-").documents()  # no text: the knowledge base's stands for it
        else:
            click.echo("Type or paste the text, then press Ctrl-D.", err=True)
    if options["title"] or output == "wikitext":
        entries = list(entries)
        if len(entries) > 1:
            raise click.UsageError("--title and --format wikitext take one document.")

    failed = False
    for entry in entries:
        if isinstance(entry, Unreadable):
            click.echo(printable(f"Error: {entry}"), err=True)
            failed = True
        else:
            written = (_incoming if incoming else _outgoing)(linker, entry, output, **options)
            click.echo(written, nl=False)
    if failed:
        sys.exit(1)


def _outgoing(
    linker: "Linker", entry: Input, output: str, threshold: float | None, **options: Any
) -> str | bytes:
    from linkwise.linking.suggest import suggest
    from linkwise.linking.suggestions import anchor_json, anchors_as_wikitext, in_source

    document = entry.document
    anchors = suggest(linker, document, threshold=threshold, **options)
    if output == "wikitext":
        return entry.stored.encode(anchors_as_wikitext(document, anchors, threshold))
    if output == "json":
        listed = list(map(anchor_json, in_source(document, anchors)))
        return json.dumps({"id": entry.id, "anchors": listed}) + "\n"
    return _table(entry, _anchor_lines(anchors))


def _incoming(
    linker: "Linker",
    entry: Input,
    output: str,
    title: str,
    limit: int,
    threshold: float | None,
    **_: Any,
) -> str:
    from linkwise.linking.incoming import suggest_incoming
    from linkwise.linking.suggestions import sources_as_wikitext

    sources = suggest_incoming(linker, entry.document, title, limit=limit, threshold=threshold)
    if output == "wikitext":
        return sources_as_wikitext(sources, title)
    if output == "json":
        return json.dumps({"id": entry.id, "sources": list(map(asdict, sources))}) + "\n"
    return _table(entry, _source_lines(sources))


def _table(entry: Input, lines: Iterable[str]) -> str:
    heading = [] if entry.id == "-" else [click.style(printable(entry.id), bold=True)]
    return "\n".join([*heading, *(list(lines) or ["  No suggestions."])]) + "\n"


def _anchor_lines(anchors: list["Anchor"]) -> Iterator[str]:
    width = max((len(anchor.text) for anchor in anchors), default=0)
    for anchor in anchors:
        title = click.style(printable(anchor.title), "cyan")
        yield f"  {anchor.score:.2f}  {printable(anchor.text):<{width}}  {title}"
        for rival in anchor.targets[1:]:
            line = f"  {'':<{width + 6}}  or {printable(rival.title)} ({rival.score:.2f})"
            yield click.style(line, dim=True)


def _source_lines(sources: list["Source"]) -> Iterator[str]:
    for source in sources:
        yield f"  {source.score:.2f}  {click.style(printable(source.title), 'cyan')}"
        if mention := source.mention:
            anchor = click.style(printable(mention.text), bold=True)
            yield f"        {printable(mention.before)}{anchor}{printable(mention.after)}"
