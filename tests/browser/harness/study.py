"""A small study for the judging pages."""

from linkwise.evaluation.judging.records import RunLink, Subject
from linkwise.evaluation.judging.store import Store
from linkwise.evaluation.judging.tasks import Task
from linkwise.evaluation.judging.votes import read_judged
from linkwise.web.access import Access
from linkwise.web.judging.app import create_app
from linkwise.web.judging.clock import Clock

from .servers import serve_app

TEXTS = {
    "canal": "😀 <b>Ships</b> from Japan use the Panama Canal.\n\nJapan also uses the Suez Canal.",
    "rain": "Rain fell on Bangkok.",
}
POOLS = {
    "canal": [
        ("Japan", "Japan"),
        ("Panama", "Panama"),
        ("Panama Canal", "<img src=x>"),
        ("Panama Canal", "Panama Canal"),
    ],
    "rain": [("Bangkok", "Bangkok")],
}


def link(name, anchor, title):
    start = TEXTS[name].index(anchor)
    return Subject(start, start + len(anchor), title)


class Study:
    """Its clock stands still, until a test sets `time`."""

    def __init__(self, path, linker):
        self.linker, self.time = linker, 0
        self.store = Store.create(path, linker.knowledge)
        self.store.add(TEXTS)
        run = {name: [RunLink(link(name, *pair), True) for pair in POOLS[name]] for name in POOLS}
        self.store.pool({"run": run})

    def serve(self, seconds=0, token=""):
        tasks, clock = dict.fromkeys(Task, seconds), Clock(lambda: self.time)
        return serve_app(create_app(self.store, self.linker, Access(token=token), tasks, clock))

    def verdicts(self):
        return [
            (document.text[start:end], title, verdict)
            for document in read_judged(self.store.path)
            for start, end, title, verdict in document.links
        ]
