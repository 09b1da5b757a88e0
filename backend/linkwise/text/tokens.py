"""The tokenizer that both building and linking use.

A token is a word, a number or one punctuation mark. In a script without spaces it is one letter
with its vowels, or a run of katakana. A hyphen between words counts as a space. Tokens are
compared by the hash of their normal form.
"""

from collections.abc import Sequence
from itertools import accumulate, repeat
from operator import add
from typing import NamedTuple

import numpy as np

from linkwise.arrays.kernel import Hashes, Ints, helper, kernel
from linkwise.text import characters
from linkwise.text.characters import (
    DIGIT,
    HYPHEN,
    KATAKANA,
    LEADING_VOWEL,
    LOWER,
    MARK,
    NEWLINE,
    SPACE,
    UNSPACED,
    UPPER,
)

PARAGRAPH_BREAK = "\n\n"

WORD = 1 << 0  # holds a letter
NUMBER = 1 << 1  # holds a digit
CAPITAL = 1 << 2  # holds an upper-case letter
SMALL = 1 << 3  # holds a lower-case letter
GLUED = 1 << 4  # nothing parts it from the token before
HYPHENED = 1 << 5  # a hyphen joins it to the token before
STARTS_PARAGRAPH = 1 << 6
STARTS_SENTENCE = 1 << 7
ADDRESS = 1 << 8  # part of a web or mail address, or of a file's name: it is in no phrase
CASE_UNKNOWN = 1 << 9  # in a headline, in shouting, or in a paragraph without capitals
NEEDS_NO_SPACE = 1 << 10  # of a script without spaces
BOUND = 1 << 11  # in one name with the token before: a phrase holds both, or neither

_FULL_STOP, _SLASH, _AT, _COLON, _BACKSLASH, _HASH, _UNDERSCORE = map(ord, "./@:\\#_")
_JOINERS = (_FULL_STOP, _SLASH, _BACKSLASH, _HASH, _UNDERSCORE)
_WWW = np.uint64(characters.word_hash("www"))
# Any other ending may be that of a name, as in "Amazon.com" and "Node.js".
_FILE_TYPES = """cfg conf csv dll doc docx exe gif gz htm html ini jpeg jpg json log md mp3 mp4 pdf
    png pptx py rst svg toml txt xls xlsx xml yaml yml zip"""
_FILE_ENDINGS = np.array(list(map(characters.word_hash, _FILE_TYPES.split())), np.uint64)
# After ASCII's come those of Chinese, Devanagari, Arabic, Urdu, Ethiopic, Myanmar and Khmer.
_SENTENCE_ENDS = tuple(map(ord, "!?:\u3002\u0964\u061f\u06d4\u1362\u104b\u17d4"))
_OPENING_QUOTE = ord('"')


class Tokens(NamedTuple):
    starts: Ints  # in code points
    ends: Ints
    hashes: Hashes
    flags: Ints

    def covering(self, starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
        """The first and last token of each span of code points. Without any, first > last."""
        return self.ends.searchsorted(starts, "right"), self.starts.searchsorted(ends) - 1


def tokenize(text: str) -> Tokens:
    codes = characters.code_points(text)
    starts, ends, hashes, flags = _split(codes, *characters.table_for(codes))
    _mark(starts, ends, hashes, flags)
    return Tokens(starts, ends, hashes, flags)


def tokenize_together(texts: Sequence[str]) -> tuple[Tokens, Ints]:
    """Tokenize texts as the paragraphs of one, and give where each starts, and then the end."""
    return tokenize(PARAGRAPH_BREAK.join(texts)), np.array(paragraph_offsets(texts))


def paragraph_offsets(texts: Sequence[str]) -> list[int]:
    return [0, *accumulate(map(add, map(len, texts), repeat(len(PARAGRAPH_BREAK))))]


@kernel
def _split(
    codes: Ints, classes: Ints, multipliers: Hashes, addends: Hashes
) -> tuple[Ints, Ints, Hashes, Ints]:
    size, last_row = len(codes), len(classes) - 1
    starts, ends = np.empty(size, np.int32), np.empty(size, np.int32)
    hashes, flags = np.empty(size, np.uint64), np.empty(size, np.uint16)
    count, position, newlines, joint = 0, 0, 2, 0
    while position < size:
        start, row = position, min(codes[position], last_row)
        kind = classes[row]
        position += 1
        if kind in (SPACE, NEWLINE):
            newlines += kind == NEWLINE
            joint = 0
            continue
        if kind == MARK:
            continue
        is_inner_hyphen = kind == HYPHEN and joint == GLUED and position < size
        if is_inner_hyphen and classes[min(codes[position], last_row)] >= DIGIT:
            joint = HYPHENED
            continue

        value = addends[row] if row < last_row else np.uint64(codes[start])
        seen = 1 << kind
        while position < size:
            row = min(codes[position], last_row)
            following = classes[row]
            if following != MARK and (kind < DIGIT or following < DIGIT):
                takes_consonant = seen == 1 << LEADING_VOWEL and following == UNSPACED
                if not (takes_consonant or kind == following == KATAKANA):
                    break
            value = value * multipliers[row] + addends[row]
            seen |= 1 << following
            position += 1

        is_unspaced = UNSPACED <= kind < DIGIT
        starts[count], ends[count], hashes[count] = start, position, value
        flags[count] = (
            joint
            | WORD * (seen >> (DIGIT + 1) > 0 or is_unspaced)
            | NEEDS_NO_SPACE * is_unspaced
            | NUMBER * (seen >> DIGIT & 1)
            | CAPITAL * (seen >> UPPER & 1)
            | SMALL * (seen >> LOWER & 1)
            | STARTS_PARAGRAPH * (newlines >= 2)
        )
        count, newlines, joint = count + 1, 0, GLUED
    return starts[:count], ends[:count], hashes[:count], flags[:count]


@kernel
def _mark(starts: Ints, ends: Ints, hashes: Hashes, flags: Ints) -> None:
    _mark_addresses(hashes, flags)
    _mark_names(starts, ends, hashes, flags)
    _mark_sentences(starts, ends, hashes, flags)
    _mark_unknown_case(starts, ends, flags)


@helper
def _mark_addresses(hashes: Hashes, flags: Ints) -> None:
    """An address is an unbroken run of tokens with "@", ":/" or ".word/" in it."""
    first, is_address = 0, False
    for token in range(len(flags)):
        flag = flags[token]
        if flag & NEEDS_NO_SPACE or not flag & (GLUED | HYPHENED):
            first, is_address = token, False
        elif is_address:
            flags[token] |= ADDRESS
        elif hashes[token - 1] == _AT or (
            hashes[token] == _SLASH
            and (
                hashes[token - 1] == _COLON
                or (
                    token - first > 2
                    and flags[token - 1] & SMALL
                    and hashes[token - 2] == _FULL_STOP
                )
            )
        ):
            is_address = True
            for earlier in range(first, token + 1):
                flags[earlier] |= ADDRESS


@helper
def _mark_names(starts: Ints, ends: Ints, hashes: Hashes, flags: Ints) -> None:
    """Find hosts, paths, file names and tags, among the runs of words and joiners."""
    end = 0
    for joiner in range(len(flags) - 1):
        is_inner_mark = (flags[joiner] & (WORD | NUMBER) == 0) & (flags[joiner + 1] & GLUED > 0)
        if not is_inner_mark or joiner < end or hashes[joiner] not in _JOINERS:
            continue
        first, end = joiner, joiner + 1
        while first > 0 and _continues_run(hashes, flags, first):
            first -= 1
        while end < len(flags) and _continues_run(hashes, flags, end):
            end += 1
        last, is_address = _name_in_run(starts, ends, hashes, flags, first, end)
        for token in range(first, last + 1):
            flags[token] |= ADDRESS * is_address | BOUND * (token > first)


@helper
def _continues_run(hashes: Hashes, flags: Ints, token: int) -> bool:
    """Letters of a script without spaces are a run only with the "#" of a tag."""
    if not flags[token] & (GLUED | HYPHENED) or flags[token - 1] & NEEDS_NO_SPACE:
        return False
    if flags[token] & NEEDS_NO_SPACE:
        return bool(hashes[token - 1] == _HASH)
    return bool(
        (flags[token] & (WORD | NUMBER) or hashes[token] in _JOINERS)
        and (flags[token - 1] & (WORD | NUMBER) or hashes[token - 1] in _JOINERS)
    )


@helper
def _name_in_run(
    starts: Ints, ends: Ints, hashes: Hashes, flags: Ints, first: int, end: int
) -> tuple[int, bool]:
    """The last token of the name that opens a run, or `first`; and whether it is an address."""
    last, last_word, slashes, is_address = first, first, 0, False
    for token in range(first + 1, end):
        flag, joiner = flags[token], hashes[token - 1]
        slashes += joiner == _SLASH
        if not flag & (WORD | NUMBER):
            continue
        last_word = token
        follows_word = token - 2 >= first and flags[token - 2] & (WORD | NUMBER) > 0
        if joiner == _FULL_STOP and follows_word and flag & GLUED:
            # "Lisbon.pdf" and "NASA.GOV", but not "St.Louis", "U.S.NAVY" or "in Paris.The".
            is_short = 2 <= ends[token] - starts[token] <= 4
            follows_initial = ends[token - 2] - starts[token - 2] <= 2
            letters = flag & (CAPITAL | SMALL)
            if hashes[token - 2] == _WWW:
                last, is_address = end - 1, True
            elif letters == SMALL or (letters == CAPITAL and is_short and not follows_initial):
                last = max(last, token)
                is_address |= hashes[token] in _FILE_ENDINGS
        elif joiner == _UNDERSCORE and follows_word:
            last = max(last, token)
        elif joiner == _BACKSLASH or (joiner == _HASH and flag & WORD and flag & GLUED):
            last = end - 1
    slashes += hashes[end - 1] == _SLASH
    # "/opt", "../docs" and "photos/Oslo/raw", but not "Bergen/Oslo/Tromsø" or "(AP)/Oslo".
    is_rooted = not flags[first] & (WORD | NUMBER) and not (
        first > 0 and flags[first] & flags[first - 1] & GLUED and slashes == 1
    )
    is_nested = slashes > 1 and (hashes[end - 1] == _SLASH or not flags[first] & CAPITAL)
    if slashes and (is_rooted or is_nested):
        last = end - 1
    return min(last, last_word), is_address


@helper
def _mark_sentences(starts: Ints, ends: Ints, hashes: Hashes, flags: Ints) -> None:
    expected = True
    for token in range(len(flags)):
        flag, mark = flags[token], hashes[token]
        if flag & STARTS_PARAGRAPH:
            expected = True
        if flag & (WORD | NUMBER):
            if expected:
                flags[token] |= STARTS_SENTENCE
            expected = False
        elif mark == _FULL_STOP and token > 0:
            # A stop after "W" or "Mr" is likelier an abbreviation's than a sentence's.
            is_short = ends[token - 1] - starts[token - 1] <= 2
            expected = not (is_short and flags[token - 1] & CAPITAL)
        elif mark in _SENTENCE_ENDS or (mark == _OPENING_QUOTE and not flag & GLUED):
            expected = True


@helper
def _mark_unknown_case(starts: Ints, ends: Ints, flags: Ints) -> None:
    """Find where capitals, or their absence, say nothing about names."""
    first, capitals, long_capitals, long_smalls = 0, 0, 0, 0
    for token in range(len(flags)):
        flag = flags[token]
        is_long = ends[token] - starts[token] > 4
        capitals += flag & CAPITAL > 0
        long_capitals += is_long and flag & CAPITAL > 0
        long_smalls += is_long and flag & (CAPITAL | SMALL) == SMALL
        if (
            token > first
            and flag & flags[token - 1] & CAPITAL
            and not (flag | flags[token - 1]) & SMALL
        ):
            flags[token] |= CASE_UNKNOWN
            flags[token - 1] |= CASE_UNKNOWN
        if token + 1 == len(flags) or flags[token + 1] & STARTS_PARAGRAPH:
            is_headline = (
                long_smalls == 0 and long_capitals >= 3 and capitals * 10 >= (token + 1 - first) * 6
            )
            if is_headline or capitals == 0:
                for member in range(first, token + 1):
                    is_acronym = flags[member] & (CAPITAL | SMALL) == CAPITAL
                    flags[member] |= CASE_UNKNOWN * (not is_acronym)
            first, capitals, long_capitals, long_smalls = token + 1, 0, 0, 0
