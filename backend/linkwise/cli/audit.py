"""`linkwise audit`"""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import click

from linkwise.cli.bars import progress_bars
from linkwise.cli.listings import csv_line
from linkwise.cli.options import format_option, workers_option
from linkwise.cli.printing import coloured, heading
from linkwise.system.progress import Report
from linkwise.system.stopping import stopping_cleanly
from linkwise.text.printable import printable, printable_json

if TYPE_CHECKING:
    from linkwise.api.suggesting.audit import Finding
    from linkwise.knowledge.base import KnowledgeBase
    from linkwise.wiki.dump import Page
    from linkwise.wiki.dump_files import DumpFiles
    from linkwise.wiki.site import Site

COLUMNS = ("finding", "title", "source", "anchor", "target", "score")
SECTIONS = {
    "orphan": ("Orphans", "which no article links to"),
    "dead end": ("Dead ends", "which link to no article"),
    "mention": ("Unlinked mentions", "best first"),
}


@click.command("audit")
@click.argument(
    "sources", metavar="DUMP...", nargs=-1, required=True, type=click.Path(path_type=Path)
)
@format_option("csv")
@click.option(
    "--limit",
    type=click.IntRange(1),
    default=100,
    show_default=True,
    help="The most unlinked mentions to list.",
)
@click.option(
    "--namespace",
    "namespaces",
    metavar="NAME",
    multiple=True,
    help="Take this namespace's pages as articles too. Repeatable.",
)
@workers_option
def command(
    sources: tuple[Path, ...], output: str, limit: int, namespaces: tuple[str, ...], workers: int
) -> None:
    """List a wiki's orphans, dead ends and best unlinked mentions.

    It reads the whole wiki's dump, and changes none of your knowledge bases.

    \b
    Examples:
      linkwise audit export.xml
      linkwise audit dumps/ --limit 1000 --format csv > to-do.csv
    """
    from linkwise.api.suggesting.audit import audit
    from linkwise.knowledge import starter
    from linkwise.linking.model import load_model
    from linkwise.wiki.dump_files import DumpFiles

    dumps = DumpFiles.find(sources)
    site = dumps.site().with_content(namespaces)
    with progress_bars() as report, _built_for_now(dumps, site, workers, report) as knowledge:
        pages = _pages(dumps.paths, site, report)
        findings = audit(knowledge, load_model(starter.MODEL), site, pages, limit)

    rows = [(kind, title, *(link or [None] * 4)) for kind, title, link in findings]
    if output == "table":
        click.echo("\n".join(_lines(findings)), nl=False)
    elif output == "csv":
        cells = ([cell if cell is not None else "" for cell in row] for row in rows)
        click.echo("".join(map(csv_line, [COLUMNS, *cells])), nl=False)
    else:
        for row in rows:
            click.echo(printable_json(dict(zip(COLUMNS, row, strict=True))))


@contextmanager
def _built_for_now(
    dumps: "DumpFiles", site: "Site", workers: int, report: Report
) -> Iterator["KnowledgeBase"]:
    from linkwise.knowledge.arrays import folder_of
    from linkwise.knowledge.base import KnowledgeBase
    from linkwise.knowledge.build.pipeline import build

    with stopping_cleanly(), TemporaryDirectory() as folder:
        path = Path(folder, "wiki.sqlite")
        build(dumps, path, site=site, workers=workers, is_partial=False, report=report)
        try:
            with closing(KnowledgeBase(path)) as knowledge:
                yield knowledge
        finally:
            shutil.rmtree(folder_of(path).parent, ignore_errors=True)


def _pages(paths: Sequence[Path], site: "Site", report: Report) -> Iterator["Page"]:
    from linkwise.wiki.dump import read_pages

    sizes = [path.stat().st_size for path in paths]
    for place, path in enumerate(paths):
        for page, position in read_pages(path, site):
            report("Finding mentions", sum(sizes[:place]) + position, sum(sizes))
            yield page


def _lines(findings: list["Finding"]) -> Iterator[str]:
    by_kind = {kind: list(group) for kind, group in groupby(findings, lambda each: each.kind)}
    for kind, (name, meaning) in SECTIONS.items():
        listed = by_kind.get(kind, [])
        yield heading(f"{name}: {len(listed):,}", meaning)
        width = max((len(each.title) for each in listed), default=0)
        yield from (f"  {printable(each.title):{width}}  {_cure(each)}".rstrip() for each in listed)
        yield ""


def _cure(finding: "Finding") -> str:
    if not finding.link:
        return ""
    source, anchor, target, score = finding.link
    place = f"in {coloured(source)}" if finding.kind == "orphan" else f"to {coloured(target)}"
    return f'{score:.2f}  link "{printable(anchor)}" {place}'
