"""Fetch the days that a knowledge base lacks, and replace it with a copy that has them."""

import shutil
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from linkwise.errors import LinkwiseError
from linkwise.knowledge import arrays, starter
from linkwise.knowledge.about import About
from linkwise.knowledge.base import KnowledgeBase
from linkwise.knowledge.updates import days
from linkwise.knowledge.updates.merging import add_digests, has_links
from linkwise.system import permissions
from linkwise.system.progress import Report, silent
from linkwise.system.successors import newest
from linkwise.system.workspaces import workspace
from linkwise.wiki.current_events import fetch_days


def update(
    kb: Path | None, warn: Callable[[str], None], report: Report = silent
) -> tuple[About, About]:
    """Says what it was, and what it is now."""
    with closing(KnowledgeBase.load(kb)) as knowledge:
        path, about = knowledge.path, knowledge.about
    if not about.can_be_updated:
        raise LinkwiseError(
            f"The news digests link to English Wikipedia, and {path} is of {about.wiki}. Build it "
            "again to bring it up to date, or add --kb starter."
        )
    if wanted := [day for day in days.lacking(about) if not days.is_kept(day)]:
        for done, (day, wikitext) in enumerate(fetch_days(wanted, warn)):
            report("Fetching digests", done, len(wanted))
            if has_links(wikitext):
                days.keep(day, wikitext)
        report("Fetching digests", len(wanted), len(wanted))

    # It is read again under the lock, since another update may have just ended.
    with workspace(path) as folder:
        with closing(KnowledgeBase(path)) as knowledge:
            before, known = knowledge.about, knowledge.statistics.arrays
        if digests := days.kept_for(before):
            with arrays.drafting(path, folder) as draft:
                report("Adding them", 0, 1)
                shutil.copyfile(newest(path), draft)
                permissions.restrict(draft, [path])
                add_digests(draft, known, digests)
                report("Adding them", 1, 1)
                report("Indexing", 0, 1)
                arrays.index(draft)
                report("Indexing", 1, 1)
            if knowledge.is_starter:
                starter.accept_change()
        with closing(KnowledgeBase(path)) as knowledge:
            return before, knowledge.about
