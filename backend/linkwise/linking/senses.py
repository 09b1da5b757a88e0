"""The senses that each term of a passage may have, and how common each is."""

import numpy as np

from linkwise.arrays.kernel import Bools, Floats, Ints, helper, kernel
from linkwise.arrays.records import Records, record
from linkwise.knowledge.schema import ANY, NEWS
from linkwise.knowledge.statistics import Statistics
from linkwise.linking.clues import are_possible
from linkwise.linking.method import Method
from linkwise.linking.spot import CASE_PRIOR
from linkwise.wiki.articles import Kind

# How many links a name of a topic counts as, by `schema.Naming`.
LINKS_BY_NAMING = np.array([0.0, 0.2, 0.7, 1.0, 0.5, 0.1, 0.05, 0.2])
_DISAMBIGUATION = Kind.DISAMBIGUATION.value

# Senses are ordered by term.
SENSE = record(
    term=int,  # a row of the passage's terms
    topic=int,
    commonness=float,  # in the term's casing
    news_commonness=float,
    strength=float,  # commonness times link probability
    links=np.int32,  # from the term's anchor
    cased_links=np.int32,  # those written in the term's casing
    in_links=np.int32,
    naming=np.int8,
    kind=np.int8,
    # `context` fills in the rest.
    has_context=bool,  # some other term is in it
    row=int,  # of the table of relatedness
    support=float,  # the strength of the other terms' senses that have its topic
    relatedness=float,  # the paper's weighted average over the other terms
)


def find_senses(
    statistics: Statistics, method: Method, terms: Records, word_filter: Ints | None = None
) -> Records:
    """Rare senses of seldom linked terms are skipped to save time, unless they are asked for."""
    found = statistics.senses(terms["anchor"].copy())
    kinds = statistics.kinds(found.topics)
    # A link to a disambiguation page is an editor's slip, not a meaning.
    is_meaning = np.ones(len(kinds), bool) if method.links_trivia else kinds != _DISAMBIGUATION
    if word_filter is not None and method.reads_names:
        is_meaning &= are_possible(statistics, terms, found, word_filter)
    shares = np.empty((2, len(kinds)))
    _commonness(
        shares, terms, found.terms, found.namings, found.linked, is_meaning, method.smooths_counts
    )

    senses = np.empty(len(kinds), SENSE)
    least = method.min_commonness, method.min_strength
    count = _keep_likely(senses, terms, *found, kinds, shares, *least)
    senses.resize(count, refcheck=False)  # a slice would keep the spare rows of a whole book
    senses["in_links"] = statistics.in_link_counts(senses["topic"])
    return senses


@kernel
def _commonness(
    shares: Floats,
    terms: Records,
    owners: Ints,
    namings: Ints,
    linked: Ints,
    is_meaning: Bools,
    smooths: bool,
) -> None:
    """In the term's casing, and in news. Where those have few links, all links fill in."""
    cased, in_news = shares[0], shares[1]
    for sense in range(len(owners)):
        prior = LINKS_BY_NAMING[min(max(namings[sense], 0), len(LINKS_BY_NAMING) - 1)]
        cased[sense] = linked[sense, ANY] + prior * smooths
    _make_shares(cased, owners, is_meaning)
    if smooths:
        for sense in range(len(owners)):
            cased[sense] = linked[sense, terms[owners[sense]].casing] + CASE_PRIOR * cased[sense]
        _make_shares(cased, owners, is_meaning)
    for sense in range(len(owners)):
        in_news[sense] = linked[sense, NEWS] + CASE_PRIOR * cased[sense]
    _make_shares(in_news, owners, is_meaning)


@helper
def _make_shares(weights: Floats, owners: Ints, counts: Bools) -> None:
    """Scale the weights of each term's senses to add up to 1."""
    first, total = 0, 0.0
    for sense in range(len(owners)):
        weights[sense] *= counts[sense]
        total += weights[sense]
        if sense + 1 == len(owners) or owners[sense + 1] != owners[sense]:
            for rival in range(first, sense + 1):
                weights[rival] /= max(total, 1e-9)
            first, total = sense + 1, 0.0


@kernel
def _keep_likely(
    senses: Records,
    terms: Records,
    owners: Ints,
    topics: Ints,
    namings: Ints,
    linked: Ints,
    kinds: Ints,
    shares: Floats,
    min_commonness: float,
    min_strength: float,
) -> int:
    count, found = 0, 0
    for row in range(len(terms)):
        term = terms[row]
        least = 0.0 if term.is_asked_for else min_strength / (term.link_probability + 1e-9)
        term.first_sense = count
        while found < len(owners) and owners[found] == row:
            if shares[0, found] >= max(least, min_commonness, 1e-9):
                sense, count = senses[count], count + 1
                sense.term, sense.topic = row, topics[found]
                sense.naming, sense.kind = namings[found], kinds[found]
                sense.links, sense.cased_links = linked[found, ANY], linked[found, term.casing]
                sense.commonness, sense.news_commonness = shares[0, found], shares[1, found]
                sense.strength = term.link_probability * sense.commonness
            found += 1
        term.end_sense = count
    return count
