"""Build a knowledge base from dumps."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from linkwise.errors import LinkwiseError
from linkwise.knowledge import arrays, locations, schema
from linkwise.knowledge.about import About, digest_days
from linkwise.knowledge.build import (
    anchors,
    categories,
    extras,
    mentions,
    parse,
    spellings,
    store,
    topics,
    trivia,
)
from linkwise.knowledge.build.shards import Shards, resume_folder
from linkwise.knowledge.build.staging import Staging, open_staging, rows, value
from linkwise.system import overwriting, permissions
from linkwise.system.parallel import one_thread, open_pool
from linkwise.system.progress import Report, silent
from linkwise.system.workspaces import workspace
from linkwise.wiki.addresses import wikimedia_host
from linkwise.wiki.articles import Kind
from linkwise.wiki.dump_files import DumpFiles
from linkwise.wiki.site import Site

SMALL_DUMPS = 1_000_000  # bytes, which are read sooner than workers start


class NoLinksError(LinkwiseError):
    """The dumps give nothing to build from, so there is nothing to resume either."""


def build(
    sources: Sequence[Path] | DumpFiles,
    path: Path | None = None,
    *,
    titles: Sequence[Path] = (),
    site: Site | None = None,
    workers: int = 1,
    scheduler: str | None = None,
    is_partial: bool | None = None,
    force: bool = False,
    in_one_process: bool = False,
    report: Report = silent,
    approve: Callable[[int, bool], None] = lambda *_: None,
    finish: Callable[[Path], None] = lambda _: None,
) -> Path:
    """Write the knowledge base, which appears only when complete, and return its path.

    `titles` are lists of titles, which become topics though the dumps may lack them.
    `approve` hears early how many articles it will have, and whether they are part of a wiki.
    `finish` is given the draft while the old file is still in place. Either may call it off.
    If it is interrupted, the dumps that it had finished reading are not read again next time.
    """
    dumps = sources if isinstance(sources, DumpFiles) else DumpFiles.find(sources)
    site = site or dumps.site()
    path = path or locations.default_path(site.wiki)
    inputs = [*dumps.paths, *filter(None, [dumps.page_props]), *titles]
    overwriting.check(path, schema.KIND, inputs, force)
    is_small = not scheduler and sum(map(dumps.size, dumps.paths)) < SMALL_DUMPS
    with _drafting(path, dumps, site, inputs) as (draft, shards):
        extras.read_extras(titles, dumps.page_props, site, draft.parent, report)
        with one_thread() if is_small or in_one_process else open_pool(workers, scheduler) as pool:
            parse.parse_dumps(dumps, site, shards, pool, (workers + 1) // 2, report)
        with (
            open_staging(shards, draft.parent, workers) as staging,
            schema.create(draft) as database,
        ):
            extras.stage_extras(staging, draft.parent)
            is_partial = _find_topics(staging, site, dumps, is_partial, report)
            approve(_count_articles(staging), is_partial)
            _count_links(staging, site, report)
            schema.write_about(database, _about(staging, site, is_partial, inputs))
            with mentions.counting_mentions(staging, shards, workers, report) as counts:
                store.store(staging, counts, shards, database, report)
        permissions.restrict(draft, [*inputs, path])  # now, for its arrays and model to follow
        report("Indexing", 0, 1)
        arrays.index(draft)
        report("Indexing", 1, 1)
        finish(draft)
    return path


@contextmanager
def _drafting(
    path: Path, dumps: DumpFiles, site: Site, inputs: Sequence[Path]
) -> Iterator[tuple[Path, Shards]]:
    """Put the draft and its arrays in place, or leave nothing but the shards of finished dumps."""
    with workspace(path) as folder:
        shards = Shards(resume_folder(path), dumps, site)
        try:
            with arrays.drafting(path, folder, inputs) as draft:
                yield draft, shards
            shards.delete()
        except NoLinksError:
            shards.delete()
            raise
        finally:
            shards.keep_only_finished()


def _find_topics(
    staging: Staging, site: Site, dumps: DumpFiles, is_partial: bool | None, report: Report
) -> bool:
    """Says whether they are those of part of a wiki."""
    report("Counting links", 0, 4)
    topics.resolve_redirects(staging)
    extras.take_disambiguation_marks(staging)
    if is_partial is None:
        is_partial = topics.looks_partial(staging, site, dumps.may_lack_parts())
    report("Counting links", 1, 4)
    if is_partial:
        spellings.merge_spellings(staging)
    topics.number_topics(staging, is_partial)
    if not value(staging, "SELECT EXISTS (FROM links WHERE key <> 0)"):
        names = ", ".join(path.name for path in dumps.paths)
        raise NoLinksError(
            f"There is too little to learn from in {names}: no article links to another."
        )
    return is_partial


def _count_articles(staging: Staging) -> int:
    return int(value(staging, "SELECT count(*) FROM articles WHERE links > 0"))


def _count_links(staging: Staging, site: Site, report: Report) -> None:
    report("Counting links", 2, 4)
    trivia.mark_trivia(staging, site.language)
    report("Counting links", 3, 4)
    anchors.count_anchors(staging, site)
    categories.measure_depths(staging)
    report("Counting links", 4, 4)


def _about(staging: Staging, site: Site, is_partial: bool, inputs: Sequence[Path]) -> About:
    digests = rows(staging, f"SELECT title FROM articles WHERE kind = {Kind.DIGEST} AND links > 0")
    return About(
        wiki=site.wiki,
        name=site.name,
        language=site.language,
        article_url=site.article_url,
        date=value(staging, "SELECT max(saved)[:10] FROM pages"),
        is_partial=is_partial,
        has_category_tree=value(staging, "SELECT count(*) > 0 FROM depths"),
        articles=_count_articles(staging),
        topics=value(staging, "SELECT count(*) FROM topics"),
        anchors=value(staging, "SELECT count(*) FROM anchors"),
        sources=[path.name for path in inputs],
        digest_days=digest_days(title for (title,) in digests),
        is_wikimedia=wikimedia_host(site.article_url) is not None,
    )
