"""Fetch large files over a connection that drops, from a host that asks for patience."""

from collections.abc import Callable
from pathlib import Path
from time import sleep
from typing import TypeVar

import httpx

from linkwise.errors import LinkwiseError
from linkwise.wiki.checksums import digest_of
from linkwise.wiki.wikimedia import new_client, seconds_asked

TIMEOUT_SECONDS = 60
MAX_FAILURES = 10  # in a row, with no new byte; the pauses between them add up to 8.5 minutes
MAX_PAUSE_SECONDS = 3600
MAX_COPIES = 2  # of a file whose checksum is wrong
PASSING_STATUSES = {408, 429, 500, 502, 503, 504}
PASSING_FAULTS = (httpx.TimeoutException, httpx.NetworkError, httpx.RemoteProtocolError)
# Sizes and ranges must count the bytes of the file itself.
AS_STORED = {"Accept-Encoding": "identity"}

T = TypeVar("T")


class Downloader:
    """Makes one request at a time, as Wikimedia refuses more than a few.

    `warn` hears of delays. `cure` ends the message when a host fails for good.
    """

    def __init__(self, warn: Callable[[str], None], cure: str = "") -> None:
        self.warn, self._cure = warn, f" {cure}".rstrip()
        self.client = new_client(TIMEOUT_SECONDS, follow_redirects=True)

    def close(self) -> None:
        self.client.close()

    def text(self, url: str) -> str | None:
        """None if there is no such file."""
        response = self._ask("GET", url)
        return None if response is None else response.text

    def size(self, url: str) -> int | None:
        """None if there is no such file."""
        response = self._ask("HEAD", url)
        if response is None:
            return None
        if "Content-Length" not in response.headers:
            raise LinkwiseError(f"The host does not say how large {url} is.{self._cure}")
        return int(response.headers["Content-Length"])

    def save(
        self, url: str, path: Path, size: int, digest: str | None, advance: Callable[[int], None]
    ) -> None:
        """Make `path`, which appears only once verified. `advance` hears how many bytes are in.

        With no `digest`, only its size is checked.
        """

        def is_right(copy: Path) -> bool:
            return digest_of(copy) == digest if digest else copy.stat().st_size == size

        draft, check = draft_of(path), "checksum" if digest else "size"
        if path.exists():
            if is_right(path):
                advance(size)
                return
            self.warn(f"{path} does not match its {check}. Fetching it again.")
            path.unlink()
        for copies in range(1, MAX_COPIES + 1):
            self.retry(
                url, lambda: self._complete(url, draft, size, advance), lambda: bytes_held(path)
            )
            if is_right(draft):
                draft.replace(path)
                advance(size)
                return
            draft.unlink()
            if copies < MAX_COPIES:
                self.warn(f"{path.name} arrived damaged. Fetching it again.")
        raise LinkwiseError(
            f"{url} did not match its {check} in {MAX_COPIES} downloads.{self._cure}"
        )

    def _ask(self, method: str, url: str) -> httpx.Response | None:
        def attempt() -> httpx.Response | None:
            response = self.client.request(method, url, headers=AS_STORED)
            is_missing = response.status_code == httpx.codes.NOT_FOUND
            return None if is_missing else response.raise_for_status()

        return self.retry(url, attempt)

    def _complete(self, url: str, draft: Path, size: int, advance: Callable[[int], None]) -> None:
        draft.touch()
        held = draft.stat().st_size
        if held >= size:
            return
        headers = AS_STORED | ({"Range": f"bytes={held}-"} if held else {})
        with (
            self.client.stream("GET", url, headers=headers) as response,
            draft.open("r+b") as file,
        ):
            response.raise_for_status()
            # A host that ignores Range starts again. Writing over what is held loses none of it.
            file.seek(held if response.status_code == httpx.codes.PARTIAL_CONTENT else 0)
            for chunk in response.iter_raw():
                file.write(chunk)
                if file.tell() > size:  # the checksum will refuse it; do not let it fill the disk
                    return
                advance(file.tell())
            if file.tell() < size:
                raise httpx.ReadError("The reply ended early")

    def retry(
        self, url: str, attempt: Callable[[], T], progress: Callable[[], int] = lambda: 0
    ) -> T:
        """Attempt until it works or plainly will not. A rise in `progress` forgives failures."""
        failures = 0
        while True:
            before = progress()
            try:
                return attempt()
            except (httpx.HTTPError, httpx.InvalidURL) as error:
                failures = 1 if progress() > before else failures + 1
                problem = f"Could not fetch {url}: {_cause(error)}."
                pause = max(2 ** (failures - 1), _seconds_asked(error))
                if not _may_pass(error) or failures == MAX_FAILURES or pause > MAX_PAUSE_SECONDS:
                    raise LinkwiseError(f"{problem} Try again later.{self._cure}") from error
                self.warn(f"{problem} Trying again in {pause} s.")
                sleep(pause)


def draft_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.part")


def bytes_held(path: Path) -> int:
    """How much of a download is on disk, finished or not."""
    return next((file.stat().st_size for file in (path, draft_of(path)) if file.exists()), 0)


def _may_pass(error: Exception) -> bool:
    if isinstance(error, httpx.HTTPStatusError):
        return error.response.status_code in PASSING_STATUSES
    return isinstance(error, PASSING_FAULTS)


def _cause(error: Exception) -> str:
    if isinstance(error, httpx.HTTPStatusError):
        return f"the host answered {error.response.status_code} {error.response.reason_phrase}"
    return str(error).rstrip(".") or type(error).__name__


def _seconds_asked(error: Exception) -> int:
    return seconds_asked(error.response) if isinstance(error, httpx.HTTPStatusError) else 0
