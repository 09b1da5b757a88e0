"""How two terms or topics relate. Each term is the other's only context."""

import re

import numpy as np

from linkwise.api.exploring.results import Comparison, articles
from linkwise.api.exploring.search import best_known, look_up
from linkwise.api.related import trusted
from linkwise.arrays.kernel import Floats, Ints
from linkwise.arrays.ragged import top
from linkwise.knowledge.base import KnowledgeBase, UnknownTopicError
from linkwise.linking.relatedness import MOST_COLUMNS, compare

MIN_COMMONNESS = 0.01
COMMONNESS_WEIGHT = 0.25  # of each sense, beside the pair's relatedness
CONNECTIONS_WEIGHED = 2000  # the best known of the articles that link to both

_WIKILINK = re.compile(r"\[\[(.+)\]\]")


def choose_pair(
    knowledge: KnowledgeBase, first: str, second: str, as_titles: bool
) -> tuple[Ints, float]:
    """The senses that best balance commonness and relatedness, and their relatedness."""
    rows, row_commonness = _meanings(knowledge, first, as_titles)
    columns, column_commonness = _meanings(knowledge, second, as_titles)
    comparison = compare(knowledge.statistics, rows, columns)
    fits = trusted(comparison) + COMMONNESS_WEIGHT * (row_commonness[:, None] + column_commonness)
    row, column = divmod(int(fits.argmax()), len(columns))
    pair = np.array([rows[row], columns[column]])
    return pair, 1.0 if pair[0] == pair[1] else round(float(comparison.relatedness[row, column]), 4)


def describe_pair(
    knowledge: KnowledgeBase, pair: Ints, relatedness: float, limit: int
) -> Comparison:
    one, other = map(knowledge.in_links, pair.tolist())
    shared = np.intersect1d(one, other, assume_unique=True)
    weighed = best_known(knowledge.statistics, shared[~np.isin(shared, pair)], CONNECTIONS_WEIGHED)
    closeness = np.sqrt(trusted(compare(knowledge.statistics, weighed, pair))).sum(axis=1)
    connections = weighed[top(closeness, limit)]
    first, second = articles(knowledge, pair)
    return Comparison(first, second, relatedness, len(shared), articles(knowledge, connections))


def _meanings(knowledge: KnowledgeBase, term: str, as_title: bool) -> tuple[Ints, Floats]:
    """Topics and their commonness. "[[Apple]]" has just one, and so has "Java (island)"."""
    link = _WIKILINK.fullmatch(term.strip())
    if as_title or link:
        return np.array([knowledge.require(link[1] if link else term)]), np.ones(1)
    [titled] = knowledge.find_meant([term])
    _, senses = look_up(knowledge.statistics, term)
    if titled is not None and (term.rstrip().endswith(")") or not len(senses)):
        return np.array([titled]), np.ones(1)
    if not len(senses):
        raise UnknownTopicError(f"The knowledge base has no term or title {term!r}.")
    count = min(int((senses["commonness"] >= MIN_COMMONNESS).sum()), MOST_COLUMNS)
    return senses["topic"][:count], senses["commonness"][:count]
