"""Read lists of titles: a person's own, or the all-titles files that Wikimedia publishes."""

import codecs
import csv
import gzip
import io
import zlib
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from urllib.parse import unquote

from linkwise.errors import LinkwiseError
from linkwise.wiki.addresses import target_at
from linkwise.wiki.site import ARTICLE, Site, is_legal_title
from linkwise.wiki.titles import normalize_title

_GZIP = b"\x1f\x8b"


def read_titles(path: Path, site: Site) -> Iterator[str]:
    """The articles that a list names, spelled as the wiki spells them."""
    lines = _lines(path)
    first = next(lines, "")
    match first.lower().split():
        case ["page_namespace", "page_title"]:
            titles = _in_namespaces(lines, site)
        case ["page_title"]:
            titles = map(normalize_title, lines)
        case ["title"]:
            titles = _as_written(chain([""], lines), path, site)
        case _:
            titles = _as_written(chain([first], lines), path, site)
    titles = filter(None, titles)
    if (title := next(titles, None)) is None:
        raise LinkwiseError(f"{path} lists no title of an article. Write one a line.")
    return chain([title], titles)


def _in_namespaces(lines: Iterable[str], site: Site) -> Iterator[str]:
    prefixes = {str(ARTICLE): ""} | {str(key): f"{site.namespaces[key]}:" for key in site.content}
    for line in lines:
        namespace, _, title = line.partition("\t")
        if namespace in prefixes:
            yield prefixes[namespace] + normalize_title(title)


def _as_written(lines: Iterable[str], path: Path, site: Site) -> Iterator[str]:
    """People also write a title in lower case, or paste its address."""
    is_csv = ".csv" in (suffix.lower() for suffix in path.suffixes)
    for number, line in enumerate(lines, start=1):
        cells = next(csv.reader([line])) if is_csv else line.strip().split("\t")
        written, *others = cells or [""]
        if written.startswith(("http://", "https://")):
            written = unquote(target_at(written, site.article_url)) or written
        title = normalize_title(written)
        if any(others) or not is_legal_title(title):
            cause = (
                "has more than one column. Keep only the titles"
                if any(others)
                else "is no title: a title has at most 255 characters, and none of # < > [ ] { } |"
            )
            raise LinkwiseError(f"Line {number} of {path}, {line.strip()[:60]!r}, {cause}.")
        prefix, colon, _ = title.partition(":")
        if colon and (namespace := site.namespace_named(prefix)) is not None:
            yield site.parse_target(title)[1] if namespace in site.content else ""
        else:
            yield site.in_case(ARTICLE, title)


def _lines(path: Path) -> Iterator[str]:
    try:
        with path.open("rb") as file:
            stream = gzip.open(file) if file.peek().startswith(_GZIP) else file  # noqa: SIM115
            is_utf16 = stream.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
            yield from io.TextIOWrapper(stream, "utf-16" if is_utf16 else "utf-8-sig")
    except UnicodeError as error:
        raise LinkwiseError(f"{path} is not UTF-8 text. Save it so, one title a line.") from error
    except (OSError, EOFError, zlib.error) as error:
        raise LinkwiseError(f"Could not read the titles in {path}: {error}") from error
