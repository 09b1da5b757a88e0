"""What reading an input gives: records, and the faults and other bytes between them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from linkwise.errors import LinkwiseError
from linkwise.system.files import Version
from linkwise.text.documents.encoding import Decoded

BATCH_SIZE = 2**18  # bytes or characters
# Linking takes about 50 bytes of memory for each.
LONGEST_DOCUMENT = 32_000_000
TOO_LONG = f"a document may be {LONGEST_DOCUMENT // 10**6} MB at most; divide it"
FIELDS_LISTED = 30


class Reading(NamedTuple):
    """What the user says about the inputs. Their names and first bytes say the rest."""

    format: str | None = None  # what the documents are written in
    json_lines: bool = False
    text_field: str | None = None  # else "text"
    id_field: str | None = None  # else "id", where there is one
    spans_field: str | None = None

    @property
    def names_fields(self) -> bool:
        return bool(self.text_field or self.id_field or self.spans_field)


class Layout(Protocol):
    """How a file holds its records."""

    @property
    def text_field(self) -> str: ...
    @property
    def id_field(self) -> str: ...
    def fields(self, raw: str) -> dict[str, Any]: ...
    def with_text(self, raw: str, text: str) -> bytes: ...


@dataclass(frozen=True)
class WholeFile:
    """The layout of a file that is one document."""

    file: Decoded
    is_compressed: bool = False
    version: Version | None = None  # from before it was read
    text_field = "text"
    id_field = "id"

    def fields(self, raw: str) -> dict[str, Any]:
        return {self.text_field: raw}

    def with_text(self, raw: str, text: str) -> bytes:
        return self.file.encode(text)


class Record(NamedTuple):
    """One document: a whole file, a line of JSON Lines, an item of an array or a table's row."""

    path: str
    line: int | None  # where it starts; None for a whole file
    id: Any  # its own, else the file's path, the number of its line, or its place in the table
    text: str
    format: str
    raw: str
    layout: Layout

    @property
    def place(self) -> str:
        return place_of(self.path, self.line)

    @property
    def fields(self) -> dict[str, Any]:
        """All that it holds. Its text is "text", and its own id, if it has one, is "id"."""
        fields = self.layout.fields(self.raw)
        has_id = fields.get(self.layout.id_field) not in (None, "")
        others = {name: value for name, value in self.other_fields.items() if name != "id"}
        return {**others, "text": self.text} | ({"id": self.id} if has_id else {})

    @property
    def other_fields(self) -> dict[str, Any]:
        used = self.layout.text_field, self.layout.id_field
        fields = self.layout.fields(self.raw)
        return {name: value for name, value in fields.items() if name not in used}

    def with_text(self, text: str) -> bytes:
        """Its part of the file, with another text and nothing else changed."""
        return self.layout.with_text(self.raw, text)


class Unreadable(NamedTuple):
    """A fault costs only its own file or record."""

    place: str
    reason: str

    def __str__(self) -> str:
        return f"{self.place}: {self.reason}"


# The bytes are all of a file that is no record: a header, a blank line, a faulty record.
Batch = list[Record | Unreadable | bytes]


class MissingFieldError(LinkwiseError):
    def __init__(self, name: str, option: str, fields: Iterable[str]) -> None:
        names = [f'"{field[:40]}"' for field in fields if field] or ["none"]
        listed = ", ".join(names[:FIELDS_LISTED]) + ", ..." * (len(names) > FIELDS_LISTED)
        super().__init__(f'no field "{name}". Its fields are {listed}. Name one with {option}.')


def place_of(path: str, line: int | None = None) -> str:
    name = "standard input" if path == "-" else path
    return f"{name}, line {line}" if line else name
