"""What the words beside a mention say of it. The few that are spelled out here are English."""

import numpy as np

from linkwise.arrays.kernel import Hashes, Ints, kernel
from linkwise.arrays.records import Records, record
from linkwise.knowledge.title_habits import ABBREVIATED, ENDS_NAMES, FOLLOWS_COMMA, STARTS_NAMES
from linkwise.linking.spot import Mentions
from linkwise.linking.words import ORDINARY_WORD, Words
from linkwise.text.characters import word_hash
from linkwise.text.tokens import (
    CAPITAL,
    CASE_UNKNOWN,
    NUMBER,
    STARTS_PARAGRAPH,
    STARTS_SENTENCE,
    WORD,
    Tokens,
)

LONGEST_NAME = 8  # tokens to look through, on either side
NO_SURNAME = 0.03  # the share of a word's uses in lower case; "Avenue" has few more

# Kinds of token
OTHER, CAPITALISED, DIGITS, COMMA, FULL_STOP, QUOTE = range(6)
THE, A, OF, IN, AND, TO, NAMED, KIN = range(6, 14)
_KIND_OF_WORDS = {
    THE: "the",
    A: "a an",
    OF: "of for",
    IN: "in near",
    AND: "and",
    TO: "to from on at with",
    NAMED: "named called",
    KIN: "daughter son wife husband sister brother mother father friend cousin niece nephew",
}
_KINDS = {word_hash(word): kind for kind, words in _KIND_OF_WORDS.items() for word in words.split()}
_KINDS |= {ord(","): COMMA, ord("."): FULL_STOP, ord('"'): QUOTE}
_HASHES, _KIND_OF_HASH = np.array([*_KINDS], np.uint64), np.array([*_KINDS.values()], np.int8)
_IS, _WAS, _THE = (np.uint64(word_hash(word)) for word in ("is", "was", "the"))


# A role is a logarithm; see `title_habits`.
SURROUNDINGS = (
    "name_before",  # how unlike an ordinary word the one before is
    "name_after",
    "word_after",
    "capital_before",  # 1 for a capitalised word, plus its role in starting names
    "capital_after",  # 1 for a row of them, plus the last one's role in ending names
    "kind_after",  # that role, if the word is an ordinary one: "Lisbon Street"
    "honorific_before",  # "Dr. Lisbon"
    "kin_before",  # "my daughter Florence"
    "in_a_title",  # "The Last Ferry to Istanbul"
    "of_after",  # "Democratic Party for the People"
    "number_after",
    "region_after",  # the role of "Nebraska" in "Cairo, Nebraska"
    "described_after",  # ", 34," or ", a plumber"
    "in_before",  # "in Leeds", and also "in York and Leeds"
    "quoted",
)
_RECORD = record(*SURROUNDINGS)


def describe_surroundings(tokens: Tokens, words: Words, mentions: Mentions) -> Records:
    found = np.zeros(len(mentions.firsts), _RECORD)
    kinds = _kinds(tokens.hashes, tokens.flags)
    _look_back(mentions.firsts, tokens.hashes, tokens.flags, kinds, words, found)
    _look_ahead(mentions.firsts, mentions.lasts, tokens.flags, kinds, words, found)
    return found


@kernel
def _kinds(hashes: Hashes, flags: Ints) -> Ints:
    """With four spare at the end, so that a look just past either end of the text finds OTHER."""
    kinds = np.zeros(len(flags) + 4, np.int8)
    for token in range(len(flags)):
        if flags[token] & CAPITAL:
            kinds[token] = CAPITALISED * (flags[token] & (CASE_UNKNOWN | STARTS_SENTENCE) == 0)
        elif flags[token] & (NUMBER | WORD) == NUMBER:
            kinds[token] = DIGITS * (flags[token] & STARTS_PARAGRAPH == 0)
        else:
            for place in range(len(_HASHES)):
                kinds[token] += _KIND_OF_HASH[place] * (hashes[token] == _HASHES[place])
    return kinds


@kernel
def _look_back(
    firsts: Ints, hashes: Hashes, flags: Ints, kinds: Ints, words: Words, found: Records
) -> None:
    for row, first in enumerate(firsts):
        if flags[first] & STARTS_PARAGRAPH:
            continue
        before = first - 1
        if not flags[first] & STARTS_SENTENCE:
            found[row]["name_before"] = 1 - words.lower_shares[before]
        if kinds[before] == CAPITALISED and not words.is_date[before]:
            found[row]["capital_before"] = 1 + words.roles[before, STARTS_NAMES]
        elif kinds[before] == FULL_STOP and before and flags[before - 1] & CAPITAL:
            found[row]["honorific_before"] = words.roles[before - 1, ABBREVIATED] > 0
        elif kinds[before] == NAMED and before:
            found[row]["kin_before"] = hashes[before - 1] == _IS or hashes[before - 1] == _WAS
        elif kinds[before] == KIN:
            found[row]["kin_before"] = 1

        start = before
        while before - start < LONGEST_NAME and kinds[start] in (CAPITALISED, COMMA, AND):
            start -= 1
        found[row]["in_before"] = kinds[start] == IN and (
            start == before or kinds[before] != CAPITALISED
        )

        start = before
        while before - start < LONGEST_NAME and kinds[start] in (CAPITALISED, THE, OF, IN, TO):
            start -= 1
        if kinds[before] in (OF, IN, TO) and kinds[start + 1] == CAPITALISED:
            found[row]["in_a_title"] = hashes[start + 1] == _THE


@kernel
def _look_ahead(
    firsts: Ints, lasts: Ints, flags: Ints, kinds: Ints, words: Words, found: Records
) -> None:
    for row, last in enumerate(lasts):
        after = last + 1
        if after == len(flags) or flags[after] & STARTS_PARAGRAPH:
            continue
        if flags[after] & WORD:
            found[row]["word_after"], found[row]["name_after"] = 1, 1 - words.lower_shares[after]
        if kinds[after] == CAPITALISED:
            end = after
            while end - after < LONGEST_NAME and kinds[end + 1] == CAPITALISED:
                end += 1
            role = words.roles[end, ENDS_NAMES]
            found[row]["capital_after"] = 1 + role
            found[row]["kind_after"] = role * (words.lower_shares[end] >= NO_SURNAME)
        elif kinds[after] == OF:
            end = after + 1 + (kinds[after + 1] == THE)
            if kinds[end] == CAPITALISED and kinds[end + 1] != CAPITALISED:
                found[row]["of_after"] = words.lower_shares[end] >= ORDINARY_WORD
        elif kinds[after] == COMMA:
            if kinds[after + 1] == CAPITALISED and kinds[firsts[row] - 1] != COMMA:
                found[row]["region_after"] = words.roles[after + 1, FOLLOWS_COMMA]
            is_age = kinds[after + 1] == DIGITS and kinds[after + 2] == COMMA
            found[row]["described_after"] = is_age or kinds[after + 1] == A
        found[row]["number_after"] = kinds[after] == DIGITS
        if kinds[firsts[row] - 1] == QUOTE:
            found[row]["quoted"] = kinds[after] == QUOTE or kinds[after + 1] == QUOTE
