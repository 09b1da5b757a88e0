"""Measures what simulated judges and readers teach a model."""

import random
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from statistics import mean, median
from zoneinfo import available_timezones

import click
from babel import Locale
from tables import heading, row

from linkwise import Linker
from linkwise.evaluation.replay import replay_labels, replay_reader
from linkwise.evaluation.retraining import judged_text
from linkwise.evaluation.topics import score_topics
from linkwise.learning.adapt import adapt, corrections
from linkwise.learning.examples import Labelled, join
from linkwise.learning.gold import Story, read_gold

JUDGMENTS = (50, 200, 1000)
PRESSES = (10, 30, 80)
TESTED = 1 / 2  # of the stories


class Study:
    def __init__(self, gold: Path, seeds: int) -> None:
        self.shipped, self.stories, self.seeds = Linker.load("starter"), read_gold(gold), seeds
        self.knowledge, model = self.shipped.knowledge, self.shipped.model
        self.wikipedia = Linker(
            self.knowledge,
            replace(model, detectors={"editors": model.detector("editors")}),
        )

    def splits(self) -> list[tuple[list[Story], list[Story]]]:
        """For each seed, the stories to learn from, in order, and those to test on."""
        size, cut = len(self.stories), int(len(self.stories) * TESTED)
        orders = (random.Random(seed).sample(self.stories, size) for seed in range(self.seeds))
        return [(order[cut:], order[:cut]) for order in orders]


def spread(values: Sequence[float], form: str) -> str:
    return f"{mean(values):{form}} ({min(values):{form}} to {max(values):{form}})"


@click.group(chain=True)
@click.argument("gold", type=click.Path(exists=True, path_type=Path))
@click.option("--seeds", default=5, show_default=True)
@click.pass_context
def main(context: click.Context, gold: Path, seeds: int) -> None:
    """Print Markdown tables, with the mean and the range over seeds."""
    context.obj = Study(gold, seeds)


@main.command()
@click.pass_obj
def judges(study: Study) -> None:
    """The stories' labels, replayed as judgments on a model that knows only Wikipedia."""
    knowledge, start = study.knowledge, study.wikipedia.model
    heading("Judgments", "Stories", "Saved", "Precision", "Recall", "F1", "Gain in F1")
    tests = [
        (taught, [Labelled.of_story(knowledge, story) for story in tested])
        for taught, tested in study.splits()
    ]
    befores = [score_topics(texts, [start] * len(texts)).scores for _, texts in tests]
    for count in (0, *JUDGMENTS):
        sizes, saved, afters = [0], 0, befores
        if count:
            sizes, afters = [], []
            for taught, texts in tests:
                judged = replay_labels(study.wikipedia, taught, count)
                answers = [judged_text(knowledge, start, each) for each in judged]
                model = adapt(start, start, answers, "a replay").model
                saved += model is not None
                sizes.append(len(answers))
                afters.append(score_topics(texts, [model or start] * len(texts)).scores)
        figures = (
            f"{mean(getattr(each, name).value for each in afters):.1f}"
            for name in ("precision", "recall", "f1")
        )
        gains = [new.f1.value - old.f1.value for old, new in zip(befores, afters, strict=True)]
        row(count, f"{mean(sizes):.0f}", saved, *figures, spread(gains, "+.1f"))


def places() -> set[str]:
    """CLDR's countries and regions, and the cities that name time zones."""
    cities = {zone.rpartition("/")[2].replace("_", " ") for zone in available_timezones()}
    return {*Locale("en").territories.values(), *cities}


@main.command()
@click.pass_obj
def readers(study: Study) -> None:
    """A reader who knows places, and one who presses at random, with the shipped model."""
    linker, known = study.shipped, places()
    kinds: dict[str, Callable[[str], bool]] = {
        "Knows places": known.__contains__,
        "Random": lambda title: random.Random(title).random() < 0.2,
    }
    heading("Reader", "Presses", "Saved", "Known links left, %", "Other links left, %")
    linked = {story.text: titles(linker, story.text) for story in study.stories}
    for kind, knows in kinds.items():
        presses = [
            list(islice(replay_reader(linker, (each.text for each in taught), knows), max(PRESSES)))
            for taught, _ in study.splits()
        ]
        for count in PRESSES:
            saved, left = 0, []
            for answers, (_, tested) in zip(presses, study.splits(), strict=True):
                before = after = [title for story in tested for title in linked[story.text]]
                if model := adapt(linker.model, linker.model, answers[:count], "a replay").model:
                    adapted = Linker(study.knowledge, model)
                    after = [title for story in tested for title in titles(adapted, story.text)]
                    saved += 1
                # The extension mutes these by title, so only the others show what was learned.
                muted = {answer.group for answer in answers[:count]}
                old, new = (
                    Counter(knows(title) for title in each if title not in muted)
                    for each in (before, after)
                )
                left.append([100 * new[is_known] / old[is_known] for is_known in (True, False)])
            shares = (spread(column, ".0f") for column in zip(*left, strict=True))
            row(kind, f"{mean(len(each[:count]) for each in presses):.0f}", saved, *shares)


def titles(linker: Linker, text: str) -> list[str]:
    return [link.title for link in linker.annotate(text)]


@main.command()
@click.pass_obj
def speed(study: Study) -> None:
    """The processor time of linking with both stages corrected, beside the model before."""
    before, start = study.wikipedia, study.wikipedia.model
    judged = replay_labels(before, study.stories, max(JUDGMENTS))
    answers = [judged_text(study.knowledge, start, each) for each in judged]
    senses, topics = (
        join(each.senses for each in answers),
        join(each.topics(start) for each in answers),
    )
    trees, detector = start.disambiguator, start.detector()
    model = replace(start, disambiguator=trees + corrections(trees, senses))
    model = model.with_detector("news", detector.corrected(corrections(detector.trees, topics)))
    after = Linker(study.knowledge, model)

    def seconds(linker: Linker, text: str) -> float:
        began = time.process_time()
        linker.annotate(text, threshold=1)  # so that neither has more links to write
        return time.process_time() - began

    # The two take turns, so that the machine's load falls on both alike.
    ratios = []
    for story in study.stories:
        turns = [(seconds(before, story.text), seconds(after, story.text)) for _ in range(5)]
        old, new = map(min, zip(*turns, strict=True))
        ratios.append(new / old)
    heading("Time after, over time before")
    row(f"{median(ratios):.3f}")


if __name__ == "__main__":
    main()
