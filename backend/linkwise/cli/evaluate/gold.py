"""The subcommands that compare with what people chose."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from linkwise.cli.options import (
    EXISTING_FILE,
    density_option,
    kb_option,
    taste_option,
    threshold_option,
)
from linkwise.cli.printing import print_figures
from linkwise.errors import LinkwiseError

if TYPE_CHECKING:
    from linkwise.knowledge.base import KnowledgeBase
    from linkwise.learning.examples import Labelled
    from linkwise.linking.model import Taste


@click.command()
@click.argument("gold", nargs=-1, type=EXISTING_FILE)
@kb_option
@taste_option("The taste to test.  [default: readers for graded stories, else news]")
@density_option
@threshold_option()
def topics(
    gold: tuple[Path, ...],
    kb: Path | None,
    taste: "Taste | None",
    density: str,
    threshold: float | None,
) -> None:
    """Precision, recall and F1 of the topics linked.

    Without GOLD, it tests on held-out articles. Stories that the model was trained on are scored
    by cross-validation. In graded stories, precision counts the links of grade 1 or 2, and recall
    the topics of grade 2.
    """
    from linkwise import Linker
    from linkwise.evaluation.topics import FOLDS, cross_validated, score_topics, seen_in_training

    linker = Linker.load(kb)
    for name, texts in _test_sets(linker.knowledge, gold).items():
        models, heading = [linker.model] * len(texts), f"{name}: {len(texts)} documents"
        is_graded = any(text.grades for text in texts)
        tested = taste or ("readers" if is_graded else "news")
        if seen := seen_in_training(linker.model, tested, (text.text for text in texts)):
            heading += (
                f"; the model was trained on {seen}, so this is {FOLDS}-fold cross-validation"
            )
            models = cross_validated(linker.model, tested, texts)
        scores, obvious, recalls = score_topics(texts, models, tested, density, threshold)
        figures: dict[str, object] = {
            "Precision": scores.precision,
            "Recall": scores.recall,
            "F1": scores.f1,
        }
        found = ""
        if is_graded:
            figures["Obvious"] = obvious
            figures |= {f"Recall of kind {kind}": recall for kind, recall in recalls.items()}
            found = f"{scores.found.sum()} "
        figures["Correct"] = (
            f"{scores.correct.sum()} of {scores.predicted.sum()} linked, "
            f"and {found}of {scores.wanted.sum()} wanted"
        )
        print_figures(heading, figures)


@click.command()
@click.argument("gold", nargs=-1, type=EXISTING_FILE)
@kb_option
def spans(gold: tuple[Path, ...], kb: Path | None) -> None:
    """Disambiguation of given spans.

    Without GOLD, it tests on the links of held-out articles.
    """
    from linkwise import Linker
    from linkwise.evaluation.spans import score_spans

    linker = Linker.load(kb)
    for name, texts in _test_sets(linker.knowledge, gold).items():
        if not any(text.links for text in texts):
            raise LinkwiseError(
                f"{name} gives no link with offsets, so there is nothing to disambiguate."
            )
        report = score_spans(texts, linker.model)
        figures = {
            "Accuracy": report.accuracy,
            "Reachable": report.reachable,
            "Accuracy on those": report.accuracy_on_reachable,
            "Commonest sense on those": report.commonest_on_reachable,
            "Errors left, as a share of the commonest sense's": report.error_ratio,
        }
        print_figures(f"{name}: {report.mentions} mentions", figures)


@click.command()
@click.argument("pairs", nargs=-1, required=True, type=EXISTING_FILE)
@kb_option
def relatedness(pairs: tuple[Path, ...], kb: Path | None) -> None:
    """Correlation with pairs of topics that people scored."""
    from linkwise.evaluation.relatedness import score_relatedness
    from linkwise.knowledge.base import KnowledgeBase

    knowledge = KnowledgeBase.load(kb)
    for path in pairs:
        report = score_relatedness(knowledge, path)
        heading = f"{path.name}: {report.pairs} pairs, {report.known} with both topics known"
        print_figures(heading, {"Spearman": report.spearman, "Pearson": report.pearson})


def _test_sets(knowledge: "KnowledgeBase", gold: tuple[Path, ...]) -> dict[str, list["Labelled"]]:
    from linkwise.learning.examples import Labelled
    from linkwise.learning.gold import read_gold
    from linkwise.learning.splits import checked_split

    if gold:
        return {
            str(path): [Labelled.of_story(knowledge, story) for story in read_gold(path)]
            for path in gold
        }
    split = checked_split(knowledge)
    if split.note:
        click.echo(split.note)
    return {
        "Held-out articles": [Labelled.of_article(knowledge, article) for article in split.test]
    }
