"""A running server follows its knowledge base and model."""

import json
import os
import shutil
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import replace
from http.client import HTTPConnection
from itertools import groupby
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import psutil
import pytest

from linkwise.knowledge import starter
from linkwise.knowledge.build.pipeline import build
from linkwise.knowledge.locations import remember_built
from linkwise.linking.model import load_model, model_path, save_model
from linkwise.web.server import loading
from linkwise.web.server.reload import ReloadingApp

WORKERS = 2
CLIENTS = 3
MAX_REQUESTS = 10_000


def give_model(kb, threshold):
    model = load_model(starter.MODEL)
    detector = model.detector()
    changed = replace(detector, thresholds=detector.thresholds | {"normal": threshold})
    save_model(model.with_detector("news", changed), model_path(kb))


def put(content, path):
    path.with_name("draft").write_bytes(content)
    path.with_name("draft").replace(path)


@contextmanager
def requests_streaming(server, text):
    """For each client, the sites that its links have led to. It never retries or reconnects."""
    done = threading.Event()

    def client(seen):
        with closing(HTTPConnection(urlsplit(server.url).netloc, timeout=20)) as connection:
            connection.connect()
            connection.auto_open = False
            while not done.is_set() and len(seen) < MAX_REQUESTS:
                connection.request("POST", "/api/v1/annotate", json.dumps({"text": text}))
                links = json.load(connection.getresponse())["links"]
                seen.append(urlsplit(links[0]["url"]).hostname if links else None)
                time.sleep(0.02)

    histories = [[] for _ in range(CLIENTS)]
    with ThreadPoolExecutor(CLIENTS) as threads:
        clients = [threads.submit(client, seen) for seen in histories]
        try:
            yield histories
        finally:
            done.set()
            for each in clients:
                each.result()


@pytest.fixture
def built_for(write_dump, made_up):
    """The bytes of the made-up wiki's knowledge base, as if the wiki were at another host."""

    def build_for(host):
        dump = write_dump(made_up.pages)
        dump.write_text(dump.read_text().replace("wiki.example", host))
        return build([dump], dump.with_name("kb.sqlite")).read_bytes()

    return build_for


def test_no_request_is_dropped_as_the_files_change(
    start_server, wait_for, knowledge_path, built_for, made_up, tmp_path, monkeypatch
):
    monkeypatch.setenv("LINKWISE_HOME", str(tmp_path / "home"))
    kb, other = tmp_path / "kb.sqlite", tmp_path / "other.sqlite"
    rebuilt = built_for("rebuilt.example")
    for path in (kb, other):
        shutil.copy(knowledge_path, path)
        give_model(path, threshold=0)
    remember_built(kb)
    server = start_server("--workers", WORKERS)

    def all_workers_say(message, times=1):
        wait_for(lambda: server.log.read_text().count(message) == times * WORKERS)
        counts = list(map(len, histories))
        wait_for(lambda: all(len(seen) > n + 1 for seen, n in zip(histories, counts, strict=True)))

    with requests_streaming(server, made_up.wikitext("Music", linked=False)) as histories:
        put(rebuilt[: len(rebuilt) // 2], kb)
        all_workers_say(f"Still serving what was loaded before. {kb} is damaged")
        put(rebuilt, kb)
        all_workers_say(f"Now serving {kb}")
        remember_built(other)
        all_workers_say(f"Now serving {other}")
        give_model(other, threshold=1)
        all_workers_say(f"Now serving {other}", times=2)

    for seen in histories:
        sites = [site for site, _ in groupby(seen)]
        assert sites == ["wiki.example", "rebuilt.example", "wiki.example", None]

    def mapped_arrays(worker):
        return {each.path for each in worker.memory_maps() if "/arrays/other-" in each.path}

    if psutil.LINUX:
        first, second = psutil.Process(server.process.pid).children()
        assert mapped_arrays(first) == mapped_arrays(second) != set()
    server.stop()


@pytest.fixture
def wikis_served(tmp_path, monkeypatch):
    """Starts a server's app in this process. Gives a function that polls, and lists its wikis."""
    for each in Path(os.environ["LINKWISE_HOME"]).iterdir():
        if each.name.startswith(("starter.", "arrays")):
            (tmp_path / each.name).symlink_to(each)
    monkeypatch.setenv("LINKWISE_HOME", str(tmp_path))
    monkeypatch.setattr(loading, "_try_in_another_process", lambda kb: None)

    def start(*kbs):
        app = ReloadingApp(kbs, lambda linkers: None)

        def poll():
            app._reload()
            return [linker.knowledge.about.wiki for linker in app.linkers.all]

        return poll

    return start


@pytest.fixture
def install(knowledge_path, tmp_path):
    def install_as(wiki, language):
        path = Path(shutil.copy(knowledge_path, tmp_path / f"{wiki}-{language}.sqlite"))
        with closing(sqlite3.connect(path)) as database, database:
            for key, value in {"wiki": wiki, "language": language}.items():
                database.execute("UPDATE about SET value = ? WHERE key = ?", (f'"{value}"', key))
        remember_built(path)
        return path

    return install_as


def test_it_serves_one_wiki_for_each_language_that_the_user_has(wikis_served, install, caplog):
    plain, chosen = wikis_served(), wikis_served(Path("starter"))
    assert plain() == ["enwiki"]
    assert not caplog.records
    greek = install("elwiki", "el")
    assert plain() == ["elwiki", "enwiki"]
    install("simplewiki", "en")
    assert plain() == ["simplewiki", "elwiki"]
    greek.unlink()
    assert plain() == ["simplewiki"]
    assert chosen() == ["enwiki"]


def test_one_faulty_wiki_does_not_stop_the_others(wikis_served, install, caplog):
    model_path(install("elwiki", "el")).write_bytes(b"not a model")
    install("dewiki", "de")
    served = wikis_served()
    assert served() == served() == ["dewiki", "enwiki"]
    assert caplog.text.count("left out") == 1
    model_path(install("dewikivoyage", "de")).write_bytes(b"not a model")
    assert served() == served() == ["dewiki", "enwiki"]
    assert caplog.text.count("Still serving") == 1
    install("frwiki", "fr")
    assert served() == ["frwiki", "dewiki", "enwiki"]


@pytest.mark.slow
def test_a_worker_is_small_even_on_the_very_first_run(start_server, tmp_path):
    empty = {"LINKWISE_HOME": str(tmp_path / "home"), "NUMBA_CACHE_DIR": str(tmp_path / "numba")}
    server = start_server(settings=empty)
    httpx.post(f"{server.url}/api/v1/annotate", json={"text": "Panama Canal"}).raise_for_status()
    httpx.get(f"{server.url}/api/v1/summary?title=Panama", timeout=60).raise_for_status()
    [worker] = psutil.Process(server.process.pid).children()
    assert worker.memory_info().rss < 300e6
