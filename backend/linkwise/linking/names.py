"""Read names as a person does: a surname or abbreviation means the full name that the text gave.

If the knowledge base knows that name, the short form becomes one more mention of it. If not, the
short form is no mention at all, whoever else is famous under it.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from linkwise.arrays.kernel import Bools, Floats, Ints, kernel
from linkwise.arrays.ragged import concatenate, take
from linkwise.knowledge.statistics import Statistics
from linkwise.linking.method import Method
from linkwise.linking.spot import Mentions
from linkwise.linking.words import Words, describe_words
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
ORDINARY_WORD = 0.25  # the share of uses in lower case from which a word is not a name
LONGEST_ABBREVIATION = 7


class SpottedText(NamedTuple):
    """What the later steps need to know of the whole text."""

    statistics: Statistics
    method: Method
    tokens: Tokens
    words: Words
    mentions: Mentions  # those that may become links


class FullName(NamedTuple):
    short_form: int  # the token
    mention: int  # a row of the mentions, or UNKNOWN
    first: int  # where the name starts


def read_names(
    statistics: Statistics, method: Method, text: str, tokens: Tokens, phrases: Mentions
) -> SpottedText:
    words = describe_words(statistics, tokens, phrases)
    is_likely = phrases.link_probabilities >= method.min_link_probability
    mentions = take(phrases, is_likely.nonzero()[0])
    mentions = take(mentions, statistics.has_senses(mentions.anchors).nonzero()[0])
    if method.reads_names:
        mentions = _tie_short_forms(text, tokens, words, mentions)
    return SpottedText(statistics, method, tokens, words, mentions)


def _tie_short_forms(text: str, tokens: Tokens, words: Words, mentions: Mentions) -> Mentions:
    name_ending, is_covered = _find_names(
        tokens.flags, mentions.firsts, mentions.lasts, mentions.link_probabilities
    )
    is_name_word = _is_name_word(tokens, words)
    full_names: dict[int, FullName] = {}
    for name in (
        *_abbreviated(text, tokens, name_ending),
        *_known_people(tokens, words, is_name_word, mentions, name_ending),
        *_unknown_people(tokens, words, is_name_word & ~is_covered),
    ):
        full_names.setdefault(tokens.hashes.item(name.short_form), name)
    return _replace_short_forms(tokens, mentions, full_names, is_covered)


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


def _replace_short_forms(
    tokens: Tokens, mentions: Mentions, full_names: dict[int, FullName], is_covered: Bools
) -> Mentions:
    is_replaced = np.zeros(len(tokens.flags), bool)
    places, antecedents = [], []
    # A host, a path or a file name holds no short form.
    is_free = (tokens.flags & (CAPITAL | ADDRESS | BOUND) == CAPITAL) & ~is_covered
    is_free[:-1] &= tokens.flags[1:] & BOUND == 0
    free = is_free.nonzero()[0]
    for token, word in zip(free.tolist(), tokens.hashes[free].tolist(), strict=True):
        name = full_names.get(word)
        if name is None or (tokens.flags[token] & ~tokens.flags[name.short_form] & SMALL):
            continue  # "Who" is not short for what "WHO" is
        if name.mention != UNKNOWN:  # a headline gives the short form first
            is_replaced[token] = True
            places.append(token)
            antecedents.append(name.mention)
        elif token >= name.short_form:
            is_replaced[name.first if token == name.short_form else token : token + 1] = True

    at = np.array(places, np.int64)
    short_forms = take(mentions, np.array(antecedents, np.int64))._replace(
        firsts=at, lasts=at, is_short_form=np.ones(len(at), bool)
    )
    is_kept = (mentions.firsts < mentions.lasts) | ~is_replaced[mentions.firsts]
    merged = concatenate(take(mentions, is_kept.nonzero()[0]), short_forms)
    return take(merged, (merged.firsts << 32 | merged.lasts).argsort(kind="stable"))


def _is_name_word(tokens: Tokens, words: Words) -> Bools:
    is_capitalised = tokens.flags & (CAPITAL | SMALL | CASE_UNKNOWN) == CAPITAL | SMALL
    return np.asarray(is_capitalised & (words.lower_shares < ORDINARY_WORD) & ~words.is_date)


def _known_people(
    tokens: Tokens, words: Words, is_name_word: Bools, mentions: Mentions, name_ending: Ints
) -> Iterator[FullName]:
    """Jack London claims "London", as "Jack" names nothing alone. Air France leaves "France" be."""
    lasts = (name_ending != UNKNOWN).nonzero()[0]
    firsts = mentions.firsts[name_ending[lasts]]
    names_nothing = words.link_probabilities < IS_A_NAME
    has_given_name = is_name_word[firsts] & names_nothing[firsts]
    follows_small_word = tokens.flags[lasts - 1] & (CAPITAL | SMALL) == SMALL  # "Bank of America"
    looks_personal = (has_given_name | words.is_surname[lasts]) & ~follows_small_word
    is_person = (looks_personal | names_nothing[lasts]) & (tokens.flags[lasts] & SMALL > 0)
    return map(
        FullName, *(column[is_person].tolist() for column in (lasts, name_ending[lasts], firsts))
    )


def _unknown_people(tokens: Tokens, words: Words, is_free: Bools) -> Iterator[FullName]:
    """Two name words in a row: the first like a given name, or the second like a surname."""
    names_nothing = words.link_probabilities < IS_A_NAME
    is_pair = is_free[:-1] & is_free[1:] & (tokens.flags[1:] & STARTS_PARAGRAPH == 0)
    firsts = (is_pair & (names_nothing[:-1] | words.is_surname[1:])).nonzero()[0]
    return (FullName(first + 1, UNKNOWN, first) for first in firsts.tolist())


def _abbreviated(text: str, tokens: Tokens, name_ending: Ints) -> Iterator[FullName]:
    """Capitals in brackets, after words that have those initials."""
    hashes, flags = tokens.hashes, tokens.flags
    is_bracketed = (hashes[:-2] == ord("(")) & (hashes[2:] == ord(")"))
    is_in_capitals = flags[1:-1] & (CAPITAL | SMALL) == CAPITAL
    for token in (np.flatnonzero(is_bracketed & is_in_capitals) + 1).tolist():
        letters = text[tokens.starts[token] : tokens.ends[token]]
        if token < 2 or not 2 <= len(letters) <= LONGEST_ABBREVIATION:
            continue
        before = tokens.starts[max(0, token - 1 - 2 * len(letters)) : token - 1].tolist()
        initials = (text[start].upper() for start in reversed(before))
        if all(letter in initials for letter in reversed(letters)):
            yield FullName(token, name_ending.item(token - 2), token)
