"""None of these: where a phrase is written like a known topic, but names something else.

Too few training examples show these cases for trees to learn them, so they are rules.
"""

import numpy as np

from linkwise.arrays.kernel import Bools, Floats, Ints, kernel
from linkwise.arrays.records import Records
from linkwise.knowledge.title_habits import STARTS_NAMES
from linkwise.linking.context import Context
from linkwise.linking.names import GIVEN_NAME
from linkwise.linking.passage import Passage
from linkwise.linking.senses import Senses
from linkwise.linking.spot import Mentions
from linkwise.linking.words import ORDINARY_WORD, Words
from linkwise.text.casing import CAPITALISED, UNKNOWN
from linkwise.text.tokens import Tokens

TELLING_IN_LINKS = 15  # from so many, it says something that a topic is unrelated to the passage
UNRELATED = 0.2
UNRELATED_PERSON = 0.3  # a text that has to say who somebody is seldom means the famous one
REGION = 5  # a role; see `title_habits`
SOMETIMES_ORDINARY = 0.01  # the share of a word's uses that are in lower case
SELDOM_TOGETHER = 0.05  # the share of a town's in-links that also link the region named after it


def find_doubts(passage: Passage, senses: Senses, context: Context, features: Records) -> Bools:
    """The senses that the passage speaks against."""
    text, terms, around = passage.text, passage.terms, passage.surroundings
    count, in_links = len(terms.firsts), text.statistics.in_link_counts(senses.topics)
    is_described = np.bincount(passage.term_of_mention, around["described_after"], count) > 0
    has_context = context.quality > np.bincount(context.column_terms, context.weights, count)
    is_doubtful = _lack_support(
        text.tokens, text.words, terms, is_described, has_context, senses, features
    )
    for mention in (around["region_after"] >= REGION).nonzero()[0].tolist():
        rows, shared = _shared_with_region(passage, senses, context, mention)
        is_doubtful[rows] |= shared < SELDOM_TOGETHER * in_links[rows]
    return np.asarray(is_doubtful & (in_links >= TELLING_IN_LINKS))


@kernel
def _lack_support(
    tokens: Tokens,
    words: Words,
    terms: Mentions,
    is_described: Bools,
    has_context: Bools,
    senses: Senses,
    features: Records,
) -> Bools:
    """Some phrases mean a topic only if the passage is related to it."""
    is_doubtful = np.empty(len(features), np.bool_)
    for sense, term in enumerate(senses.terms):
        first, last = terms.firsts[term], terms.lasts[term]
        lower_share, least = words.lower_shares[first], 0.0
        is_person = words.roles[first, STARTS_NAMES] >= GIVEN_NAME and lower_share < ORDINARY_WORD
        opens_sentence = first == last and terms.casings[term] == UNKNOWN
        is_letter = tokens.ends[last] - tokens.starts[first] <= 1 + (first < last)
        if is_described[term] and is_person and first < last:
            least = UNRELATED_PERSON  # "James Cook, 34, a dental nurse"
        elif has_context[term] and (
            is_letter or (opens_sentence and lower_share >= SOMETIMES_ORDINARY)
        ):
            least = UNRELATED  # "C# minor", and "Turkey and gravy"
        is_doubtful[sense] = features[sense]["relatedness_to_nearby"] < least
        # "Fast Company", whose only sense is a regiment of quite another name
        row = features[sense]
        is_far_fetched = row["rivals"] == 1 and not row["title_words_present"]
        if is_far_fetched and has_context[term] and terms.casings[term] == CAPITALISED:
            is_doubtful[sense] |= row["relatedness_to_closest"] == 0
    return is_doubtful


def _shared_with_region(
    passage: Passage, senses: Senses, context: Context, mention: int
) -> tuple[Ints, Floats]:
    """The senses of "Cairo" in "Cairo, Nebraska", and the in-links each shares with Nebraska."""
    mentions, terms = passage.mentions, passage.term_of_mention
    regions = terms[mentions.firsts == mentions.lasts[mention] + 2]
    columns = (context.column_terms[:, None] == regions).any(axis=1)
    rows = ((senses.terms == terms[mention]) & columns.any()).nonzero()[0]
    return rows, context.table.shared[context.row_of_sense[rows]][:, columns].max(axis=1, initial=0)
