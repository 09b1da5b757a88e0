"""Disambiguate: how likely each sense of a term is to be the one meant."""

from typing import NamedTuple

import numpy as np

from linkwise.arrays.kernel import Floats, Ints, kernel
from linkwise.arrays.ragged import highest, top
from linkwise.linking.method import Method
from linkwise.linking.model import Features
from linkwise.linking.passage import Passage
from linkwise.linking.titles import title_words

# More links than this tell a model nothing new, so it carries over to a wiki of any size.
ENOUGH_LINKS = 20


class Compared(NamedTuple):
    """The features on which a sense is also compared with its rivals."""

    commonness: Floats
    relatedness: Floats
    relatedness_to_frequent: Floats
    relatedness_to_nearby: Floats
    relatedness_to_closest: Floats
    co_citation: Floats
    posterior: Floats
    support: Floats
    in_link_share: Floats
    title_words_present: Ints
    title_words_adjacent: Ints


BEHIND_BEST = tuple(f"{name}_behind_best" for name in Compared._fields)


def sense_features(passage: Passage) -> Features:
    """A value for each sense. A model names the ones that it uses."""
    statistics, terms, senses = passage.document.statistics, passage.terms, passage.senses
    context, words = passage.context, title_words(passage)
    link_probabilities = terms.link_probabilities[senses.terms]
    strengths = link_probabilities * senses.commonness
    in_links = statistics.in_link_counts(senses.topics)
    from_other_terms = np.bincount(context.rows, strengths)[context.rows] - strengths
    compared = Compared(
        commonness=senses.commonness,
        relatedness=context.relatedness,
        relatedness_to_frequent=context.to_frequent,
        relatedness_to_nearby=context.to_nearby,
        relatedness_to_closest=context.to_closest,
        co_citation=context.co_citation,
        # Trees cannot add features up, so give them the prior and the evidence together.
        posterior=np.log(senses.commonness) + 2 * context.co_citation + 5 * context.relatedness,
        support=from_other_terms,
        in_link_share=np.log((in_links + 0.5) / statistics.articles),
        title_words_present=words.present,
        title_words_adjacent=words.adjacent,
    )
    # The classifier sees one sense at a time, so tell it how far each trails its best rival.
    behind, rivals = _behind_best(senses.terms, np.array(compared))
    return {
        **compared._asdict(),
        "context_quality": np.full(len(in_links), context.quality),
        **dict(zip(BEHIND_BEST, behind, strict=True)),
        "news_commonness": senses.news_commonness,
        "news_share": statistics.news_links(senses.topics) / (in_links + 2),
        "naming": senses.namings,
        "has_page": statistics.arrays.topic_has_page[senses.topics],
        "evidence": np.minimum(senses.links, ENOUGH_LINKS),
        "casing_share": (senses.cased_links + 0.5) / (senses.links + 1),
        "anchor_share": senses.links / (in_links + 1),
        "link_probability": link_probabilities,
        "casing": terms.casings[senses.terms],
        "rivals": rivals,
        "title_words_absent": words.absent,
    }


@kernel
def _behind_best(terms: Ints, values: Floats) -> tuple[Floats, Ints]:
    """How far each [feature, sense] is below its term's highest, and how many senses that has."""
    behind, rivals, first = np.zeros_like(values), np.ones_like(terms), 0
    for end in range(1, len(terms) + 1):
        if end < len(terms) and terms[end] == terms[first]:
            continue
        for feature in range(len(values) if end - first > 1 else 0):
            best = -np.inf
            for sense in range(first, end):
                best = max(best, values[feature, sense])
            for sense in range(first, end):
                behind[feature, sense], rivals[sense] = best - values[feature, sense], end - first
        first = end
    return behind, rivals


def preferences(method: Method, confidences: Floats, commonness: Floats) -> Floats:
    """What senses are ranked by."""
    return np.asarray(confidences + method.commonness_bonus * commonness)


def ranked_rows(passage: Passage, confidences: Floats, term: int) -> tuple[Ints, Floats]:
    """The senses of one term, best first, and the preference for each."""
    senses = passage.senses
    rows = np.arange(*senses.terms.searchsorted((term, term + 1)))
    ranking = preferences(passage.document.method, confidences[rows], senses.commonness[rows])
    order = top(ranking)
    return rows[order], ranking[order]


def best_senses(passage: Passage, confidences: Floats) -> Ints:
    """The most valid sense of each term, or -1 for a term that has none."""
    senses = passage.senses
    best = np.full(len(passage.terms.anchors), -1)
    winners = highest(
        senses.terms, preferences(passage.document.method, confidences, senses.commonness)
    )
    best[senses.terms[winners]] = winners
    return best
