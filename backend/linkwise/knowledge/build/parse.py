"""Stage 1: turn pages into rows of pages, links and categories, on all cores."""

import re
import zlib
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from linkwise.knowledge.build.shards import (
    BATCH_PAGES,
    DUMP_BATCHES,
    NULL,
    Shards,
    pack_lines,
    pack_prose,
)
from linkwise.system.parallel import Pool
from linkwise.system.progress import Report
from linkwise.text.casing import casings
from linkwise.text.phrases import span_keys
from linkwise.text.tokens import NUMBER, PARAGRAPH_BREAK, STARTS_PARAGRAPH, WORD, tokenize_together
from linkwise.wiki.articles import (
    Kind,
    digest_items,
    is_digest,
    kind_of,
)
from linkwise.wiki.dump import Page, read_pages
from linkwise.wiki.dump_files import DumpFiles
from linkwise.wiki.leads import first_paragraph, short_description
from linkwise.wiki.site import ARTICLE, CATEGORY, LONGEST_FULL_TITLE, OTHER, Site
from linkwise.wiki.titles import normalize_title
from linkwise.wiki.wikitext import BULLET, Prose, read_wikitext

BATCH_CHARACTERS = 1_000_000  # few enough that their tokens stay in the processor's cache
YEAR_LENGTH = 4
LONGEST_ANCHOR = 1000  # characters; one endless word must not overflow a line of the shards
LONGEST_WORD = 12  # characters, on average; it sizes up a page that has no spaces to count

_FIRST_TARGET = re.compile(r"\[\[([^\[\]|]*+)")


class Batch(NamedTuple):
    number: int
    pages: list[Page]
    finishes_dump: bool


def parse_dumps(
    dumps: DumpFiles, site: Site, shards: Shards, pool: Pool, threads: int, report: Report
) -> None:
    """This process reads the XML, with `threads` to decompress it. The pool reads the markup."""
    unread = [path for place, path in enumerate(dumps.paths) if not shards.is_finished(place)]
    for path in set(dumps.paths).difference(unread):
        dumps.release(path)
    batches = _batches(dumps, unread, site, threads, report)
    for number, contents, finishes_dump in pool.map(partial(parse_batch, site), batches):
        shards.write(number, contents, finishes_dump)
        if finishes_dump:
            dumps.release(dumps.paths[number // DUMP_BATCHES])


def _batches(
    dumps: DumpFiles, unread: Sequence[Path], site: Site, threads: int, report: Report
) -> Iterator[Batch]:
    total = sum(map(dumps.size, dumps.paths))
    done = total - sum(map(dumps.size, unread))
    for path in dumps.in_turn(unread):
        number, pages, size = dumps.paths.index(path) * DUMP_BATCHES, [], 0
        for page, position in read_pages(path, site, threads):
            if _namespace(page, site) != OTHER or page.title == site.main_page:
                pages.append(page)
                size += len(page.wikitext)
            if size >= BATCH_CHARACTERS or len(pages) == BATCH_PAGES:
                report("Reading pages", done + position, total)
                yield Batch(number, pages, finishes_dump=False)
                number, pages, size = number + 1, [], 0
        yield Batch(number, pages, finishes_dump=True)
        done += dumps.size(path)
        report("Reading pages", done, total)


def _namespace(page: Page, site: Site) -> int:
    if len(page.title) > LONGEST_FULL_TITLE:
        return OTHER
    if page.namespace == ARTICLE or page.namespace in site.content or is_digest(page):
        return ARTICLE
    return CATEGORY if page.namespace == CATEGORY else OTHER


def parse_batch(site: Site, batch: Batch) -> tuple[int, dict[str, bytes], bool]:
    """It touches no file, so that it can run on another machine."""
    page_lines, category_lines, articles = [], [], {}
    for serial, page in enumerate(batch.pages, start=batch.number * BATCH_PAGES):
        namespace = _namespace(page, site)
        line = partial(_page_line, serial, page, namespace)
        # Of a main page in another namespace, it only matters that the dumps hold it.
        if page.redirect is not None or namespace == OTHER:
            page_lines.append(line(_redirect_target(page, site), Kind.ARTICLE, 0, 0, 0, "", ""))
            continue
        prose = read_wikitext(
            digest_items(page.wikitext) if is_digest(page) else page.wikitext, site
        )
        words = max(prose.text.count(" ") + 1, len(prose.text) // LONGEST_WORD)
        sizes = words, len(prose.targets), prose.text.count(BULLET[0])
        is_shown = namespace == ARTICLE and not is_digest(page)
        description = short_description(page.wikitext) if is_shown else ""
        paragraph = first_paragraph(page.wikitext, page.title, site) if is_shown else ""
        page_lines.append(line(NULL, kind_of(page, prose), *sizes, description, paragraph))
        category_lines += [f"{serial}\t{category}\n" for category in prose.categories]
        # A page with no link says nothing about which phrases get linked.
        if prose.targets and namespace == ARTICLE:
            articles[serial] = prose
    contents = {
        "raw_pages": pack_lines(page_lines),
        "raw_categories": pack_lines(category_lines),
        "raw_links": pack_lines(_link_lines(articles)),
        "prose": pack_prose({serial: prose.text for serial, prose in articles.items()}),
    }
    return batch.number, contents, batch.finishes_dump


def _page_line(serial: int, page: Page, namespace: int, redirect: str, *content: object) -> str:
    title = page.title.partition(":")[2] if namespace == CATEGORY else page.title
    version = "".join(page.timestamp.split()), zlib.crc32(page.wikitext.encode())
    fields = (
        serial,
        normalize_title(title),
        namespace,
        redirect,
        page.id or NULL,
        *version,
        *content,
    )
    return "\t".join(map(str, fields)) + "\n"


def _redirect_target(page: Page, site: Site) -> str:
    """The article that a redirect leads to, or "". Old schemas name it only in the text."""
    written = _FIRST_TARGET.search(page.wikitext)
    namespace, title = site.parse_target(page.redirect or (written[1] if written else ""))
    return title if namespace == ARTICLE else ""


def _link_lines(articles: dict[int, Prose]) -> list[str]:
    if not articles:
        return []
    texts, *bounds, targets, _ = zip(*articles.values(), strict=True)
    # The extra token at the end gives every link one to start at.
    tokens, offsets = tokenize_together([*texts, "."])
    counts = list(map(len, targets))
    shifts = offsets[:-2].repeat(counts)
    starts, ends = (np.fromiter(chain.from_iterable(column), int) for column in bounds)
    firsts, lasts = tokens.covering(starts + shifts, ends + shifts)
    keys = span_keys(tokens, firsts, lasts)
    keys[tokens.ends[lasts] - tokens.starts[firsts] > LONGEST_ANCHOR] = 0
    follows_amount = (
        (tokens.flags[firsts - 1] & (WORD | NUMBER) == NUMBER)
        & (tokens.ends[firsts - 1] - tokens.starts[firsts - 1] != YEAR_LENGTH)
        & (tokens.flags[firsts] & STARTS_PARAGRAPH == 0)
    )
    opens_item = tokens.flags[firsts - 1] & (WORD | STARTS_PARAGRAPH) == STARTS_PARAGRAPH
    columns = (
        np.repeat(list(articles), counts),
        starts,
        ends,
        # An anchor is whole tokens, even where the link covers part of a word.
        tokens.starts[firsts],
        np.where(keys, tokens.ends[lasts], 0),
        keys,
        casings(tokens, firsts, lasts),
        follows_amount.view(np.uint8),
        opens_item.view(np.uint8),
    )
    line = PARAGRAPH_BREAK.join(texts).replace("\n", " ").replace("\r", " ").replace("\t", " ")
    return [
        f"{page}\t{target}\t{start}\t{end}\t{line[left:right]}\t{key}\t{casing}\t{amount}\t{item}\n"
        for target, page, start, end, left, right, key, casing, amount, item in zip(
            chain.from_iterable(targets), *(column.tolist() for column in columns), strict=True
        )
    ]
