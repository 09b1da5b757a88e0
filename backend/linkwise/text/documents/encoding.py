"""A file's bytes as text, and back again as they were."""

import codecs
from pathlib import Path
from typing import NamedTuple

import webencodings

from linkwise.errors import LinkwiseError

OPENING_BYTES = 8192  # enough to tell formats apart

_ENCODING_OF_MARK = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16le",
    codecs.BOM_UTF16_BE: "utf-16be",
}
_DECLARED_WITHIN = 2048  # bytes; HTML asks for 1,024
_TEXT_LIKE = (b"%PDF-", b"%!PS", b"{\\rtf")  # formats that would decode


class Decoded(NamedTuple):
    text: str  # without any byte-order mark
    encoding: str
    mark: bytes
    is_reversible: bool  # Shift JIS, for one, has two codes for some characters

    def encode(self, written: str) -> bytes:
        """Other text as this file would hold it."""
        if not self.is_reversible:
            raise LinkwiseError("its encoding cannot be kept byte for byte; save it as UTF-8")
        data: bytes = webencodings.encode(written, self.encoding)
        return self.mark + data


def decode(data: bytes, format: str = "text") -> Decoded:
    """By its byte-order mark, else by what an HTML page declares, else as UTF-8."""
    mark, name = marked_encoding(data[:OPENING_BYTES])
    declared = _declared(data) if format == "html" and not mark else None
    name = declared.name if declared else name
    try:
        text, _ = webencodings.decode(data, name, "strict")
    except UnicodeDecodeError as error:
        raise LinkwiseError(
            f"not {name.upper()} text (at byte {len(mark) + error.start}); save it as UTF-8"
        ) from error
    return Decoded(text, name, mark, mark + webencodings.encode(text, name, "replace") == data)


def read_text(path: Path) -> str:
    """A whole file of data, such as gold. A fault names the file."""
    try:
        return decode(path.read_bytes()).text
    except LinkwiseError as error:
        raise LinkwiseError(f"{path}: {error}") from error


def marked_encoding(opening: bytes) -> tuple[bytes, str]:
    """A file's byte-order mark, and its encoding by that. Refuses a file that is not text."""
    if opening.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        raise LinkwiseError("UTF-32 text; save it as UTF-8")
    for mark, name in _ENCODING_OF_MARK.items():
        if opening.startswith(mark):
            return mark, name
    # Random bytes hold one in 28 of the lowest control codes. Text holds a stray one at most.
    is_binary = sum(map(opening.count, range(9))) > 1 + len(opening) // 50
    if is_binary or opening.startswith(_TEXT_LIKE):
        raise LinkwiseError(_other_format(opening))
    return b"", "utf-8"


def _other_format(opening: bytes) -> str:
    """Only for what is not text, since "BMW" opens a bitmap as well as a story."""
    import filetype  # type: ignore[import-untyped]

    halves = opening[0::2].count(0), opening[1::2].count(0)
    if min(halves) * 20 < max(halves) and b"\0\0\0" not in opening:
        return "UTF-16 text with no byte-order mark; save it as UTF-8"
    name = (filetype.guess_extension(opening) or "binary").upper()
    return f"in {name} format, which Linkwise does not read; save it as text, HTML or CSV"


def _declared(page: bytes) -> webencodings.Encoding | None:
    from bs4.dammit import EncodingDetector

    label = EncodingDetector.find_declared_encoding(page[:_DECLARED_WITHIN], is_html=True)
    encoding = webencodings.lookup(label or "")
    # A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    return None if encoding and encoding.name.startswith("utf-16") else encoding
