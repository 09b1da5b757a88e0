"""`linkwise annotate`"""

import os
import shutil
import sys
from pathlib import Path
from typing import Any

import click

from linkwise.cli.documents import Unreadable, input_options, is_json_lines, read_batches
from linkwise.cli.formats import FORMATS
from linkwise.cli.options import (
    density_option,
    exclude_option,
    kb_option,
    scheduler_option,
    threshold_option,
    workers_option,
)
from linkwise.cli.printing import counted, note
from linkwise.errors import LinkwiseError
from linkwise.text.documents.document import check_output
from linkwise.text.documents.formats import MARKUPS, format_of
from linkwise.text.printable import printable
from linkwise.web.replies import CSV_HEADER


@click.command("annotate")
@input_options
@kb_option
@click.option(
    "--format",
    "format_name",
    type=click.Choice(FORMATS),
    help="The links in their text, a list of them, or the document with links written in.  "
    "[default: view on a terminal, else json]",
)
@click.option("--in-place", is_flag=True, help="Write the links into the files themselves.")
@density_option
@threshold_option()
@click.option("--every-mention", is_flag=True, help="Link a topic each time, not only the first.")
@exclude_option
@click.option("--explain", is_flag=True, help="Add each link's rival senses and features.")
@workers_option
@scheduler_option
def command(
    files: tuple[str, ...],
    kb: Path | None,
    format_name: str | None,
    input_format: str | None,
    jsonl: bool,
    in_place: bool,
    workers: int,
    scheduler: str | None,
    **options: Any,
) -> None:
    """Find the links in files or standard input, or write them in.

    A file is one document: HTML (.html), Markdown (.md), wikitext (.wiki) or plain text.
    FILE.jsonl has a document a line, as {"id", "text"}.

    \b
    Examples:
      echo "NASA sent a probe to Jupiter." | linkwise annotate
      linkwise annotate page.html --format html > linked.html
      linkwise annotate posts/*.md --in-place --density fewer
      cat draft | linkwise annotate --input-format wikitext --format wikitext
      linkwise annotate corpus.jsonl --format csv > links.csv
    """
    if not in_place:
        format_name = format_name or ("view" if sys.stdout.isatty() else "json")
    if options["explain"] and format_name not in ("view", "table", "json"):
        raise click.UsageError("--explain needs --format view, table or json.")
    for path in files or ["-"]:
        _check_formats(path, input_format or format_of(path), format_name, in_place, jsonl)

    from linkwise import Linker
    from linkwise.cli.corpus import Job, Output, Rewritten, annotate_corpus

    linker = Linker.load(kb)
    if format_name == "csv":
        click.echo(CSV_HEADER, nl=False)

    failed = False

    def write(output: Output) -> None:
        nonlocal failed
        for entry in output:
            if in_place and isinstance(entry, Rewritten):
                try:
                    _save(*entry)
                    continue
                except OSError as error:
                    entry = Unreadable(entry.path, error.strerror or str(error))
            if isinstance(entry, Unreadable):
                entry.report()
                failed = True
            else:
                data = entry.data if isinstance(entry, Rewritten) else entry
                click.echo(data, nl=False, color=False if os.environ.get("NO_COLOR") else None)

    job = Job(kb and kb.absolute(), format_name, options)
    annotate_corpus(
        linker, job, read_batches(files, input_format, jsonl), write, workers, scheduler
    )
    if failed:
        sys.exit(1)


def _check_formats(
    path: str, written_in: str, output: str | None, in_place: bool, json_lines: bool
) -> None:
    """Before any file is touched."""
    if in_place and (path == "-" or json_lines or is_json_lines(path) or written_in == "text"):
        raise click.UsageError(
            printable(f"--in-place needs files of HTML, Markdown or wikitext, and not {path}.")
        )
    if output and (in_place or output in MARKUPS):
        try:
            check_output(written_in, output)
        except LinkwiseError as error:
            raise click.UsageError(printable(f"--format: {path}: {error}")) from error


def _save(path: str, data: bytes, links: int) -> None:
    """The file is replaced whole or not at all, and only if it gains a link."""
    from linkwise.system.files import replacing

    if links:
        target = Path(path).resolve()
        with replacing(target) as draft:
            draft.write_bytes(data)
            shutil.copymode(target, draft)
    note(f"{path}: {counted(links, 'new link')}")
