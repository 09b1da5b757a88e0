"""Take in what comes beside the dumps: lists of titles, and the wiki's table of page properties.

They are read first, so that a fault in one shows at once.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path

import zstandard

from linkwise.knowledge.build.staging import Staging, read_lines
from linkwise.system.progress import Report, silent
from linkwise.wiki.articles import Kind
from linkwise.wiki.page_props import DISAMBIGUATION, read_page_props
from linkwise.wiki.site import Site
from linkwise.wiki.title_lists import read_titles

_TITLES, _PROPERTIES = "listed-titles.zst", "page-props.zst"


def read_extras(
    lists: Sequence[Path], page_props: Path | None, site: Site, folder: Path, report: Report
) -> None:
    """Gather their rows in `folder`."""
    report = report if lists or page_props else silent
    report("Reading titles and properties", 0, 1)
    _gather(folder / _TITLES, (title for path in lists for title in read_titles(path, site)))
    rows = read_page_props(page_props, site.wiki) if page_props else ()
    _gather(folder / _PROPERTIES, map("\t".join, rows))
    report("Reading titles and properties", 1, 1)


def _gather(path: Path, lines: Iterable[str]) -> None:
    with zstandard.open(path, "w", encoding="utf-8", newline="") as file:
        file.writelines(f"{line}\n" for line in lines)


def stage_extras(staging: Staging, folder: Path) -> None:
    """Make `listed_titles` and `page_props`."""
    titles = read_lines(folder, _TITLES, "title: 'TEXT'")
    properties = read_lines(folder, _PROPERTIES, "page_id: 'BIGINT', name: 'TEXT', value: 'TEXT'")
    staging.execute(
        f"""CREATE TABLE listed_titles AS SELECT DISTINCT title FROM {titles};
        CREATE VIEW page_props AS FROM {properties}"""
    )


def take_disambiguation_marks(staging: Staging) -> None:
    """The wiki's own mark holds in any language, whatever template sets it."""
    staging.execute(
        f"""UPDATE pages SET kind = {Kind.DISAMBIGUATION}
        WHERE page_id IN (SELECT page_id FROM page_props WHERE name = '{DISAMBIGUATION}')"""
    )
