"""The detector's features of a phrase itself: how it is written, and how familiar its words are."""

import numpy as np

from linkwise.arrays.kernel import Ints, helper, kernel
from linkwise.arrays.records import Records
from linkwise.knowledge.starter import english
from linkwise.linking.candidates import Candidates
from linkwise.linking.forest import WORD_SLOTS
from linkwise.linking.passage import Passage
from linkwise.linking.words import log_share
from linkwise.text.tokens import CAPITAL, CASE_UNKNOWN

WORDING = (
    *("any_link_probability", "news_link_probability", "mention_share", "news_mention_share"),
    *("lower_share", "tokens", "characters", "starts_capitalised", "ends_capitalised"),
    *("first_word_lower_share", "last_word_lower_share", "is_surname", "is_region"),
    *("starts_names", "ends_names", "first_word_share", "last_word_share", "rarer_word_share"),
    *("rarer_word_frequency", "commoner_word_frequency", "everyday_use"),
)


def describe_wording(features: Records, passage: Passage, candidates: Candidates) -> None:
    """Fill in `WORDING` and `forest.WORD_FEATURES`, from the best mention of each topic."""
    statistics, words = passage.text.statistics, passage.text.words
    known = english.table(), statistics.title_words.offsets, statistics.title_words.values
    _describe(features, *candidates, passage.mentions, words, *known, statistics.articles)


@helper
def _is_capitalised(flags: int, lower_share: float) -> bool:
    """Where the text's own case says nothing, go by the wiki's habit."""
    return lower_share < 0.5 if flags & CASE_UNKNOWN else flags & CAPITAL > 0


@kernel
def _describe(
    features: Records,
    candidates: Records,
    groups: Records,
    mentions: Records,
    words: Records,
    frequencies: Ints,
    title_offsets: Ints,
    title_words: Ints,
    articles: int,
) -> None:
    for row in range(len(groups)):
        found, mention = features[row], mentions[candidates[groups[row].best].mention]
        found.any_link_probability = mention.any_link_probability
        found.news_link_probability = mention.news_link_probability
        found.mention_share = log_share(mention.uses, articles)
        found.news_mention_share = mention.news_uses / (mention.uses + 2)
        found.lower_share = mention.lower_share

        first, last = words[mention.first], words[mention.last]
        found.tokens, found.characters = mention.last - mention.first + 1, last.end - first.start
        found.starts_capitalised = _is_capitalised(first.flags, mention.lower_share)
        found.ends_capitalised = _is_capitalised(last.flags, mention.lower_share)
        found.first_word_lower_share = first.lower_share
        found.last_word_lower_share = last.lower_share
        found.is_surname, found.is_region = last.is_surname, first.follows_comma
        found.starts_names, found.ends_names = first.starts_names, last.ends_names

        in_wiki = log_share(first.uses, articles), log_share(last.uses, articles)
        in_english = (
            english.frequency(frequencies, first.hash),
            english.frequency(frequencies, last.hash),
        )
        found.first_word_share, found.last_word_share = in_wiki
        found.rarer_word_share, found.rarer_word_frequency = min(in_wiki), min(in_english)
        found.commoner_word_frequency = max(in_english)
        found.everyday_use = min(in_english) * np.log(10.0) - min(in_wiki)

        found.first_word = first.hash % np.uint64(WORD_SLOTS)
        found.last_word = last.hash % np.uint64(WORD_SLOTS)
        found.title_last_word = title_words[title_offsets[groups[row].topic + 1] - 1] % WORD_SLOTS
