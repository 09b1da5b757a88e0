"""A file's bytes as text, and back again as they were."""

import codecs
from typing import NamedTuple

import webencodings

from linkwise.errors import LinkwiseError

_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_DECLARED_WITHIN = 2048  # bytes; HTML asks for 1,024


class Decoded(NamedTuple):
    text: str  # without any byte-order mark
    data: bytes
    codec: codecs.CodecInfo
    mark: bytes

    def encode(self, written: str) -> bytes:
        """Other text as this file would hold it."""
        # Shift JIS, for one, has two codes for some characters.
        if self.mark + self.codec.encode(self.text, "replace")[0] != self.data:
            raise LinkwiseError("its encoding cannot be kept byte for byte; save it as UTF-8")
        return self.mark + self.codec.encode(written)[0]


def decode(data: bytes, format: str = "text") -> Decoded:
    """By its byte-order mark, else by what an HTML page declares, else as UTF-8."""
    declared = _declared(data) if format == "html" else None
    mark = next((mark for mark in _BYTE_ORDER_MARKS if data.startswith(mark)), b"")
    try:
        text, encoding = webencodings.decode(data, declared or webencodings.UTF8, "strict")
    except UnicodeDecodeError as error:
        name = declared.name if declared and not mark else error.encoding
        raise LinkwiseError(
            f"not {name.upper()} text (at byte {len(mark) + error.start}); save it as UTF-8"
        ) from error
    return Decoded(text, data, encoding.codec_info, mark)


def _declared(page: bytes) -> webencodings.Encoding | None:
    from bs4.dammit import EncodingDetector

    label = EncodingDetector.find_declared_encoding(page[:_DECLARED_WITHIN], is_html=True)
    encoding = webencodings.lookup(label or "")
    # A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    return None if encoding and encoding.name.startswith("utf-16") else encoding
