"""`linkwise update`, against a stand-in for the Action API."""

import json
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import httpx
import pytest

from linkwise import settings
from linkwise.knowledge import arrays, in_links, schema, soundness, starter
from linkwise.knowledge.base import KnowledgeBase
from linkwise.knowledge.packs.writing import write_pack
from linkwise.knowledge.updates import days
from linkwise.wiki import download
from linkwise.wiki.digests import title_of

LAST = date(2026, 5, 6)
OLD = {
    "Otter": "The otter of the [[River Exe]] eats [[Fish|fish]], and fears the [[Heron|heron]].",
    "Exeter": "It is on the [[River Exe|Exe]], where an [[Otter|otter]] met a heron.",
    "Lutra": ">Otter",
    title_of(date(2026, 5, 3)): "* An [[Otter|otter]] is seen in [[Exeter]].",
}
ITEMS = {
    4: "* [[Storm Odile]] floods the Exe & [[Exeter]]. [https://news.example/1 (News)]",
    5: "* [[Storm Odile]]\n** An [[Lutra|otter]] and [[Heron]] flee [[Topsham (Devon)|Topsham]].",
    6: "* The [[heron]] leaves [[Topsham (Devon)]] as Storm Odile ends.\x0b",
}
NEW = {
    title_of(date(2026, 5, day)): f"{{{{Current events|day={day}|content=\n'''News'''\n{item}\n}}}}"
    for day, item in ITEMS.items()
}


class Api:
    """`prop=revisions`. A reply has the text of `per_reply` pages, and `faults` come first."""

    def __init__(self, pages):
        self.pages, self.per_reply, self.faults, self.asked = dict(pages), 50, [], []

    def __call__(self, path):
        query = dict(parse_qsl(urlsplit(path).query))
        self.asked.append(titles := query["titles"].split("|"))
        if self.faults:
            return self.faults.pop(0)
        assert len(titles) <= 50 and (query["formatversion"], query["rvslots"]) == ("2", "main")
        present = [title for title in titles if title in self.pages]
        first = int(query.get("rvcontinue", 0))
        pages = {title: {"ns": 100, "title": title} for title in titles}
        for title in pages.keys() - present:
            pages[title]["missing"] = True
        for title in present[first : first + self.per_reply]:
            pages[title]["revisions"] = [{"slots": {"main": {"content": self.pages[title]}}}]
        reply = {"query": {"pages": list(pages.values())}}
        if first + self.per_reply < len(present):
            reply["continue"] = {"rvcontinue": str(first + self.per_reply), "continue": "||"}
        return 200, {}, json.dumps(reply).encode()


@pytest.fixture
def api(wikipedia, monkeypatch, tmp_path):
    monkeypatch.setattr(wikipedia, "reply", api := Api(NEW))
    monkeypatch.setattr(days, "last_finished", lambda: LAST)
    monkeypatch.setattr(download, "sleep", (pauses := []).append)
    api.pauses = pauses
    monkeypatch.setenv("LINKWISE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LINKWISE_OFFLINE", "0")
    monkeypatch.setenv("LINKWISE_CONTACT", "updater@example.org")
    monkeypatch.setenv("LINKWISE_API_URL", f"{wikipedia.url}/w/api.php")
    wikipedia.forget()
    return api


@pytest.fixture(scope="module")
def old(build_wiki):
    return build_wiki(OLD, wiki="enwiki").path


@pytest.fixture
def kb(old, tmp_path):
    return shutil.copyfile(old, tmp_path / "kb.sqlite")


def counts(path):
    """All that linking knows, by titles and phrases, since ids differ from file to file."""
    with closing(sqlite3.connect(path)) as database:
        titles = dict(database.execute("SELECT id, title FROM topics"))
        pairs = in_links.decode(database.execute("SELECT * FROM in_links").fetchall())
        senses = f"""SELECT lower(phrase), title, naming, senses.{", senses.".join(schema.LINKED)}
            FROM senses JOIN anchors ON anchors.id = anchor JOIN topics ON topics.id = topic"""
        anchors = f"""SELECT lower(phrase), {", ".join(schema.LINKED + schema.MENTIONED)}
            FROM anchors WHERE id IN (SELECT anchor FROM senses)"""
        return {
            "topics": set(database.execute("SELECT title, kind, has_page FROM topics")),
            "senses": set(database.execute(senses)),
            "anchors": set(database.execute(anchors)),
            "in_links": {(titles[one], titles[other]) for one, other in zip(*pairs, strict=True)},
            "articles": KnowledgeBase(path).about.articles,
        }


def test_updates_count_each_day_once_as_a_new_build_would(run, api, kb, build_wiki, monkeypatch):
    api.per_reply = 1
    monkeypatch.setattr(days, "last_finished", lambda: LAST - timedelta(1))
    assert "Added 2 days of news, with 2 new topics" in run("update", "--kb", kb).stdout
    assert not {title_of(LAST), title_of(date(2026, 5, 3))} & set().union(*api.asked)
    monkeypatch.setattr(days, "last_finished", lambda: LAST)
    assert "names until 2026-05-06" in run("update", "--kb", kb).stdout
    shutil.rmtree(settings.home() / "digests")
    assert "no new day" in run("update", "--kb", kb).stdout
    soundness.check(kb)
    pages = OLD | {title: text.replace("\x0b", "") for title, text in NEW.items()}
    assert counts(kb) == counts(build_wiki(pages, wiki="enwiki").path)


def test_a_new_starter_learns_the_days_that_it_lacks(run, api, old, build_wiki, monkeypatch):
    monkeypatch.setattr(starter, "PACKED", Path("starter.pack"))
    write_pack(old, starter.PACKED)
    run("update")
    updated, version = counts(starter.unpacked_path()), starter.unpacked_path().stat()
    assert KnowledgeBase.load().find("Storm Odile") is not None
    assert starter.unpacked_path().stat().st_mtime_ns == version.st_mtime_ns

    monkeypatch.setenv("LINKWISE_OFFLINE", "1")
    write_pack(build_wiki(OLD | dict([*NEW.items()][:1]), wiki="enwiki").path, starter.PACKED)
    assert counts(starter.unpack()) == updated
    assert starter.unpacked_path().stat().st_mtime_ns != version.st_mtime_ns


def test_an_interrupted_update_leaves_the_old_file(run, api, kb, old, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(arrays, "index", lambda path: path.name == kb.name and interrupt(path))
    assert "Aborted" in run("update", "--kb", kb).stderr
    assert kb.read_bytes() == old.read_bytes() and not [*Path().glob(".*")]


def test_it_waits_when_asked_to_and_names_any_other_fault(run, api, kb, old):
    lag = json.dumps({"error": {"code": "maxlag"}}).encode()
    refusal = json.dumps({"error": {"code": "blocked", "info": "Not today."}}).encode()
    api.faults = [
        (429, {"Retry-After": 17}, b""),
        (200, {"Retry-After": 5}, lag),
        (200, {}, refusal),
    ]
    assert "Not today." in run("update", "--kb", kb).stderr and api.pauses == [17, 5]
    api.faults = [(200, {}, b"<html>Sign in to this network</html>")]
    assert "did not answer as Wikipedia's API does" in run("update", "--kb", kb).stderr
    api.pages = {title_of(LAST): "* Nothing is linked."}
    assert "no new day" in run("update", "--kb", kb).stdout
    assert kb.read_bytes() == old.read_bytes()


def test_nothing_is_asked_offline_or_for_another_wiki(run, api, kb, knowledge_path, monkeypatch):
    assert "is of madeupwiki" in run("update", "--kb", knowledge_path).stderr
    monkeypatch.setenv("LINKWISE_OFFLINE", "1")
    assert "LINKWISE_OFFLINE" in run("update", "--kb", kb).stderr
    assert not api.asked


def test_a_day_is_taken_once_it_has_ended_everywhere():
    westmost_today = (datetime.now(UTC) - timedelta(hours=12)).date()
    assert days.last_finished() == westmost_today - timedelta(1)


@pytest.mark.slow
def test_a_server_updates_itself_and_links_the_new_names(api, kb, start_server, wait_for):
    server = start_server("--update", "--kb", kb, "--workers", 2)
    search = f"{server.url}/api/v1/search?phrase=Storm+Odile"
    wait_for(lambda: httpx.get(search).json()["senses"])
    server.stop()
    assert "failed" not in server.log.read_text()
