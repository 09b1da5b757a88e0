"""Compiled loops, each against a plain reference."""

from dataclasses import replace
from math import log

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from linkwise.knowledge.derive import IN_LINKS_KEPT, shuffled
from linkwise.knowledge.schema import ANY, NEWS
from linkwise.knowledge.statistics import Statistics
from linkwise.linking.candidates import _has_word, _overlaps
from linkwise.linking.context import _strongest_of_each
from linkwise.linking.detect import USUAL_RELATEDNESS, _to_other_topics
from linkwise.linking.disambiguate import _behind_best
from linkwise.linking.method import PAPER
from linkwise.linking.names import NAME_PROBABILITY, UNKNOWN, _find_names
from linkwise.linking.passage import read_document, read_passages
from linkwise.linking.place import _claim
from linkwise.linking.relatedness import compare
from linkwise.linking.senses import NAMING_PRIOR, _commonness
from linkwise.linking.spot import CASE_PRIOR, NAME_PRIOR, _smoothed
from linkwise.linking.titles import title_words
from linkwise.ragged import distinct, gather, group_starts, highest
from linkwise.text.tokens import CAPITAL, WORD


def plain_relatedness(one, other, articles):
    if not one & other:
        return 0
    larger, smaller = log(max(len(one), len(other))), log(min(len(one), len(other)))
    return max(0, 1 - (larger - log(len(one & other))) / (log(articles + 1) - smaller))


def statistics_of(knowledge, sets, articles):
    samples = [np.sort(shuffled(np.array(list(each), int)))[:IN_LINKS_KEPT] for each in sets]
    arrays = replace(
        knowledge.statistics.arrays,
        in_link_counts=np.array(list(map(len, sets)), np.int32),
        in_link_offsets=np.cumsum([0, *map(len, samples)]),
        in_link_samples=np.concatenate(samples),
    )
    return Statistics(arrays, articles, False)


@given(st.lists(st.sets(st.integers(0, 40)), min_size=1, max_size=70))
def test_relatedness_is_the_papers_formula(knowledge, sets):
    sets = [*sets, set(range(700)), set(range(10, 800))]  # more shared than a byte can count
    topics = np.arange(len(sets))
    ours = compare(statistics_of(knowledge, sets, 5000), topics, topics[-64:]).relatedness
    expected = [[plain_relatedness(one, other, 5000) for other in sets[-64:]] for one in sets]
    assert ours == pytest.approx(np.array(expected), abs=1e-5)


def test_relatedness_is_estimated_closely_for_topics_with_many_in_links(knowledge):
    sets = [set(range(100_000)), set(range(60_000, 200_000)), set(range(0, 400_000, 20))]
    topics = np.arange(3)
    ours = compare(statistics_of(knowledge, sets, 7_000_000), topics, topics).relatedness
    expected = [[plain_relatedness(one, other, 7_000_000) for other in sets] for one in sets]
    assert ours == pytest.approx(np.array(expected), abs=0.04)


@pytest.fixture
def passage(knowledge, made_up):
    text = "A planet Mercury. " + made_up.wikitext("Astronomy", linked=False)
    return next(read_passages(read_document(knowledge.statistics, PAPER, text)))


def test_context_is_weighted_by_link_probability_and_relatedness(knowledge, passage):
    senses = passage.senses
    members = passage.context.columns[passage.context.is_member]
    assert (np.bincount(senses.terms)[senses.terms[members]] == 1).all()
    related = compare(knowledge.statistics, senses.topics, senses.topics[members]).relatedness
    weights = np.array(
        [
            (
                passage.terms.link_probabilities[senses.terms[member]]
                + np.delete(related[member], place).mean()
            )
            / 2
            for place, member in enumerate(members)
        ]
    )
    is_other = senses.terms[:, None] != senses.terms[members]
    expected = [
        np.average(row, weights=weights * others)
        for row, others in zip(related, is_other, strict=True)
    ]
    assert passage.context.relatedness == pytest.approx(expected, abs=1e-4)
    assert passage.context.quality == pytest.approx(weights.sum())


def test_title_words_are_counted(knowledge, passage):
    topics = passage.senses.topics.tolist()
    words = np.column_stack(title_words(passage))
    assert words[topics.index(knowledge.find("Mercury (planet)"))].tolist() == [2, 0, 1]
    assert words[topics.index(knowledge.find("Mercury (ship)"))].tolist() == [1, 1, 0]


SPANS = st.lists(st.tuples(st.integers(0, 12), st.integers(0, 3)), min_size=1, unique=True).map(
    lambda spans: [(first, first + length) for first, length in spans]
)


@given(SPANS)
def test_each_span_claims_its_tokens_if_they_are_free(spans):
    taken, expected = set(), []
    for first, last in spans:
        expected.append(taken.isdisjoint(range(first, last + 1)))
        taken.update(range(first, last + 1) if expected[-1] else ())
    assert _claim(*np.array(spans).T.copy()).tolist() == expected


@given(SPANS.map(sorted))
def test_overlaps(spans):
    strengths = np.random.default_rng(0).random(len(spans))
    tokens = [set(range(first, last + 1)) for first, last in spans]
    relations = (lambda one, other: one & other and not other <= one, set.__gt__, set.__lt__)
    expected = [
        [max(strengths[[bool(holds(one, other)) for other in tokens]], default=0) for one in tokens]
        for holds in relations
    ]
    assert np.array_equal(_overlaps(*np.array(spans).T.copy(), strengths), expected)


@given(st.lists(st.tuples(st.integers(0, 5), st.floats(0, 1)), min_size=1))
def test_highest(rows):
    owners, values = np.array(sorted(rows, key=lambda row: row[0])).T.copy()
    expected = [np.where(owners == owner, values, -1).argmax() for owner in np.unique(owners)]
    assert highest(owners.astype(int), values).tolist() == expected


KEYS = st.lists(st.integers(0, 9)).map(lambda keys: np.array(keys, np.int64))
SORTED_KEYS = KEYS.map(np.sort)
RANDOM = st.integers(0, 99).map(np.random.default_rng)


@given(KEYS)
def test_grouping(keys):
    _, firsts, places = np.unique(keys, return_index=True, return_inverse=True)
    assert [column.tolist() for column in distinct(keys << 27)] == [list(firsts), list(places)]
    assert list(group_starts(np.sort(keys))) == list(np.sort(keys).searchsorted(np.unique(keys)))


@given(KEYS, RANDOM)
def test_gather(owners, random):
    offsets = random.integers(0, 3, 11).cumsum()
    expected = [(n, row) for n, owner in enumerate(owners) for row in range(*offsets[owner:][:2])]
    assert list(zip(*gather(offsets, owners), strict=True)) == expected


@given(KEYS, RANDOM)
def test_the_strongest_sense_of_each_topic(keys, random):
    (examples, topics), strengths = distinct(keys), random.integers(0, 3, len(keys)) / 2
    expected = [np.where(topics == topic, strengths, -1).argmax() for topic in np.unique(topics)]
    assert _strongest_of_each(topics, examples, strengths).tolist() == expected


@given(SORTED_KEYS, RANDOM, st.booleans())
def test_commonness(terms, random, smooths):
    linked = random.integers(0, 4, (len(terms), 5), np.int32)
    namings, views = random.integers(0, 4, (2, len(terms)))
    is_meaning = random.random(len(terms)) < 0.8

    def shares(weights):
        totals = (terms[:, None] == terms) @ (weights * is_meaning)
        return weights * is_meaning / np.maximum(totals, 1e-9)

    expected = shares(linked[:, ANY] + NAMING_PRIOR[namings] * smooths)
    if smooths:
        expected = shares(linked[np.arange(len(terms)), views] + CASE_PRIOR * expected)
    found = _commonness(terms, linked, namings.astype(np.int8), views, is_meaning, smooths)
    assert np.allclose(found, [expected, shares(linked[:, NEWS] + CASE_PRIOR * expected)])


@given(RANDOM)
def test_smoothed_link_probability(random):
    counts, views = random.integers(0, 9, (20, 2, 5), np.int32), random.integers(0, 5, 20)
    overall = (counts[:, 0, ANY] + NAME_PRIOR) / (counts[:, 1, ANY] + 1)
    linked, mentioned = counts[np.arange(20), :, views].T
    cased = (linked + CASE_PRIOR * overall) / (mentioned + CASE_PRIOR)
    assert np.allclose(_smoothed(counts, views), np.where(views == ANY, overall, cased))


@given(SORTED_KEYS, RANDOM)
def test_behind_best(terms, random):
    values = random.normal(size=(3, len(terms)))
    behind, rivals = _behind_best(terms, values)
    for sense, term in enumerate(terms):
        assert np.allclose(behind[:, sense], values[:, terms == term].max(1) - values[:, sense])
        assert rivals[sense] == (terms == term).sum()


@given(RANDOM)
def test_relatedness_to_other_topics(random):
    comparison, strengths = random.random((9, 6), np.float32), random.random(4)
    rows, column_topics = random.integers(0, 9, 4), random.integers(-1, 4, 6)
    is_other = (column_topics >= 0) & (column_topics != np.arange(4)[:, None])
    values, weights = comparison[rows] * is_other, strengths[column_topics]
    plain = values.sum(axis=1) / np.maximum(is_other.sum(axis=1), 1)
    weighted = (values @ weights + USUAL_RELATEDNESS) / (is_other @ weights + 1)
    assert np.allclose(
        _to_other_topics(comparison, rows, column_topics, strengths), [plain, weighted]
    )


@given(SPANS.map(sorted), RANDOM)
def test_words_and_names_among_spans(spans, random):
    flags = random.choice([0, WORD, WORD | CAPITAL, WORD | CAPITAL], 16).astype(np.uint16)
    (firsts, lasts), chances = np.array(spans).T.copy(), random.random(len(spans)) / 2
    has_word = [flags[first : last + 1].any() for first, last in spans]
    assert _has_word(flags, firsts, lasts).tolist() == has_word

    is_name = (flags[firsts] & flags[lasts] & CAPITAL > 0) & (chances >= NAME_PROBABILITY)
    names = np.flatnonzero(is_name & (lasts > firsts))
    ending, is_covered = _find_names(flags, firsts, lasts, chances)
    for token in range(16):
        assert ending[token] == min(names[lasts[names] == token], default=UNKNOWN)
        assert is_covered[token] == ((firsts[names] <= token) & (token <= lasts[names])).any()
