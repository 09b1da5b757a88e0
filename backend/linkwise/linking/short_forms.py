"""A surname or abbreviation means the full name that the text gave.

If the knowledge base knows that name, the short form becomes one more mention of it. If not, the
short form is no mention at all, whoever else is famous under it.
"""

from collections.abc import Iterator

import numpy as np

from linkwise.arrays.kernel import Bools, Floats, Hashes, Ints, kernel
from linkwise.linking.spot import Mentions
from linkwise.linking.words import ORDINARY_WORD, Words
from linkwise.text.tokens import (
    ADDRESS,
    BOUND,
    CAPITAL,
    CASE_UNKNOWN,
    SMALL,
    STARTS_PARAGRAPH,
    Tokens,
)

UNKNOWN = -1
IS_A_NAME = 0.1  # the link probability from which a capitalised phrase is a name in its own right
LONGEST_ABBREVIATION, FEWEST_INITIALS = 7, 3
_BRACKETS = [ord("("), ord(")")]

# The token of its short form, its row of the mentions or UNKNOWN, and its first token
FullName = tuple[int, int, int]


def tie_short_forms(text: str, tokens: Tokens, words: Words, mentions: Mentions) -> Mentions:
    firsts, lasts, anchors, casings, link_probabilities, _ = mentions
    name_ending, is_covered = _find_names(tokens.flags, firsts, lasts, link_probabilities)
    names = _people(tokens.flags, words, firsts, name_ending, is_covered)
    if abbreviations := [*_abbreviations(text, tokens, firsts, name_ending)]:
        names = np.concatenate((abbreviations, names))
    # Where several names have one short form, the first that was found has it.
    names = names[tokens.hashes[names[:, 0]].argsort(kind="stable")]
    meant, is_replaced = _find_uses(
        tokens.hashes, tokens.flags, is_covered, names, tokens.hashes[names[:, 0]]
    )
    rows, firsts, lasts, is_short = _merge(firsts, lasts, meant, is_replaced)
    return Mentions(firsts, lasts, anchors[rows], casings[rows], link_probabilities[rows], is_short)


@kernel
def _find_names(
    flags: Ints, firsts: Ints, lasts: Ints, link_probabilities: Floats
) -> tuple[Ints, Bools]:
    """For each token, the longest name that ends there, and whether any name covers it."""
    name_ending, is_covered = np.full(len(flags), UNKNOWN), np.zeros(len(flags), np.bool_)
    for mention in range(len(firsts) - 1, -1, -1):
        first, last = firsts[mention], lasts[mention]
        is_capitalised = last > first and flags[first] & flags[last] & CAPITAL
        if is_capitalised and link_probabilities[mention] >= IS_A_NAME:
            name_ending[last] = mention
            is_covered[first : last + 1] = True
    return name_ending, is_covered


@kernel
def _people(flags: Ints, words: Words, firsts: Ints, name_ending: Ints, is_covered: Bools) -> Ints:
    """A `FullName` in each row: first those that the knowledge base knows."""
    names, count = np.empty((len(flags), 3), np.int64), 0
    is_name_word, names_nothing = np.empty(len(flags), np.bool_), np.empty(len(flags), np.bool_)
    for token in range(len(flags)):
        names_nothing[token] = words.link_probabilities[token] < IS_A_NAME
        is_name_word[token] = (
            flags[token] & (CAPITAL | SMALL | CASE_UNKNOWN) == CAPITAL | SMALL
            and words.lower_shares[token] < ORDINARY_WORD
            and not words.is_date[token]
        )
    # Jack London claims "London", as "Jack" names nothing alone. Air France leaves "France" be.
    for last, mention in enumerate(name_ending):
        if mention != UNKNOWN and flags[last] & SMALL:
            first = firsts[mention]
            looks_personal = (is_name_word[first] and names_nothing[first]) or words.is_surname[
                last
            ]
            follows_small_word = flags[last - 1] & (CAPITAL | SMALL) == SMALL  # "Bank of America"
            if names_nothing[last] or (looks_personal and not follows_small_word):
                names[count, 0], names[count, 1], names[count, 2] = last, mention, first
                count += 1
    # Two name words in a row: the first like a given name, or the second like a surname.
    for last in range(1, len(flags)):
        first = last - 1
        is_pair = is_name_word[first] and is_name_word[last] and not flags[last] & STARTS_PARAGRAPH
        is_free = not (is_covered[first] or is_covered[last])
        if is_pair and is_free and (names_nothing[first] or words.is_surname[last]):
            names[count, 0], names[count, 1], names[count, 2] = last, UNKNOWN, first
            count += 1
    return names[:count]


def _abbreviations(
    text: str, tokens: Tokens, firsts: Ints, name_ending: Ints
) -> Iterator[FullName]:
    starts, ends, hashes, flags = tokens
    found = ((flags & (CAPITAL | SMALL) == CAPITAL) & (ends - starts > 1)).nonzero()[0].tolist()
    loose: dict[str, int] = {}
    for token in found:
        letters = text[starts.item(token) : ends.item(token)]
        # In brackets, after words that have those initials
        is_bracketed = token >= 2 and hashes[token - 1 : token + 2 : 2].tolist() == _BRACKETS
        if is_bracketed and len(letters) <= LONGEST_ABBREVIATION:
            before = starts[max(0, token - 1 - 2 * len(letters)) : token - 1].tolist()
            initials = (text[start].upper() for start in reversed(before))
            if all(letter in initials for letter in reversed(letters)):
                yield token, name_ending.item(token - 2), token
        if len(letters) >= FEWEST_INITIALS and not flags.item(token) & CASE_UNKNOWN:
            loose.setdefault(letters, token)
    # Anywhere else, the initials of a known name in the text, or all but its first
    for last in (name_ending != UNKNOWN).nonzero()[0].tolist() if loose else ():
        mention = name_ending.item(last)
        if last - (first := firsts.item(mention)) + 1 >= FEWEST_INITIALS:
            whole = "".join(
                text[at] for at in starts[first : last + 1].tolist() if text[at].isupper()
            )
            yield from (
                (loose[short], mention, first) for short in (whole, whole[1:]) if short in loose
            )


@kernel
def _find_uses(
    hashes: Hashes, flags: Ints, is_covered: Bools, names: Ints, short_forms: Hashes
) -> tuple[Ints, Bools]:
    """For each token: the mention that it is short for, and whether it loses its own meaning."""
    meant, is_replaced = np.full(len(flags), UNKNOWN), np.zeros(len(flags), np.bool_)
    for token in range(len(flags)):
        # A host, a path or a file name holds no short form.
        is_bound = flags[token] & (ADDRESS | BOUND) or flags[min(token + 1, len(flags) - 1)] & BOUND
        if is_covered[token] or is_bound or not flags[token] & CAPITAL:
            continue
        row = np.searchsorted(short_forms, hashes[token])
        if row == len(names) or short_forms[row] != hashes[token]:
            continue
        short_form, mention, first = names[row, 0], names[row, 1], names[row, 2]
        if flags[token] & ~flags[short_form] & SMALL:
            continue  # "Who" is not short for what "WHO" is
        if mention != UNKNOWN:  # a headline gives the short form first
            meant[token], is_replaced[token] = mention, True
        elif token >= short_form:
            for word in range(first if token == short_form else token, token + 1):
                is_replaced[word] = True
    return meant, is_replaced


@kernel
def _merge(
    firsts: Ints, lasts: Ints, meant: Ints, is_replaced: Bools
) -> tuple[Ints, Ints, Ints, Bools]:
    """The mentions with the short forms among them: the row that each copies, and its tokens."""
    size = len(firsts) + len(meant)
    rows, starts, ends = (
        np.empty(size, np.int64),
        np.empty(size, np.int64),
        np.empty(size, np.int64),
    )
    is_short_form, count, row = np.zeros(size, np.bool_), 0, 0
    for token, mention in enumerate(meant):
        if mention != UNKNOWN:
            rows[count], starts[count], ends[count], is_short_form[count] = (
                mention,
                token,
                token,
                True,
            )
            count += 1
        while row < len(firsts) and firsts[row] == token:
            if lasts[row] > token or not is_replaced[token]:
                rows[count], starts[count], ends[count] = row, token, lasts[row]
                count += 1
            row += 1
    return rows[:count], starts[:count], ends[:count], is_short_form[:count]
