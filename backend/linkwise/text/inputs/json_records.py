"""Records in JSON: one a line, or an array of them."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from linkwise.errors import LinkwiseError
from linkwise.text.inputs.records import (
    LONGEST_DOCUMENT,
    Batch,
    MissingFieldError,
    Reading,
    Record,
    Unreadable,
    place_of,
)
from linkwise.text.inputs.streams import Stream, check_decoded, encode

OPENS_AS_JSON = re.compile(r'\s*+(?:(?:\[\s*+)?\{\s*+"[^"\n]*+"\s*+:|\[\s*+"[^"\n]*+"\s*+,\s*+")')
OPENS_AS_ARRAY = re.compile(r"\s*+\[")

_SPREAD_OVER_LINES = re.compile(r'\s*+(?:\[|\{[ \t]*+[\r\n]\s*+")')
_BETWEEN_ITEMS = re.compile(r"[\s,\]]*+")
_BEFORE_NAME = re.compile(r"\s*[{,]\s*")
_BEFORE_VALUE = re.compile(r"\s*:\s*")
_DECODER = json.JSONDecoder()


@dataclass(frozen=True)
class JsonLayout:
    encoding: str
    text_field: str
    id_field: str

    def fields(self, raw: str) -> dict[str, Any]:
        fields: dict[str, Any] = json.loads(raw)
        return fields

    def with_text(self, raw: str, text: str) -> bytes:
        start, end = _spans_of_values(raw)[self.text_field]
        if text == json.loads(raw[start:end]):
            return encode(raw, self.encoding)
        value = json.dumps(text, ensure_ascii=raw[start:end].isascii())
        value = value.encode(
            errors="backslashreplace"
        ).decode()  # lone surrogates, as JSON has them
        return encode(raw[:start] + value + raw[end:], self.encoding)


def read_json(stream: Stream, path: str, format: str, reading: Reading) -> Iterator[Batch]:
    reader = _Reader(stream, path, format, reading)
    return reader.items() if _SPREAD_OVER_LINES.match(stream.opening) else reader.lines()


class _Reader:
    def __init__(self, stream: Stream, path: str, format: str, reading: Reading) -> None:
        self.stream, self.path, self.format = stream, path, format
        self.layout = JsonLayout(
            stream.encoding, reading.text_field or "text", reading.id_field or "id"
        )
        self.needed = {self.layout.text_field: "--text-field"}
        self.needed |= {reading.id_field: "--id-field"} if reading.id_field else {}
        self.needed |= {reading.spans_field: "--spans-field"} if reading.spans_field else {}
        self.has_read_one = False
        self.misfits = 0  # the records before that one, which lack a field

    def lines(self) -> Iterator[Batch]:
        number = 0
        for lot in self.stream.line_lots():
            batch: Batch = []
            for line in lot:
                number += 1
                try:
                    check_decoded(line, self.stream.encoding)
                    if line.strip():
                        batch += self._entries(
                            line, json.loads(line.rstrip("\r\n")), number, number
                        )
                        continue
                except (LinkwiseError, ValueError, RecursionError) as error:
                    batch.append(Unreadable(place_of(self.path, number), _reason(error)))
                batch.append(self._bytes(line))
            yield batch

    def items(self) -> Iterator[Batch]:
        """Of an array, or objects that follow each other, as jq prints them."""
        chunks, text, line, count = self.stream.chunks(), "", 1, 0
        is_open = bool(OPENS_AS_ARRAY.match(self.stream.opening))
        while more := _at_least(len(text), chunks):  # twice as much, so that time is linear
            text += more
            batch: Batch = []
            position = 0
            while position < len(text):
                start = _end_of(_BETWEEN_ITEMS, text, position)
                if is_open and not count and text.startswith("[", start):
                    start = _end_of(_BETWEEN_ITEMS, text, start + 1)
                try:
                    value, end = _DECODER.raw_decode(text, start)
                except (ValueError, RecursionError):
                    break  # perhaps for lack of the next chunk
                line, count = line + text.count("\n", position, start), count + 1
                check_decoded(raw := text[start:end], self.stream.encoding)
                batch += [
                    self._bytes(text[position:start]),
                    *self._entries(raw, value, line, count),
                ]
                line, position = line + raw.count("\n"), end
            yield batch
            text = text[position:]
            if len(text) > LONGEST_DOCUMENT:
                break
        if not re.fullmatch(r"(?:\s*+\[)?[\s,]*+\]\s*+" if is_open else r"\s*+", text):
            line += text.count("\n", 0, _end_of(_BETWEEN_ITEMS, text, 0))
            raise LinkwiseError(f"not valid JSON from line {line} on: it is faulty or cut short")
        yield [self._bytes(text)]

    def _entries(self, raw: str, value: Any, line: int, number: int) -> Batch:
        layout, fields = self.layout, value if isinstance(value, dict) else {}
        missing = next((name for name in self.needed if name not in fields), None)
        if not missing and isinstance(text := fields[layout.text_field], str):
            identifier = fields.get(layout.id_field, number)
            record = Record(self.path, line, identifier, text, self.format, raw, layout)
            return [*self._untold_misfits(line), record]

        reason = f'expected an object whose "{layout.text_field}" is a string'
        if missing and fields:
            reason = str(MissingFieldError(missing, self.needed[missing], fields))
        self.misfits += bool(missing)
        # A wrong name is one fault, and not one for each record.
        is_told = missing and self.misfits > 1 and not self.has_read_one
        fault = [] if is_told else [Unreadable(place_of(self.path, line), reason)]
        return [*fault, self._bytes(raw)]

    def _untold_misfits(self, line: int) -> Batch:
        untold = 0 if self.has_read_one else self.misfits - 1
        self.has_read_one = True
        reason = f"{untold:,} more before line {line} lack a field too"
        return [Unreadable(place_of(self.path), reason)] if untold > 0 else []

    def _bytes(self, text: str) -> bytes:
        return encode(text, self.stream.encoding)


def _at_least(size: int, chunks: Iterator[str]) -> str:
    text = next(chunks, "")
    while len(text) < size and (chunk := next(chunks, "")):
        text += chunk
    return text


def _end_of(pattern: re.Pattern[str], text: str, position: int) -> int:
    match = pattern.match(text, position)
    return match.end() if match else position


def _spans_of_values(raw: str) -> dict[str, tuple[int, int]]:
    """Where each field's value is, in what is known to be a JSON object."""
    spans, position = {}, 0
    while before := _BEFORE_NAME.match(raw, position):
        name, position = _DECODER.raw_decode(raw, before.end())
        start = _end_of(_BEFORE_VALUE, raw, position)
        _, position = _DECODER.raw_decode(raw, start)
        spans[name] = start, position
    return spans


def _reason(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"not valid JSON (at column {error.colno}): {error.msg}. Give an object a line."
    return str(error)
