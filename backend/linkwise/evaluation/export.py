"""Write an experiment out, for other systems to run on and other tools to score."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from linkwise.errors import LinkwiseError
from linkwise.evaluation.assessment import Assessment
from linkwise.evaluation.inex import Experiment
from linkwise.evaluation.runs import OURS
from linkwise.evaluation.trec import format_qrels, format_run, read_qrels, read_run
from linkwise.knowledge.base import KnowledgeBase
from linkwise.system import files, overwriting

OUR_RUN, DOCUMENTS, QRELS = f"{OURS}.run", "documents.jsonl", "relevant.qrels"


@dataclass(frozen=True)
class Export:
    folder: Path
    inputs: Sequence[Path]  # of the command
    force: bool = False

    def check(self, names: Iterable[str]) -> None:
        """Refuse to replace a file of one of these names, unless an earlier export wrote it."""
        kind = overwriting.FileKind("part of an earlier export", _is_exported)
        for name in names:
            overwriting.check(self.folder / name, kind, self.inputs, self.force)

    def write(self, knowledge: KnowledgeBase, experiment: Experiment) -> None:
        contents = {f"{run.name}.run": format_run(run) for run in experiment.runs}
        contents[DOCUMENTS] = "".join(_document_lines(experiment)).encode()
        for qrels in experiment.judgments.values():
            contents[QRELS] = format_qrels(Assessment(knowledge, qrels).qrels)
        self.check(contents)
        for name, content in contents.items():
            files.write(self.folder / name, content, self.inputs)


def _document_lines(experiment: Experiment) -> Iterator[str]:
    """An orphan's line has the links that it had, as in a gold file."""
    for document in experiment.documents:
        fields: dict[str, object] = {"id": document.id, "text": document.text}
        if document.title:
            links = [
                {"start": start, "end": end, "title": title} for start, end, title in document.links
            ]
            fields |= {"title": document.title, "links": links}
        yield json.dumps(fields) + "\n"


def _is_exported(path: Path) -> bool:
    """Whether it has the form that an export gives it, and lies beside an exported run."""
    if not path.with_name(OUR_RUN).is_file():
        return False
    with suppress(LinkwiseError, ValueError, TypeError, RecursionError):  # it is something else
        if path.name == DOCUMENTS:
            with path.open(encoding="utf-8") as lines:
                forms = {tuple(json.loads(line)) for line in lines}
            return forms <= {("id", "text"), ("id", "text", "title", "links")}
        if path.name == QRELS:
            return all(set(grades.values()) == {1} for grades in read_qrels(path).values())
        return read_run(path).name == path.stem
    return False
