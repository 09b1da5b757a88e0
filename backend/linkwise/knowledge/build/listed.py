"""Take in lists of titles. They are read before the dumps, so that a fault in one shows at once."""

from collections.abc import Sequence
from pathlib import Path

import zstandard

from linkwise.knowledge.build.staging import Staging, read_lines
from linkwise.system.progress import Report
from linkwise.wiki.site import Site
from linkwise.wiki.title_lists import read_titles


def read_lists(lists: Sequence[Path], site: Site, folder: Path, report: Report) -> Path:
    """Gather their titles in one file, in `folder`."""
    gathered = folder / "listed-titles.zst"
    with zstandard.open(gathered, "w", encoding="utf-8", newline="") as file:
        for done, path in enumerate(lists):
            report("Reading titles", done, len(lists))
            file.writelines(f"{title}\n" for title in read_titles(path, site))
            report("Reading titles", done + 1, len(lists))
    return gathered


def stage(staging: Staging, gathered: Path) -> None:
    """Make `listed_titles`."""
    lines = read_lines(gathered.parent, gathered.name, "title: 'TEXT'")
    staging.execute(f"CREATE TABLE listed_titles AS SELECT DISTINCT title FROM {lines}")
