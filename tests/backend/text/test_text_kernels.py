"""The compiled loops of the tokenizer, each against a plain reference."""

import re
from itertools import combinations_with_replacement, pairwise

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from linkwise.text import casing, characters
from linkwise.text import tokens as flags
from linkwise.text.phrases import build_table, find_phrases, phrase_keys, span_keys
from linkwise.text.tokens import tokenize

# A letter for each of the classes of `characters`, in their order.
CLASSES = "_n-$mevkdclu"
TOKEN = re.compile(r"(?:[dclu][dclum]*|k[km]*|ve?m*|[-$e]m*)")
INNER_HYPHEN = re.compile(r"(?<=[^_nm])m*(-)(?=[dclu])")
SAMPLES = [*" \n-$.\u0301\u00ad東เกาカ7אaßZİ\ud800", "a\U00020001"]  # the last is beyond the table

PIECES = [
    *("the", "ships", "Mr", "W", "A", "Canal", "Panama", "Locks", "WHO", "NATO", "7", "東"),
    *(" ", " ", " ", " ", " ", "\n\n", "-", ".", ". ", "!", ":", '"', "@", "/", "://", ".org/"),
    *(".org", "#", "_"),
]
WORDS = [f"{word} " for word in PIECES[:10]]
TEXTS = st.lists(st.sampled_from(PIECES + WORDS), min_size=5, max_size=40).map("".join)


def words_of(text, tokens):
    return [text[start:end] for start, end in zip(tokens.starts, tokens.ends, strict=True)]


def having(tokens, flag):
    return set(np.flatnonzero(tokens.flags & flag).tolist())


def runs(tokens, firsts):
    return [range(*bounds) for bounds in pairwise([*sorted(firsts), len(tokens.flags)])]


def plain_hash(word):
    codes = [ord(part) for character in word for part in characters.normal_form(character)]
    return sum(code * characters.HASH_BASE**power for power, code in enumerate(codes[::-1])) % 2**64


@given(st.lists(st.sampled_from(SAMPLES), min_size=20).map("".join))
def test_splitting(text):
    table = characters.character_table(characters.TABLE_SIZE).classes
    classes = "".join(CLASSES[table[min(ord(each), len(table) - 1)]] for each in text)
    inner = {match.start(1) for match in INNER_HYPHEN.finditer(classes)}
    matches = [match for match in TOKEN.finditer(classes) if match.start() not in inner]
    tokens = tokenize(text)
    assert list(zip(tokens.starts, tokens.ends, strict=True)) == [each.span() for each in matches]
    assert tokens.hashes.tolist() == list(map(plain_hash, words_of(text, tokens)))

    for flag, held in (
        *((flags.WORD, "evkclu"), (flags.NEEDS_NO_SPACE, "evk"), (flags.NUMBER, "d")),
        *((flags.CAPITAL, "u"), (flags.SMALL, "l")),
    ):
        assert having(tokens, flag) == {n for n, m in enumerate(matches) if set(m[0]) & set(held)}
    gaps = ["nn", *(classes[one.end() : other.start()] for one, other in pairwise(matches))]
    for flag, gap in (
        (flags.GLUED, ""),
        (flags.HYPHENED, "-"),
        (flags.STARTS_PARAGRAPH, ".*n.*n.*"),
    ):
        assert having(tokens, flag) == {
            n for n in range(len(matches)) if re.fullmatch(gap, gaps[n])
        }


def test_a_smaller_table_is_the_start_of_the_whole_one():
    whole = characters.character_table(characters.TABLE_SIZE)
    for highest in (0x7A, 0x17E, 0x17F, 0x2019, 0x21FE, 0x21FF):
        for part, column in zip(characters.table_for(np.array([highest])), whole, strict=True):
            assert np.array_equal(part[: highest + 1], column[: highest + 1])
            assert highest < len(part) - 1


@given(TEXTS)
def test_addresses(text):
    tokens = tokenize(text)
    words, joined = words_of(text, tokens), having(tokens, flags.GLUED | flags.HYPHENED)
    firsts = set(range(len(words))) - joined | having(tokens, flags.NEEDS_NO_SPACE)
    expected = set()
    for run in runs(tokens, firsts):
        if re.search(r"@ |: /| \. \w*[a-z]\w* /", " ".join(words[token] for token in run)):
            expected.update(run)
    assert having(tokens, flags.ADDRESS) == expected


@given(TEXTS)
def test_sentences(text):
    tokens = tokenize(text)
    words, glued = words_of(text, tokens), having(tokens, flags.GLUED)

    def starts_sentence(token):
        for earlier in range(token, -1, -1):
            word, before = words[earlier], words[earlier - 1]
            if earlier < token and word.isalnum():
                return False
            if word == "." and earlier:
                return len(before) > 2 or before == before.lower()
            opens = word in "!:" or (word == '"' and earlier not in glued)
            if opens or tokens.flags[earlier] & flags.STARTS_PARAGRAPH:
                break
        return True

    expected = {n for n, word in enumerate(words) if word.isalnum() and starts_sentence(n)}
    assert having(tokens, flags.STARTS_SENTENCE) == expected


@given(TEXTS | st.lists(st.sampled_from(WORDS)).map("".join))
def test_unknown_case(text):
    tokens = tokenize(text)
    words, expected = words_of(text, tokens), set()
    for paragraph in runs(tokens, having(tokens, flags.STARTS_PARAGRAPH)):
        capitalised = [words[token] for token in paragraph if words[token] != words[token].lower()]
        is_headline = (
            not any(len(words[token]) > 4 and words[token].islower() for token in paragraph)
            and sum(len(word) > 4 for word in capitalised) >= 3
            and len(capitalised) / len(paragraph) >= 0.6
        )
        if is_headline or not capitalised:
            expected.update(token for token in paragraph if not words[token].isupper())
        for pair in pairwise(paragraph):
            expected.update(pair if all(words[token].isupper() for token in pair) else ())
    assert having(tokens, flags.CASE_UNKNOWN) == expected


def short_spans(tokens):
    pairs = combinations_with_replacement(range(len(tokens.flags)), 2)
    return np.array([(a, b) for a, b in pairs if b - a < 3], np.int64).reshape(-1, 2).T.copy()


@given(TEXTS)
def test_casings(text):
    tokens = tokenize(text)
    words = words_of(text, tokens)

    def plain_casing(first, last):
        phrase, opens = words[first : last + 1], bool(tokens.flags[first] & flags.STARTS_SENTENCE)
        in_capitals = len("".join(filter(str.isupper, phrase)))
        if tokens.flags[first] & flags.CASE_UNKNOWN:
            return casing.UNKNOWN
        if any(word not in (word.lower(), word.upper()) for word in phrase[opens:]):
            return casing.CAPITALISED
        if in_capitals > (opens and phrase[0].isupper()):
            return casing.UPPER if in_capitals > 1 else casing.CAPITALISED
        is_lower = any(map(str.islower, phrase)) or phrase[0] == phrase[0].lower()
        return casing.LOWER if is_lower else casing.UNKNOWN

    spans = short_spans(tokens)
    assert casing.casings(tokens, *spans).tolist() == list(map(plain_casing, *spans))


@given(TEXTS)
def test_just_the_spans_that_have_a_key_are_found(text):
    tokens = tokenize(text)
    words, (firsts, lasts) = words_of(text, tokens), short_spans(tokens)
    phrases = [" ".join(words[first : last + 1]) for first, last in zip(firsts, lasts, strict=True)]
    addresses, breaks = having(tokens, flags.ADDRESS), having(tokens, flags.STARTS_PARAGRAPH)
    bound = having(tokens, flags.BOUND)
    is_phrase = [
        words[first].isalnum()
        and bound.isdisjoint((first, last + 1))
        and addresses.isdisjoint(range(first, last + 1))
        and breaks.isdisjoint(range(first + 1, last + 1))
        for first, last in zip(firsts, lasts, strict=True)
    ]
    keys = span_keys(tokens, firsts, lasts)
    assert keys.tolist() == np.where(is_phrase, phrase_keys(phrases), 0).tolist()
    found = find_phrases(build_table([phrases]), tokens)
    assert np.array_equal(found[:2], [firsts[keys > 0], lasts[keys > 0]])
