"""Stage 5: count the articles that mention each anchor, whether or not they link it."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from linkwise.arrays.kernel import Bools, Hashes, Ints, kernel
from linkwise.knowledge.build.shards import Shards, read_prose
from linkwise.knowledge.build.staging import Staging, in_ranges, value
from linkwise.knowledge.schema import VIEWS, view_bits
from linkwise.system.parallel import Pool
from linkwise.system.progress import Report
from linkwise.text.casing import casings
from linkwise.text.phrases import build_table, find_phrases
from linkwise.text.tokens import tokenize_together
from linkwise.wiki.articles import Kind

PHRASES_AT_ONCE = 500_000
# A tally's row is an anchor's counts, then the last article that used it, and in which views.
_LAST_ARTICLE, _VIEWS_SEEN = len(VIEWS), len(VIEWS) + 1


@contextmanager
def counting_mentions(
    staging: Staging, shards: Shards, workers: int, report: Report
) -> Iterator[Future[Ints]]:
    """Count in the background. The kernels release the interpreter's lock, so threads suffice."""
    anchors = value(staging, "SELECT count(*) FROM anchors")
    query = "SELECT phrase FROM anchors WHERE id >= $1 AND id < $2 ORDER BY id"
    articles = staging.execute(
        f"""SELECT page, id, kind = {Kind.DIGEST} AS is_news FROM topics
        WHERE page IS NOT NULL ORDER BY page"""
    ).fetchnumpy()
    tally = np.zeros((anchors, len(VIEWS) + 2), np.int32)
    paths = shards.paths("prose")

    def count(pool: Pool) -> Ints:
        phrases = in_ranges(staging, query, anchors, PHRASES_AT_ONCE)
        table = build_table(chunk["phrase"].tolist() for chunk in phrases)
        for done, found in enumerate(pool.map(partial(_find, table, articles), paths), start=1):
            _add(tally, *found)
            report("Counting mentions", done, len(paths))
        return tally[:, : len(VIEWS)]

    threads = ThreadPoolExecutor(workers + 1)
    try:
        yield threads.submit(count, Pool(threads, workers))
    finally:
        threads.shutdown(cancel_futures=True)


def count_in_digests(table: Hashes, anchors: int, texts: Sequence[str]) -> Ints:
    """[anchor, view], for an update."""
    tally, ids = (
        np.zeros((anchors, len(VIEWS) + 2), np.int32),
        np.arange(len(texts), dtype=np.int32),
    )
    _add(tally, *_mentions(table, texts, ids, np.ones(len(texts), bool)))
    return tally[:, : len(VIEWS)]


def _find(table: Hashes, articles: Mapping[str, Any], shard: Path) -> tuple[Ints, Ints, Ints]:
    """The anchor, article and views of each mention."""
    texts = read_prose(shard)
    pages = np.array(list(texts), np.int64)
    rows = articles["page"].searchsorted(pages).clip(max=len(articles["page"]) - 1)
    is_current = articles["page"][rows] == pages  # else a newer page has the same title
    rows = rows[is_current]
    current = [texts[page].decode() for page in pages[is_current].tolist()]
    return _mentions(table, current, articles["id"][rows], articles["is_news"][rows])


def _mentions(
    table: Hashes, texts: Sequence[str], ids: Ints, is_news: Bools
) -> tuple[Ints, Ints, Ints]:
    tokens, offsets = tokenize_together(texts)
    firsts, lasts, anchors = find_phrases(table, tokens)
    counts = np.diff(firsts.searchsorted(tokens.starts.searchsorted(offsets)))
    views = view_bits(casings(tokens, firsts, lasts), is_news.repeat(counts))
    return anchors, ids.repeat(counts), views


@kernel
def _add(tally: Ints, anchors: Ints, articles: Ints, views: Ints) -> None:
    for mention, anchor in enumerate(anchors):
        if tally[anchor, _LAST_ARTICLE] != articles[mention]:
            tally[anchor, _LAST_ARTICLE], tally[anchor, _VIEWS_SEEN] = articles[mention], 0
        new_views = views[mention] & ~tally[anchor, _VIEWS_SEEN]
        if new_views:
            tally[anchor, _VIEWS_SEEN] |= new_views
            for view in range(_LAST_ARTICLE):
                tally[anchor, view] += new_views >> view & 1
