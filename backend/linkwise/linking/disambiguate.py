"""Disambiguate: how likely each sense of a term is to be the one meant."""

from typing import NamedTuple

import numpy as np

from linkwise.arrays.kernel import Floats, Ints, kernel
from linkwise.arrays.ragged import top
from linkwise.arrays.records import Records, as_matrix, feature_record
from linkwise.knowledge.schema import Naming, standings
from linkwise.linking.context import Context
from linkwise.linking.doubts import rule_out_doubtful
from linkwise.linking.evidence import count_title_words, fit_to_context
from linkwise.linking.forest import Classifier
from linkwise.linking.method import Method
from linkwise.linking.passage import Passage
from linkwise.linking.words import log_share

# More links than this tell a model nothing new, so it carries over to a wiki of any size.
ENOUGH_LINKS = 20
# What co-citation and relatedness weigh beside the log of commonness, in the feature `posterior`.
CO_CITATION_WEIGHT, RELATEDNESS_WEIGHT = 2, 5


class Meanings(NamedTuple):
    """A row for each sense of a passage."""

    senses: Records
    confidences: Floats  # the chance that it is the one meant; a term's need not add up to 1
    preferences: Floats  # what it is ranked by
    features: Records

    def ranked(self, term: int) -> Ints:
        """The senses of one term, best first."""
        rows = np.arange(*self.senses["term"].searchsorted((term, term + 1)))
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
_RECORD, _TITLE = feature_record(*SENSE_FEATURES), Naming.TITLE.value


def disambiguate(
    passage: Passage, senses: Records, context: Context, disambiguator: Classifier
) -> Meanings:
    features = _sense_features(passage, senses, context)
    confidences = disambiguator.probabilities(features)
    if passage.text.method.doubts:
        rule_out_doubtful(confidences, passage, senses, context, features)
    ranking = preferences(passage.text.method, confidences, senses["commonness"])
    return Meanings(senses, confidences, ranking, features)


def preferences(method: Method, confidences: Floats, commonness: Floats) -> Floats:
    return np.asarray(confidences + method.commonness_bonus * commonness)


def _sense_features(passage: Passage, senses: Records, context: Context) -> Records:
    statistics, terms, topics = passage.text.statistics, passage.terms, senses["topic"].copy()
    features, articles = np.empty(len(senses), _RECORD), statistics.articles
    features["context_quality"] = context.quality
    features["naming"] = standings(senses["naming"])
    features["title_case"] = statistics.title_cases(topics)
    features["has_page"] = statistics.has_page(topics)
    features["is_known"] = statistics.is_known(topics)
    fit_to_context(features, senses, terms, context.columns, *context.table, articles)
    count_title_words(
        features, senses, terms, passage.text.words, passage.word_filter, *statistics.title_words
    )
    news_links, regions = statistics.news_links(topics), statistics.regions(topics)
    _from_counts(features, senses, terms, news_links, regions, articles)
    _behind_best(as_matrix(features), terms, len(COMPARED))
    return features


@kernel
def _from_counts(
    features: Records,
    senses: Records,
    terms: Records,
    news_links: Ints,
    regions: Ints,
    articles: int,
) -> None:
    for row in range(len(senses)):
        found, sense, term = features[row], senses[row], terms[senses[row].term]
        found.commonness, found.relatedness = sense.commonness, sense.relatedness
        found.news_commonness, found.support = sense.news_commonness, sense.support
        found.link_probability, found.casing = term.link_probability, term.casing
        found.rivals, found.in_before = term.end_sense - term.first_sense, term.after_in > 0
        found.in_link_share = log_share(sense.in_links, articles)
        found.news_link_share = log_share(news_links[row], articles)
        found.news_share = news_links[row] / (sense.in_links + 2)
        found.anchor_share = sense.links / (sense.in_links + 1)
        found.casing_share = (sense.cased_links + 0.5) / (sense.links + 1)
        found.evidence = min(sense.links, ENOUGH_LINKS)
        found.derivation, found.has_region = max(sense.naming - _TITLE, 0), regions[row] > 0
        # Trees cannot add features up, so give them the prior and the evidence together.
        evidence = CO_CITATION_WEIGHT * found.co_citation + RELATEDNESS_WEIGHT * found.relatedness
        found.posterior = np.log(found.commonness) + evidence


@kernel
def _behind_best(table: Floats, terms: Records, width: int) -> None:
    """After the first `width` columns, write how far each is below the highest of its term."""
    for term in terms:
        for column in range(width):
            best = np.float32(-np.inf)
            for sense in range(term.first_sense, term.end_sense):
                best = max(best, table[sense, column])
            for sense in range(term.first_sense, term.end_sense):
                table[sense, width + column] = best - table[sense, column]
