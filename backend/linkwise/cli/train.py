"""`linkwise train`"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from linkwise.cli.bars import progress_bars
from linkwise.cli.options import kb_option
from linkwise.cli.terminal import printable
from linkwise.errors import LinkwiseError

if TYPE_CHECKING:
    from linkwise.knowledge.base import KnowledgeBase
    from linkwise.learning.adapt import Adaptation
    from linkwise.learning.gold import Story
    from linkwise.learning.own_model import OwnModel
    from linkwise.linking.model import Model

EXAMPLES = """\b
Examples:
  linkwise train
  linkwise train --gold stories.jsonl
  linkwise train --judgments study.sqlite --feedback
  linkwise train --forget
"""

GOLD_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def method_option(default: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option(
        "--method",
        type=click.Choice(["default", "paper"]),
        default=default,
        show_default=True,
        help="paper: Milne and Witten's own features, thresholds and classifier.",
    )


@click.command("train", epilog=EXAMPLES)
@kb_option
@click.option(
    "--gold", multiple=True, type=GOLD_FILE, help="Also learn from these labelled stories."
)
@click.option(
    "--judgments",
    multiple=True,
    type=GOLD_FILE,
    help="Adapt the model in use to these files of `linkwise judge`.",
)
@click.option("--feedback", is_flag=True, help="Adapt it to your feedback from the extension.")
@click.option("--forget", is_flag=True, help="Undo all that judgments and feedback taught it.")
@click.argument("more", metavar="[FILE...]", nargs=-1, type=GOLD_FILE)
@method_option("default")
def command(
    kb: Path | None,
    gold: tuple[Path, ...],
    judgments: tuple[Path, ...],
    feedback: bool,
    forget: bool,
    more: tuple[Path, ...],
    method: str,
) -> None:
    """Train a model on the knowledge base's own articles, or adapt it to people's judgments.

    It is saved beside the knowledge base, and used from then on. What learns from people is
    tested on held-out answers first, and the old model stays if the new one is worse.

    Any FILE is one more for --gold or --judgments. The starter holds no articles, so there --gold
    refines the model in the package.
    """
    from linkwise.knowledge.base import KnowledgeBase
    from linkwise.learning.own_model import OwnModel

    if more and not (gold or judgments):
        raise click.UsageError("Put --gold or --judgments before the files.")
    if sum(map(bool, (gold, judgments or feedback, forget))) > 1:
        raise click.UsageError(
            "Give only one of --gold, --forget, and --judgments or --feedback. "
            "To learn from both kinds, train with --gold first."
        )
    if method == "paper" and (gold or judgments or feedback or forget):
        raise click.UsageError(
            "The paper's method learns from Wikipedia alone, so it takes no --gold, --judgments, "
            "--feedback or --forget."
        )
    files = list({file.resolve(): file for file in gold + judgments + more}.values())
    stories = _read_stories(files) if gold else []
    knowledge = KnowledgeBase.load(kb)
    own = OwnModel(knowledge.path)

    if forget:
        news = "Forgot the judgments" if own.forget_judgments() else "There is nothing to forget"
        click.echo(printable(f"{news}. {own.in_use().origin}."))
    elif judgments or feedback:
        _adapt(knowledge, own, files, feedback)
    elif gold:
        _refine(knowledge, own, stories, ", ".join(file.name for file in files))
    else:
        _save(own, _train(knowledge, method))


def _read_stories(files: Sequence[Path]) -> list["Story"]:
    from linkwise.evaluation.judging.schema import is_judgments_file
    from linkwise.learning.gold import read_gold

    for file in files:
        if file.is_file() and is_judgments_file(file):  # a pipe can be read only once
            raise LinkwiseError(f"{file} is a judgments file. Give it with --judgments.")
    return [story for file in files for story in read_gold(file)]


def _train(knowledge: "KnowledgeBase", method: str) -> "Model":
    from linkwise.learning.recipes import RECIPES
    from linkwise.learning.train import train

    if knowledge.is_starter:
        raise LinkwiseError(
            "The starter holds no articles to train on. Give --gold, --judgments or --feedback, "
            "or run `linkwise build`."
        )
    with progress_bars() as report:
        return train(knowledge, RECIPES[method], report)


def _refine(
    knowledge: "KnowledgeBase", own: "OwnModel", stories: list["Story"], source: str
) -> None:
    from linkwise.evaluation.retraining import compare_on_gold
    from linkwise.knowledge import starter
    from linkwise.learning.refine import train_on_gold
    from linkwise.linking.model import load_model

    in_use = own.in_use()
    start = load_model(starter.MODEL) if knowledge.is_starter else _train(knowledge, "default")
    model = train_on_gold(knowledge, start, stories, source)
    comparison = compare_on_gold(knowledge, in_use, model, stories)
    rows = {
        name: [f"{getattr(scores, name.lower()).value:.1f}" for scores in comparison]
        for name in ("Precision", "Recall", "F1")
    }
    _print_table(f"On {len(comparison.after.wanted):,} stories, by cross-validation", rows)
    if comparison.is_worse:
        click.echo("Kept the old model: the new one has a lower F1.")
    else:
        _save(own, model, in_use)


def _adapt(knowledge: "KnowledgeBase", own: "OwnModel", files: list[Path], feedback: bool) -> None:
    from linkwise.evaluation.judging.votes import read_judged
    from linkwise.evaluation.retraining import lesson_of
    from linkwise.learning.adapt import adapt
    from linkwise.learning.feedback.store import FeedbackStore
    from linkwise.learning.lessons import FeedbackLesson, Lesson
    from linkwise.learning.own_model import is_adapted

    start, in_use = own.before_judgments(), own.in_use()
    lessons: list[Lesson] = [
        lesson_of(knowledge, start, each) for file in files for each in read_judged(file, knowledge)
    ]
    sources = [file.name for file in files]
    if feedback:
        lessons += [
            FeedbackLesson(start, *each) for each in FeedbackStore().cases(knowledge.about.wiki)
        ]
        sources.append("the reader's feedback")
    with progress_bars() as report:
        result = adapt(start, in_use, lessons, ", ".join(sources), report)

    _print_adaptation(result)
    if result.model:
        _save(own, result.model, in_use)
        return
    click.echo(f"Kept the old model: the new one {result.fault}.")
    if is_adapted(in_use):
        click.echo("It still has what earlier judgments taught it, which --forget undoes.")


def _print_adaptation(result: "Adaptation") -> None:
    both = before, after = result.before, result.after
    rows = {"Rejected links made": [f"{each.unwanted_links:,}" for each in both]}
    if before.wanted:
        rows[f"Wanted links made, of {before.wanted:,}"] = [
            f"{each.wanted_links:,}" for each in both
        ]
        rows["F1 on those"] = [f"{each.f1:.1f}" for each in both]
    rows["Unjudged links made"] = [f"{each.unjudged_links:,}" for each in both]
    if before.targets:
        rows[f"Right targets, of {before.targets:,}"] = [f"{each.right_targets:,}" for each in both]
    if before.moved_targets or after.moved_targets:
        rows["Unjudged targets changed"] = [f"{each.moved_targets:,}" for each in both]
    test = f"by {result.folds}-fold cross-validation" if result.folds > 1 else "a fifth held out"
    _print_table(f"On {result.judgments:,} judgments, {test}", rows)


def _print_table(heading: str, rows: dict[str, list[str]]) -> None:
    width = max(map(len, rows))
    click.echo(f"{heading}:")
    for name, (before, after) in {"": ["Before", "After"], **rows}.items():
        click.echo(f"  {name:{width}}  {before:>7}  {after:>7}")


def _save(own: "OwnModel", model: "Model", replaced: "Model | None" = None) -> None:
    from linkwise.learning.own_model import is_adapted

    own.save(model)
    click.echo(printable(f"Saved {own.path}. {model.origin}."))
    if replaced and is_adapted(replaced) and not set(replaced.gold) <= set(model.gold):
        click.echo("What it had learned from other judgments or feedback is gone.")
