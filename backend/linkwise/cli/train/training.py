"""Trains on the wiki's articles, and on gold stories."""

from collections.abc import Sequence
from pathlib import Path

from linkwise.api.models import with_readers
from linkwise.cli.bars import progress_bars
from linkwise.cli.printing import print_table, say
from linkwise.errors import LinkwiseError
from linkwise.evaluation.judging.schema import is_judgments_file
from linkwise.evaluation.retraining import compare_on_gold
from linkwise.knowledge import starter
from linkwise.knowledge.base import KnowledgeBase
from linkwise.learning.backups import set_model_aside
from linkwise.learning.gold import Story, read_gold
from linkwise.learning.own_model import OwnModel, learned_from
from linkwise.learning.refine import train_on_gold
from linkwise.learning.train import RECIPES, train
from linkwise.linking.model import Model, Taste, load_model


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


def refine(
    knowledge: KnowledgeBase, own: OwnModel, stories: list[Story], source: str, taste: Taste
) -> None:
    in_use = own.in_use()
    start = (
        load_model(starter.MODEL)
        if knowledge.is_starter
        else with_readers(knowledge.about, train_on_articles(knowledge, "default"))
    )
    # What the other tastes learned from gold stays.
    for other, detector in own.before_judgments().detectors.items():
        if other != taste and detector.gold:
            start = start.with_detector(other, detector)
    model = train_on_gold(knowledge, start, stories, source, taste)
    comparison = compare_on_gold(knowledge, in_use, model, stories, taste)
    rows = {
        name: [f"{getattr(scores, name.lower()).value:.1f}" for scores in comparison]
        for name in ("Precision", "Recall", "F1")
    }
    print_comparison(f"On {len(comparison.after.wanted):,} stories, by cross-validation", rows)
    if comparison.is_worse:
        say("Kept the old model: the new one has a lower F1.")
    else:
        save_in_place_of(own, model, knowledge.path)


def print_comparison(title: str, rows: dict[str, list[str]]) -> None:
    print_table(title, ("", "Before", "After"), [(name, *row) for name, row in rows.items()])


def save_in_place_of(own: OwnModel, model: Model, knowledge_path: Path) -> None:
    """What the old model learned from people may be all that is left of their answers."""
    if own.learned_from_people() - learned_from(model) - learned_from(load_model(starter.MODEL)):
        say(f"The old model had learned more, and is now {set_model_aside(knowledge_path)}.")
    save(own, model)


def save(own: OwnModel, model: Model, replaced: Model | None = None) -> None:
    own.save(model)
    say(f"Saved {own.path}. {model.origin}.")
    if replaced and not set(replaced.judged) <= set(model.judged):
        say("What it had learned from other judgments or feedback is gone.")
