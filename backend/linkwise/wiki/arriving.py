"""An export that is read while it is still being downloaded."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager
from pathlib import Path
from threading import Thread

from filelock import FileLock, Timeout

from linkwise.errors import LinkwiseError
from linkwise.system import files
from linkwise.system.progress import Report
from linkwise.wiki.checksums import SUMS
from linkwise.wiki.download import Downloader
from linkwise.wiki.dump import header_of, read_site
from linkwise.wiki.dump_files import DumpFiles
from linkwise.wiki.exports import Export, Part
from linkwise.wiki.page_props import read_page_props
from linkwise.wiki.site import Site


@contextmanager
def downloading(
    downloader: Downloader, export: Export, keeps_files: bool, report: Report
) -> Iterator["ArrivingFiles"]:
    export.folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(export.folder / ".lock")
    try:
        lock.acquire(blocking=False)
    except Timeout as error:
        raise LinkwiseError(f"Another build is downloading into {export.folder}.") from error
    arriving = ArrivingFiles(downloader, export, keeps_files, report)
    try:
        # With its list, the folder is also a source that can be checked and built offline.
        files.write(export.folder / SUMS, export.sums)
        arriving.fetch_page_props()
        yield arriving
    finally:
        arriving.is_stopped = True
        lock.release()


class ArrivingFiles(DumpFiles):
    """The next file is fetched while one is read. Unless they are kept, each goes once parsed."""

    def __init__(
        self, downloader: Downloader, export: Export, keeps_files: bool, report: Report
    ) -> None:
        super().__init__([part.path for part in export.parts])
        self.is_stopped = False
        self._downloader, self._export, self._report = downloader, export, report
        self._keeps_files = keeps_files
        self._parts = {part.path: part for part in export.parts}
        self._received: dict[Path, int] = {}
        self._verified: set[Path] = set()

    def fetch_page_props(self) -> None:
        """A build can do without them."""
        if table := self._export.page_props:
            try:
                for older in set(table.path.parent.glob("*-page_props.sql.gz")) - {table.path}:
                    older.unlink()
                self._fetch(table)
                # It has no published checksum, so only reading it shows that it is sound.
                deque(read_page_props(table.path, self._export.wiki), maxlen=0)
                self.page_props = table.path
            except LinkwiseError as error:
                table.path.unlink(missing_ok=True)
                self._advance(table.path, table.size)
                self._downloader.warn(f"{error} This build goes on without Wikidata ids.")

    def site(self, site_url: str | None = None) -> Site:
        """The first file's header is kept apart, since that file may be gone when we resume."""
        header = self._export.folder / ".header"
        if not header.exists():
            self._fetch(self._export.parts[0])
            files.write(header, header_of(self.paths[0]))
        return read_site(header, site_url)

    def size(self, path: Path) -> int:
        return self._parts[path].size

    def version(self, path: Path) -> object:
        return self._parts[path].digest

    def in_turn(self, paths: Sequence[Path]) -> Iterator[Path]:
        for path in set(self.paths).difference(paths):
            self._advance(path, self.size(path))
        for path, following in zip(paths, [*paths[1:], None], strict=False):
            self._fetch(self._parts[path])
            ahead = following and _in_background(self._fetch, self._parts[following])
            yield path
            if ahead:
                ahead.result()

    def release(self, path: Path) -> None:
        if not self._keeps_files:
            path.unlink(missing_ok=True)

    def _fetch(self, part: Part) -> None:
        if part.path not in self._verified:
            self._downloader.save(
                part.url, part.path, part.size, part.digest, lambda at: self._advance(part.path, at)
            )
            self._verified.add(part.path)

    def _advance(self, path: Path, received: int) -> None:
        if self.is_stopped:
            raise CancelledError
        self._received[path] = received
        self._report("Downloading", sum(self._received.values()), self._export.size)


def _in_background(fetch: Callable[[Part], None], part: Part) -> Future[None]:
    """Not an executor's thread: Ctrl-C would wait for it, and it may be pausing for an hour."""
    outcome: Future[None] = Future()

    def run() -> None:
        try:
            fetch(part)
            outcome.set_result(None)
        except BaseException as error:
            outcome.set_exception(error)

    Thread(target=run, daemon=True).start()
    return outcome
