"""Compiled loops, each against a plain reference."""

from dataclasses import replace
from math import log

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from linkwise.arrays.ragged import Ragged, distinct, gather, group_starts, highest
from linkwise.knowledge.derive import IN_LINKS_KEPT, shuffled
from linkwise.knowledge.schema import ANY, NEWS
from linkwise.knowledge.statistics import Statistics
from linkwise.linking.candidates import _has_word, _overlaps
from linkwise.linking.clues import FILTER_BITS
from linkwise.linking.context import (
    _coherence,
    _strongest_of_each,
    _weighted_average,
    measure_context,
)
from linkwise.linking.detect import USUAL_RELATEDNESS, _to_other_topics
from linkwise.linking.disambiguate import _behind_best
from linkwise.linking.evidence import (
    CO_CITATION_PRIOR,
    NEARBY,
    Columns,
    _count_title_words,
    _fit,
    title_words,
)
from linkwise.linking.forest import Forest
from linkwise.linking.method import PAPER
from linkwise.linking.names import read_names
from linkwise.linking.passage import cut_into_passages
from linkwise.linking.place import _claim
from linkwise.linking.relatedness import compare
from linkwise.linking.senses import LINKS_BY_NAMING, _commonness, find_senses
from linkwise.linking.short_forms import IS_A_NAME, UNKNOWN, _find_names, _merge
from linkwise.linking.spot import CASE_PRIOR, UNSEEN_LINKS, _smoothed, spot
from linkwise.text.tokens import CAPITAL, WORD, tokenize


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
    statistics, tokens = knowledge.statistics, tokenize(text)
    spotted = read_names(statistics, PAPER, text, tokens, spot(statistics, PAPER, tokens))
    return next(cut_into_passages(spotted))


@pytest.fixture
def senses(knowledge, passage):
    return find_senses(knowledge.statistics, PAPER, passage.terms)


def test_context_is_weighted_by_link_probability_and_relatedness(knowledge, passage, senses):
    context = measure_context(passage, senses)
    members = context.column_senses[context.weights > 0]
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
    assert context.relatedness == pytest.approx(expected, abs=1e-4)
    assert context.quality == pytest.approx(weights.sum())


def test_title_words_are_counted(knowledge, passage, senses):
    topics = senses.topics.tolist()
    words = np.column_stack(title_words(passage, senses))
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
    assert np.array_equal(_overlaps(*np.array(spans).T.copy(), strengths, strengths >= 0), expected)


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

    expected = shares(linked[:, ANY] + LINKS_BY_NAMING[namings] * smooths)
    if smooths:
        expected = shares(linked[np.arange(len(terms)), views] + CASE_PRIOR * expected)
    found = _commonness(terms, linked, namings.astype(np.int8), views, is_meaning, smooths)
    assert np.allclose(found, [expected, shares(linked[:, NEWS] + CASE_PRIOR * expected)])


@given(RANDOM)
def test_smoothed_link_probability(random):
    counts, views = random.integers(0, 9, (20, 2, 5), np.int32), random.integers(0, 5, 20)
    overall = (counts[:, 0, ANY] + UNSEEN_LINKS) / (counts[:, 1, ANY] + 1)
    linked, mentioned = counts[np.arange(20), :, views].T
    cased = (linked + CASE_PRIOR * overall) / (mentioned + CASE_PRIOR)
    assert np.allclose(
        _smoothed(counts[:, 0], counts[:, 1], views), np.where(views == ANY, overall, cased)
    )


@given(SORTED_KEYS, RANDOM)
def test_behind_best(terms, random):
    values = random.normal(size=(3, len(terms)))
    table = np.column_stack((values.T, values.T))
    rivals, behind = _behind_best(terms, table, 3), table.T[3:]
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

    is_name = (flags[firsts] & flags[lasts] & CAPITAL > 0) & (chances >= IS_A_NAME)
    names = np.flatnonzero(is_name & (lasts > firsts))
    ending, is_covered = _find_names(flags, firsts, lasts, chances)
    for token in range(16):
        assert ending[token] == min(names[lasts[names] == token], default=UNKNOWN)
        assert is_covered[token] == ((firsts[names] <= token) & (token <= lasts[names])).any()


@given(RANDOM)
def test_coherence(random):
    relatedness, rows = random.random((9, 6), np.float32), random.integers(0, 9, 6)
    terms, is_member = random.integers(0, 4, 6), random.random(6) < 0.5
    totals = (relatedness[rows] * is_member * (terms[:, None] != terms)).sum(axis=1)
    expected = totals / max(is_member.sum() - 1, 1)
    assert np.allclose(_coherence(relatedness, rows, terms, is_member), expected)


@given(RANDOM)
def test_fit_to_the_context(random):
    shared = random.integers(0, 3, (9, 6)).astype(np.float32)
    relatedness, in_links = (
        random.random((9, 6), np.float32) * (shared > 0),
        random.integers(0, 50, 9, np.int32),
    )
    rows, terms, columns = (
        random.integers(0, 9, 12),
        random.integers(0, 5, 12),
        random.integers(0, 5, 6),
    )
    weights, chances = random.random(6) * (random.random(6) < 0.7), random.random(6)
    frequencies, positions = random.integers(0, 9, (2, 5))

    values, others = relatedness[rows], weights * (terms[:, None] != columns)
    distances = abs(positions[terms, None] - positions[columns])
    near = others * NEARBY / (NEARBY + distances) * (distances > 0)
    prior = CO_CITATION_PRIOR
    lift = (shared[rows] + prior * chances) / (in_links[rows, None] + prior) / chances
    expected = [
        (values * others).sum(axis=1) / (others.sum(axis=1) + 1e-6),
        (values * others) @ frequencies[columns] / (weights @ frequencies[columns] + 1e-6),
        (values * near).sum(axis=1) / (near.sum(axis=1) + 0.05),
        (values * (others > 0)).max(axis=1),
        (np.log(lift) * others).sum(axis=1) / (weights.sum() + 1),
    ]
    context = Columns(columns, weights, frequencies[columns], positions[columns], chances)
    found = (
        _weighted_average(relatedness, rows, terms, columns, weights),
        *_fit(relatedness, shared, rows, terms, positions, in_links[rows], context),
    )
    assert np.allclose(found, expected, atol=1e-5)


@given(KEYS, RANDOM)
def test_title_words(topics, random):
    offsets, words = random.integers(0, 4, 11).cumsum(), random.integers(0, 8, 33, np.uint32)
    is_present = random.random(8) < 0.5
    hashes, places = random.integers(0, 8, 12, np.uint64), random.integers(1, 11, len(topics))
    before, after = hashes[places - 1], hashes[places + 1]
    bits = np.packbits(np.pad(is_present, (0, FILTER_BITS)), bitorder="little")
    found = np.column_stack(
        _count_title_words(Ragged(offsets, words), topics, bits, hashes, places, places)
    )
    for sense, topic in enumerate(topics):
        title = words[offsets[topic] : offsets[topic + 1]]
        tests = is_present[title], ~is_present[title], np.isin(title, (before[sense], after[sense]))
        assert found[sense].tolist() == list(map(sum, tests))


@given(RANDOM)
def test_shared_in_links_are_scaled_up_from_samples_and_leave_one_article_out(knowledge, random):
    sets = [set(random.integers(0, 3000, size).tolist()) | {7} for size in (40, 1500, 4000)]
    statistics, topics = statistics_of(knowledge, sets, 5000), np.arange(3)
    statistics.left_out = int(shuffled(np.array([7]))[0])
    samples = np.split(statistics.arrays.in_link_samples, statistics.arrays.in_link_offsets[1:-1])
    shares = [1, *((int(sample[-1]) + 1) / 2**32 for sample in samples[1:])]
    for (one, other), shared in np.ndenumerate(compare(statistics, topics, topics).shared):
        seen = np.intersect1d(samples[one], samples[other]) != statistics.left_out
        estimate = seen.sum() / min(shares[one], shares[other])
        assert shared == pytest.approx(min(estimate, len(sets[one]), len(sets[other])))


@given(RANDOM)
def test_walking_trees(random):
    roots, depths, columns, children = (
        random.integers(0, below, shape, np.uint32)
        for below, shape in ((20, 4), (5, 4), (3, 20), (20, (20, 2)))
    )
    thresholds, values = random.integers(0, 4, (2, 20)).astype(np.float32)
    matrix = random.integers(0, 4, (3, 7)).astype(np.float32)

    def leaf(example, node, depth):
        for _ in range(depth):
            node = children[node, int(example[columns[node]] > thresholds[node])]
        return values[node]

    expected = [
        sum(leaf(each, *tree) for tree in zip(roots, depths, strict=True)) for each in matrix.T
    ]
    forest = Forest(roots, depths, columns, thresholds, children, values)
    assert forest.add_leaves(matrix).tolist() == expected


@given(SPANS.map(sorted), RANDOM)
def test_short_forms_take_the_place_of_single_words(spans, random):
    meant = np.where(random.random(16) < 0.3, random.integers(0, len(spans), 16), UNKNOWN)
    is_replaced = (meant != UNKNOWN) | (random.random(16) < 0.2)
    expected = [(token, token, row, True) for token, row in enumerate(meant) if row != UNKNOWN]
    expected += [
        (first, last, row, False)
        for row, (first, last) in enumerate(spans)
        if first < last or not is_replaced[first]
    ]
    rows, firsts, lasts, is_short = _merge(*np.array(spans).T.copy(), meant, is_replaced)
    assert list(zip(firsts, lasts, rows, is_short, strict=True)) == sorted(expected)
