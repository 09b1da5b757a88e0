"""Train a model on a wiki's own articles, by our recipe or by the paper's."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from linkwise.knowledge.base import KnowledgeBase
from linkwise.learning.examples import Examples, Labelled, enough, sense_examples, topic_examples
from linkwise.learning.splits import training_articles
from linkwise.learning.trees import bagged_trees, boosted_trees
from linkwise.linking import method
from linkwise.linking.detect import TOPIC_FEATURES
from linkwise.linking.disambiguate import SENSE_FEATURES
from linkwise.linking.forest import Trees
from linkwise.linking.model import USUAL_THRESHOLDS, Detector, Model, Scorer
from linkwise.system.progress import Report, silent


@dataclass(frozen=True)
class Recipe:
    name: str
    method: method.Method
    articles: dict[str, int]  # how many of each genre
    learns_from_excerpts: bool
    sense_features: Sequence[str]
    topic_features: Sequence[str]
    fit: Callable[[Examples, Sequence[str]], Trees]


PAPER = Recipe(
    "paper",
    method.PAPER,
    articles={"short": 500},
    learns_from_excerpts=False,
    sense_features=("commonness", "relatedness", "context_quality"),
    topic_features=(
        *("link_probability_average", "link_probability_maximum"),
        *("relatedness", "relatedness_to_others", "confidence_average", "confidence_maximum"),
        *("generality", "frequency", "first_occurrence", "last_occurrence", "spread"),
    ),
    fit=bagged_trees,
)

DEFAULT = Recipe(
    "default",
    method.DEFAULT,
    articles={"long": 400, "short": 800, "digest": 400},
    learns_from_excerpts=True,
    # Whether a topic has a page says little: in a whole wiki, all do.
    sense_features=[name for name in SENSE_FEATURES if name != "has_page"],
    # The share of in-links stands for generality, as not every knowledge base has categories.
    topic_features=[name for name in TOPIC_FEATURES if name != "generality"],
    fit=boosted_trees,
)

RECIPES = {recipe.name: recipe for recipe in (DEFAULT, PAPER)}


def train(knowledge: KnowledgeBase, recipe: Recipe = DEFAULT, report: Report = silent) -> Model:
    articles = training_articles(knowledge, recipe.articles)
    texts = [Labelled.of_article(knowledge, article) for article in articles]
    if recipe.learns_from_excerpts:
        texts += [text.excerpt(seed=0) for text in texts]

    senses = sense_examples(
        _reported(texts, "Learning to disambiguate", report), Scorer(recipe.method)
    )
    disambiguator = recipe.fit(enough(senses, "ambiguous links"), recipe.sense_features)
    # The same texts serve twice, as in the paper: fewer wrong senses then confuse the detector.
    topics = topic_examples(
        _reported(texts, "Learning to detect", report), Scorer(recipe.method, disambiguator)
    )
    detector = recipe.fit(enough(topics, "linked and unlinked topics"), recipe.topic_features)

    origin = (
        f"The {recipe.name} method, trained on {len(articles):,} pages of {knowledge.about.wiki}"
    )
    return Model(
        recipe.method, origin, disambiguator, {"editors": Detector(detector, USUAL_THRESHOLDS)}
    )


def _reported(texts: Sequence[Labelled], stage: str, report: Report) -> Iterator[Labelled]:
    for done, text in enumerate(texts, start=1):
        yield text
        report(stage, done, len(texts))
