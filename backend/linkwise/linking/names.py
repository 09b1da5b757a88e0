"""Names: read them as a person does. Tie short forms to them, and drop parts of longer ones."""

from typing import NamedTuple

import numpy as np

from linkwise.arrays.kernel import kernel
from linkwise.arrays.records import Records
from linkwise.knowledge.statistics import NO_TOPIC, Statistics
from linkwise.linking.method import Method
from linkwise.linking.short_forms import tie_short_forms
from linkwise.linking.surroundings import describe_surroundings
from linkwise.linking.words import ORDINARY_WORD, describe_words
from linkwise.text.tokens import CAPITAL, Tokens

WELL_KNOWN, FEWEST_USES = 0.001, 20  # the share and number of articles that mention a phrase
LIKELY_SURNAME = 0.01  # a link probability; editors link the full name, and then say "Obama"
RARE_WORD = 0.001  # the share of articles that use it
GIVEN_NAME, KIND_OF_THING = 6, 6  # roles; see `title_habits`


class SpottedText(NamedTuple):
    """What the later steps need to know of the whole text."""

    statistics: Statistics
    method: Method
    source: str
    tokens: Tokens
    words: Records  # see `words.WORD`
    mentions: Records  # those that may become links
    surroundings: Records  # of each of those


def read_names(
    statistics: Statistics, method: Method, text: str, tokens: Tokens, phrases: Records
) -> SpottedText:
    words = describe_words(statistics, tokens, phrases)
    mentions, least = np.empty_like(phrases), method.min_link_probability
    for_surnames = min(least, LIKELY_SURNAME) if method.doubts else least
    mentions = mentions[: _copy_likely_links(mentions, phrases, words, least, for_surnames)]
    if method.reads_names:
        mentions = tie_short_forms(text, words, mentions)
    around = describe_surroundings(words, mentions)
    if method.doubts:
        kept = _drop_parts_of_names(mentions, around, words, statistics.articles)
        mentions, around = mentions[:kept], around[:kept]
    return SpottedText(statistics, method, text, tokens, words, mentions, around)


@kernel
def _copy_likely_links(
    mentions: Records, phrases: Records, words: Records, least: float, for_surnames: float
) -> int:
    count = 0
    for phrase in phrases:
        is_surname = (phrase.first == phrase.last) & words[phrase.first].is_surname
        is_likely = phrase.link_probability >= (for_surnames if is_surname else least)
        mentions[count] = phrase
        count += is_likely & (phrase.commonest_topic != NO_TOPIC)
    return count


@kernel
def _drop_parts_of_names(
    mentions: Records, surroundings: Records, words: Records, articles: int
) -> int:
    """Streets, schools, works and people are named after what is well known. Returns those left."""
    count = 0
    for row in range(len(mentions)):
        mention, around = mentions[row], surroundings[row]
        first, last = words[mention.first], words[mention.last]
        is_part = around.kind_after >= KIND_OF_THING or around.in_a_title > 0
        if mention.first < mention.last:
            is_part |= around.of_after > 0 and last.lower_share >= ORDINARY_WORD
        elif not first.is_surname:
            is_part |= around.honorific_before > 0 or around.kin_before > 0
            is_part |= around.capital_before > 0 and first.follows_comma > 0  # "Constable Kent"
            if around.capital_after and first.starts_names >= GIVEN_NAME:  # "Israel Oyelaran"
                is_part |= words[mention.last + 1].uses + 0.5 < RARE_WORD * articles
        is_name = first.flags & CAPITAL > 0 and not mention.is_short_form
        if not (is_part and is_name and mention.uses >= max(WELL_KNOWN * articles, FEWEST_USES)):
            mentions[count], surroundings[count] = mention, around
            count += 1
    return count
