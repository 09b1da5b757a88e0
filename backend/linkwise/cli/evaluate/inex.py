"""`linkwise evaluate inex`"""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING

import click

from linkwise.cli.options import EXISTING_FILE, FILE, FOLDER, force_option, kb_option
from linkwise.cli.printing import note, print_table
from linkwise.errors import LinkwiseError
from linkwise.text.inputs import Reading, Unreadable, read_records

if TYPE_CHECKING:
    from linkwise.api.linker import Linker
    from linkwise.evaluation.assessment import Assessment, RunScores
    from linkwise.evaluation.inex import Experiment
    from linkwise.evaluation.ranking import Ranked
    from linkwise.learning.gold import Story


@click.command()
@click.argument("gold", required=False, type=EXISTING_FILE)
@kb_option
@click.option("--incoming", is_flag=True, help="Score the links to each orphan, not those from it.")
@click.option(
    "--documents", type=EXISTING_FILE, help='In place of GOLD: JSON Lines of {"id", "text"} alone.'
)
@click.option(
    "--qrels", multiple=True, type=EXISTING_FILE, help="Judgments in TREC format. Repeatable."
)
@click.option(
    "--run", "runs", multiple=True, type=EXISTING_FILE, help="A run in TREC format. Repeatable."
)
@click.option(
    "--export",
    metavar="FOLDER",
    type=FOLDER,
    help="Write the documents, our runs and the judgments there.",
)
@click.option(
    "--plot",
    type=FILE,
    help="Draw precision against recall into this PNG, SVG or PDF file.",
)
@force_option
def inex(
    gold: Path | None,
    kb: Path | None,
    incoming: bool,
    documents: Path | None,
    qrels: tuple[Path, ...],
    runs: tuple[Path, ...],
    export: Path | None,
    plot: Path | None,
    force: bool,
) -> None:
    """Ranked suggestions, scored as at INEX.

    Without GOLD, it orphans the held-out articles, and scores against the links that they had.

    \b
    Examples:
      linkwise evaluate inex --kb my-wiki.sqlite --plot inex.png --export experiment
      linkwise evaluate inex --kb my-wiki.sqlite --qrels judged.qrels --run theirs.run
      linkwise evaluate inex stories.jsonl
    """
    from linkwise import Linker
    from linkwise.evaluation.assessment import Assessment
    from linkwise.evaluation.export import DOCUMENTS, OUR_RUN, QRELS, Export
    from linkwise.evaluation.trec import read_qrels, read_run
    from linkwise.system import overwriting

    if sum(map(bool, (gold, documents, incoming))) > 1:
        raise click.UsageError("Give only one of GOLD, --documents and --incoming.")
    if documents and not qrels and (runs or plot or not export):
        raise click.UsageError("--documents needs --qrels to score by, or only --export.")
    if plot:
        if plot.suffix.lower() not in (".png", ".svg", ".pdf"):
            raise click.UsageError("--plot takes a file whose name ends in .png, .svg or .pdf.")
        from linkwise.evaluation.plots import PLOT, plot_precision_recall

    judged = {str(path): read_qrels(path) for path in qrels}
    outside = {str(path): read_run(path) for path in runs}
    linker = Linker.load(kb)
    inputs = [path for path in (gold, documents, *qrels, *runs, linker.knowledge.path) if path]
    if plot:
        overwriting.check(plot, PLOT, inputs, force)
    if export:  # what is known before the experiment is run
        Export(export, inputs, force).check([DOCUMENTS, OUR_RUN, *([] if documents else [QRELS])])
    experiment = _experiment(linker, gold, documents, incoming)
    for path, qrels_of in judged.items():
        experiment.check_documents(path, qrels_of)
    for path, run in outside.items():
        experiment.check_documents(path, run.anchors)
    all_runs = [*experiment.runs, *outside.values()]
    [(name, count)] = Counter(run.name for run in all_runs).most_common(1)
    if count > 1:
        raise LinkwiseError(f"{count} runs are named {name}. Change the last column of one.")

    if experiment.note:
        click.echo(experiment.note)
    if export:
        Export(export, inputs, force).write(linker.knowledge, experiment)
        note(f"Wrote the experiment to {export}.")
    panels = {}
    for heading, judgments in (experiment.judgments | judged).items():
        assessment = Assessment(linker.knowledge, judgments)
        if not assessment.links:
            raise LinkwiseError(f"{heading} has no relevant link to score by.")
        scores = {run.name: assessment.score(run) for run in all_runs}
        _print_scores(heading, assessment, scores)
        panels[heading] = {name: each.curve for name, each in scores.items()}
    if plot:
        plot_precision_recall(panels, plot, inputs)


def _experiment(
    linker: "Linker", gold: Path | None, documents: Path | None, incoming: bool
) -> "Experiment":
    from linkwise.evaluation.inex import on_orphans, on_stories
    from linkwise.learning.gold import read_gold

    if gold:
        return on_stories(linker, read_gold(gold), gold.name)
    if documents:
        return on_stories(linker, _unlabelled(documents))
    return on_orphans(linker, incoming)


def _unlabelled(path: Path) -> list["Story"]:
    from linkwise.learning.gold import Story

    # As in a gold file, one without an id is named by its place, and not by its line.
    stories = []
    for record in read_records([path], Reading(json_lines=True)):
        if isinstance(record, Unreadable):
            raise LinkwiseError(str(record))
        stories.append(Story.model_construct(id=record.fields.get("id"), text=record.text))
    if not stories:
        raise LinkwiseError(f"{path} holds no documents.")
    return stories


def _print_scores(heading: str, judged: "Assessment", scores: Mapping[str, "RunScores"]) -> None:
    from linkwise.evaluation.assessment import mean_average_precision

    print_table(
        f"{heading}: {len(judged.relevant)} documents, {judged.links:,} relevant links, "
        f"{judged.trivial_links:,} of them trivial",
        ("", "MAP", "P@5", "P@10", "From trivial links", "MAP without them"),
        [
            (
                name,
                mean_average_precision(run.lists),
                *(f"{run.precision_at(rank):.1f}" for rank in (5, 10)),
                f"{run.trivial_share:.1f}",
                mean_average_precision(run.without_trivia) if run.without_trivia else "-",
            )
            for name, run in scores.items()
        ],
    )
    print_table(
        "Paired two-tailed t-tests",
        ("", "Difference", "Without trivial links"),
        [
            (
                f"{one} - {other}",
                _difference(scores[one].lists, scores[other].lists),
                _difference(scores[one].without_trivia, scores[other].without_trivia),
            )
            for one, other in combinations(scores, 2)
        ],
    )


def _difference(one: Sequence["Ranked"], other: Sequence["Ranked"]) -> str:
    from linkwise.evaluation.assessment import average_precisions
    from linkwise.evaluation.ranking import paired_t_test

    if not one:
        return "-"
    first, second = average_precisions(one), average_precisions(other)
    p_value = paired_t_test(first, second)
    verdict = "no test" if p_value is None else f"p = {p_value:.2g}"
    return f"{100 * (first - second).mean():+.1f} ({verdict})"
