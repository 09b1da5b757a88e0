"""`linkwise suggest`"""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from linkwise.cli.documents import (
    LanguageHint,
    input_options,
    note_unknown,
    only_record,
    print_each,
    read_batches,
)
from linkwise.cli.listings import Listing, start_listing
from linkwise.cli.options import (
    exclude_option,
    format_option,
    kb_option,
    taste_option,
    threshold_option,
)
from linkwise.cli.printing import coloured, dim, note, page
from linkwise.errors import LinkwiseError
from linkwise.text.documents import Document, parse
from linkwise.text.inputs import Batch, Reading, Record, holds_records, record_of
from linkwise.text.printable import printable

if TYPE_CHECKING:
    from linkwise.api.linker import Linker
    from linkwise.api.suggesting.incoming import Source
    from linkwise.api.suggesting.outgoing import Anchor

NOTHING = ["  No suggestions."]


@click.command("suggest")
@input_options
@kb_option
@click.option("--title", help="The article's own title.")
@click.option("--incoming", is_flag=True, help="List the articles that should link to this one.")
@format_option("wikitext")
@click.option(
    "--limit",
    type=click.IntRange(1),
    default=50,
    show_default=True,
    help="The most to suggest: up to 50 anchors, or 250 articles.",
)
@threshold_option("The lowest score to suggest.  [default: 0.5 for anchors as wikitext, else 0]")
@exclude_option
@taste_option("Whose links to imitate.  [default: editors for wikitext or with --title, else news]")
def command(
    files: tuple[str, ...],
    reading: Reading,
    keep_fields: bool,
    kb: Path | None,
    incoming: bool,
    output: str,
    **options: Any,
) -> None:
    """Suggest links for an article, best first.

    Each anchor comes with up to five targets. Links that the article already has are left out.
    With --title and no text, it reads what the knowledge base keeps of that article.

    \b
    Examples:
      linkwise suggest --title "Juno (probe)"
      echo "NASA sent a probe to Jupiter." | linkwise suggest
      linkwise suggest draft.wiki --title "Juno (probe)" --format wikitext > linked.wiki
      linkwise suggest draft.wiki --title "Juno (probe)" --incoming
    """
    from linkwise import Linker

    if incoming and not options["title"]:
        raise click.UsageError("--incoming needs --title.")
    if incoming and (options["exclude"] or options["taste"]):
        raise click.UsageError("--exclude and --taste are for anchors, not for --incoming.")
    if output == "wikitext" and any(holds_records(path, reading) for path in files or ["-"]):
        raise click.UsageError("--format wikitext takes one document, not JSON Lines or a table.")
    linker, title = Linker.load(kb), options["title"]
    note_unknown(linker.knowledge, options["exclude"])

    batches: Iterable[Batch]
    if title and not files and sys.stdin.isatty() and linker.knowledge.find(title) is not None:
        batches = [[record_of("")]]  # the knowledge base's text stands for it
    elif title or output == "wikitext":
        option = "--title" if title else "--format wikitext"
        batches = [[only_record(read_batches(files, reading), option)]]
    else:
        batches = read_batches(files, reading)
    listing, batches = start_listing(iter(batches), output, "", keep_fields)
    hint = LanguageHint(linker.knowledge)

    def result_of(record: Record) -> str | bytes:
        if incoming:
            return _incoming(linker, record, output, listing, **options)
        return _outgoing(linker, record, output, listing, hint, **options)

    print_each(batches, result_of)


def _outgoing(
    linker: "Linker",
    record: Record,
    output: str,
    listing: Listing,
    hint: LanguageHint,
    threshold: float | None,
    **options: Any,
) -> str | bytes:
    from linkwise.api.suggesting.export import anchor_json, anchors_as_wikitext, in_source

    document, stored = parse(record.text, record.format), {}
    if options["title"] and record.path == "-" and not record.raw.strip():
        document = _stored(linker, options["title"], output)
        stored = {"text": document.source}  # which the offsets count
    anchors = linker.suggest(document, threshold=threshold, **options)
    hint.consider(document.blocks, len(anchors))
    if output == "wikitext":
        written = anchors_as_wikitext(document, anchors, threshold)
        return written.encode() if record.line else record.with_text(written)
    if output == "json":
        listed = list(map(anchor_json, in_source(document, anchors)))
        return listing.json(record, **stored, anchors=listed)
    return page(record.id, _anchor_lines(anchors) if anchors else NOTHING)


def _stored(linker: "Linker", title: str, output: str) -> Document:
    from linkwise.api.suggesting.stored import stored_article

    [topic] = linker.knowledge.find_meant([title])
    document = parse("") if topic is None else stored_article(linker.knowledge, linker.model, topic)
    if not document.source:
        raise LinkwiseError(f'The knowledge base keeps no text of "{title}". Name a file with it.')
    if output == "wikitext":
        raise LinkwiseError("--format wikitext needs the article's file: no markup is kept of it.")
    if "\n" not in document.source.strip():
        note(f'Only one paragraph of "{title}" is kept. For more suggestions, name its file.')
    return document


def _incoming(
    linker: "Linker",
    record: Record,
    output: str,
    listing: Listing,
    title: str,
    limit: int,
    threshold: float | None,
    **_: Any,
) -> str:
    from linkwise.api.suggesting.export import sources_as_wikitext

    document = parse(record.text, record.format)
    sources = linker.suggest_incoming(document, title, limit=limit, threshold=threshold)
    if output == "wikitext":
        return sources_as_wikitext(sources, title)
    if output == "json":
        return listing.json(record, sources=list(map(asdict, sources)))
    return page(record.id, _source_lines(sources) if sources else NOTHING)


def _anchor_lines(anchors: list["Anchor"]) -> Iterator[str]:
    width = max((len(anchor.text) for anchor in anchors), default=0)
    for anchor in anchors:
        yield f"  {anchor.score:.2f}  {printable(anchor.text):<{width}}  {coloured(anchor.title)}"
        for rival in anchor.targets[1:]:
            yield dim(f"  {'':<{width + 6}}  or {rival.title} ({rival.score:.2f})")


def _source_lines(sources: list["Source"]) -> Iterator[str]:
    for source in sources:
        yield f"  {source.score:.2f}  {coloured(source.title)}"
        if mention := source.mention:
            anchor = click.style(printable(mention.text), bold=True)
            yield f"        {printable(mention.before)}{anchor}{printable(mention.after)}"
