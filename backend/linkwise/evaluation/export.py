"""Write an experiment out, for other systems to run on and other tools to score."""

import json
from pathlib import Path

from linkwise.evaluation.assessment import Assessment
from linkwise.evaluation.inex import Document, Experiment
from linkwise.evaluation.trec import write_qrels, write_run
from linkwise.knowledge.base import KnowledgeBase


def export_experiment(knowledge: KnowledgeBase, experiment: Experiment, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    lines = (json.dumps(_record(document)) + "\n" for document in experiment.documents)
    (folder / "documents.jsonl").write_text("".join(lines), "utf-8")
    for run in experiment.runs:
        write_run(run, folder / f"{run.name}.run")
    for qrels in experiment.judgments.values():
        write_qrels(Assessment(knowledge, qrels).qrels, folder / "relevant.qrels")


def _record(document: Document) -> dict[str, object]:
    """An orphan's has the links that it had, as in a gold file."""
    record: dict[str, object] = {"id": document.id, "text": document.text}
    if document.title:
        links = [
            {"start": start, "end": end, "title": title} for start, end, title in document.links
        ]
        record |= {"title": document.title, "links": links}
    return record
