"""Disambiguate: how likely each sense of a term is to be the one meant."""

from typing import NamedTuple

import numpy as np

from linkwise.arrays.kernel import Floats, Ints, kernel
from linkwise.arrays.ragged import top
from linkwise.linking.context import Context
from linkwise.linking.evidence import fit_to_context, title_words
from linkwise.linking.forest import Classifier, Features
from linkwise.linking.method import Method
from linkwise.linking.passage import Passage
from linkwise.linking.senses import Senses

# More links than this tell a model nothing new, so it carries over to a wiki of any size.
ENOUGH_LINKS = 20
# What co-citation and relatedness weigh beside the log of commonness, in the feature `posterior`.
CO_CITATION_WEIGHT, RELATEDNESS_WEIGHT = 2, 5


class Meanings(NamedTuple):
    """A row for each sense of a passage."""

    senses: Senses
    confidences: Floats  # the chance that it is the one meant; a term's need not add up to 1
    preferences: Floats  # what it is ranked by
    relatedness: Floats
    features: Features

    def ranked(self, term: int) -> Ints:
        """The senses of one term, best first."""
        rows = np.arange(*self.senses.terms.searchsorted((term, term + 1)))
        return rows.take(top(self.preferences[rows]))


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


def disambiguate(
    passage: Passage, senses: Senses, context: Context, disambiguator: Classifier
) -> Meanings:
    features = _sense_features(passage, senses, context)
    confidences = disambiguator.probabilities(features)
    ranking = preferences(passage.text.method, confidences, senses.commonness)
    return Meanings(senses, confidences, ranking, context.relatedness, features)


def preferences(method: Method, confidences: Floats, commonness: Floats) -> Floats:
    return np.asarray(confidences + method.commonness_bonus * commonness)


def _sense_features(passage: Passage, senses: Senses, context: Context) -> Features:
    """The paper's are commonness, relatedness and context quality. A model names those it uses."""
    statistics, terms = passage.text.statistics, passage.terms
    link_probabilities = terms.link_probabilities[senses.terms]
    strengths = link_probabilities * senses.commonness
    in_links = statistics.in_link_counts(senses.topics)
    fit, words = fit_to_context(passage, senses, context, in_links), title_words(passage, senses)
    from_other_terms = (
        np.bincount(context.row_of_sense, strengths)[context.row_of_sense] - strengths
    )
    evidence = CO_CITATION_WEIGHT * fit.co_citation + RELATEDNESS_WEIGHT * context.relatedness
    compared = Compared(
        commonness=senses.commonness,
        relatedness=context.relatedness,
        relatedness_to_frequent=fit.to_frequent,
        relatedness_to_nearby=fit.to_nearby,
        relatedness_to_closest=fit.to_closest,
        co_citation=fit.co_citation,
        # Trees cannot add features up, so give them the prior and the evidence together.
        posterior=np.log(senses.commonness) + evidence,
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
        "has_page": statistics.has_page(senses.topics),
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
