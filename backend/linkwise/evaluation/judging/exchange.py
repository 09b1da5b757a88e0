"""Judgments out as a gold file or as TREC qrels, and in from qrels."""

import json
from collections.abc import Iterable
from pathlib import Path

from linkwise.evaluation.judging.records import Answer, Judgment, Question, Subject
from linkwise.evaluation.judging.store import Store
from linkwise.evaluation.judging.votes import JudgedDocument, Verdict
from linkwise.evaluation.trec import Qrels


def write_gold(documents: Iterable[JudgedDocument], path: Path) -> None:
    path.write_text("".join(map(_gold_line, documents)), "utf-8")


def _gold_line(document: JudgedDocument) -> str:
    links = [
        {"start": start, "end": end, "title": title}
        for start, end, title, verdict in document.links
        if verdict is Verdict.GOOD
    ]
    unplaced = sorted(document.relevant - {link["title"] for link in links})
    story = {"id": document.name, "text": document.text, "links": links, "topics": unplaced}
    return json.dumps(story, ensure_ascii=False) + "\n"


def qrels_of(documents: Iterable[JudgedDocument]) -> Qrels:
    return {
        document.name: {title: int(is_relevant) for title, is_relevant in document.topics.items()}
        for document in documents
    }


def import_qrels(store: Store, judge: str, qrels: Qrels) -> None:
    """Each becomes that judge's vote on a topic, in place of any that was imported before."""
    judgments = {
        name: [
            # Of two titles that redirect to one topic, the relevant one comes last and so counts.
            Judgment(Question.TOPIC, Subject(title=title), Answer.YES if grade > 0 else Answer.NO)
            for title, grade in sorted(grades.items(), key=lambda item: item[1])
        ]
        for name, grades in qrels.items()
    }
    store.save(judge, judgments)
