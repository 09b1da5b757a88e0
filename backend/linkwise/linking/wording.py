"""The detector's features of a phrase itself: how it is written, and how familiar its words are."""

import numpy as np

from linkwise.arrays.kernel import Floats, Ints, kernel
from linkwise.arrays.ragged import Ragged
from linkwise.arrays.records import Records
from linkwise.knowledge.schema import ANY, NEWS
from linkwise.knowledge.starter import english
from linkwise.knowledge.title_habits import ENDS_NAMES, FOLLOWS_COMMA, STARTS_NAMES
from linkwise.linking.forest import WORD_SLOTS
from linkwise.linking.names import SpottedText
from linkwise.linking.spot import Mentions, link_probabilities
from linkwise.linking.words import Words, log_share, lower_share
from linkwise.text.tokens import CAPITAL, CASE_UNKNOWN, Tokens

WORDING = (
    *("any_link_probability", "news_link_probability", "mention_share", "news_mention_share"),
    *("lower_share", "tokens", "characters", "starts_capitalised", "ends_capitalised"),
    *("first_word_lower_share", "last_word_lower_share", "is_surname", "is_region"),
    *("starts_names", "ends_names", "first_word_share", "last_word_share", "rarer_word_share"),
    *("rarer_word_frequency", "commoner_word_frequency", "everyday_use"),
)


def describe_wording(
    features: Records, text: SpottedText, mentions: Mentions, topics: Ints
) -> None:
    """Fill in `WORDING` and `forest.WORD_FEATURES`, from one mention of each topic."""
    statistics, tokens, firsts, lasts = (
        text.statistics,
        text.tokens,
        mentions.firsts,
        mentions.lasts,
    )
    counts, views = statistics.anchor_counts(mentions.anchors), np.zeros(len(firsts), np.int64)
    features["any_link_probability"] = link_probabilities(text.method, counts, views + ANY)
    features["news_link_probability"] = link_probabilities(text.method, counts, views + NEWS)
    _from_phrases(features, tokens, firsts, lasts, counts.mentioned, statistics.articles)
    in_english = english.frequencies(tokens.hashes[np.array((firsts, lasts))])
    _from_words(features, text.words, firsts, lasts, in_english, statistics.title_words, topics)


@kernel
def _from_phrases(
    features: Records, tokens: Tokens, firsts: Ints, lasts: Ints, mentioned: Ints, articles: int
) -> None:
    for topic in range(len(features)):
        row, first, last = features[topic], firsts[topic], lasts[topic]
        row["mention_share"] = log_share(mentioned[topic, ANY], articles)
        row["news_mention_share"] = mentioned[topic, NEWS] / (mentioned[topic, ANY] + 2)
        row["lower_share"] = lower_share(mentioned, topic)
        row["tokens"], row["characters"] = (
            last - first + 1,
            tokens.ends[last] - tokens.starts[first],
        )
        row["starts_capitalised"] = _is_capitalised(tokens.flags[first], row["lower_share"])
        row["ends_capitalised"] = _is_capitalised(tokens.flags[last], row["lower_share"])
        row["first_word"] = tokens.hashes[first] % np.uint64(WORD_SLOTS)
        row["last_word"] = tokens.hashes[last] % np.uint64(WORD_SLOTS)


@kernel
def _is_capitalised(flags: int, lower_share: float) -> bool:
    """Where the text's own case says nothing, go by the wiki's habit."""
    return lower_share < 0.5 if flags & CASE_UNKNOWN else flags & CAPITAL > 0


@kernel
def _from_words(
    features: Records,
    words: Words,
    firsts: Ints,
    lasts: Ints,
    in_english: Floats,
    titles: Ragged,
    topics: Ints,
) -> None:
    """`in_english` is [first or last word, topic]."""
    for topic in range(len(features)):
        row, first, last = features[topic], firsts[topic], lasts[topic]
        row["first_word_lower_share"] = words.lower_shares[first]
        row["last_word_lower_share"] = words.lower_shares[last]
        row["is_surname"] = words.is_surname[last]
        row["is_region"] = words.roles[first, FOLLOWS_COMMA]
        row["starts_names"] = words.roles[first, STARTS_NAMES]
        row["ends_names"] = words.roles[last, ENDS_NAMES]
        row["first_word_share"] = words.mention_shares[first]
        row["last_word_share"] = words.mention_shares[last]
        in_wiki = min(words.mention_shares[first], words.mention_shares[last])
        rarer = min(in_english[0, topic], in_english[1, topic])
        row["rarer_word_share"], row["rarer_word_frequency"] = in_wiki, rarer
        row["commoner_word_frequency"] = max(in_english[0, topic], in_english[1, topic])
        row["everyday_use"] = rarer * np.log(10) - in_wiki
        row["title_last_word"] = titles.values[titles.offsets[topics[topic] + 1] - 1] % WORD_SLOTS
