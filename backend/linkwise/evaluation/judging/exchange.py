"""Judgments out as a gold file or as TREC qrels, and in from qrels."""

import json
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain
from pathlib import Path

from linkwise.errors import LinkwiseError
from linkwise.evaluation.judging.records import Answer, Judgment, Question, StudyRecord, Subject
from linkwise.evaluation.judging.store import Store
from linkwise.evaluation.judging.votes import DocumentVotes, JudgedDocument, Verdict
from linkwise.evaluation.trec import Qrels, read_qrels
from linkwise.learning.gold import Story
from linkwise.system.overwriting import FileKind


def format_gold(documents: Iterable[JudgedDocument]) -> str:
    return "".join(map(_gold_line, documents))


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


def earlier_export(store: Store, format: str) -> FileKind:
    """A file that holds nothing but what the study's judges have said, so no work is lost with it.

    The gold file that a study was made from is not one: it has stories or links of its own.
    """
    is_judged = _is_judged_gold if format == "gold" else _is_judged_qrels

    def recognises(path: Path) -> bool:
        with suppress(LinkwiseError, ValueError, TypeError, RecursionError):  # it is something else
            return is_judged(store, path)
        return False

    return FileKind(f"an earlier {format} export of this study", recognises)


def _is_judged_gold(store: Store, path: Path) -> bool:
    with path.open(encoding="utf-8") as lines:
        for line in lines:
            if set(json.loads(line)) != {"id", "text", "links", "topics"}:
                return False
            story = Story.model_validate_json(line)
            record, now = store.record(str(story.id)), store.current_titles(story.titles)
            wanted = _ever_wanted(record)
            links = {Subject(link.start, link.end, now[link.title]) for link in story.links}
            topics = {Subject(title=now[title]) for title in story.topics}
            if not (record.judgments and record.text == story.text and links | topics <= wanted):
                return False
    return True


def _is_judged_qrels(store: Store, path: Path) -> bool:
    for name, grades in read_qrels(path).items():
        record, now = store.record(name), store.current_titles(grades)
        wanted, voted_on = _ever_wanted(record), DocumentVotes(record).topics
        for title, grade in grades.items():
            topic = Subject(title=now[title])
            if not ((grade == 0 and topic.title in voted_on) or (grade == 1 and topic in wanted)):
                return False
    return True


def _ever_wanted(record: StudyRecord) -> set[Subject]:
    """What any judge has said yes to, and its topic. They may have changed their mind since."""
    made = chain.from_iterable(record.judgments.values())
    wanted = {each.subject for each in made if each.answer is Answer.YES}
    return wanted | {Subject(title=each.title) for each in wanted}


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
