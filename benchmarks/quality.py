"""The figures of docs/measurements.md that `linkwise evaluate` does not print."""

import os
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import numpy as np
from dumps import write_share
from tables import heading, row

from linkwise import Linker
from linkwise.evaluation.spans import score_spans
from linkwise.evaluation.topics import FOLDS, TopicReport, cross_validated, score_topics
from linkwise.knowledge.base import KnowledgeBase
from linkwise.knowledge.build.pipeline import build
from linkwise.learning.examples import Labelled, topic_examples
from linkwise.learning.gold import Story, read_gold, taste_of
from linkwise.learning.refine import with_untrained_readers
from linkwise.learning.splits import split_articles
from linkwise.learning.train import DEFAULT, PAPER, train
from linkwise.linking.model import Model

PATH = click.Path(exists=True, path_type=Path)


def measures(report: TopicReport) -> list[object]:
    scores = report.scores
    return [f"{scores.precision.value:.1f}", f"{scores.recall.value:.1f}", scores.f1]


class Study:
    def __init__(self, kb: Path, gold: Path) -> None:
        self.linker, self.stories = Linker.load(kb), read_gold(gold)
        self.taste = taste_of(self.stories)
        self.texts = self.read_with(self.linker.knowledge)

    def read_with(self, knowledge: KnowledgeBase) -> list[Labelled]:
        return [Labelled.of_story(knowledge, story) for story in self.stories]

    @cached_property
    def models(self) -> list[Model]:
        """For each story, the shipped model as it would be without that story's fold."""
        return cross_validated(self.linker.model, self.taste, self.texts)


@click.group(chain=True)
@click.option("--kb", type=PATH, required=True, help="Built from the whole sample.")
@click.option("--gold", type=PATH, required=True, help="The stories that the model learned from.")
@click.pass_context
def main(context: click.Context, kb: Path, gold: Path) -> None:
    """Print Markdown tables."""
    context.obj = Study(kb, gold)


@main.command()
@click.pass_obj
def densities(study: Study) -> None:
    """Each density, on whole stories, on their first 100 words, and on 10,000 words of them."""
    knowledge = study.linker.knowledge
    openings = [replace(text, text=" ".join(text.text.split(" ")[:100])) for text in study.texts]
    long_texts = []
    for fold in range(FOLDS):
        stories = study.stories[fold::FOLDS]
        words = np.cumsum([len(story.text.split()) for story in stories])
        stories = stories[: words.searchsorted(10_000) + 1]
        joined = Story(
            text="\n\n".join(story.text for story in stories),
            # Only titles and grades are scored, so the links' places need not move.
            links=[link for story in stories for link in story.links],
            topics=[title for story in stories for title in story.topics],
        )
        long_texts.append(Labelled.of_story(knowledge, joined))

    heading("Density", "Text", "Links in 100 words", "Precision", "Recall", "F1")
    for density in ("fewer", "normal", "more"):
        for name, texts in (
            ("100 words", openings),
            ("Story", study.texts),
            ("10,000", long_texts),
        ):
            report = score_topics(texts, study.models[: len(texts)], study.taste, density)
            rate = (
                100 * report.scores.predicted.sum() / sum(len(text.text.split()) for text in texts)
            )
            row(density, name, f"{rate:.1f}", *measures(report))


@main.command()
@click.pass_obj
def calibration(study: Study) -> None:
    """How often topics with each score were wanted."""
    model = study.linker.model
    found = topic_examples(study.texts, model.scorer())
    scores = np.zeros(len(found.labels))
    for fold in range(FOLDS):
        rows = found.texts % FOLDS == fold
        scores[rows] = (
            study.models[fold]
            .detector(study.taste)
            .trees.probabilities(found.select(rows).features)
        )
    heading("Score", "Topics", "Mean score", "Share wanted")
    for low, high in ((0, 0.1), (0.1, 0.3), (0.3, 0.5), (0.5, 0.7), (0.7, 0.9), (0.9, 1)):
        rows = (low <= scores) & (scores < high)
        means = (f"{values[rows].mean():.2f}" for values in (scores, found.labels))
        row(f"{low} to {high}", rows.sum(), *means)


@main.command()
@click.argument("sample", type=PATH)
@click.argument("titles", type=PATH)
@click.pass_obj
def sizes(study: Study, sample: Path, titles: Path) -> None:
    """The shipped model on parts of the sample, and a model from a quarter on all of it."""
    heading("Trained with", "Run with", "Precision", "Recall", "F1")
    row("All", "All", *measures(score_topics(study.texts, study.models, study.taste)))
    for denominator in (4, 8):
        with TemporaryDirectory() as name:
            folder = Path(name, "dumps")
            write_share(sample, folder, denominator)
            workers = os.cpu_count() or 1
            path = build([folder], Path(name, "part.sqlite"), titles=[titles], workers=workers)
            knowledge = KnowledgeBase(path)
            texts = study.read_with(knowledge)
            row(
                "All", f"1/{denominator}", *measures(score_topics(texts, study.models, study.taste))
            )
            if denominator == 4:
                model = with_untrained_readers(train(knowledge))
                models = cross_validated(model, study.taste, study.texts, taught_on=texts)
                row("1/4", "All", *measures(score_topics(study.texts, models, study.taste)))


@main.command()
@click.argument("spans", type=PATH)
@click.pass_obj
def ablations(study: Study, spans: Path) -> None:
    """The default, less one thing at a time. All train on fewer pages, to save time."""
    knowledge = study.linker.knowledge
    given = [Labelled.of_story(knowledge, story) for story in read_gold(spans)]
    held_out = [Labelled.of_article(knowledge, each) for each in split_articles(knowledge).test]
    base = replace(DEFAULT, articles={"long": 120, "short": 300, "digest": 150})

    def without(*parts: str) -> dict[str, list[str]]:
        return {
            stage: [
                name for name in getattr(base, stage) if not any(part in name for part in parts)
            ]
            for stage in ("sense_features", "topic_features")
        }

    recipes = {
        "Nothing": base,
        "Smoothing, case and titles as anchors": replace(
            base, method=replace(base.method, smooths_counts=False)
        ),
        "Reading of names": replace(base, method=replace(base.method, reads_names=False)),
        "The ban on trivia": replace(base, method=replace(base.method, links_trivia=True)),
        "Ambiguous terms as context": replace(
            base, method=replace(base.method, context_commonness=1)
        ),
        "Counts from news digests": replace(base, **without("news")),
        "Title words": replace(base, **without("title_words")),
        "All features but the paper's": replace(
            base, sense_features=PAPER.sense_features, topic_features=PAPER.topic_features
        ),
    }
    heading(
        "Taken out", "F1", "F1 with no gold stories", "Spans of SPANS", "Spans of held-out articles"
    )
    for name, recipe in recipes.items():
        model = with_untrained_readers(train(knowledge, recipe))
        models = cross_validated(model, study.taste, study.texts)
        figures = (
            score_topics(study.texts, models, study.taste).scores.f1,
            score_topics(study.texts, [model] * len(models)).scores.f1,
            score_spans(given, model).accuracy,
            score_spans(held_out, model).accuracy,
        )
        row(name, *(f"{figure.value:.1f}" for figure in figures))


if __name__ == "__main__":
    main()
