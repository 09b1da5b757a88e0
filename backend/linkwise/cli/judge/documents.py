"""`linkwise judge add`, `pool` and `remove`"""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from linkwise.cli.bars import progress_bars
from linkwise.cli.documents import field_options
from linkwise.cli.judge.options import study_argument
from linkwise.cli.options import EXISTING_FILE, kb_option, taste_option
from linkwise.cli.printing import counted, note
from linkwise.errors import LinkwiseError
from linkwise.text.inputs import Reading, Unreadable

if TYPE_CHECKING:
    from linkwise.evaluation.runs import Run
    from linkwise.linking.model import Taste

RANKING_METHODS = ("linkwise", "anchor-link", "page-name")


@click.command()
@study_argument
@click.argument(
    "files",
    metavar="FILE|FOLDER...",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, path_type=Path),
)
@kb_option
@field_options
@click.option("--no-own-links", is_flag=True, help="Do not pool the links that they already have.")
def add(
    study: Path,
    files: tuple[Path, ...],
    kb: Path | None,
    text_field: str | None,
    id_field: str | None,
    no_own_links: bool,
) -> None:
    """Store documents, and pool their own links.

    A FILE is text, HTML, Markdown, wikitext, CSV, TSV, a JSON array, or JSON Lines such as a gold
    file. It may be gzipped. STUDY is made if need be.

    \b
    Examples:
      linkwise judge add study.sqlite stories.jsonl posts/
      linkwise judge add study.sqlite news.csv --text-field body --id-field url
    """
    from linkwise.evaluation.judging.inputs import NewDocument, read_new_documents, with_free_names
    from linkwise.evaluation.judging.pooling import pool_own_links
    from linkwise.evaluation.judging.records import Subject
    from linkwise.evaluation.judging.store import Store
    from linkwise.knowledge.base import KnowledgeBase

    knowledge, reading = KnowledgeBase.load(kb), Reading(text_field=text_field, id_field=id_field)
    entries = list(read_new_documents(files, knowledge.about, reading, not no_own_links))
    found = [entry for entry in entries if isinstance(entry, NewDocument)]
    faults = [str(entry) for entry in entries if isinstance(entry, Unreadable)]
    if not found:
        raise LinkwiseError("\n".join(faults) or "There are no documents in those files.")

    store = Store.create(study, knowledge)
    texts: dict[str, str] = {}
    links: dict[str, list[Subject]] = {}
    for name, text, own_links, _ in with_free_names(found, store.texts()):
        if texts.setdefault(name, text) == text:
            links[name] = [*links.get(name, []), *own_links]
        else:
            faults.append(f"Two documents have the id {name!r}. The second is left out.")
    new = store.add(texts)
    if not no_own_links:
        pool_own_links(store, knowledge, links)
    note(f"Added {counted(new, 'document')}, of {len(texts):,} read.")
    if faults:
        raise LinkwiseError("\n".join(faults))


@click.command()
@study_argument
@click.argument("files", metavar="[RUN...]", nargs=-1, type=EXISTING_FILE)
@kb_option
@click.option(
    "--method",
    "methods",
    multiple=True,
    type=click.Choice([*RANKING_METHODS, "annotate"]),
    help="Run this on every document. Repeatable.  [default: the first three, if there is no RUN]",
)
@taste_option("Of linkwise and annotate. It is added to their runs' names.  [default: news]")
@click.option(
    "--anchors",
    metavar="N",
    type=click.IntRange(1),
    default=50,
    show_default=True,
    help="Anchors to take from each run, in each document.",
)
@click.option(
    "--targets",
    metavar="N",
    type=click.IntRange(1),
    default=5,
    show_default=True,
    help="Targets to take for each anchor.",
)
def pool(
    study: Path,
    files: tuple[Path, ...],
    kb: Path | None,
    methods: tuple[str, ...],
    taste: "Taste | None",
    anchors: int,
    targets: int,
) -> None:
    """Pool the links of built-in methods, and of TREC run files.

    A run replaces one of the same name. No judgment is lost.

    \b
    Examples:
      linkwise judge pool study.sqlite --anchors 15 --targets 2
      linkwise judge pool study.sqlite --method annotate --taste readers rival.run
    """
    from linkwise import Linker
    from linkwise.evaluation.judging.pooling import (
        METHODS_WITH_TASTE,
        Depth,
        methods_by_run,
        pool_runs,
    )
    from linkwise.evaluation.judging.store import Store
    from linkwise.evaluation.runs import Run
    from linkwise.evaluation.topics import seen_in_training

    methods = methods or (() if files else RANKING_METHODS)
    uses_model = not METHODS_WITH_TASTE.isdisjoint(methods)
    if taste and not uses_model:
        raise click.UsageError("--taste needs --method linkwise or --method annotate.")
    linker = Linker.load(kb)
    store = Store(study, linker.knowledge)
    texts = store.texts()
    runs = [_read_run(file, set(texts)) for file in files]
    chosen = methods_by_run(methods, taste)
    for name, count in Counter([*chosen, *(run.name for run in runs)]).items():
        if count > 1:
            raise LinkwiseError(f"Two runs are named {name!r}. Change a file's last column.")
    seen = seen_in_training(linker.model, taste or "news", texts.values())
    if seen and uses_model:
        note(f"The model was trained on {seen:,} of these, which flatters its run.")
    with progress_bars() as report:
        for run, method in chosen.items():
            runs.append(Run(run, {}))
            for done, (name, text) in enumerate(texts.items(), start=1):
                runs[-1].anchors[name] = method(linker, text)
                report(run, done, len(texts))
    pool_runs(store, linker.knowledge, runs, Depth(anchors, targets))
    size = counted(sum(len(record.pool) for record in store.records()), "link")
    note(f"The pool has {size} in {counted(len(texts), 'document')}.")


@click.command()
@study_argument
@click.argument("names", metavar="[DOCUMENT...]", nargs=-1)
@click.option(
    "--run",
    "runs",
    metavar="NAME",
    multiple=True,
    help="Take this run out of the pool. Its judgments stay. Repeatable.",
)
def remove(study: Path, names: tuple[str, ...], runs: tuple[str, ...]) -> None:
    """Erase documents from the file, with their judgments.

    \b
    Example:
      linkwise judge remove study.sqlite posts/draft.md
    """
    from linkwise.evaluation.judging.store import Store

    if not names and not runs:
        raise click.UsageError("Name a DOCUMENT or a --run. `report --documents` lists them.")
    Store(study).remove(names, runs)
    removed = f"{counted(len(set(names)), 'document')} and {counted(len(set(runs)), 'run')}"
    note(f"Removed {removed}.")


def _read_run(path: Path, names: set[str]) -> "Run":
    from linkwise.evaluation.trec import read_run

    run = read_run(path)
    known = {name: anchors for name, anchors in run.anchors.items() if name in names}
    if not known:
        example = next(iter(run.anchors))
        raise LinkwiseError(f"{path} is of documents that the study lacks, such as {example!r}.")
    if others := len(run.anchors) - len(known):
        note(f"{path}: left out {counted(others, 'document')} that the study lacks.")
    return replace(run, anchors=known)
