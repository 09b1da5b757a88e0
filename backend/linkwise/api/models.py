"""Which model a knowledge base is linked with."""

from dataclasses import replace
from pathlib import Path

from linkwise.knowledge import starter
from linkwise.knowledge.about import About
from linkwise.linking.model import TASTES, Model, load_model

# The package's `readers` judges fame by shares of English Wikipedia, which need enough articles.
READERS_WIKI, READERS_ARTICLES = "enwiki", 5000


def model_for(about: About, own: Path) -> Model:
    """The model at `own`, or else the package's."""
    if own.exists():
        return with_readers(about, load_model(own))
    model = load_model(starter.MODEL)
    if _suits_readers(about):
        return model
    return replace(model, detectors={taste: model.detector(taste) for taste in TASTES[1:]})


def with_readers(about: About, model: Model) -> Model:
    """A model with no such taste takes the package's, and keeps what judgments taught it."""
    news = model.detector("news")
    if "readers" in model.detectors or not (_suits_readers(about) and news.trees.is_boosted):
        return model
    corrections = news.trees[len(news.trees) - news.corrections :]
    readers = load_model(starter.MODEL).detector("readers")
    return model.with_detector("readers", readers.corrected(corrections))


def _suits_readers(about: About) -> bool:
    return about.wiki == READERS_WIKI and about.articles >= READERS_ARTICLES
