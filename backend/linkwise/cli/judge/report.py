"""`linkwise judge report`"""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from linkwise.cli.judge.options import min_judges_option, study_argument
from linkwise.cli.options import kb_option
from linkwise.cli.printing import counted, print_table

if TYPE_CHECKING:
    from linkwise.evaluation.judging.report import Outcome, Report
    from linkwise.evaluation.judging.store import Store


@click.command()
@study_argument
@kb_option
@min_judges_option
@click.option("--documents", is_flag=True, help="List each document's progress instead.")
def report(study: Path, kb: Path | None, min_judges: int, documents: bool) -> None:
    """Show progress, votes, agreement, and each run's score.

    \b
    Example:
      linkwise judge report study.sqlite --min-judges 3
    """
    from linkwise.evaluation.judging.report import make_report
    from linkwise.evaluation.judging.store import Store
    from linkwise.knowledge.base import KnowledgeBase

    store = Store(study, KnowledgeBase.load(kb))
    if documents:
        _print_documents(store, min_judges)
        return
    figures = make_report(store, min_judges)
    click.echo(
        f"{counted(figures.documents, 'document')}, {figures.complete:,} fully judged; "
        f"{counted(figures.pool.total(), 'link')} in the pool; "
        f"{counted(len(figures.judges), 'judge')}\n"
    )
    for print_part in (
        _print_judges,
        _print_table_5,
        _print_added,
        _print_waiting,
        _print_agreement,
        _print_scores,
    ):
        print_part(figures)


def _print_documents(store: "Store", min_judges: int) -> None:
    from linkwise.evaluation.judging.votes import DocumentVotes

    rows = []
    for record in store.records():
        votes = DocumentVotes(record)
        judged, waiting = votes.count(min_judges), votes.waiting(min_judges).links
        state = "yes" if judged.is_complete else "no"
        rows.append(
            (
                record.name,
                len(record.pool),
                len(record.judgments),
                len(judged.relevant),
                state,
                waiting,
            )
        )
    columns = ("", "Pool", "Judges", "Relevant topics", "Fully judged", "Additions waiting")
    print_table("Documents", columns, rows)


def _print_judges(figures: "Report") -> None:
    rows = [
        (
            judge,
            *(
                f"{count:,}" + (f" ({seconds[task]:.0f} s)" if task in seconds else "")
                for task, count in done.items()
            ),
            imported,
        )
        for judge, (done, seconds, imported) in figures.judges.items()
    ]
    columns = ("", "Links marked", "Verdicts", "Documents searched", "Imported")
    print_table("Progress, with the median time for each", columns, rows)


def _print_table_5(figures: "Report") -> None:
    from linkwise.evaluation.judging.report import TABLE_5, Outcome

    def decided(outcomes: "Counter[Outcome]") -> int:
        return sum(outcomes[row] for row in TABLE_5)

    columns = [*figures.table_5.values(), figures.pool]
    rows: list[Sequence[object]] = [
        (row, *(_percent(each[row], decided(each)) for each in columns)) for row in TABLE_5
    ]
    rows.append(("links decided", *map(decided, columns)))
    for row in (Outcome.TIED, Outcome.UNJUDGED):
        rows.append((f"links {row}", *(each[row] for each in columns)))
    heading = "Table 5: accuracy of each run's first targets, by majority vote, in percent"
    print_table(heading, ("", *figures.table_5, "whole pool"), rows)


def _print_added(figures: "Report") -> None:
    total = figures.added_by.total()
    print_table(
        f"Missing links: {total:,} added, {figures.added_by_majority:,} by a majority",
        ("Added by", "Links", "Percent"),
        [
            (counted(judges, "judge"), links, _percent(links, total))
            for judges, links in sorted(figures.added_by.items())
        ],
    )


def _print_waiting(figures: "Report") -> None:
    print_table(
        "Added links that do not count yet, since judges have not finished the document",
        ("", "Links", "Added by, and not finished", "More judges needed"),
        [
            (name, links, ", ".join(judges) or "–", needed)
            for name, links, judges, needed in figures.waiting
        ],
    )


def _print_agreement(figures: "Report") -> None:
    rows, pairs = [], []
    for name, agreement in (("links", figures.on_links), ("topics", figures.on_topics)):
        counts = (agreement.unanimous, agreement.by_majority, agreement.no_majority)
        if total := sum(counts):
            shares = (_percent(count, total) for count in counts)
            rows.append((name, total, *shares, _coefficient(agreement.alpha)))
        pairs += [
            (
                f"{first} and {second}, on {name}",
                shared,
                _percent(alike, shared),
                _coefficient(kappa),
            )
            for (first, second), shared, alike, kappa in agreement.pairs
        ]
    columns = ("", "Count", "Unanimous %", "Majority %", "Neither %", "Krippendorff's alpha")
    print_table("Agreement, where two or more judges voted", columns, rows)
    print_table("Agreement of each pair", ("", "Count", "Alike %", "Cohen's kappa"), pairs)


def _print_scores(figures: "Report") -> None:
    print_table(
        f"Runs, by topic, on {counted(figures.scored, 'document')}: percent, with 95% intervals",
        ("", "Mean average precision", "Precision", "Recall", "F1"),
        [
            (run, mean, firsts.precision, firsts.recall, firsts.f1)
            for run, (mean, firsts) in figures.scores.items()
        ],
    )


def _percent(part: int, whole: int) -> str:
    return f"{100 * part / whole:.1f}" if whole else "–"


def _coefficient(value: float | None) -> str:
    return "–" if value is None else f"{value:.2f}"
