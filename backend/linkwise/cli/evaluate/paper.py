"""The subcommands that repeat Milne and Witten's experiments."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import click

from linkwise.cli.options import FOLDER, force_option, kb_option, method_option
from linkwise.cli.printing import print_table

if TYPE_CHECKING:
    from linkwise.evaluation.metrics import Scores
    from linkwise.evaluation.paper import Experiments

TABLES = {
    "1": "Classifiers for disambiguation",
    "2": "Disambiguation algorithms",
    "3": "Classifiers for link detection",
    "4": "Link detection algorithms",
}


@click.command()
@click.argument("numbers", metavar="[1|2|3|4]...", nargs=-1, type=click.Choice(list(TABLES)))
@kb_option
@method_option("paper")
def tables(numbers: tuple[str, ...], kb: Path | None, method: str) -> None:
    """The paper's tables, or all four."""
    experiments = _experiments(kb, method)
    for number in numbers or TABLES:
        _print_scores(
            f"Table {number}: {TABLES[number]}", getattr(experiments, f"table_{number}")()
        )


@click.command()
@click.argument("folder", type=FOLDER)
@kb_option
@method_option("paper")
@force_option
def figures(folder: Path, kb: Path | None, method: str, force: bool) -> None:
    """The paper's two threshold sweeps, plotted into FOLDER."""
    from linkwise.evaluation.plots import PLOT, plot_sweep
    from linkwise.system import overwriting

    paths = {number: folder / f"figure-{number}.png" for number in (3, 5)}
    for path in paths.values():
        overwriting.check(path, PLOT, force=force)
    experiments = _experiments(kb, method)
    settings = experiments.method
    for number, sweep, title, axis, chosen in (
        (3, experiments.figure_3, "Disambiguation", "Least commonness", settings.min_commonness),
        (
            5,
            experiments.figure_5,
            "Link detection",
            "Least link probability",
            settings.min_link_probability,
        ),
    ):
        curve, path = sweep(), paths[number]
        plot_sweep(curve, title, axis, chosen, path)
        _print_scores(
            f"Figure {number}: {path}", {f"{least:.1%}": scores for least, scores in curve.items()}
        )


def _experiments(kb: Path | None, method: str) -> "Experiments":
    from linkwise.evaluation.paper import Experiments
    from linkwise.knowledge.base import KnowledgeBase
    from linkwise.learning.train import RECIPES

    experiments = Experiments(KnowledgeBase.load(kb), RECIPES[method])
    if experiments.note:
        click.echo(experiments.note)
    return experiments


def _print_scores(heading: str, rows: Mapping[str, "Scores"]) -> None:
    cells = [(name, row.recall, row.precision, row.f1) for name, row in rows.items()]
    print_table(heading, ("", "Recall", "Precision", "F1"), cells)
