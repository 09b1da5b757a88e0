"""Trains on the wiki's articles, and on gold stories."""

from collections.abc import Sequence
from pathlib import Path

from linkwise.cli.bars import progress_bars
from linkwise.cli.printing import say
from linkwise.cli.train.outcome import print_comparison, save
from linkwise.errors import LinkwiseError
from linkwise.evaluation.judging.schema import is_judgments_file
from linkwise.evaluation.retraining import compare_on_gold
from linkwise.knowledge import starter
from linkwise.knowledge.base import KnowledgeBase
from linkwise.learning.gold import Story, read_gold
from linkwise.learning.own_model import OwnModel
from linkwise.learning.recipes import RECIPES
from linkwise.learning.refine import train_on_gold
from linkwise.learning.train import train
from linkwise.linking.model import Model, load_model


def read_stories(files: Sequence[Path]) -> list[Story]:
    for file in files:
        if file.is_file() and is_judgments_file(file):  # a pipe can be read only once
            raise LinkwiseError(f"{file} is a judgments file. Give it with --judgments.")
    return [story for file in files for story in read_gold(file)]


def train_on_articles(knowledge: KnowledgeBase, method: str) -> Model:
    if knowledge.is_starter:
        raise LinkwiseError(
            "The starter holds no articles to train on. Give --gold, --judgments or --feedback, "
            "or run `linkwise build`."
        )
    with progress_bars() as report:
        return train(knowledge, RECIPES[method], report)


def refine(knowledge: KnowledgeBase, own: OwnModel, stories: list[Story], source: str) -> None:
    in_use = own.in_use()
    start = (
        load_model(starter.MODEL)
        if knowledge.is_starter
        else train_on_articles(knowledge, "default")
    )
    model = train_on_gold(knowledge, start, stories, source)
    comparison = compare_on_gold(knowledge, in_use, model, stories)
    rows = {
        name: [f"{getattr(scores, name.lower()).value:.1f}" for scores in comparison]
        for name in ("Precision", "Recall", "F1")
    }
    print_comparison(f"On {len(comparison.after.wanted):,} stories, by cross-validation", rows)
    if comparison.is_worse:
        say("Kept the old model: the new one has a lower F1.")
    else:
        save(own, model, in_use)
