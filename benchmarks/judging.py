"""Times the steps of a small study, and of one with INEX's largest pool in every document.

    python benchmarks/judging.py

Each figure is processor time, in units of one `annotate` of an 800-word story in the same run. The
answers are drawn at random, in a temporary file. The wait for the disk is not counted.
"""

import random
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click
from interfaces import MACHINE, of_story_length, read_stories, stories_option
from tables import heading, row

from linkwise import Linker
from linkwise.evaluation.judging.records import Answer, Judgment, Question, RunLink, Subject
from linkwise.evaluation.judging.report import make_report
from linkwise.evaluation.judging.store import Store
from linkwise.evaluation.judging.tasks import Task
from linkwise.evaluation.judging.votes import read_judged
from linkwise.web.access import Access
from linkwise.web.judging.app import create_app

SIZES = {"Small": (10, 20), "Large": (50, 1700)}  # documents, and the links of each
JUDGES = ("a", "b", "c")


def cost(call: Callable[[], object], repeats: int = 1) -> float:
    times = []
    for _ in range(repeats):
        start = time.process_time()
        call()
        times.append(time.process_time() - start)
    return median(times)


def measure(linker: Linker, text: str, documents: int, size: int, path: Path) -> dict[str, float]:
    chance, names = random.Random(1), [f"story-{number}" for number in range(documents)]
    topics = chance.sample(range(linker.knowledge.about.topics), size)
    links = [
        Subject(place // 5 * 10, place // 5 * 10 + 8, title)
        for place, title in enumerate(linker.knowledge.titles(topics))
    ]
    store = Store.create(path, linker.knowledge)
    store.add(dict.fromkeys(names, text))
    run = dict.fromkeys(names, tuple(RunLink(link, True) for link in links))
    costs = {"Store the pool": cost(lambda: store.pool({"run": run}))}
    for judge in JUDGES:
        answers = chance.choices([Answer.YES, Answer.UNHELPFUL], k=size)
        made = [Judgment(Question.VERDICT, *pair) for pair in zip(links, answers, strict=True)]
        store.save(judge, dict.fromkeys(names, made))

    client = create_app(store, linker, Access(), dict.fromkeys(Task, 0)).test_client()
    request, places = {"judge": "a", "task": "pool", "document": names[0]}, count()

    def post(route: str, body: dict[str, object]) -> None:
        assert client.post(f"/api/v1/{route}", json=body).status_code == 200

    def answer() -> None:
        link = links[next(places)]._asdict()
        post("answer", {**request, "link": link, "answers": {"target": "yes"}})

    return costs | {
        "Sign in": cost(lambda: post("overview", {"judge": "a"})),
        "Open a document": cost(lambda: post("document", {**request}), 9),
        "Save an answer": cost(answer, 19),
        "Count the votes": cost(lambda: read_judged(path, linker.knowledge)),
        "Report": cost(lambda: make_report(store)),
    }


@click.command(help=__doc__)
@stories_option
def main(stories: Path | None) -> None:
    linker, text = Linker.load(), of_story_length(read_stories(stories))[0]
    unit = cost(lambda: linker.annotate(text), 51)
    with TemporaryDirectory() as folder:
        studies = [measure(linker, text, *size, Path(folder, name)) for name, size in SIZES.items()]
    print(f"{MACHINE}. The unit is {1000 * unit:.1f} ms; there are {len(JUDGES)} judges.")
    heading(
        "Step", *(f"{documents} documents of {size:,} links" for documents, size in SIZES.values())
    )
    for step in studies[0]:
        row(step, *(f"{costs[step] / unit:,.1f}" for costs in studies))


if __name__ == "__main__":
    main()
