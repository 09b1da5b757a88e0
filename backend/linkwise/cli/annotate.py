"""`linkwise annotate`"""

import os
import sys
from pathlib import Path
from typing import Any

import click

from linkwise.api.listings import CSV_HEADER
from linkwise.cli.documents import LanguageHint, input_options, note_unknown, read_batches
from linkwise.cli.listings import start_listing
from linkwise.cli.options import (
    density_option,
    exclude_option,
    kb_option,
    scheduler_option,
    taste_option,
    threshold_option,
    workers_option,
)
from linkwise.cli.printing import note
from linkwise.errors import LinkwiseError
from linkwise.text.documents.document import check_output
from linkwise.text.documents.formats import MARKUPS, format_of
from linkwise.text.inputs import Reading, Unreadable, holds_records
from linkwise.text.printable import printable

OUTPUTS = ("view", "table", "json", "csv", *MARKUPS)


@click.command("annotate")
@input_options
@kb_option
@click.option(
    "--format",
    "output",
    type=click.Choice(OUTPUTS),
    help="The links in their text, a list of them, or the document with links written in.  "
    "[default: view on a terminal, else json]",
)
@click.option("--in-place", is_flag=True, help="Write the links into the files themselves.")
@click.option("--dry-run", is_flag=True, help="Show what --in-place would change, as a diff.")
@click.option(
    "--spans-field",
    metavar="NAME",
    help="Link only the spans that this field of each record lists, as a tagger found them.",
)
@taste_option("Whose links to make.  [default: news]", "news")
@density_option
@threshold_option()
@click.option("--every-mention", is_flag=True, help="Link a topic each time, not only the first.")
@exclude_option
@click.option("--explain", is_flag=True, help="Add each link's rival senses and features.")
@workers_option
@scheduler_option
def command(
    files: tuple[str, ...],
    reading: Reading,
    keep_fields: bool,
    kb: Path | None,
    output: str | None,
    in_place: bool,
    dry_run: bool,
    spans_field: str | None,
    workers: int,
    scheduler: str | None,
    **options: Any,
) -> None:
    """Find the links in files, folders or standard input, or write them in.

    A file of HTML, Markdown, wikitext or plain text is one document. CSV, TSV, JSON Lines and
    JSON arrays hold one in each row or object.

    \b
    Examples:
      echo "NASA sent a probe to Jupiter." | linkwise annotate
      linkwise annotate page.html --format html > linked.html
      linkwise annotate posts --in-place --density fewer --dry-run
      cat draft | linkwise annotate --input-format wikitext --format wikitext
      linkwise annotate news.csv --text-field body --keep-fields --format csv > links.csv
    """
    in_place |= dry_run
    if not in_place:
        output = output or ("view" if sys.stdout.isatty() else "json")
    if options["explain"] and output not in ("view", "table", "json"):
        raise click.UsageError("--explain needs --format view, table or json.")
    if spans_field and reading.format in MARKUPS:
        raise click.UsageError("--spans-field is for plain text, and not for markup.")
    reading = reading._replace(spans_field=spans_field)
    for path in files or ["-"]:
        if (fault := _misfit(path, reading, output, in_place)) and not Path(path).is_dir():
            raise click.UsageError(printable(fault))

    def walks(path: str) -> bool:
        is_markup = format_of(path) != "text" and not path.lower().endswith(".gz")
        return (is_markup or not in_place) and not _misfit(path, reading, output, in_place)

    from linkwise import Linker
    from linkwise.cli.corpus import Job, Output, Sample, annotate_corpus
    from linkwise.cli.in_place import Edit
    from linkwise.knowledge.locations import chosen

    linker = Linker.load(kb)
    note_unknown(linker.knowledge, options["exclude"])
    batches = read_batches(files, reading, walks)
    listing, batches = start_listing(batches, output, CSV_HEADER, keep_fields)
    colour = False if os.environ.get("NO_COLOR") else None
    hint, failed = LanguageHint(linker.knowledge), False

    def write(results: Output) -> None:
        nonlocal failed
        for result in results:
            if isinstance(result, Edit):
                try:
                    result.apply(colour)
                except OSError as error:
                    result = Unreadable(result.path, error.strerror or str(error))
                except LinkwiseError as error:
                    result = Unreadable(
                        result.path, str(error).removeprefix(f"{Path(result.path)} ")
                    )
            if isinstance(result, Unreadable):
                note(f"Error: {result}")
                failed = True
            elif isinstance(result, Sample):
                hint.consider(*result)
            elif isinstance(result, str | bytes):
                click.echo(result, nl=False, color=colour)

    file = chosen(kb)
    workers_kb = kb and (file.absolute() if file else kb)
    job = Job(workers_kb, None if in_place else output, dry_run, listing, spans_field, options)
    annotate_corpus(linker, job, batches, write, workers, scheduler)
    if failed:
        sys.exit(1)


def _misfit(path: str, reading: Reading, output: str | None, in_place: bool) -> str | None:
    """Why links cannot be written into a file as asked, which is known before it is read."""
    written_in = reading.format or format_of(path)
    if in_place and (path == "-" or holds_records(path, reading) or written_in == "text"):
        return f"--in-place needs files of HTML, Markdown or wikitext, and not {path}."
    try:
        if output and (in_place or output in MARKUPS):
            check_output(written_in, output)
    except LinkwiseError as error:
        return f"--format: {path}: {error}"
    return None
