import pytest

from linkwise.evaluation.judging.records import Answer, Judgment, Question, RunLink, Subject
from linkwise.evaluation.judging.store import Store


class Study:
    """One document of the made-up wiki, with a pool of four links from two runs."""

    name = "sky"
    text = "😀 Mercury is seen in Astronomy, and sung of in Music."
    planet = Subject(2, 9, "Mercury (planet)")
    band = Subject(2, 9, "Mercury (band)")
    astronomy = Subject(21, 30, "Astronomy")
    music = Subject(47, 52, "Music")
    sailing = Subject(13, 17, "Sailing")  # in no run

    def __init__(self, path, knowledge):
        self.path = path
        self.store = Store.create(path, knowledge)
        runs = {
            "alpha": [(self.planet, True), (self.band, False), (self.astronomy, True)],
            "beta": [(self.music, True), (self.band, True)],
        }
        self.store.add({self.name: self.text})
        self.store.pool(
            {run: {self.name: [RunLink(*link) for link in links]} for run, links in runs.items()},
        )

    def answer(self, judge, question, subject, answer):
        judgment = Judgment(Question(question), subject, Answer(answer))
        self.store.save(judge, {self.name: [judgment]})

    def vote(self, link, *answers):
        """Verdicts of the judges a, b, c and so on."""
        for judge, answer in zip("abcde", answers, strict=False):
            self.answer(judge, "verdict", link, answer)

    def add(self, judge, *links):
        for link in links:
            self.answer(judge, "missing", link, "yes")
        self.answer(judge, "finished", Subject(), "yes")


@pytest.fixture
def study(tmp_path, knowledge):
    return Study(tmp_path / "a földer" / "study #1.sqlite", knowledge)
