"""Build a knowledge base from dumps."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import duckdb

from linkwise.errors import LinkwiseError
from linkwise.knowledge import arrays, locations, schema
from linkwise.knowledge.base import KnowledgeBase
from linkwise.knowledge.build import (
    anchors,
    categories,
    listed,
    mentions,
    parse,
    store,
    topics,
    trivia,
)
from linkwise.knowledge.build.shards import Shards, resume_folder
from linkwise.knowledge.build.staging import Staging, open_staging, value
from linkwise.system import files
from linkwise.system.parallel import one_thread, open_pool
from linkwise.system.progress import Report, silent
from linkwise.wiki.dump import common_site, find_dumps, may_lack_parts
from linkwise.wiki.site import Site

SMALL_DUMPS = 1_000_000  # bytes, which are read sooner than workers start


class NoLinksError(LinkwiseError):
    """The dumps give nothing to build from, so there is nothing to resume either."""


def build(
    sources: Sequence[Path],
    path: Path | None = None,
    *,
    titles: Sequence[Path] = (),
    site: Site | None = None,
    workers: int = 1,
    scheduler: str | None = None,
    is_partial: bool | None = None,
    report: Report = silent,
    finish: Callable[[KnowledgeBase], None] = lambda _: None,
) -> Path:
    """Write the knowledge base, which appears only when complete, and return its path.

    `titles` are lists of titles, which become topics though the dumps may lack them.
    `finish` is given the result while the previous one is still in place, and may yet call it off.
    If it is interrupted, the dumps that it had finished reading are not read again next time.
    """
    dumps = find_dumps(sources)
    site = site or common_site(dumps)
    path = path or locations.default_path(site.wiki)
    if path.exists() and not schema.is_knowledge_base(path):
        raise LinkwiseError(f"{path} is not a knowledge base, so it stays. Choose another --kb.")
    is_small = not scheduler and sum(dump.stat().st_size for dump in dumps) < SMALL_DUMPS
    with _drafting(path, dumps, site) as (draft, shards):
        listed_titles = listed.read_lists(titles, site, draft.parent, report)
        with one_thread() if is_small else open_pool(workers, scheduler) as pool:
            parse.parse_dumps(dumps, site, shards, pool, workers, report)
        with (
            open_staging(shards, draft.parent, workers) as staging,
            schema.create(draft) as database,
        ):
            listed.stage(staging, listed_titles)
            about = _count_links(staging, site, dumps, titles, is_partial, report)
            with mentions.counting_mentions(staging, shards, workers, report) as counts:
                store.store(staging, counts, shards, database, report)
            schema.insert(database, "about", schema.about_rows(about))
        report("Indexing", 0, 1)
        arrays.load_arrays(draft, is_new=True)
        report("Indexing", 1, 1)
        finish(KnowledgeBase(draft))
    return path


@contextmanager
def _drafting(path: Path, dumps: Sequence[Path], site: Site) -> Iterator[tuple[Path, Shards]]:
    """Put the draft and its arrays in place, or leave nothing but the shards of finished dumps."""
    with files.workspace(path) as folder:
        draft, shards = folder / path.name, Shards(resume_folder(path), dumps, site)
        try:
            yield draft, shards
            files.put_in_place(draft, path)
            arrays.move_arrays(draft, path)
            shards.delete()
        except NoLinksError:
            shards.delete()
            raise
        except duckdb.IOException as error:
            raise OSError(error) from error  # which the workspace explains
        finally:
            shards.keep_only_finished()
            arrays.delete_arrays(draft)


def _count_links(
    staging: Staging,
    site: Site,
    dumps: Sequence[Path],
    titles: Sequence[Path],
    is_partial: bool | None,
    report: Report,
) -> schema.About:
    report("Counting links", 0, 4)
    topics.resolve_redirects(staging)
    if is_partial is None:
        is_partial = topics.looks_partial(staging, site, may_lack_parts(dumps))
    report("Counting links", 1, 4)
    topics.number_topics(staging, is_partial)
    if not value(staging, "SELECT count(*) FROM links WHERE key <> 0"):
        names = ", ".join(dump.name for dump in dumps)
        raise NoLinksError(
            f"There is too little to learn from in {names}: no article links to another."
        )
    report("Counting links", 2, 4)
    trivia.mark_trivia(staging, site.language)
    report("Counting links", 3, 4)
    anchors.count_anchors(staging, site)
    categories.measure_depths(staging)
    report("Counting links", 4, 4)
    return schema.About(
        wiki=site.wiki,
        name=site.name,
        language=site.language,
        article_url=site.article_url,
        date=value(staging, "SELECT max(saved)[:10] FROM pages"),
        is_partial=is_partial,
        has_category_tree=value(staging, "SELECT count(*) > 0 FROM depths"),
        articles=value(staging, "SELECT count(*) FROM articles WHERE links > 0"),
        topics=value(staging, "SELECT count(*) FROM topics"),
        anchors=value(staging, "SELECT count(*) FROM anchors"),
        sources=[source.name for source in [*dumps, *titles]],
    )
