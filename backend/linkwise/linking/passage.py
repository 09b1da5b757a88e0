"""Cut a long text into passages, so that each has its own context and is linked like a story."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from linkwise.arrays.kernel import Ints
from linkwise.arrays.ragged import concatenate, distinct, take
from linkwise.arrays.records import Records
from linkwise.linking.clues import Clues, find_clues
from linkwise.linking.names import SpottedText
from linkwise.linking.spot import Mentions
from linkwise.text.tokens import STARTS_SENTENCE, Tokens

_CASINGS = 4


class Passage(NamedTuple):
    """A term is an anchor in one casing. All its mentions in a passage have one meaning."""

    text: SpottedText
    first: int  # token
    end: int
    mentions: Mentions
    surroundings: Records  # of each mention
    terms: Mentions  # the first mention of each
    term_of_mention: Ints  # rows of `terms`
    given_terms: Ints  # rows of `terms`, one for each given mention
    clues: Clues


def cut_into_passages(text: SpottedText, given: Mentions | None = None) -> Iterator[Passage]:
    """`given` mentions are a caller's own. They get terms, but count as no use of them."""
    for first, end in pairwise(_boundaries(text.tokens, text.method.longest_passage)):
        rows = _between(text.mentions, first, end)
        mentions = own = take(text.mentions, rows)
        if given is not None:
            mentions = concatenate(own, take(given, _between(given, first, end)))
        examples, terms = distinct(mentions.anchors * _CASINGS + mentions.casings)
        count = len(own.firsts)
        around = text.surroundings[rows]
        clues = find_clues(
            text.source,
            text.tokens,
            slice(first, end),
            own,
            around["in_before"],
            terms[:count],
            len(examples),
        )
        yield Passage(
            text,
            first,
            end,
            own,
            around,
            take(mentions, examples),
            terms[:count],
            terms[count:],
            clues,
        )


def _between(mentions: Mentions, first: int, end: int) -> slice:
    return slice(*mentions.firsts.searchsorted((first, end)))


def _boundaries(tokens: Tokens, longest: int) -> list[int]:
    """Equal parts, each moved on to the start of a sentence if one is near."""
    size = len(tokens.flags)
    parts = -(-size // longest)
    cuts = [size * part // parts for part in range(1, parts)]
    nearby = longest // 10
    return [
        0,
        *(cut + int((tokens.flags[cut : cut + nearby] & STARTS_SENTENCE).argmax()) for cut in cuts),
        *([size] if size else []),
    ]
