"""The files that hold each batch of parsed pages until all have been read.

Each dump has a folder of them, which an interrupted build finds again if it was finished.
"""

import json
import shutil
import unicodedata
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

import zstandard

from linkwise import __version__
from linkwise.wiki.dump_files import DumpFiles
from linkwise.wiki.site import Site

BATCH_PAGES = 1 << 13  # a page's number is its batch's, times this, plus its place in the batch
DUMP_BATCHES = 1 << 24  # and likewise for a batch in its dump
NULL = "\x01"  # XML cannot hold it

# Tab-separated. No value holds a tab or a line break.
TABLES = {
    "raw_pages": """page: 'BIGINT', title: 'TEXT', namespace: 'INT', redirect: 'TEXT',
        page_id: 'BIGINT', saved: 'TEXT', checksum: 'BIGINT', kind: 'INT', words: 'INT',
        links: 'INT', items: 'INT', description: 'TEXT', paragraph: 'TEXT'""",
    "raw_links": """page: 'BIGINT', target: 'TEXT', start: 'INT', stop: 'INT', phrase: 'TEXT',
        key: 'UBIGINT', casing: 'TINYINT', follows_amount: 'BOOL', opens_item: 'BOOL'""",
    "raw_categories": "page: 'BIGINT', category: 'TEXT'",
}


def pack_lines(lines: Iterable[str]) -> bytes:
    return zstandard.compress("".join(lines).encode(), level=1)


def pack_prose(texts: dict[int, str]) -> bytes:
    """The text of articles, by page, which waits until the anchors to look for in it are known."""
    return pack_lines(["\0".join([json.dumps(list(texts)), *texts.values()])])


def read_prose(path: Path) -> dict[int, bytes]:
    """In UTF-8, since a caller may want few of them."""
    pages, *texts = zstandard.decompress(path.read_bytes()).split(b"\0")
    return dict(zip(json.loads(pages), texts, strict=True))


def resume_folder(knowledge_path: Path) -> Path:
    return knowledge_path.with_name(f"{knowledge_path.name}.resume")


class Shards:
    def __init__(self, folder: Path, dumps: DumpFiles, site: Site) -> None:
        self.folder = folder
        self._folders = [
            folder / f"{number}-{_stamp(path, dumps, site)}"
            for number, path in enumerate(dumps.paths)
        ]
        self.keep_only_finished()

    def is_finished(self, dump: int) -> bool:
        """Shards are not synced, so after a power cut some may be shorter than they were."""
        mark = self._folders[dump] / "finished"
        return mark.exists() and mark.read_bytes() == _total_size(mark.parent)

    def write(self, batch: int, contents: dict[str, bytes], finishes_dump: bool) -> None:
        folder = self._folders[batch // DUMP_BATCHES]
        self.folder.mkdir(0o700, exist_ok=True)  # it holds the wiki's text
        folder.mkdir(exist_ok=True)
        for name, content in contents.items():
            (folder / f"{name}-{batch}.zst").write_bytes(content)
        if finishes_dump:
            (folder / "finished").write_bytes(_total_size(folder))

    def paths(self, name: str) -> list[Path]:
        return sorted(self.folder.glob(f"*/{name}-*.zst"))

    def prose_with(self, page: int) -> dict[int, bytes]:
        batch = page // BATCH_PAGES
        return read_prose(self._folders[batch // DUMP_BATCHES] / f"prose-{batch}.zst")

    def keep_only_finished(self) -> None:
        finished = {folder for dump, folder in enumerate(self._folders) if self.is_finished(dump)}
        for folder in set(self.folder.glob("*")) - finished if finished else [self.folder]:
            shutil.rmtree(folder, ignore_errors=True)

    def delete(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)


def _total_size(folder: Path) -> bytes:
    return b"%d" % sum(path.stat().st_size for path in folder.glob("*.zst"))


def _stamp(path: Path, dumps: DumpFiles, site: Site) -> str:
    """A name that changes with anything that would change the dump's shards."""
    facts = path.name, dumps.version(path), site.content
    code = __version__, TABLES, unicodedata.unidata_version
    return sha256(repr((facts, code)).encode()).hexdigest()[:16]
