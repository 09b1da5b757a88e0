"""Time link suggestions beside `annotate`, or fit the weights of incoming suggestions."""

import time
from collections.abc import Callable
from pathlib import Path

import click
import numpy as np
from interfaces import MACHINE, first_words, read_stories, stories_option
from sklearn.linear_model import LogisticRegression
from tables import heading, row

from linkwise import Linker
from linkwise.api.suggesting.incoming import gather_evidence
from linkwise.cli.options import kb_option
from linkwise.evaluation.inex import incoming_qrels, orphan
from linkwise.learning.splits import checked_split, training_articles
from linkwise.learning.train import DEFAULT
from linkwise.text.documents import parse

SIZES = {800: 20, 100_000: 2}  # words, and repeats
TITLE = "Panama Canal expansion"


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@kb_option
@stories_option
def speed(kb: Path | None, stories: Path | None) -> None:
    """Processor time of each interface, on a story and on a book."""
    linker, source = Linker.load(kb), "\n\n".join(read_stories(stories))
    calls: dict[str, Callable[[str], object]] = {
        "annotate": linker.annotate,
        "suggest": linker.suggest,
        "suggest, wikitext": lambda text: linker.suggest(parse(text, "wikitext"), title=TITLE),
        "suggest_incoming": lambda text: linker.suggest_incoming(text, TITLE),
    }
    print(MACHINE)
    heading("Call", "Words", "Milliseconds", "Times annotate's")
    for words, repeats in SIZES.items():
        text = first_words(source, words)
        times = {name: _least_seconds(call, text, repeats) for name, call in calls.items()}
        for name, taken in times.items():
            row(name, f"{words:,}", f"{1000 * taken:.1f}", f"{taken / times['annotate']:.1f}")


@main.command()
@kb_option
def fit(kb: Path | None) -> None:
    """Fit on the stored articles that neither train the model nor test it."""
    linker = Linker.load(kb)
    knowledge = linker.knowledge
    used = [*training_articles(knowledge, DEFAULT.articles), *checked_split(knowledge).test]
    taken = {article.topic for article in used}
    features, labels, weights = [], [], []
    for article in knowledge.articles():
        if article.genre == "digest" or article.topic in taken:
            continue
        each = orphan(linker, article)
        if wanted := incoming_qrels(linker, [each])[each.id]:
            evidence = gather_evidence(
                each.linker.knowledge, linker.model, each.text, knowledge.title(article.topic)
            )
            is_source = np.isin(evidence.articles, np.array(knowledge.find_all(wanted)))
            # Nearly all rows are alike, so one in 20 of those stands for the others.
            is_rare = is_source | evidence.names_it
            rows = is_rare | (evidence.articles % 20 == 0)
            features.append(np.column_stack(list(evidence.features.values()))[rows])
            labels.append(is_source[rows])
            # A few articles have most of the in-links, and must not decide for all.
            weights.append(np.where(is_rare, 1, 20)[rows] / np.sqrt(len(wanted)))
    fitted = LogisticRegression(C=10, solver="newton-cholesky")
    fitted.fit(*map(np.concatenate, (features, labels, weights)))
    print(f"{len(features)} articles:", fitted.coef_[0].round(2), fitted.intercept_[0].round(2))


def _least_seconds(call: Callable[[str], object], text: str, repeats: int) -> float:
    call(text[:1000])
    times = []
    for _ in range(repeats):
        start = time.process_time()
        call(text)
        times.append(time.process_time() - start)
    return min(times)


if __name__ == "__main__":
    main()
