"""The judging app, and last the real server, which is killed while judges answer."""

import os
import re
import signal
import subprocess
import sysconfig
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import httpx
import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from linkwise import Linker
from linkwise.cli import main
from linkwise.evaluation.judging.records import RunLink, Subject
from linkwise.evaluation.judging.store import Store
from linkwise.evaluation.judging.tasks import Task
from linkwise.web.access import Access
from linkwise.web.judging.app import create_app
from linkwise.web.judging.clock import Clock


class Site:
    def __init__(self, study, linker, tasks):
        self.time, self.study = 0, study
        app = create_app(study.store, linker, Access(), tasks, Clock(lambda: self.time))
        self.client = app.test_client()

    def post(self, route, **body):
        return self.client.post(f"/api/v1/{route}", json=body)

    def ask(self, route, task, link=None, judge="a", **others):
        others |= {"link": link._asdict()} if link else {}
        return self.post(route, judge=judge, task=task, document=self.study.name, **others)

    def answer(self, task, link, judge="a", **answers):
        return self.ask("answer", task, link, judge, answers=answers)


@pytest.fixture(scope="module")
def linker(knowledge):
    return Linker(knowledge)


@pytest.fixture
def site(study, linker):
    return Site(study, linker, dict.fromkeys(Task, 0))


def test_replies_do_not_depend_on_the_runs_or_on_other_judges(site, study):
    def everything():
        return [
            site.post("overview", judge="a").data,
            *(site.ask("document", task).data for task in Task),
            site.answer("verdict", study.band, verdict="yes").data,
            site.post("last-step", judge="a", task="verdict").data,
            site.post("undo", judge="a", task="verdict", step=1).data,
        ]

    before = everything()
    links = [RunLink(link, False) for link in reversed(study.store.record(study.name).pool)]
    study.store.remove([], runs=["alpha", "beta"])
    study.store.pool({"gamma": {study.name: links}})
    study.answer("b", "verdict", study.band, "unhelpful")
    study.answer("b", "anchor", study.music.anchor, "no")
    study.add("b", study.sailing)
    assert everything() == before
    assert b"Mercury (band)" in before[1]


def test_both_marks_are_one_step_and_a_resend_is_none(site, study):
    for _ in range(2):
        reply = site.answer("pool", study.planet, anchor="yes", target="yes").json
    assert [(row["anchor"], row["target"], row["is_done"]) for row in reply["links"]] == [
        ("yes", None, False),
        ("yes", "yes", True),
    ]
    assert reply["progress"] == {"name": study.name, "done": 1, "total": 4}
    assert site.post("undo", judge="A", task="pool", step=1).json == {"is_undone": True}
    assert study.store.record(study.name).judgments == {}


def test_the_server_holds_the_minimum_time(study, linker):
    site = Site(study, linker, {Task.VERDICT: 30, Task.MISSING: 300})
    for link in (study.planet, study.music):
        assert site.ask("open", "verdict", link).json == {"wait": 30}
    site.time = 30
    assert site.answer("verdict", study.music, judge="b", verdict="yes").status_code == 429
    assert site.answer("verdict", study.music, verdict="yes").status_code == 200
    early = site.answer("verdict", study.planet, verdict="yes")  # it was open, but not in view
    assert (early.status_code, early.headers["Retry-After"]) == (429, "30")
    assert site.answer("verdict", study.music, verdict="unhelpful").status_code == 200

    assert site.answer("missing", study.sailing, missing="yes").status_code == 200
    site.time += 299
    assert site.answer("missing", None, finished="yes").status_code == 429
    site.time += 1
    assert site.answer("missing", None, finished="yes").json["progress"]["done"] == 1
    assert [made.seconds for made in study.store.record(study.name).judgments["a"]] == [
        30,
        30,
        0,
        300,
    ]
    assert site.answer("pool", study.music, anchor="no").status_code == 404


def test_a_bad_answer_is_refused_by_field_and_not_saved(site, study):
    for reply, status, field in (
        (site.answer("verdict", study.sailing, verdict="yes"), 404, "link"),
        (site.answer("verdict", study.music, verdict="no"), 400, "answers"),
        (site.answer("verdict", study.music, topic="yes"), 400, "answers"),
        (site.answer("pool", study.music, target="yes", anchor="unhelpful"), 400, "answers"),
        (site.answer("missing", Subject(0, 999, "Far"), missing="yes"), 400, "link"),
        (site.answer("missing", Subject(0, 1, "Bell\a"), missing="yes"), 400, "link"),
        (site.answer("missing", study.music, missing="yes"), 409, "already"),
        (site.answer("pool", study.music, judge=" ", anchor="no"), 400, "judge"),
        (site.post("document", judge="a", task="pool", document="gone"), 404, "document"),
    ):
        assert (reply.status_code, field in reply.json["error"]["message"]) == (status, True)
    assert study.store.record(study.name).judgments == {}


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    route=st.sampled_from(["answer", "open"]),
    field=st.sampled_from(["judge", "task", "document", "link", "answers"]),
    value=st.recursive(
        st.none() | st.integers() | st.text(st.characters()) | st.just("yes"),
        lambda inner: st.dictionaries(st.sampled_from(["start", "end", "title", "missing"]), inner),
        max_leaves=3,
    ),
)
def test_no_request_makes_the_server_fail(site, study, route, field, value):
    body = {"judge": "a", "task": "missing", "document": study.name}
    body |= {"answers": {"missing": "yes"}} if route == "answer" else {}
    reply = site.post(route, **body | {"link": study.sailing._asdict(), field: value})
    assert reply.status_code in (200, 400, 404)


def test_it_is_guarded(site):
    assert (
        "script-src 'self'"
        in site.client.get("/", buffered=True).headers["Content-Security-Policy"]
    )
    for header in ({"Origin": "https://other.example"}, {"Host": "other.example"}):
        reply = site.client.post("/api/v1/overview", json={"judge": "a"}, headers=header)
        assert reply.status_code == 403


def test_a_file_that_has_gone_is_not_made_again(site, study):
    study.path.unlink()
    assert site.answer("verdict", study.music, verdict="yes").status_code == 503
    assert not study.path.exists()


def test_an_article_is_found_by_phrase_title_or_address(study, build_wiki):
    pages = {"Senate": "A [[US Senate|Senate]].", "US Senate": "Of [[Node.js/Core]]."}
    pages |= {"Upper house": ">Senate", "Vote": "The [[US Senate|Senate]], a [[Senate]]."}
    site = Site(study, Linker(build_wiki(pages)), {})

    def found(phrase, is_typed=False):
        articles = site.post("articles", phrase=phrase, is_typed=is_typed).json["articles"]
        return [(article["title"], article["is_known"]) for article in articles]

    senate, us_senate = ("Senate", True), ("US Senate", True)
    assert found("Senate") == [us_senate, senate]
    assert found("Senate", is_typed=True) == [senate, us_senate]
    for address in (
        "https://wiki.example/wiki/Senate#History",
        "wiki.example/wiki/Senate",
        " //wiki.example/wiki/Upper%20house?from=mail",
        "/wiki/Senate",
    ):
        assert found(address) == [senate]
    assert found("new thing") == found("wiki.example/wiki/New_thing") == [("New thing", False)]
    assert found("Node.js/Core") == [("Node.js/Core", True)]
    for other in ("https://a.example/wiki/Senate", "a.example/Senate", "/w/x", "Category:Senate"):
        assert found(other) == []


def test_nothing_shown_as_saved_is_lost_when_the_server_is_killed(study, knowledge):
    links = [Subject(2, 9, f"Topic {number}") for number in range(500)]
    study.store.pool({"many": {study.name: [RunLink(link, True) for link in links]}})
    saved = {judge: [] for judge in ("ana", "ben", "cy")}
    enough = threading.Event()

    def judge_until_cut_off(url, judge):
        body = {"judge": judge, "task": "verdict", "document": study.name}
        try:
            with (
                httpx.Client(timeout=60, trust_env=False) as client,
                suppress(httpx.TransportError),
            ):
                for link in links:
                    answer = {"link": link._asdict(), "answers": {"verdict": "yes"}}
                    client.post(f"{url}/api/v1/answer", json=body | answer).raise_for_status()
                    saved[judge].append(link)
                    if min(map(len, saved.values())) >= 10:
                        enough.set()
        finally:
            enough.set()

    program = Path(sysconfig.get_path("scripts"), "linkwise")
    command = [program, "judge", "serve", study.path, "--kb", knowledge.path, "--port", "0"]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True, process_group=0) as server,
        ThreadPoolExecutor(len(saved)) as threads,
    ):
        try:
            url = re.search(r"http://\S+", server.stdout.readline())[0]
            judges = [threads.submit(judge_until_cut_off, url, judge) for judge in saved]
            enough.wait(120)
        finally:
            os.killpg(server.pid, signal.SIGKILL)
        for each in judges:
            each.result()

    record = Store(study.path).record(study.name)
    for judge, acknowledged in saved.items():
        stored = [made.subject for made in record.judgments[judge]]
        assert 10 <= len(acknowledged) < len(links)
        assert stored in (acknowledged, links[: len(acknowledged) + 1])


@pytest.mark.parametrize("token", ["", "a-secret-of-some-length"])
def test_a_server_with_no_token_says_who_can_read_the_study(study, knowledge, monkeypatch, token):
    monkeypatch.setattr("linkwise.web.server.run", lambda *_, **__: None)
    arguments = ["judge", "serve", str(study.path), "--kb", str(knowledge.path), "--port", "0"]
    result = CliRunner().invoke(main, arguments, env={"LINKWISE_TOKEN": token})
    assert result.exit_code == 0
    assert ("Anyone with an account" in result.stderr) == (not token)
