"""What the words beside a mention say of it. The few that are spelled out here are English."""

import numpy as np

from linkwise.arrays.kernel import Ints, helper, kernel
from linkwise.arrays.records import Records, feature_record
from linkwise.linking.words import ORDINARY_WORD
from linkwise.text.characters import word_hash
from linkwise.text.tokens import (
    CAPITAL,
    CASE_UNKNOWN,
    NUMBER,
    STARTS_PARAGRAPH,
    STARTS_SENTENCE,
    WORD,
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
_RECORD = feature_record(*SURROUNDINGS)


def describe_surroundings(words: Records, mentions: Records) -> Records:
    found = np.zeros(len(mentions), _RECORD)
    # With four spare at the end, a look just past either end of the text finds OTHER.
    kinds = np.zeros(len(words) + 4, np.int8)
    _describe(found, mentions, words, kinds)
    return found


@kernel
def _describe(found: Records, mentions: Records, words: Records, kinds: Ints) -> None:
    _find_kinds(kinds, words)
    _look_back(found, mentions, words, kinds)
    _look_ahead(found, mentions, words, kinds)


@helper
def _find_kinds(kinds: Ints, words: Records) -> None:
    for token in range(len(words)):
        flags = words[token].flags
        if flags & CAPITAL:
            kinds[token] = CAPITALISED * (flags & (CASE_UNKNOWN | STARTS_SENTENCE) == 0)
        elif flags & (NUMBER | WORD) == NUMBER:
            kinds[token] = DIGITS * (flags & STARTS_PARAGRAPH == 0)
        else:
            for place in range(len(_HASHES)):
                kinds[token] += _KIND_OF_HASH[place] * (words[token].hash == _HASHES[place])


@helper
def _look_back(found: Records, mentions: Records, words: Records, kinds: Ints) -> None:
    for row in range(len(mentions)):
        around, first = found[row], mentions[row].first
        if words[first].flags & STARTS_PARAGRAPH:
            continue
        before = first - 1
        if not words[first].flags & STARTS_SENTENCE:
            around.name_before = 1 - words[before].lower_share
        if kinds[before] == CAPITALISED and not words[before].is_date:
            around.capital_before = 1 + words[before].starts_names
        elif kinds[before] == FULL_STOP and before and words[before - 1].flags & CAPITAL:
            around.honorific_before = words[before - 1].abbreviated > 0
        elif kinds[before] == NAMED and before:
            around.kin_before = words[before - 1].hash == _IS or words[before - 1].hash == _WAS
        elif kinds[before] == KIN:
            around.kin_before = 1

        start = before
        while before - start < LONGEST_NAME and kinds[start] in (CAPITALISED, COMMA, AND):
            start -= 1
        around.in_before = kinds[start] == IN and (start == before or kinds[before] != CAPITALISED)

        start = before
        while before - start < LONGEST_NAME and kinds[start] in (CAPITALISED, THE, OF, IN, TO):
            start -= 1
        if kinds[before] in (OF, IN, TO) and kinds[start + 1] == CAPITALISED:
            around.in_a_title = words[start + 1].hash == _THE


@helper
def _look_ahead(found: Records, mentions: Records, words: Records, kinds: Ints) -> None:
    for row in range(len(mentions)):
        around, after = found[row], mentions[row].last + 1
        kind_before = kinds[mentions[row].first - 1]
        if after == len(words) or words[after].flags & STARTS_PARAGRAPH:
            continue
        if words[after].flags & WORD:
            around.word_after, around.name_after = 1, 1 - words[after].lower_share
        if kinds[after] == CAPITALISED:
            end = after
            while end - after < LONGEST_NAME and kinds[end + 1] == CAPITALISED:
                end += 1
            role = words[end].ends_names
            around.capital_after = 1 + role
            around.kind_after = role * (words[end].lower_share >= NO_SURNAME)
        elif kinds[after] == OF:
            end = after + 1 + (kinds[after + 1] == THE)
            if kinds[end] == CAPITALISED and kinds[end + 1] != CAPITALISED:
                around.of_after = words[end].lower_share >= ORDINARY_WORD
        elif kinds[after] == COMMA:
            if kinds[after + 1] == CAPITALISED and kind_before != COMMA:
                around.region_after = words[after + 1].follows_comma
            is_age = kinds[after + 1] == DIGITS and kinds[after + 2] == COMMA
            around.described_after = is_age or kinds[after + 1] == A
        around.number_after = kinds[after] == DIGITS
        if kind_before == QUOTE:
            around.quoted = kinds[after] == QUOTE or kinds[after + 1] == QUOTE
