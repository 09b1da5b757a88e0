"""Compiled loops, each against a plain reference."""

from dataclasses import replace
from math import log
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from linkwise.arrays.ragged import first_values, gather, group_starts, highest
from linkwise.arrays.records import NO_ROW
from linkwise.knowledge.derive import IN_LINKS_KEPT, shuffled
from linkwise.knowledge.schema import ANY, NEWS
from linkwise.knowledge.statistics import Statistics
from linkwise.linking import short_forms
from linkwise.linking.candidates import CANDIDATE, _measure_overlaps, find_candidates
from linkwise.linking.context import measure_context
from linkwise.linking.detect import USUAL_RELATEDNESS, detect
from linkwise.linking.disambiguate import COMPARED, disambiguate
from linkwise.linking.evidence import CO_CITATION_PRIOR, NEARBY
from linkwise.linking.forest import Forest
from linkwise.linking.method import PAPER
from linkwise.linking.model import Scorer
from linkwise.linking.names import read_names
from linkwise.linking.passage import TERM, cut_into_passages
from linkwise.linking.place import PROPOSAL, choose
from linkwise.linking.relatedness import compare
from linkwise.linking.senses import LINKS_BY_NAMING, _commonness, find_senses
from linkwise.linking.spot import CASE_PRIOR, MENTION, UNSEEN_LINKS, _count, spot
from linkwise.text.tokens import tokenize
from linkwise.wiki.site import Site
from linkwise.wiki.wikitext import read_wikitext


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


def steps(statistics, scorer, text):
    method, tokens = scorer.method, tokenize(text)
    spotted = read_names(statistics, method, text, tokens, spot(statistics, method, tokens))
    passage = next(cut_into_passages(spotted))
    senses = find_senses(statistics, method, passage.terms, passage.word_filter)
    context = measure_context(passage, senses)
    meanings = disambiguate(passage, senses, context, scorer.disambiguator)
    detection = detect(passage, context, meanings, scorer.detector)
    return SimpleNamespace(**locals(), terms=passage.terms, columns=context.columns)


@pytest.fixture(scope="module", params=range(1, 5))
def story(request, starter_linker):
    """Each step's result for one of the stories of the test of quality."""
    stories = (Path(__file__).parents[1] / "evaluation" / "stories.md").read_text("utf-8")
    text = read_wikitext(stories.split("\n---\n")[request.param], Site("", "", "en", "")).text
    return steps(starter_linker.knowledge.statistics, starter_linker.model.scorer(), text)


@pytest.fixture
def astronomy(knowledge, made_up):
    text = "A planet Mercury. " + made_up.wikitext("Astronomy", linked=False)
    return steps(knowledge.statistics, Scorer(PAPER), text)


def test_the_papers_context_is_the_unambiguous_terms(astronomy):
    members = astronomy.columns[astronomy.columns["weight"] > 0]
    rivals = np.bincount(astronomy.senses["term"])
    assert (rivals[members["term"]] == 1).all()
    assert len(members) and rivals.max() > 1


def test_title_words_are_counted(knowledge, astronomy):
    names = [f"title_words_{kind}" for kind in ("present", "absent", "adjacent")]
    words = dict(zip(astronomy.senses["topic"], astronomy.meanings.features[names], strict=True))
    assert words[knowledge.find("Mercury (planet)")].tolist() == (2, 0, 1)
    assert words[knowledge.find("Mercury (ship)")].tolist() == (1, 1, 0)


def test_a_term_is_an_anchor_in_one_casing(story):
    mentions = story.passage.mentions
    keys = mentions["anchor"] * 4 + mentions["casing"]
    _, firsts, terms, counts = np.unique(keys, True, True, True)
    assert mentions["term"].tolist() == terms.tolist()
    assert story.terms["first"].tolist() == mentions["first"][firsts].tolist()
    assert story.terms["frequency"].tolist() == counts.tolist()


def test_the_columns_are_the_strongest_topics(story):
    senses = story.senses
    by_strength = senses[np.lexsort((senses["topic"], -senses["strength"]))]
    expected = [*dict.fromkeys(by_strength["topic"])][: story.method.context_size]
    assert story.columns["topic"].tolist() == senses["topic"][story.columns["sense"]].tolist()
    assert story.columns["topic"].tolist() == expected
    same_topic = senses["topic"][:, None] == senses["topic"]
    assert np.allclose(senses["support"], same_topic @ senses["strength"] - senses["strength"])


def test_context_is_weighted_by_link_probability_and_relatedness(story):
    senses, columns = story.senses, story.columns[story.columns["is_member"]]
    related = compare(story.statistics, senses["topic"], columns["topic"]).relatedness
    is_other = senses["term"][:, None] != columns["term"]
    coherence = (related * is_other)[columns["sense"]].sum(axis=1) / (len(columns) - 1)
    chances = story.terms["link_probability"][columns["term"]]
    weights = (chances + coherence) / 2 * senses["commonness"][columns["sense"]]
    expected = (related * is_other) @ weights / (is_other @ weights)
    assert senses["relatedness"] == pytest.approx(expected, abs=1e-4)
    assert story.context.quality == pytest.approx(weights.sum())


def test_fit_to_the_context(story):
    senses, terms, columns = story.senses, story.terms, story.columns
    values, shared = (table[senses["row"]] for table in story.context.table)
    weights, frequencies = columns["weight"], terms["frequency"][columns["term"]]
    others = weights * (senses["term"][:, None] != columns["term"])
    distances = abs(terms["first"][senses["term"], None] - terms["first"][columns["term"]])
    near = others * NEARBY / (NEARBY + distances) * (distances > 0)
    chances = senses["in_links"][columns["sense"]].clip(1) / story.statistics.articles
    prior = CO_CITATION_PRIOR
    lift = (shared + prior * chances) / (senses["in_links"][:, None] + prior) / chances
    expected = {
        "relatedness_to_frequent": (values * others) @ frequencies / (weights @ frequencies),
        "relatedness_to_nearby": (values * near).sum(axis=1) / (near.sum(axis=1) + 0.05),
        "relatedness_to_closest": (values * (others > 0)).max(axis=1),
        "co_citation": (np.log(lift) * others).sum(axis=1) / (weights.sum() + 1),
    }
    for name, column in expected.items():
        assert story.meanings.features[name] == pytest.approx(column, abs=1e-4)


def test_a_sense_is_compared_with_its_rivals(story):
    features, terms = story.meanings.features, story.senses["term"]
    is_rival = terms[:, None] == terms
    assert features["rivals"].tolist() == is_rival.sum(axis=1).tolist()
    for name in COMPARED:
        best = np.where(is_rival, features[name], -np.inf).max(axis=1)
        assert np.allclose(features[f"{name}_behind_best"], best - features[name])


def test_candidates_have_their_terms_best_sense_and_are_grouped_by_topic(story):
    mentions, groups = find_candidates(story.passage, story.meanings)
    terms = story.passage.mentions["term"][mentions["mention"]]
    assert mentions["sense"].tolist() == [story.meanings.ranked(term)[0] for term in terms]
    assert groups["topic"].tolist() == np.unique(mentions["topic"]).tolist()
    for topic, start, end, best in groups.tolist():
        assert np.flatnonzero(mentions["topic"] == topic).tolist() == [*range(start, end)]
        assert (
            best == start + (mentions["strength"] - mentions["is_short_form"])[start:end].argmax()
        )


def test_relatedness_to_other_topics(story):
    (mentions, groups), _, features = story.detection
    topics, strengths = groups["topic"], mentions["strength"][groups["best"]]
    others = np.flatnonzero(np.isin(topics, story.columns["topic"]))
    is_other = topics[:, None] != topics[others]
    values = compare(story.statistics, topics, topics[others]).relatedness * is_other
    weighted = (values @ strengths[others] + USUAL_RELATEDNESS) / (is_other @ strengths[others] + 1)
    assert np.allclose(features["relatedness_to_others"], values.sum(1) / is_other.sum(1))
    assert np.allclose(features["relatedness_to_likely"], weighted)


SPANS = st.lists(st.tuples(st.integers(0, 12), st.integers(0, 3)), min_size=1, unique=True).map(
    lambda spans: sorted((first, first + length) for first, length in spans)
)
KEYS = st.lists(st.integers(0, 9)).map(lambda keys: np.array(keys, np.int64))
RANDOM = st.integers(0, 99).map(np.random.default_rng)


def table_of(record, spans, **columns):
    table = np.zeros(len(spans), record)
    table["first"], table["last"] = np.array(spans).T
    for name, values in columns.items():
        table[name] = values
    return table


@given(SPANS, RANDOM)
def test_the_higher_score_keeps_the_words_and_a_topic_is_linked_once(spans, random):
    topics, scores = random.integers(0, 4, len(spans)), random.random(len(spans))
    taken, placed = set(), []
    for row in np.argsort(-scores)[: (scores >= 0.2).sum()]:
        if taken.isdisjoint(tokens := range(spans[row][0], spans[row][1] + 1)):
            taken.update(tokens)
            placed.append(row)
    firsts = {topics[row]: row for row in sorted(placed, reverse=True)}.values()
    proposals = table_of(PROPOSAL, spans, topic=topics, score=scores, candidate=range(len(spans)))
    assert choose(proposals, 0.2, every_mention=True)["candidate"].tolist() == sorted(placed)
    assert choose(proposals, 0.2)["candidate"].tolist() == sorted(firsts)


@given(SPANS, RANDOM)
def test_overlaps(spans, random):
    strengths = random.random(len(spans))
    tokens = [set(range(first, last + 1)) for first, last in spans]
    relations = {
        "outer_strength": lambda one, other: one & other and not other <= one,
        "inner_strength": set.__gt__,
        "enclosing_strength": set.__lt__,
    }
    found = table_of(CANDIDATE, spans, link_probability=strengths, is_whole=True)
    _measure_overlaps(found.view(np.recarray))
    for name, holds in relations.items():
        assert found[name].tolist() == [
            max(strengths[[bool(holds(one, other)) for other in tokens]], default=0)
            for one in tokens
        ]


@given(SPANS, RANDOM)
def test_short_forms_take_the_place_of_single_words(spans, random):
    notes = np.zeros(16, short_forms._NOTE)
    meant = np.where(random.random(16) < 0.3, random.integers(0, len(spans), 16), NO_ROW)
    notes["meaning"], notes["is_replaced"] = meant, (meant != NO_ROW) | (random.random(16) < 0.2)
    expected = [(token, token, row, True) for token, row in enumerate(meant) if row != NO_ROW]
    expected += [
        (first, last, row, False)
        for row, (first, last) in enumerate(spans)
        if first < last or not notes["is_replaced"][first]
    ]
    merged = np.empty(len(spans) + 16, MENTION)
    count = short_forms._merge(merged, table_of(MENTION, spans, anchor=range(len(spans))), notes)
    assert merged[:count][["first", "last", "anchor", "is_short_form"]].tolist() == sorted(expected)


@given(st.lists(st.tuples(st.integers(0, 5), st.floats(0, 1)), min_size=1))
def test_highest(rows):
    owners, values = np.array(sorted(rows, key=lambda row: row[0])).T.copy()
    expected = [np.where(owners == owner, values, -1).argmax() for owner in np.unique(owners)]
    assert highest(owners.astype(int), values).tolist() == expected


@given(KEYS.map(np.sort))
def test_group_starts(keys):
    assert list(group_starts(keys)) == list(keys.searchsorted(np.unique(keys)))


@given(KEYS, RANDOM)
def test_gathering(owners, random):
    offsets = random.integers(0, 3, 11).cumsum()
    expected = [(n, row) for n, owner in enumerate(owners) for row in range(*offsets[owner:][:2])]
    assert list(zip(*gather(offsets, owners), strict=True)) == expected
    firsts = [next(iter(range(*offsets[owner:][:2])), -1) for owner in owners]
    assert first_values(offsets, np.arange(33), owners).tolist() == firsts


@given(KEYS.map(np.sort), RANDOM, st.booleans())
def test_commonness(owners, random, smooths):
    linked, terms = random.integers(0, 4, (len(owners), 5), np.int32), np.zeros(10, TERM)
    namings, terms["casing"] = (
        random.integers(0, 4, len(owners), np.int8),
        random.integers(0, 4, 10),
    )
    is_meaning = random.random(len(owners)) < 0.8

    def shares(weights):
        totals = (owners[:, None] == owners) @ (weights * is_meaning)
        return weights * is_meaning / np.maximum(totals, 1e-9)

    expected = shares(linked[:, ANY] + LINKS_BY_NAMING[namings] * smooths)
    if smooths:
        cased = linked[np.arange(len(owners)), terms["casing"][owners]]
        expected = shares(cased + CASE_PRIOR * expected)
    _commonness(
        found := np.empty((2, len(owners))), terms, owners, namings, linked, is_meaning, smooths
    )
    assert np.allclose(found, [expected, shares(linked[:, NEWS] + CASE_PRIOR * expected)])


@given(RANDOM)
def test_smoothed_link_probability(random):
    counts, views = random.integers(0, 9, (20, 2, 5), np.int32), random.integers(0, 4, 20)
    overall = (counts[:, 0, ANY] + UNSEEN_LINKS) / (counts[:, 1, ANY] + 1)
    linked, mentioned = counts[np.arange(20), :, views].T
    cased = (linked + CASE_PRIOR * overall) / (mentioned + CASE_PRIOR)
    _count(phrases := table_of(MENTION, [(0, 0)] * 20, casing=views), counts, True)
    assert np.allclose(phrases["link_probability"], np.where(views == ANY, overall, cased))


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
