"""Train a model on a wiki's own articles."""

from collections.abc import Iterator, Sequence

from linkwise.knowledge.base import KnowledgeBase
from linkwise.learning.examples import Labelled, enough, sense_examples, topic_examples
from linkwise.learning.recipes import DEFAULT, Recipe
from linkwise.learning.splits import training_articles
from linkwise.linking.model import Model
from linkwise.system.progress import Report, silent

# With no reader's judgment to go by, link what the wiki's editors are likelier to link than not.
THRESHOLDS = {"fewer": 0.7, "normal": 0.5, "more": 0.3}


def train(knowledge: KnowledgeBase, recipe: Recipe = DEFAULT, report: Report = silent) -> Model:
    articles = training_articles(knowledge, recipe.articles)
    texts = [Labelled.of_article(knowledge, article) for article in articles]
    if recipe.learns_from_excerpts:
        texts += [text.excerpt(seed=0) for text in texts]

    senses = sense_examples(_reported(texts, "Learning to disambiguate", report), recipe.method)
    disambiguator = recipe.fit(enough(senses, "ambiguous links"), recipe.sense_features)
    # The same texts serve twice, as in the paper: fewer wrong senses then confuse the detector.
    topics = topic_examples(
        _reported(texts, "Learning to detect", report), recipe.method, disambiguator
    )
    detector = recipe.fit(enough(topics, "linked and unlinked topics"), recipe.topic_features)

    origin = (
        f"The {recipe.name} method, trained on {len(articles):,} pages of {knowledge.about.wiki}"
    )
    return Model(recipe.method, THRESHOLDS, origin, disambiguator, detector, detector)


def _reported(texts: Sequence[Labelled], stage: str, report: Report) -> Iterator[Labelled]:
    for done, text in enumerate(texts, start=1):
        yield text
        report(stage, done, len(texts))
