"""What the knowledge base says of each word by itself, for telling where names begin and end."""

import numpy as np

from linkwise.arrays.kernel import Ints, helper, kernel
from linkwise.arrays.records import Records, record
from linkwise.knowledge.statistics import NO_TOPIC, Statistics
from linkwise.knowledge.title_habits import ABBREVIATED, ENDS_NAMES, FOLLOWS_COMMA, STARTS_NAMES
from linkwise.text.tokens import CAPITAL, CASE_UNKNOWN, SMALL, Tokens
from linkwise.wiki.articles import Kind

ORDINARY_WORD = 0.25  # the share of uses in lower case from which a word is not a name

_MAY_BE_NAME, _DATE = CAPITAL | CASE_UNKNOWN, Kind.DATE.value

# There is one for each token.
WORD = record(
    hash=np.uint64,
    lower_share=float,  # how often the wiki writes it in lower case; 0 for an unknown word
    link_probability=float,
    start=np.int32,
    end=np.int32,
    uses=np.int32,  # the articles that have it
    flags=np.uint16,
    is_surname=bool,  # it mostly stands for a longer title that ends in it
    is_date=bool,
    # Its roles; see `title_habits`.
    starts_names=np.uint8,
    ends_names=np.uint8,
    follows_comma=np.uint8,
    abbreviated=np.uint8,
)


def describe_words(statistics: Statistics, tokens: Tokens, phrases: Records) -> Records:
    words = np.zeros(len(tokens.flags), WORD)
    _from_tokens(words, *tokens, statistics.word_roles)
    kinds = statistics.kinds(phrases["commonest_topic"])
    _from_phrases(words, phrases, kinds, *statistics.title_words)
    return words


@helper
def log_share(count: float, articles: int) -> float:
    """A share holds at any size of knowledge base, as a count does not."""
    return float(np.log((count + 0.5) / articles))


@kernel
def _from_tokens(
    words: Records, starts: Ints, ends: Ints, hashes: Ints, flags: Ints, roles: Ints
) -> None:
    for token in range(len(words)):
        word = words[token]
        word.start, word.end = starts[token], ends[token]
        word.hash, word.flags = hashes[token], flags[token]
        word.lower_share = word.flags & _MAY_BE_NAME == 0
        own = roles[word.hash % np.uint64(len(roles))]
        word.starts_names, word.ends_names = own[STARTS_NAMES], own[ENDS_NAMES]
        word.follows_comma, word.abbreviated = own[FOLLOWS_COMMA], own[ABBREVIATED]


@kernel
def _from_phrases(
    words: Records, phrases: Records, kinds: Ints, title_offsets: Ints, title_words: Ints
) -> None:
    for row in range(len(phrases)):
        phrase = phrases[row]
        if phrase.first < phrase.last:
            continue
        word, topic = words[phrase.first], phrase.commonest_topic
        word.uses = phrase.uses
        if not word.flags & _MAY_BE_NAME:  # it was left in lower case by choice
            continue
        # Whatever "at" and "us" are, "AT" and "US" are not ordinary, unless all is in capitals.
        if word.flags & (SMALL | CASE_UNKNOWN):
            word.lower_share = phrase.lower_share
        if topic != NO_TOPIC:
            start, end = title_offsets[topic], title_offsets[topic + 1]
            word.link_probability, word.is_date = phrase.link_probability, kinds[row] == _DATE
            word.is_surname = end - start > 1 and title_words[end - 1] == np.uint32(word.hash)
