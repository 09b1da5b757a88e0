import unicodedata

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from linkwise.text import casing
from linkwise.text.phrases import LONGEST_PHRASE, build_table, find_phrases, phrase_keys
from linkwise.text.tokens import STARTS_SENTENCE, tokenize

ANY_TEXT = st.text(
    st.characters() | st.sampled_from("aB -.\n\u00ad\u0301\ud800@/東เกาカー\u0640\u200f")
)


def pieces(text):
    tokens = tokenize(text)
    return [text[start:end] for start, end in zip(tokens.starts, tokens.ends, strict=True)]


def found(phrases, text):
    tokens = tokenize(text)
    firsts, lasts, _ = find_phrases(build_table([phrases]), tokens)
    return [text[tokens.starts[a] : tokens.ends[b]] for a, b in zip(firsts, lasts, strict=True)]


def test_words_numbers_and_marks_are_tokens_and_inner_hyphens_are_not():
    assert pieces("O’Neill's well-known B2B - 3.5") == [
        *("O", "’", "Neill", "'", "s", "well", "known", "B2B", "-", "3", ".", "5")
    ]


def test_scripts_without_spaces_split_by_letter_and_keep_their_marks():
    assert pieces("東京とLyon ที่นี่") == ["東", "京", "と", "Lyon", "ที่", "นี่"]
    assert pieces("3ベルリンの人々A") == ["3", "ベルリン", "の", "人", "々", "A"]
    assert pieces("มาเลเซีย") == ["มา", "เล", "เซี", "ย"]


@pytest.mark.parametrize(
    ("phrase", "holds_it", "only_has_its_letters"),
    [
        ("タイ", "私はタイへ行く", "タイトルとネクタイ"),
        ("มา", "เขามาแล้ว", "เมา"),
        ("ลม", "มีลมแรง", "ผลมาก"),
        ("חיפה", "אל \u2067חיפה\u2069.", "https://wiki.example/חיפה"),
        ("مصر", "في مصر\u200f، اليوم", "مصرف"),
    ],
)
def test_a_phrase_is_found_whole_and_not_inside_a_word(phrase, holds_it, only_has_its_letters):
    assert found([phrase], holds_it) == [phrase]
    assert found([phrase], only_has_its_letters) == []


@pytest.mark.parametrize("text", ["東。京", "कल। आज", "هل؟ نعم"])
def test_sentences_end_in_other_scripts_too(text):
    assert (tokenize(text).flags & STARTS_SENTENCE > 0).tolist() == [True, False, True]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Weißenfels", "WEISSENFELS"),
        ("Zürich", unicodedata.normalize("NFD", "zürich")),
        ("Tromsø", "Tromso"),
        ("İzmir", "izmir"),
        ("Shefﬁeld", "Shef\u00adfield"),
        ("Baden–Württemberg", "Baden\u00a0\n Württemberg"),
        ("Côte d’Ivoire", "Cote d'Ivoire"),
        ("서울", unicodedata.normalize("NFD", "서울")),
        ("ベルリン", "ﾍﾞﾙﾘﾝ"),
        ("בֶּרְלִין", "ברלין"),
        ("תל\u05beאביב", "תל אביב"),
        ("ארה\u05f4ב", 'ארה"ב'),
        ("مِصْر", "مص\u0640\u0640ر"),
        ("\u06a9و\u06ccت", "\u0643و\u064aت"),
    ],
)
def test_spellings_of_one_phrase_share_a_key(one, other):
    first, second = phrase_keys([one, other])
    assert first == second != 0


def test_different_phrases_have_different_keys():
    phrases = ["C", "C++", "C#", "US", "U.S.", "a b", "b a", "ab", "कल", "काल", "𠀀", "𠀁"]
    assert len(set(phrase_keys(phrases))) == len(phrases)


def test_no_phrase_crosses_a_sentence_or_paragraph_or_lies_in_an_address():
    phrases = ["Red Sea", "Oslo"]
    assert found(phrases, "All red. Sea air, red\r\n\r\nsea, but the Red\r\nSea") == ["Red\r\nSea"]
    assert found(phrases, "oslo@mail.example http://x.example/Oslo x.example/a/Oslo") == []
    assert found(phrases, "Bergen/Oslo") == ["Oslo"]


@pytest.mark.parametrize(
    "name",
    [
        *("www.Oslo.com", "Oslo.gov", "OSLO.GOV", "visit.Oslo.example", "Oslo.md", "Oslo.tar.gz"),
        *("/opt/Oslo/", "/Oslo", "~/Oslo", "../Oslo", "photos/Oslo/raw", "C:\\Users\\Oslo"),
        *("#Oslo", "#travel/Oslo", "#visit-Oslo", "trip_Oslo", "Oslo_2019"),
    ],
)
def test_no_phrase_is_part_of_a_host_a_path_a_file_name_or_a_tag(name):
    assert found(["Oslo", "Bergen"], f"See {name}, or Bergen.") == ["Bergen"]


@pytest.mark.parametrize(
    "text",
    [
        *("In Oslo.The end", "St.Oslo", "Bergen/Oslo/Tromsø", "(AP)/Oslo", "_Oslo_", "Oslo...and"),
        *("Oslo.[1]", "Oslo's", "#1 Oslo", "Oslo and/or Bergen"),
    ],
)
def test_punctuation_in_prose_hides_no_phrase(text):
    assert found(["Oslo"], text) == ["Oslo"]


def test_a_name_with_a_dot_is_found_whole():
    phrases = ["Amazon", "Amazon.com", "Node", "Node.js Foundation"]
    text = "Amazon.com's stake in the Node.js Foundation, says www.Amazon.com"
    assert found(phrases, text) == ["Amazon.com", "Node.js Foundation"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We saw an apple today.", casing.LOWER),
        ("We saw an Apple today.", casing.CAPITALISED),
        ("We saw an APPLE today.", casing.UPPER),
        ("It fell. Apple trees do that.", casing.UNKNOWN),
        ("Farmers Say Apple Harvest Failed", casing.UNKNOWN),
        ("It said: NO APPLE IS SAFE, and we left.", casing.UNKNOWN),
        ("got an apple today", casing.UNKNOWN),
    ],
)
def test_case_counts_only_where_the_writer_had_a_choice(text, expected):
    tokens = tokenize(text)
    firsts, lasts, _ = find_phrases(build_table([["apple"]]), tokens)
    assert casing.casings(tokens, firsts, lasts).tolist() == [expected]


@given(ANY_TEXT)
def test_tokens_are_in_order_and_within_the_text(text):
    tokens = tokenize(text)
    bounds = np.column_stack((tokens.starts, tokens.ends)).ravel()
    assert (np.diff([0, *bounds, len(text)]) >= 0).all()
    assert (tokens.ends > tokens.starts).all()
    assert not any(piece.isspace() for piece in pieces(text))


@given(ANY_TEXT)
@example("\u0640 a")
def test_a_phrase_that_has_a_key_is_found_in_itself(phrase):
    if phrase_keys([phrase])[0]:
        tokens = tokenize(phrase)
        matches = zip(*find_phrases(build_table([[phrase]]), tokens), strict=True)
        assert (0, len(tokens.flags) - 1, 0) in matches


WORDS = st.lists(st.sampled_from("abc"), min_size=1, max_size=4).map(tuple)


@given(st.lists(WORDS, unique=True, min_size=1), st.lists(st.sampled_from("abcd"), max_size=60))
def test_the_matcher_finds_what_a_plain_search_does(phrases, words):
    expected = [
        (first, last, phrases.index(tuple(words[first : last + 1])))
        for first in range(len(words))
        for last in range(first, len(words))
        if tuple(words[first : last + 1]) in phrases
    ]
    table = build_table([[" ".join(phrase) for phrase in phrases]])
    assert list(zip(*find_phrases(table, tokenize(" ".join(words))), strict=True)) == expected


def test_the_longest_phrase_is_a_limit():
    fits, too_long = ("la " * length for length in (LONGEST_PHRASE, LONGEST_PHRASE + 1))
    assert found([fits, too_long], too_long) == [fits.strip()] * 2
