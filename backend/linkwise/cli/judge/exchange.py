"""`linkwise judge export` and `import`"""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from linkwise.cli.judge.options import min_judges_option, study_argument
from linkwise.cli.options import EXISTING_FILE, FILE, force_option, kb_option
from linkwise.cli.printing import counted, note
from linkwise.errors import LinkwiseError

if TYPE_CHECKING:
    from linkwise.evaluation.judging.votes import Waiting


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
@force_option
def export(
    study: Path,
    file: Path,
    kb: Path | None,
    format: str,
    min_judges: int,
    unfinished: bool,
    force: bool,
) -> None:
    """Write the majority's verdicts to FILE.

    Only fully judged documents are written, since a link that an export lacks counts as a bad one.

    \b
    Examples:
      linkwise judge export study.sqlite gold.jsonl --min-judges 3
      linkwise judge export study.sqlite judged.qrels --format qrels
    """
    from linkwise.evaluation.judging.exchange import earlier_export, format_gold, qrels_of
    from linkwise.evaluation.judging.store import Store
    from linkwise.evaluation.judging.votes import DocumentVotes, judged_documents, waiting_additions
    from linkwise.evaluation.trec import format_qrels
    from linkwise.knowledge.base import KnowledgeBase
    from linkwise.system import files, overwriting

    knowledge = KnowledgeBase.load(kb)
    store, inputs = Store(study, knowledge), [study, knowledge.path]
    overwriting.check(file, earlier_export(store, format), inputs, force)
    votes = list(map(DocumentVotes, store.records()))
    _note_waiting(waiting_additions(votes, min_judges))
    judged = judged_documents(votes, min_judges)
    documents = [document for document in judged if document.is_complete or unfinished]
    if not documents:
        raise LinkwiseError(
            "No document is fully judged yet. --unfinished exports what there is."
            if judged
            else f"Nothing has been judged by {counted(min_judges, 'judge')} yet."
        )
    content = format_gold(documents) if format == "gold" else format_qrels(qrels_of(documents))
    files.write(file, content, inputs)
    note(f"Exported {counted(len(documents), 'document')}.")
    if left_out := len(judged) - len(documents):
        note(f"Left out {counted(left_out, 'unfinished document')}.")


def _note_waiting(waiting: list["Waiting"]) -> None:
    if waiting:
        links = counted(sum(each.links for each in waiting), "added link")
        judges = ", ".join(sorted({judge for each in waiting for judge in each.judges}))
        note(
            f"Left out {links}, waiting for {judges or 'more judges'} to finish "
            f"{counted(len(waiting), 'document')}. `linkwise judge report` has the list."
        )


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
