"""Spot: find the n-grams that might be worth a link."""

import numpy as np

from linkwise.arrays.kernel import Ints, helper, kernel
from linkwise.arrays.records import Records, record
from linkwise.knowledge.schema import ANY, NEWS
from linkwise.knowledge.statistics import LINKS, USES, Statistics
from linkwise.linking.method import Method
from linkwise.text.casing import CAPITALISED, LOWER, UPPER, casings
from linkwise.text.tokens import Tokens

# A title that nobody was seen to link still counts as half a link.
UNSEEN_LINKS = 0.5
# The counts of one casing start from the average of all casings, as if seen this many times.
CASE_PRIOR = 2.0

# Mentions are ordered by first token, then by length. They may overlap.
MENTION = record(
    first=int,  # token
    last=int,
    link_probability=float,  # in its casing
    lower_share=float,  # how often the wiki writes it in lower case
    any_link_probability=np.float32,
    news_link_probability=np.float32,
    anchor=np.int32,
    uses=np.int32,  # the articles that mention it
    news_uses=np.int32,
    commonest_topic=np.int32,  # or NO_TOPIC
    term=np.int32,  # a row of its passage's terms
    casing=np.int8,
    is_short_form=bool,  # then all but its tokens are the full name's
)


def spot(statistics: Statistics, method: Method, tokens: Tokens) -> Records:
    """A `MENTION` of every n-gram that the knowledge base knows, however unlikely a link."""
    firsts, lasts, anchors = statistics.find_anchors(tokens)
    phrases = np.zeros(len(anchors), MENTION)
    phrases["first"], phrases["last"], phrases["anchor"] = firsts, lasts, anchors
    phrases["casing"] = casings(tokens, firsts, lasts)
    phrases["commonest_topic"] = statistics.commonest_topics(anchors)
    _count(phrases, statistics.anchor_counts(anchors), method.smooths_counts)
    return phrases


@helper
def link_probability(linked: Ints, mentioned: Ints, view: int, smooths: bool) -> float:
    """The articles that link a phrase, over those that mention it. Both are given by view."""
    if not smooths:
        return float(linked[ANY] / max(mentioned[ANY], 1))
    overall = (linked[ANY] + UNSEEN_LINKS) / (mentioned[ANY] + 1)
    in_view = (linked[view] + CASE_PRIOR * overall) / (mentioned[view] + CASE_PRIOR)
    return float(overall if view == ANY else in_view)


@kernel
def _count(phrases: Records, counts: Ints, smooths: bool) -> None:
    for row in range(len(phrases)):
        phrase, linked, mentioned = phrases[row], counts[row, LINKS], counts[row, USES]
        phrase.link_probability = link_probability(linked, mentioned, phrase.casing, smooths)
        phrase.any_link_probability = link_probability(linked, mentioned, ANY, smooths)
        phrase.news_link_probability = link_probability(linked, mentioned, NEWS, smooths)
        phrase.uses, phrase.news_uses = mentioned[ANY], mentioned[NEWS]
        cased = mentioned[LOWER] + mentioned[CAPITALISED] + mentioned[UPPER]
        phrase.lower_share = mentioned[LOWER] / (cased + 0.5)
