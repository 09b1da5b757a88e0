"""A pack's members: columns, each coded so that it compresses well and decodes at once."""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np

from linkwise.arrays.kernel import Ints
from linkwise.system.overwriting import FileKind

FORMAT_VERSION = 1
HEADER, MODEL = "linkwise-pack.json", "model.npz"
# The header is the first member, and a zip file has its name after 30 bytes.
KIND = FileKind.opening_with("a pack", rb"PK.{28}" + HEADER.encode())

# Their values mostly rise from row to row, so the differences are stored.
RISING = {
    ("anchors", "topic"),
    ("senses", "anchor"),
    *((table, "topic") for table in ("in_links", "topic_categories", "first_paragraphs")),
    *((table, "topic") for table in ("articles", "page_facts", "listed_topics")),
    ("categories", "id"),
}


def member_name(table: str, chunk: int, column: str) -> str:
    return f"{table}/{chunk}/{column}"


def encode_integers(values: Ints, are_rising: bool = False) -> bytes:
    """The count of bytes a value, then all the lowest bytes, then all the next, and so on."""
    values = values.astype(np.int64)
    if are_rising:
        values = values - np.append(0, values[:-1])
    is_signed = bool((values < 0).any())
    if is_signed:
        values = values << 1 ^ values >> 63  # 0, -1, 1, -2 become 0, 1, 2, 3
    width = max(1, (int(values.max(initial=0)).bit_length() + 7) // 8)
    planes = values.astype("<i8").view(np.uint8).reshape(-1, 8).T[:width]
    return bytes([width, is_signed]) + planes.tobytes()


def decode_integers(data: bytes, are_rising: bool = False) -> Ints:
    width, is_signed = data[:2]
    lowest, *higher = np.frombuffer(data, np.uint8, offset=2).reshape(width, -1)
    values = lowest.astype(np.int64)
    for place, plane in enumerate(higher, start=1):
        values |= plane.astype(np.int64) << 8 * place
    if is_signed:
        values = values >> 1 ^ -(values & 1)
    return values.cumsum() if are_rising else values


def encode_texts(texts: Any) -> bytes:
    return json.dumps(texts, ensure_ascii=False, separators=(",", ":")).encode()


def differences(phrases: Sequence[str], titles: Sequence[str]) -> dict[str, Any]:
    """Columns that say how to make each phrase from a title: put `added` for what is `cut`.

    The cut ends `tail` characters before the title's end. Most phrases are their title, or part.
    """
    cuts, tails = np.zeros((2, len(phrases)), np.int64)
    added = [""] * len(phrases)
    for row, (phrase, title) in enumerate(zip(phrases, titles, strict=True)):
        if phrase != title:
            head = _shared_start(phrase, title)
            tail = _shared_start(phrase[head:][::-1], title[head:][::-1])
            cuts[row], tails[row] = len(title) - head - tail, tail
            added[row] = phrase[head : len(phrase) - tail]
    return {"cut": cuts, "tail": tails, "added": added}


def phrases_from(titles: list[str], cut: Ints, tail: Ints, added: list[str]) -> list[str]:
    phrases, rows = titles.copy(), np.flatnonzero(cut | np.fromiter(map(bool, added), bool))
    for row, gone, kept in zip(rows.tolist(), cut[rows].tolist(), tail[rows].tolist(), strict=True):
        title = titles[row]
        head = title[: -gone - kept or None] + added[row]
        phrases[row] = head + title[-kept:] if kept else head
    return phrases


def _shared_start(one: str, other: str) -> int:
    for place, (ours, theirs) in enumerate(zip(one, other, strict=False)):
        if ours != theirs:
            return place
    return min(len(one), len(other))
