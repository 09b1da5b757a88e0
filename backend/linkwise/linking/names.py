"""Names: read them as a person does. Tie short forms to them, and drop parts of longer ones."""

from typing import NamedTuple

import numpy as np

from linkwise.arrays.kernel import Bools, Ints, kernel
from linkwise.arrays.ragged import take
from linkwise.arrays.records import Records
from linkwise.knowledge.schema import ANY
from linkwise.knowledge.statistics import Statistics
from linkwise.knowledge.title_habits import FOLLOWS_COMMA, STARTS_NAMES
from linkwise.linking.method import Method
from linkwise.linking.short_forms import tie_short_forms
from linkwise.linking.spot import Mentions
from linkwise.linking.surroundings import describe_surroundings
from linkwise.linking.words import ORDINARY_WORD, Words, describe_words
from linkwise.text.tokens import (
    CAPITAL,
    Tokens,
)

WELL_KNOWN, FEWEST_USES = 0.001, 20  # the share and number of articles that mention a phrase
RARE_WORD = np.log(0.001)
GIVEN_NAME, KIND_OF_THING = 6, 6  # roles; see `title_habits`


class SpottedText(NamedTuple):
    """What the later steps need to know of the whole text."""

    statistics: Statistics
    method: Method
    source: str
    tokens: Tokens
    words: Words
    mentions: Mentions  # those that may become links
    surroundings: Records  # of each of those


def read_names(
    statistics: Statistics, method: Method, text: str, tokens: Tokens, phrases: Mentions
) -> SpottedText:
    words = describe_words(statistics, tokens, phrases)
    rows = (phrases.link_probabilities >= method.min_link_probability).nonzero()[0]
    mentions = take(phrases, rows[statistics.has_senses(phrases.anchors[rows])])
    if method.reads_names:
        mentions = tie_short_forms(text, tokens, words, mentions)
    around = describe_surroundings(tokens, words, mentions)
    if method.doubts:
        uses = statistics.anchor_counts(mentions.anchors).mentioned[:, ANY]
        is_well_known = uses >= max(WELL_KNOWN * statistics.articles, FEWEST_USES)
        kept = _standing_alone(tokens.flags, words, mentions, around, is_well_known)
        mentions, around = take(mentions, kept), around.take(kept)
    return SpottedText(statistics, method, text, tokens, words, mentions, around)


@kernel
def _standing_alone(
    flags: Ints, words: Words, mentions: Mentions, surroundings: Records, is_well_known: Bools
) -> Ints:
    """Streets, schools, works and people are named after what is well known. Those are left out."""
    rows, count = np.empty(len(surroundings), np.int64), 0
    for row, around in enumerate(surroundings):
        first, last = mentions.firsts[row], mentions.lasts[row]
        is_part = around["kind_after"] >= KIND_OF_THING or around["in_a_title"] > 0
        if first < last:
            is_part |= around["of_after"] > 0 and words.lower_shares[last] >= ORDINARY_WORD
        elif not words.is_surname[first]:
            is_part |= around["honorific_before"] > 0 or around["kin_before"] > 0
            # "Constable Kent"
            is_part |= around["capital_before"] > 0 and words.roles[first, FOLLOWS_COMMA] > 0
            # "Israel Oyelaran"
            if around["capital_after"] and words.roles[first, STARTS_NAMES] >= GIVEN_NAME:
                is_part |= words.mention_shares[last + 1] < RARE_WORD
        is_name = flags[first] & CAPITAL > 0 and not mentions.is_short_form[row]
        rows[count] = row
        count += not (is_part and is_name and is_well_known[row])
    return rows[:count]
