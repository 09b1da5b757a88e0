"""Which articles are for training, for configuration and for the final test."""

import random
from typing import NamedTuple

from linkwise.errors import LinkwiseError
from linkwise.knowledge.base import Article, KnowledgeBase

SEED = 2008
TRAINING, CONFIGURATION, TEST = 500, 100, 100  # as in the paper
FEWEST_LONG = 70


class Split(NamedTuple):
    training: list[Article]
    configuration: list[Article]
    test: list[Article]
    note: str  # says how a small wiki's split departs from the paper's


def split_articles(knowledge: KnowledgeBase) -> Split:
    """The paper's split, of articles with 50 links or more, in proportion if there are too few."""
    return _split(_shuffled(knowledge))


def checked_split(knowledge: KnowledgeBase) -> Split:
    """The split, for those that need test articles."""
    split = split_articles(knowledge)
    if not split.test:
        raise LinkwiseError(
            f"{knowledge.path} holds too few articles to test on. "
            "The starter holds none: run `linkwise build`."
        )
    return split


def _split(articles: list[Article]) -> Split:
    long = [article for article in articles if article.genre == "long"]
    pool = (
        long
        if len(long) >= FEWEST_LONG
        else [article for article in articles if article.genre != "digest"]
    )
    whole = TRAINING + CONFIGURATION + TEST
    pool = pool[:whole]
    tested, configured = (len(pool) * part // whole for part in (TEST, TEST + CONFIGURATION))
    note = ""
    if len(long) < whole:
        note = (
            f"Only {len(long)} articles have 50 links or more, so the split is scaled down to "
            f"{len(pool) - configured}, {configured - tested} and {tested}"
            f"{', and includes shorter articles' * (len(long) < FEWEST_LONG)}."
        )
    return Split(pool[configured:], pool[tested:configured], pool[:tested], note)


def training_articles(knowledge: KnowledgeBase, counts: dict[str, int]) -> list[Article]:
    """Up to so many of each genre, but no test article, so that those stay a fair test."""
    shuffled = _shuffled(knowledge)
    tested = {article.topic for article in _split(shuffled).test}
    articles = [article for article in shuffled if article.topic not in tested]
    return [
        article
        for genre, count in counts.items()
        for article in [article for article in articles if article.genre == genre][:count]
    ]


def _shuffled(knowledge: KnowledgeBase) -> list[Article]:
    articles = knowledge.articles()
    random.Random(SEED).shuffle(articles)
    return articles
