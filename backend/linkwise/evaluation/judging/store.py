"""Read and write a study."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path

from sqlite_utils import Database

from linkwise.errors import LinkwiseError
from linkwise.evaluation.judging import schema
from linkwise.evaluation.judging.records import (
    Answer,
    Judgment,
    Question,
    RunLink,
    Step,
    StudyRecord,
    Subject,
)
from linkwise.knowledge.base import KnowledgeBase
from linkwise.wiki.titles import normalize_title

# Links, best first, by the name of their run and then of their document.
Runs = Mapping[str, Mapping[str, Sequence[RunLink]]]


class UnknownDocumentError(LinkwiseError):
    pass


class Store:
    """Threads and processes may share the file. A method that writes returns once it is on disk.

    Titles are stored as they were given, and read as `knowledge` has them now.
    """

    def __init__(self, path: Path, knowledge: KnowledgeBase | None = None) -> None:
        schema.check(path)
        self.path, self._knowledge = path, knowledge
        self._stored_titles: dict[str, str] = {}  # a cache of `current_titles`
        with schema.FORMAT.transaction(path) as database:
            wiki = dict(database.execute("SELECT key, value FROM about")).get("wiki")
        if knowledge and knowledge.about.wiki != wiki:
            raise LinkwiseError(
                f"{path} judges links to {wiki}, but the knowledge base is of "
                f"{knowledge.about.wiki}. Choose another with --kb."
            )

    @classmethod
    def create(cls, path: Path, knowledge: KnowledgeBase) -> "Store":
        """Open the file, which is made if need be."""
        schema.create(path, knowledge.about.wiki)
        return cls(path, knowledge)

    def names(self) -> list[str]:
        """Of the documents, in the order that they were added."""
        with schema.FORMAT.transaction(self.path) as database:
            return [
                name for (name,) in database.execute("SELECT name FROM documents ORDER BY rowid")
            ]

    def texts(self) -> dict[str, str]:
        with schema.FORMAT.transaction(self.path) as database:
            return dict(database.execute("SELECT name, text FROM documents ORDER BY rowid"))

    def records(self, judge: str | None = None) -> Iterator[StudyRecord]:
        return (self.record(name, judge) for name in self.names())

    def record(self, name: str, judge: str | None = None) -> StudyRecord:
        """A document with its pool, and the judgments of one judge or of all."""
        with schema.FORMAT.transaction(self.path) as database:
            text = self._text(database, name)
            pool = database.execute(
                "SELECT start, end, title FROM pool WHERE document = ?", [name]
            ).fetchall()
            rows = database.execute(
                "SELECT judge, question, answer, seconds, start, end, title FROM judgments "
                "WHERE document = ? AND judge = coalesce(?, judge) ORDER BY id",
                [name, judge],
            ).fetchall()
            now = self._stored_titles
            now |= self.current_titles(row[-1] for row in pool + rows if row[-1] not in now)
            judgments = defaultdict(list)
            for who, question, answer, seconds, start, end, title in rows:
                subject = Subject(start, end, now[title])
                judgments[who].append(
                    Judgment(Question(question), subject, Answer(answer), seconds)
                )
        links = sorted({Subject(start, end, now[title]) for start, end, title in pool})
        return StudyRecord(name, text, links, dict(judgments))

    def runs(self) -> Runs:
        with schema.FORMAT.transaction(self.path) as database:
            rows = database.execute(
                "SELECT run, document, is_first, start, end, title FROM runs ORDER BY run, rank"
            ).fetchall()
        now = self.current_titles(row[-1] for row in rows)
        runs: dict[str, dict[str, list[RunLink]]] = defaultdict(dict)
        for run, name, is_first, start, end, title in rows:
            run_link = RunLink(Subject(start, end, now[title]), bool(is_first))
            runs[run].setdefault(name, []).append(run_link)
        return dict(runs)

    def current_titles(self, titles: Iterable[str]) -> dict[str, str]:
        """Follows redirects. A title that the knowledge base lacks is only normalised."""
        now = {title: normalize_title(title) for title in titles}
        if self._knowledge:
            found = zip(now, self._knowledge.find_all(now), strict=True)
            topics = {title: topic for title, topic in found if topic is not None}
            now.update(zip(topics, self._knowledge.titles(list(topics.values())), strict=True))
        return now

    def add(self, texts: Mapping[str, str]) -> int:
        """Add documents by name. Returns the number that were new."""
        with schema.FORMAT.transaction(self.path, writing=True) as database:
            new = []
            for name, text in texts.items():
                stored = database.execute("SELECT text FROM documents WHERE name = ?", [name])
                if (row := stored.fetchone()) is None:
                    new.append({"name": name, "text": text})
                elif row[0] != text:
                    raise LinkwiseError(
                        f"{self.path} has another text named {name!r}, so nothing was added. "
                        "Rename the new one, or `linkwise judge remove` the old."
                    )
            database.table("documents").insert_all(new)
        return len(new)

    def pool(self, runs: Runs) -> None:
        """On the documents that it covers, each run replaces any run of the same name."""
        with schema.FORMAT.transaction(self.path, writing=True) as database:
            table = database.table("runs")
            for run, documents in runs.items():
                for name in documents:
                    self._text(database, name)
                    table.delete_where("document = ? AND run = ?", [name, run])
                table.insert_all(
                    {
                        "run": run,
                        "rank": rank,
                        "document": name,
                        **link._asdict(),
                        "is_first": first,
                    }
                    for name, run_links in documents.items()
                    for rank, (link, first) in enumerate(run_links, start=1)
                )
            _refill_pool(database)

    def save(self, judge: str, judgments: Mapping[str, Sequence[Judgment]]) -> None:
        """Judgments by document. Together they are one step, for `undo`."""
        made = datetime.now(UTC).isoformat(timespec="seconds")
        with schema.FORMAT.transaction(self.path, writing=True) as database:
            for name in judgments:
                self._text(database, name)
            [step] = database.execute("SELECT coalesce(max(id), 0) + 1 FROM judgments").fetchone()
            database.table("judgments").insert_all(
                {"step": step, "judge": judge, "question": question.value, "document": name}
                | {**subject._asdict(), "answer": answer.value, "seconds": seconds, "made": made}
                for name, listed in judgments.items()
                for question, subject, answer, seconds in listed
            )

    def last_step(self, judge: str, questions: Collection[Question]) -> Step | None:
        with schema.FORMAT.transaction(self.path) as database:
            number, step = _steps(database, judge, questions)
            last = database.execute(
                "SELECT document, start, end, title FROM judgments "
                "WHERE id >= ? AND step = ? ORDER BY id DESC LIMIT 1",
                [step, step],
            ).fetchone()
        if last is None:
            return None
        name, start, end, title = last
        return Step(number, name, Subject(start, end, self.current_titles([title])[title]))

    def undo(self, judge: str, questions: Collection[Question], number: int) -> bool:
        """Erase the step of that number if it is the last, so that a retry erases no other.

        Returns whether the step is gone.
        """
        with schema.FORMAT.transaction(self.path, writing=True) as database:
            count, step = _steps(database, judge, questions)
            if count == number:
                database.table("judgments").delete_where("id >= ? AND step = ?", [step, step])
        return count <= number

    def remove(self, names: Iterable[str], runs: Iterable[str] = ()) -> None:
        """Erase documents, with all that is known of them. A run leaves its judgments behind."""
        with schema.FORMAT.transaction(self.path, writing=True) as database:
            for run in dict.fromkeys(runs):
                if not database.table("runs").count_where("run = ?", [run]):
                    raise LinkwiseError(f"{self.path} has no run named {run!r}.")
                database.table("runs").delete_where("run = ?", [run])
            for name in dict.fromkeys(names):
                self._text(database, name)
                database.table("documents").delete(name)
                for table in ("pool", "runs", "judgments"):
                    database.table(table).delete_where("document = ?", [name])
            _refill_pool(database)
        schema.FORMAT.compact(self.path)

    def _text(self, database: Database, name: str) -> str:
        row = database.execute("SELECT text FROM documents WHERE name = ?", [name]).fetchone()
        if row is None:
            raise UnknownDocumentError(f"{self.path.name} has no document named {name!r}.")
        return str(row[0])


def _steps(database: Database, judge: str, questions: Collection[Question]) -> tuple[int, int]:
    """How many steps the judge has made on those questions, and the `step` column of the last."""
    [(count, last)] = database.execute(
        "SELECT count(DISTINCT step), max(step) FROM judgments "
        f"WHERE judge = ? AND question IN ({', '.join('?' * len(questions))})",
        [judge, *questions],
    )
    return count, last


def _refill_pool(database: Database) -> None:
    """The pool is every run's links, and those of earlier runs whose anchor has been judged."""
    database.table("pool").delete_where(
        "(document, start, end) IN (SELECT document, start, end FROM pool EXCEPT "
        "SELECT document, start, end FROM judgments WHERE question IN (?, ?, ?))",
        [Question.ANCHOR, Question.TARGET, Question.VERDICT],
    )
    database.execute("INSERT OR IGNORE INTO pool SELECT document, start, end, title FROM runs")
