"""`linkwise info` finds common faults, and says the cure."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from linkwise.linking.model import model_path


@pytest.fixture
def kb(run, knowledge_path, monkeypatch):
    monkeypatch.setenv("LINKWISE_KB", "kb.sqlite")
    return Path(shutil.copy(knowledge_path, "kb.sqlite"))


def test_a_healthy_set_up(run, kb, server):
    assert "not running" in run("info").stdout
    port = urlsplit(server.url).port
    result = run("info", "--port", port)
    assert result.exit_code == 0
    assert f"  running on port {port}" in result.stdout and "none found" in result.stdout


def test_every_fault_is_reported_at_once(run, kb, wikipedia, monkeypatch):
    model_path(kb).write_text("not a model")
    monkeypatch.setenv("LINKWISE_OFFLINE", "yes")
    result = run("info", "--port", wikipedia.server_port)
    assert result.exit_code == 1 and "madeupwiki" in result.stdout
    for cure in ("another --port", "must be 0 or 1", "linkwise train"):
        assert cure in result.stderr


def test_damage_that_linking_would_not_meet(run, kb):
    with closing(sqlite3.connect(kb)) as database:
        query = "SELECT rootpage, page_size FROM sqlite_schema, pragma_page_size WHERE name = ?"
        page, size = database.execute(query, ["articles"]).fetchone()
    run("annotate", stdin="Mercury")  # a new file is checked when it is first opened
    status = kb.stat()
    with kb.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))
    os.utime(kb, ns=(status.st_atime_ns, status.st_mtime_ns))  # as a failing disk leaves it
    assert run("annotate", stdin="Mercury").exit_code == 0
    assert "build it again" in run("info").stderr


def test_old_statistics_and_an_unfinished_build_get_advice(run, kb):
    with closing(sqlite3.connect(kb)) as database, database:
        database.execute("""UPDATE about SET value = '"2008-01-03"' WHERE key = 'date'""")
    Path("kb.sqlite.resume").mkdir()
    result = run("info")
    assert result.exit_code == 0
    assert "from 2008-01-03, so" in result.stdout and "delete kb.sqlite.resume" in result.stdout
    with closing(sqlite3.connect(kb)) as database, database:
        database.execute("""UPDATE about SET value = '"enwiki"' WHERE key = 'wiki'""")
    assert "since 2008-01-03. Run `linkwise update`" in run("info").stdout


def test_a_data_folder_that_is_a_file(run, kb, monkeypatch):
    monkeypatch.setenv("LINKWISE_HOME", str(kb))
    assert "Set LINKWISE_HOME" in run("info").stderr
