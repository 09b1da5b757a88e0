"""Disambiguation alone: the spans are given, and only their meanings are asked for."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from linkwise.arrays.kernel import Bools, Floats, Ints
from linkwise.arrays.ragged import gather, highest, offsets_of
from linkwise.evaluation.metrics import Figure, Scores, ratio
from linkwise.knowledge.schema import ANY, standings
from linkwise.learning.examples import YES, Examples, Labelled, join
from linkwise.linking.disambiguate import preferences
from linkwise.linking.forest import as_columns
from linkwise.linking.method import Method
from linkwise.linking.model import Model, Scorer
from linkwise.linking.spans import GivenSpans, phrases_at, read_spans
from linkwise.linking.spot import spot
from linkwise.text.tokens import tokenize


@dataclass(frozen=True)
class Choices:
    """The senses that each link of some texts could be given."""

    senses: Examples
    links: Ints  # for each sense, the number of its link, counted through all the texts
    link_texts: Ints  # for each link, its text

    def best(self, scores: Floats) -> Bools:
        """Choose one sense a link."""
        is_best = np.zeros(len(scores), bool)
        is_best[highest(self.links, scores)] = True
        return is_best

    def score(self, is_chosen: Bools) -> Scores:
        wanted = np.bincount(self.link_texts)
        correct, predicted = (
            np.bincount(self.senses.texts[rows], minlength=len(wanted))
            for rows in (is_chosen & (self.senses.labels == YES), is_chosen)
        )
        return Scores(correct, predicted, correct, wanted)


@dataclass(frozen=True)
class SpanReport:
    mentions: int
    reachable: Figure  # the wanted topic is among the phrase's senses
    accuracy: Figure
    accuracy_on_reachable: Figure
    commonest_on_reachable: Figure
    error_ratio: Figure  # errors left on reachable mentions, as a share of the commonest sense's


def find_choices(texts: Sequence[Labelled], method: Method) -> Choices:
    parts, links, passed = [], [np.empty(0, int)], 0
    for number, text in enumerate(texts):
        wanted = np.array([topic for _, _, topic in text.links], int)
        given = [link[:2] for link in text.links]
        for passage in read_spans(text.statistics, Scorer(method), text.text, given):
            places, terms, meanings, _ = passage
            offsets = offsets_of(meanings.senses["term"], terms.max() + 1)
            # A span's first term with any sense speaks for it, as in `Linker.disambiguate`.
            has_senses = np.diff(offsets)[terms] > 0
            spans, firsts = np.unique(np.array(places)[has_senses], return_index=True)
            owners, rows = gather(offsets, terms[has_senses][firsts])
            features = as_columns(meanings.features) | {"medelyan": _medelyan(passage)}
            topics = meanings.senses["topic"][rows]
            chosen = {name: values[rows] for name, values in features.items()}
            parts.append(Examples.of(chosen, topics == wanted[spans[owners]], topics, number))
            links.append(passed + spans[owners])
        passed += len(text.links)
    link_texts = np.arange(len(texts)).repeat([len(text.links) for text in texts])
    return Choices(join(parts), np.concatenate(links), link_texts)


def score_spans(texts: Sequence[Labelled], model: Model) -> SpanReport:
    choices = find_choices(texts, model.method)
    is_right = np.zeros(len(choices.link_texts), bool)
    if len(choices.links):
        features = choices.senses.features
        confidences = model.disambiguator.probabilities(features)
        is_chosen = choices.best(preferences(model.method, confidences, features["commonness"]))
        is_right[choices.links[is_chosen & (choices.senses.labels == YES)]] = True
    is_reachable, is_commonest = np.concatenate(
        [_look_up(text, model.method) for text in texts], axis=1
    )

    def share(part: Bools, whole: Bools) -> Figure:
        return ratio(np.bincount(choices.link_texts, part), np.bincount(choices.link_texts, whole))

    everything = np.ones(len(is_right), bool)
    return SpanReport(
        mentions=len(is_right),
        reachable=share(is_reachable, everything),
        accuracy=share(is_right, everything),
        accuracy_on_reachable=share(is_right & is_reachable, is_reachable),
        commonest_on_reachable=share(is_commonest, is_reachable),
        error_ratio=share(is_reachable & ~is_right, is_reachable & ~is_commonest),
    )


def _look_up(text: Labelled, method: Method) -> Bools:
    """For each link: whether its topic is a sense of its anchor, and whether the commonest."""
    tokens = tokenize(text.text)
    phrases = spot(text.statistics, method, tokens)
    places, rows = phrases_at(tokens, phrases, [link[:2] for link in text.links])
    found = text.statistics.senses(phrases["anchor"][rows])
    is_wanted = (
        found.topics == np.array([topic for _, _, topic in text.links], int)[places[found.terms]]
    )
    commonest = highest(found.terms, found.linked[:, ANY] + standings(found.namings) / 10)
    result = np.zeros((2, len(text.links)), bool)
    result[0, places[found.terms[is_wanted]]] = True
    result[1, places[found.terms[commonest]]] = is_wanted[commonest]
    return result


def _medelyan(passage: GivenSpans) -> Floats:
    """Medelyan, Witten and Milne's heuristic: commonness times unweighted relatedness."""
    senses, (table, columns, _) = passage.meanings.senses, passage.context
    relatedness = table.relatedness[senses["row"]][:, columns["weight"] > 0]
    return np.asarray(senses["commonness"] * relatedness.sum(axis=1))
