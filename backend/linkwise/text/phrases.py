"""Find every n-gram of a text that is a known phrase, with about one memory read a token."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from linkwise.arrays.kernel import Hashes, Ints, helper, kernel
from linkwise.text.tokens import (
    ADDRESS,
    BOUND,
    NUMBER,
    STARTS_PARAGRAPH,
    WORD,
    Tokens,
    tokenize_together,
)

LONGEST_PHRASE = 24  # tokens; scripts without spaces take one a letter

# A slot of the table is 36 bits of the key, a bit for "longer phrases start so", and the id + 1.
_ID_MASK = np.uint64((1 << 27) - 1)
_CONTINUES = np.uint64(1 << 27)
_KEY_SHIFT = np.uint64(28)
_BLOCK = 512  # tokens that are looked up together
_HALF = np.uint64(32)
_MIXER = np.uint64(0xD6E8FEB86659FD93)


class Matches(NamedTuple):
    """Ordered by first token, then by length."""

    firsts: Ints
    lasts: Ints
    phrases: Ints


def span_keys(tokens: Tokens, firsts: Ints, lasts: Ints) -> Hashes:
    """The key of each span of tokens, or 0 where `find_phrases` could never match it."""
    return _keys(tokens.hashes, tokens.flags, firsts, lasts, is_whole=True)


def phrase_keys(phrases: Sequence[str]) -> Hashes:
    return span_keys(*tokenize_phrases(phrases))


def tokenize_phrases(phrases: Sequence[str]) -> tuple[Tokens, Ints, Ints]:
    """All the tokens, and the first and last of each phrase."""
    tokens, offsets = tokenize_together(phrases)
    return tokens, *tokens.covering(offsets[:-1], offsets[1:])


def build_table(chunks: Iterable[Sequence[str]]) -> Hashes:
    """A hash table of phrases, numbered in the order given, and of their beginnings."""
    whole, partial = [np.empty(0, np.uint64)], [np.empty(0, np.uint64)]
    for chunk in chunks:
        tokens, firsts, lasts = tokenize_phrases(chunk)
        whole.append(span_keys(tokens, firsts, lasts))
        for length in range(1, LONGEST_PHRASE):
            longer = lasts - firsts >= length
            firsts, lasts = firsts[longer], lasts[longer]
            keys = _keys(tokens.hashes, tokens.flags, firsts, firsts + length - 1, is_whole=False)
            partial.append(_distinct(keys))
    return _fill(np.concatenate(whole), np.concatenate(partial))


def find_phrases(table: Hashes, tokens: Tokens) -> Matches:
    found = np.empty((3, 2 * len(tokens.flags)), np.int64)
    while (count := _find(table, tokens.hashes, tokens.flags, found)) > found.shape[1]:
        found = np.empty((3, count), np.int64)
    return Matches(found[0, :count], found[1, :count], found[2, :count])


def is_sound_table(table: Hashes, phrases: int) -> bool:
    """Whether every search of a table from a file ends, and with one of so many phrases."""
    parts = np.array_split(table, len(table) // 2**16 + 1)  # small enough for the cache
    return not table.all() and all((part & _ID_MASK).max() <= phrases for part in parts)


def _distinct(keys: Hashes) -> Hashes:
    """Phrases come sorted, so equal beginnings are neighbours; a stray repeat is harmless."""
    return keys.compress(np.diff(keys, prepend=np.uint64(0)) != 0)


@helper
def _extend(key: np.uint64, token_hash: np.uint64) -> np.uint64:
    key = (key ^ token_hash) * _MIXER
    key = (key ^ key >> _HALF) * _MIXER
    return key ^ key >> _HALF


@helper
def _can_start(flags: Ints, token: int) -> bool:
    return bool(flags[token] & (WORD | NUMBER)) and not flags[token] & BOUND


@helper
def _can_end(flags: Ints, token: int) -> bool:
    return token + 1 == len(flags) or not flags[token + 1] & BOUND


@kernel
def _keys(hashes: Hashes, flags: Ints, firsts: Ints, lasts: Ints, is_whole: bool) -> Hashes:
    """The beginning of a phrase, unlike a whole one, may end anywhere: "Node" of "Node.js"."""
    keys = np.zeros(len(firsts), np.uint64)
    for span in range(len(firsts)):
        first, last = firsts[span], lasts[span]
        if 0 <= last - first < LONGEST_PHRASE and _can_start(flags, first):
            key, seen = np.uint64(0), flags[first] & ADDRESS
            for token in range(first, last + 1):
                key = _extend(key, hashes[token])
                seen |= flags[token] * (token > first)
            if not seen & (ADDRESS | STARTS_PARAGRAPH) and (not is_whole or _can_end(flags, last)):
                keys[span] = key
    return keys


@helper
def _home(key: np.uint64, slots: int) -> int:
    return int(np.int64((key >> _HALF) * np.uint64(slots) >> _HALF))


@helper
def _is_another(entry: np.uint64, key: np.uint64) -> bool:
    return bool((entry != 0) & ((entry ^ key << _KEY_SHIFT) >> _KEY_SHIFT != 0))


@helper
def _slot(table: Hashes, key: np.uint64) -> int:
    slot = _home(key, len(table))
    while _is_another(table[slot], key):
        slot = slot + 1 if slot + 1 < len(table) else 0
    return slot


@kernel
def _fill(whole: Hashes, partial: Hashes) -> Hashes:
    table = np.zeros((len(whole) + len(partial)) * 3 // 2 + 1, np.uint64)
    for phrase, key in enumerate(whole):
        slot = _slot(table, key)
        if key and not table[slot]:
            table[slot] = key << _KEY_SHIFT | np.uint64(phrase + 1)
    for key in partial:
        table[_slot(table, key)] |= key << _KEY_SHIFT | _CONTINUES
    return table


@kernel
def _find(table: Hashes, hashes: Hashes, flags: Ints, found: Ints) -> int:
    """Count the matches, and write down as many as fit."""
    count = 0
    # By first token within a block: how many phrases start there, and which.
    counts = np.empty(_BLOCK, np.int64)
    lasts, phrases = np.empty((2, _BLOCK, LONGEST_PHRASE), np.int32)
    for start in range(0, len(flags), _BLOCK):
        _find_in_block(table, hashes, flags, start, counts, lasts, phrases)
        for place in range(_BLOCK):
            for match in range(counts[place]):
                if count < found.shape[1]:
                    found[0, count], found[1, count] = start + place, lasts[place, match]
                    found[2, count] = phrases[place, match]
                count += 1
    return count


@helper
def _find_in_block(
    table: Hashes, hashes: Hashes, flags: Ints, start: int, counts: Ints, lasts: Ints, phrases: Ints
) -> None:
    """All spans grow a token at a time, so that their reads of the table need not wait in turn."""
    firsts = np.empty(_BLOCK, np.int64)
    keys, entries = np.zeros((2, _BLOCK), np.uint64)
    counts[:], spans = 0, 0
    for first in range(start, min(start + _BLOCK, len(flags))):
        firsts[spans] = first
        spans += (flags[first] & (WORD | NUMBER) != 0) & (flags[first] & (ADDRESS | BOUND) == 0)
    for length in range(LONGEST_PHRASE):
        for span in range(spans):
            keys[span] = _extend(keys[span], hashes[firsts[span] + length])
            entries[span] = table[_home(keys[span], len(table))]
        growing = 0
        for span in range(spans):
            first, key, entry = firsts[span], keys[span], entries[span]
            if _is_another(entry, key):
                entry = table[_slot(table, key)]
            place, last = first - start, first + length
            following = flags[last + 1] if last + 1 < len(flags) else STARTS_PARAGRAPH
            # Written in any case, and kept by counting it: a branch here is often mispredicted.
            lasts[place, counts[place]] = last
            phrases[place, counts[place]] = np.int64(entry & _ID_MASK) - 1
            counts[place] += (entry & _ID_MASK != 0) & (following & BOUND == 0)
            firsts[growing], keys[growing] = first, key
            growing += (entry & _CONTINUES != 0) & (following & (ADDRESS | STARTS_PARAGRAPH) == 0)
        spans = growing
