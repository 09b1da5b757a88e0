"""What a study holds about one document."""

import unicodedata
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from linkwise.errors import LinkwiseError

LONGEST_JUDGE_NAME = 60


class Subject(NamedTuple):
    """What is judged: a link, an anchor (no title), a topic (no span) or the document (neither)."""

    start: int = 0
    end: int = 0
    title: str = ""

    @property
    def has_anchor(self) -> bool:
        return self.end > 0

    @property
    def anchor(self) -> "Subject":
        return Subject(self.start, self.end)


class Question(StrEnum):
    ANCHOR = "anchor"  # Would a reader want a link here?
    TARGET = "target"  # Is this the article for it?
    VERDICT = "verdict"  # Milne and Witten's, with four answers
    MISSING = "missing"  # Should this link be added? No withdraws it.
    FINISHED = "finished"  # Has the judge added all that is missing?
    TOPIC = "topic"  # Is this topic relevant? From TREC qrels.


class Answer(StrEnum):
    YES = "yes"
    NO = "no"
    # Milne and Witten's three reasons against a link.
    IMPLAUSIBLE = "implausible"
    WRONG_TARGET = "wrong-target"
    UNHELPFUL = "unhelpful"


class Judgment(NamedTuple):
    question: Question
    subject: Subject
    answer: Answer
    seconds: float = 0  # spent on it


class RunLink(NamedTuple):
    """A link that a run proposes."""

    link: Subject
    is_first: bool  # of its anchor's targets


class Step(NamedTuple):
    """The judgments that one undo takes back."""

    number: int  # counts one judge's steps in one task, so it reveals nothing of other judges
    document: str
    subject: Subject


Answers = dict[tuple[Question, Subject], Answer]


@dataclass(frozen=True)
class StudyRecord:
    name: str
    text: str
    pool: list[Subject]  # in reading order, then by title, which hides the runs' ranks
    judgments: dict[str, list[Judgment]]  # by judge, oldest first

    def answers(self, judge: str) -> Answers:
        """The judge's latest answer to each question."""
        return {
            (made.question, made.subject): made.answer for made in self.judgments.get(judge, [])
        }


def judge_named(name: str) -> str:
    """One spelling, so that "Ana " resumes the work of "ana"."""
    name = unicodedata.normalize("NFC", " ".join(name.lower().split()))
    if not 0 < len(name) <= LONGEST_JUDGE_NAME or any(
        unicodedata.category(letter) in ("Cc", "Cs") for letter in name
    ):
        raise LinkwiseError(f"A judge's name is 1 to {LONGEST_JUDGE_NAME} printable characters.")
    return name
