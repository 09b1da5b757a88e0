"""Wikimedia's monthly Content File Exports: finding the newest, and keeping a copy of it."""

import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from linkwise import settings
from linkwise.errors import LinkwiseError
from linkwise.wiki.checksums import SUMS, listed_beside, parse_sums
from linkwise.wiki.download import Downloader, bytes_held

MONTHS_SEARCHED = 6
_SUFFIX = ".xml.bz2"
_WIKI_NAME = re.compile(
    r"[a-z][a-z0-9_]*wik(i|tionary|ibooks|inews|iquote|isource|iversity|ivoyage)"
)
# It admits no folder, so a host cannot choose where a file is written. A file of a single page
# is named after that page and a range of its revisions.
_PART_NAME = re.compile(r"[\w-]+-p(?P<first_page>\d+)(p\d+|r\d+r\d+)[\w-]*\.xml\.bz2", re.ASCII)


@dataclass(frozen=True)
class Part:
    url: str
    path: Path
    size: int
    digest: str | None


@dataclass(frozen=True)
class Export:
    wiki: str
    month: date
    folder: Path  # where the copy is kept
    sums: str  # the text of its SHA256SUMS
    parts: list[Part]  # those asked for, in the order of their pages
    parts_in_all: int
    page_props: Part | None

    @property
    def is_partial(self) -> bool:
        return len(self.parts) < self.parts_in_all

    @property
    def files(self) -> list[Part]:
        return [*self.parts, *filter(None, [self.page_props])]

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files)

    def bytes_missing(self) -> int:
        return sum(max(0, file.size - bytes_held(file.path)) for file in self.files)


def is_wiki_name(text: str) -> bool:
    """Whether it has the form of Wikimedia's names, such as enwiki or zh_yuewiki."""
    return bool(_WIKI_NAME.fullmatch(text))


def find_export(
    downloader: Downloader, mirror: str, wiki: str, max_parts: int | None = None
) -> Export:
    """The newest export that is complete: Wikimedia writes its SHA256SUMS last."""
    mirror = mirror.rstrip("/")
    root = f"{mirror}/other/mediawiki_content_current/{wiki}"
    for month in recent_months(datetime.now(UTC).date()):
        url = f"{root}/{month}/xml/bzip2"
        sums = downloader.text(f"{url}/{SUMS}")
        if sums is None:
            continue
        folder = settings.home() / "downloads" / wiki / str(month)
        digests = _listed_parts(sums, f"{url}/{SUMS}")
        parts = []
        for name, digest in digests[:max_parts]:
            size = downloader.size(f"{url}/{name}")
            if size is None:  # a mirror may copy the list before the files
                break
            parts.append(Part(f"{url}/{name}", folder / name, size, digest))
        else:
            page_props = _find_page_props(downloader, mirror, wiki, folder)
            return Export(wiki, month, folder, sums, parts, len(digests), page_props)
    raise LinkwiseError(
        f"There is no file or folder {wiki}, and {root}/ has no complete export from the last "
        f"{MONTHS_SEARCHED} months. Check the name (such as enwiki or simplewiki) and the mirror."
    )


def _find_page_props(downloader: Downloader, mirror: str, wiki: str, folder: Path) -> Part | None:
    """It is one of the database's own dumps, which some mirrors keep apart, and some lack."""
    name = f"{wiki}/latest/{wiki}-latest-page_props.sql.gz"
    for url in (f"{mirror}/{name}", f"{mirror}/dumps/{name}"):
        with suppress(LinkwiseError):
            if size := downloader.size(url):
                # "latest" moves on, and has no checksum. The size keeps two versions' bytes apart.
                return Part(url, folder / f"{wiki}-{size}-page_props.sql.gz", size, None)
    downloader.warn(f"{mirror} has no {name}, so this build will have no Wikidata ids.")
    return None


def recent_months(today: date) -> Iterator[date]:
    """Their first days, newest first."""
    month = today.replace(day=1)
    for _ in range(MONTHS_SEARCHED):
        yield month
        month = (month - timedelta(days=1)).replace(day=1)


def _listed_parts(sums: str, url: str) -> list[tuple[str, str]]:
    """Names and digests, by first page. A dump that is left out would make a wiki look whole."""
    digests = {name: digest for name, digest in parse_sums(sums).items() if name.endswith(_SUFFIX)}
    if not digests or len(digests) != sums.count(_SUFFIX):
        raise LinkwiseError(f"{url} is damaged, or is no list of dumps. Try another --mirror.")
    first_pages = {}
    for name in digests:
        if not (match := _PART_NAME.fullmatch(name)):
            raise LinkwiseError(f"{url} lists {name!r}, which is not the name of an export's file.")
        first_pages[name] = int(match["first_page"])
    return [(name, digests[name]) for name in sorted(digests, key=first_pages.__getitem__)]


def delete_older_months(export: Export) -> list[Path]:
    """Delete the copies of earlier exports that hold no more than this one, and return them."""
    months = sorted(export.folder.parent.glob("[0-9][0-9][0-9][0-9]-[0-9][0-9]-01"))
    older = [folder for folder in months if folder < export.folder and not folder.is_symlink()]
    replaced = [folder for folder in older if not _holds_more(folder, export)]
    for folder in replaced:
        shutil.rmtree(folder)
    return replaced


def _holds_more(folder: Path, export: Export) -> bool:
    held = {path.name for path in folder.glob(f"*{_SUFFIX}")}
    listed = {name for name in listed_beside(folder / SUMS) if name.endswith(_SUFFIX)}
    is_complete = bool(held) and held >= listed
    return export.is_partial and (is_complete or len(held) > len(export.parts))
