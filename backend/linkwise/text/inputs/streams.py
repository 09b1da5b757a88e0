"""A file or a pipe as bytes and as text, unpacked if it is gzip, and as soon as it arrives."""

import codecs
import gzip
import re
from collections.abc import Iterator
from io import BufferedIOBase, RawIOBase, StringIO
from typing import Any

from linkwise.errors import LinkwiseError
from linkwise.text.documents.encoding import OPENING_BYTES, marked_encoding
from linkwise.text.inputs import records
from linkwise.text.inputs.records import LONGEST_DOCUMENT, TOO_LONG

_GZIP = b"\x1f\x8b"
_SHORTEST_OPENING = 4  # bytes, to hold any byte-order mark
_UNDECODED = re.compile("[\ud800-\udfff]")


class Peeked(RawIOBase):
    """A stream whose `opening` has been read, and is read again."""

    def __init__(self, file: BufferedIOBase, may_wait: bool) -> None:
        self._file = file
        self.opening = file.read(OPENING_BYTES) if may_wait else b""
        while len(self.opening) < _SHORTEST_OPENING and (more := file.read1(records.BATCH_SIZE)):
            self.opening += more
        self._unread = self.opening

    def readinto(self, buffer: Any) -> int:
        """`read1` takes what has arrived, so no line of a pipe waits for a buffer to fill."""
        data = self._unread or self._file.read1(len(buffer))
        size = min(len(data), len(buffer))
        buffer[:size], self._unread = data[:size], data[size:]
        return size


class Stream:
    def __init__(self, file: BufferedIOBase, may_wait: bool) -> None:
        self._bytes = Peeked(file, may_wait)
        self.is_compressed = self._bytes.opening.startswith(_GZIP)
        if self.is_compressed:
            self._bytes = Peeked(gzip.GzipFile(fileobj=self._bytes, mode="rb"), may_wait)
        self.mark, self.encoding = marked_encoding(self._bytes.opening[:OPENING_BYTES])
        self.opening = self._bytes.opening[len(self.mark) :].decode(self.encoding, "ignore")

    def whole(self) -> bytes:
        data = bytearray()
        while arrived := self._bytes.read(records.BATCH_SIZE):
            data += arrived
            if len(data) > LONGEST_DOCUMENT:
                raise LinkwiseError(TOO_LONG)
        return bytes(data)

    def chunks(self) -> Iterator[str]:
        """The text after the mark. Bad bytes stay, for `check_decoded` to find in their record."""
        self._bytes.read(len(self.mark))
        arrivals = iter(lambda: self._bytes.read(records.BATCH_SIZE), b"")
        return codecs.iterdecode(arrivals, self.encoding, _keep_bad_bytes(self.encoding))

    def line_lots(self) -> Iterator[list[str]]:
        """The whole lines that arrive together, with their ends."""
        unfinished = ""
        for chunk in self.chunks():
            end = max(chunk.rfind("\n"), chunk.rfind("\r", 0, -1)) + 1
            if end:
                yield StringIO(unfinished + chunk[:end], newline="").readlines()
                unfinished = ""
            unfinished += chunk[end:]
            if len(unfinished) > LONGEST_DOCUMENT:
                raise LinkwiseError(f"{TOO_LONG}. The rest was not read.")
        if unfinished:
            yield StringIO(unfinished, newline="").readlines()


def encode(text: str, encoding: str) -> bytes:
    """The bytes that `Stream.chunks` read it from."""
    return text.encode(encoding, _keep_bad_bytes(encoding))


def check_decoded(text: str, encoding: str) -> None:
    if not text.isascii() and _UNDECODED.search(text):
        raise LinkwiseError(f"not {encoding.upper()} text; save it as UTF-8")


def _keep_bad_bytes(encoding: str) -> str:
    return "surrogateescape" if encoding == "utf-8" else "surrogatepass"
