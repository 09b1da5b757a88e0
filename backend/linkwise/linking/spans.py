"""Disambiguate spans that someone else chose, whether or not they are worth a link."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from linkwise.arrays.kernel import Ints
from linkwise.arrays.ragged import gather
from linkwise.arrays.records import Records
from linkwise.knowledge.statistics import NO_TOPIC, Statistics
from linkwise.linking.context import Context, measure_context
from linkwise.linking.disambiguate import Meanings, disambiguate
from linkwise.linking.model import Scorer
from linkwise.linking.names import SpottedText, read_names
from linkwise.linking.narrowing import Narrower
from linkwise.linking.passage import cut_into_passages
from linkwise.linking.senses import find_senses
from linkwise.linking.short_forms import IS_A_NAME
from linkwise.linking.spot import spot
from linkwise.text.tokens import NUMBER, WORD, Tokens, tokenize


class GivenSpans(NamedTuple):
    """The spans in one passage. A short form comes twice: as its full name, then as itself."""

    spans: list[int]  # places among those given
    terms: Ints  # of each
    meanings: Meanings
    context: Context


def read_spans(
    statistics: Statistics,
    scorer: Scorer,
    text: str,
    spans: Sequence[tuple[int, int]],
    are_loose: bool = False,
) -> Iterator[GivenSpans]:
    """Spans count code points. Those that the knowledge base does not know are left out.

    A loose span, such as a tagger's, may hold more than its name.
    """
    tokens = tokenize(text)
    phrases = spot(statistics, scorer.method, tokens)
    spotted = read_names(statistics, scorer.method, text, tokens, phrases)
    short_forms = spotted.mentions[spotted.mentions["is_short_form"]]
    known = np.concatenate((short_forms, phrases), dtype=phrases.dtype)
    if are_loose:
        spans = _names_within(spotted, known, spans)
    places, rows = phrases_at(tokens, known, spans)
    start = 0
    for passage in cut_into_passages(spotted, known.take(rows)):
        if len(terms := passage.given["term"].astype(int)):
            senses = find_senses(statistics, scorer.method, passage.terms, passage.word_filter)
            context = measure_context(passage, senses)
            meanings = disambiguate(passage, senses, context, scorer.disambiguator)
            yield GivenSpans(places[start : start + len(terms)].tolist(), terms, meanings, context)
            start += len(terms)


def phrases_at(
    tokens: Tokens, known: Records, spans: Sequence[tuple[int, int]]
) -> tuple[Ints, Ints]:
    """Pairs of a span's place and the row of a mention that is just that span, in reading order."""
    keys = _keys(known["first"], known["last"])
    order = keys.argsort(kind="stable")
    keys = keys[order]

    def run_of(firsts: Ints, lasts: Ints) -> Ints:
        """[start or end, span], among the sorted keys."""
        wanted = _keys(firsts, lasts)
        return np.stack((keys.searchsorted(wanted), keys.searchsorted(wanted, "right")))

    firsts, lasts = tokens.covering(*np.array(spans, np.int64).reshape(-1, 2).T)
    exact, trimmed = run_of(firsts, lasts), run_of(*_trimmed(tokens, firsts, lasts))
    bounds = np.where(exact[0] < exact[1], exact, trimmed).T.ravel()
    places, matches = gather(bounds, 2 * np.arange(len(firsts)))
    rows = order[matches]
    reading_order = np.lexsort((rows, places, known["first"][rows]))
    return places[reading_order], rows[reading_order]


def _names_within(
    text: SpottedText, known: Records, spans: Sequence[tuple[int, int]]
) -> list[tuple[int, int]]:
    """Of each span, the widest part that is a name in its own right, else the likeliest link."""
    tokens, narrower = text.tokens, Narrower(text)
    firsts, lasts = tokens.covering(*np.array(spans, np.int64).reshape(-1, 2).T)
    parts = [
        (place, (tokens.starts.item(first), tokens.ends.item(last)))
        for place, whole in enumerate(zip(firsts.tolist(), lasts.tolist(), strict=True))
        for first, last in narrower.readings(*whole)
    ]
    found, rows = phrases_at(tokens, known, [part for _, part in parts])
    strengths = known["link_probability"][rows].clip(max=IS_A_NAME)
    best_last = np.lexsort((-found, strengths))
    has_senses = known["commonest_topic"][rows] != NO_TOPIC
    names = dict(parts[part] for part in found[best_last[has_senses[best_last]]])
    return [names.get(place, span) for place, span in enumerate(spans)]


def _keys(firsts: Ints, lasts: Ints) -> Ints:
    return np.asarray(firsts << 32 | lasts)


def _trimmed(tokens: Tokens, firsts: Ints, lasts: Ints) -> tuple[Ints, Ints]:
    """The first and last word of each span, since a selection often takes in punctuation."""
    words = np.r_[-1, (tokens.flags & (WORD | NUMBER)).nonzero()[0], len(tokens.flags)]
    return words[words.searchsorted(firsts)], words[words.searchsorted(lasts, "right") - 1]
