"""`linkwise judge export` and `import`"""

from pathlib import Path

import click

from linkwise.cli.judge.options import min_judges_option, study_argument
from linkwise.cli.options import EXISTING_FILE, FILE, kb_option
from linkwise.cli.printing import counted, note
from linkwise.errors import LinkwiseError


@click.command()
@study_argument
@click.argument("file", type=FILE)
@kb_option
@click.option(
    "--format",
    type=click.Choice(["gold", "qrels"]),
    default="gold",
    show_default=True,
    help="A gold file for `train` and `evaluate`, or TREC qrels.",
)
@min_judges_option
@click.option("--unfinished", is_flag=True, help="Include documents with links still to judge.")
def export(
    study: Path, file: Path, kb: Path | None, format: str, min_judges: int, unfinished: bool
) -> None:
    """Write the majority's verdicts to FILE.

    Whatever an export lacks is taken to be a bad link, so it has finished documents only.

    \b
    Examples:
      linkwise judge export study.sqlite gold.jsonl --min-judges 3
      linkwise judge export study.sqlite judged.qrels --format qrels
    """
    from linkwise.evaluation.judging.exchange import qrels_of, write_gold
    from linkwise.evaluation.judging.schema import is_judgments_file
    from linkwise.evaluation.judging.votes import read_judged
    from linkwise.evaluation.trec import write_qrels
    from linkwise.knowledge.base import KnowledgeBase

    if file.is_file() and is_judgments_file(file):
        raise LinkwiseError(f"{file} holds judgments, which would be lost. Name another FILE.")
    judged = read_judged(study, KnowledgeBase.load(kb), min_judges)
    documents = [document for document in judged if document.is_complete or unfinished]
    if not documents:
        raise LinkwiseError(
            "No document is fully judged yet. --unfinished exports what there is."
            if judged
            else f"Nothing has been judged by {counted(min_judges, 'judge')} yet."
        )
    if format == "gold":
        write_gold(documents, file)
    else:
        write_qrels(qrels_of(documents), file)
    note(f"Exported {counted(len(documents), 'document')}.")
    if left_out := len(judged) - len(documents):
        note(f"Left out {counted(left_out, 'unfinished document')}.")


@click.command("import")
@study_argument
@click.argument("qrels", type=EXISTING_FILE)
@click.option("--judge", metavar="NAME", required=True, help="Whose judgments they are.")
def import_(study: Path, qrels: Path, judge: str) -> None:
    """Take TREC qrels as one judge's votes on topics.

    \b
    Example:
      linkwise judge import study.sqlite assessed.qrels --judge assessor
    """
    from linkwise.evaluation.judging.exchange import import_qrels
    from linkwise.evaluation.judging.records import judge_named
    from linkwise.evaluation.judging.store import Store
    from linkwise.evaluation.trec import read_qrels

    store, given = Store(study), read_qrels(qrels)
    known = {name: given[name] for name in store.names() if name in given}
    if not known:
        example = next(iter(given))
        raise LinkwiseError(f"{qrels} is of documents that the study lacks, such as {example!r}.")
    import_qrels(store, judge_named(judge), known)
    count = counted(sum(map(len, known.values())), "judgment")
    note(f"Imported {count} on {len(known):,} of {counted(len(given), 'document')}.")
