"""Disambiguate: how likely each sense of a term is to be the one meant."""

from typing import NamedTuple

import numpy as np

from linkwise.arrays.kernel import Floats, Ints, kernel
from linkwise.arrays.ragged import top
from linkwise.arrays.records import Records, as_matrix, record
from linkwise.knowledge.schema import Naming, standings
from linkwise.linking.context import Context
from linkwise.linking.doubts import find_doubts
from linkwise.linking.evidence import Fit, TitleWords, fit_to_context, title_words
from linkwise.linking.forest import Classifier
from linkwise.linking.method import Method
from linkwise.linking.passage import Passage
from linkwise.linking.senses import Senses
from linkwise.linking.words import log_share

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
    features: Records

    def ranked(self, term: int) -> Ints:
        """The senses of one term, best first."""
        rows = np.arange(*self.senses.terms.searchsorted((term, term + 1)))
        return rows.take(top(self.preferences[rows]))


# The paper has commonness, relatedness and context quality. A model names those that it uses.
# On these, a sense is also compared with its rivals, since a classifier sees one at a time.
COMPARED = (
    *("commonness", "relatedness", "relatedness_to_frequent", "relatedness_to_nearby"),
    *("relatedness_to_closest", "co_citation", "posterior", "support", "in_link_share"),
    *("title_words_present", "title_words_adjacent"),
)
SENSE_FEATURES = (
    *COMPARED,
    *(f"{name}_behind_best" for name in COMPARED),
    *("context_quality", "rivals", "news_commonness", "news_share", "news_link_share", "naming"),
    *("derivation", "evidence", "casing", "casing_share", "anchor_share", "link_probability"),
    *("in_before", "title_words_absent", "title_share_present", "title_case", "has_region"),
    *("is_known", "has_page"),
)
_RECORD, _TITLE = record(*SENSE_FEATURES), Naming.TITLE.value


def disambiguate(
    passage: Passage, senses: Senses, context: Context, disambiguator: Classifier
) -> Meanings:
    features = _sense_features(passage, senses, context)
    confidences = disambiguator.probabilities(features)
    if passage.text.method.doubts:
        confidences = confidences * ~find_doubts(passage, senses, context, features)
    ranking = preferences(passage.text.method, confidences, senses.commonness)
    return Meanings(senses, confidences, ranking, context.relatedness, features)


def preferences(method: Method, confidences: Floats, commonness: Floats) -> Floats:
    return np.asarray(confidences + method.commonness_bonus * commonness)


def _sense_features(passage: Passage, senses: Senses, context: Context) -> Records:
    statistics, terms, topics = passage.text.statistics, passage.terms, senses.topics
    features, in_links = np.empty(len(topics), _RECORD), statistics.in_link_counts(topics)
    features["relatedness"] = context.relatedness
    features["context_quality"] = context.quality

    chances = terms.link_probabilities[senses.terms]
    strengths = chances * senses.commonness
    from_all_terms = np.bincount(context.row_of_sense, strengths)[context.row_of_sense]
    in_before = np.bincount(
        passage.term_of_mention, passage.surroundings["in_before"], len(terms.firsts)
    )
    features["link_probability"], features["support"] = chances, from_all_terms - strengths
    features["casing"], features["in_before"] = (
        terms.casings[senses.terms],
        in_before[senses.terms] > 0,
    )
    features["naming"], features["title_case"] = (
        standings(senses.namings),
        statistics.title_cases(topics),
    )
    features["has_page"], features["is_known"] = (
        statistics.has_page(topics),
        statistics.is_known(topics),
    )
    features["has_region"] = statistics.regions(topics) > 0
    _from_counts(features, senses, in_links, statistics.news_links(topics), statistics.articles)
    _from_evidence(
        features, fit_to_context(passage, senses, context, in_links), title_words(passage, senses)
    )
    features["rivals"] = _behind_best(senses.terms, as_matrix(features), len(COMPARED))
    return features


@kernel
def _from_counts(
    features: Records, senses: Senses, in_links: Ints, news_links: Ints, articles: int
) -> None:
    for sense in range(len(features)):
        row, links = features[sense], senses.links[sense]
        row["commonness"] = senses.commonness[sense]
        row["news_commonness"] = senses.news_commonness[sense]
        row["in_link_share"] = log_share(in_links[sense], articles)
        row["news_link_share"] = log_share(news_links[sense], articles)
        row["news_share"] = news_links[sense] / (in_links[sense] + 2)
        row["anchor_share"] = links / (in_links[sense] + 1)
        row["casing_share"] = (senses.cased_links[sense] + 0.5) / (links + 1)
        row["evidence"] = min(links, ENOUGH_LINKS)
        row["derivation"] = max(senses.namings[sense] - _TITLE, 0)


@kernel
def _from_evidence(features: Records, fit: Fit, words: TitleWords) -> None:
    for sense in range(len(features)):
        row, present, absent = features[sense], words.present[sense], words.absent[sense]
        row["relatedness_to_frequent"] = fit.to_frequent[sense]
        row["relatedness_to_nearby"] = fit.to_nearby[sense]
        row["relatedness_to_closest"] = fit.to_closest[sense]
        row["co_citation"] = fit.co_citation[sense]
        # Trees cannot add features up, so give them the prior and the evidence together.
        evidence = CO_CITATION_WEIGHT * row["co_citation"] + RELATEDNESS_WEIGHT * row["relatedness"]
        row["posterior"] = np.log(row["commonness"]) + evidence
        row["title_words_present"], row["title_words_absent"] = present, absent
        row["title_words_adjacent"] = words.adjacent[sense]
        row["title_share_present"] = present / max(present + absent, 1)


@kernel
def _behind_best(terms: Ints, table: Floats, width: int) -> Ints:
    """After the first `width` columns, write how far each is below the highest of its term.

    Returns the number of senses that each sense's term has.
    """
    rivals, first = np.empty(len(terms), np.int64), 0
    for end in range(1, len(terms) + 1):
        if end < len(terms) and terms[end] == terms[first]:
            continue
        for column in range(width):
            best = table[first, column]
            for sense in range(first, end):
                best = max(best, table[sense, column])
            for sense in range(first, end):
                table[sense, width + column], rivals[sense] = (
                    best - table[sense, column],
                    end - first,
                )
        first = end
    return rivals
