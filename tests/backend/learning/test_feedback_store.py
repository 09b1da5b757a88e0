import json
import random
import shutil
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

from linkwise import LinkwiseError
from linkwise.cli import main
from linkwise.learning.examples import NO, NO_EXAMPLES, YES, Examples
from linkwise.learning.feedback import store as store_module
from linkwise.learning.feedback.store import Feedback, FeedbackStore


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("LINKWISE_HOME", str(tmp_path / "a földer #1"))
    return FeedbackStore()


def add(store, title, size=1):
    topics = Examples.of({"spread": np.arange(size) / 7}, np.zeros(size))
    return store.add(Feedback("enwiki", title, "known"), NO_EXAMPLES, topics)


def change(store, statement):
    with closing(sqlite3.connect(store.path)) as database:
        database.executescript(statement)


def test_version_1_opens(tmp_path):
    fixture = Path(__file__).with_name("feedback-version-1.sqlite")
    store = FeedbackStore(shutil.copyfile(fixture, tmp_path / "feedback.sqlite"))
    assert store.entries() == {
        1: ("enwiki", "Mercury (planet)", "wrong", "Mercury (element)"),
        2: ("enwiki", "France", "known", None),
    }
    (*_, senses, _), (*_, topics) = store.examples("enwiki")
    assert {YES, NO} <= set(senses.labels)
    assert topics.features["frequency"][topics.labels == NO].tolist() == [1]
    assert store.examples("elwiki") == []
    assert add(store, "Spain") == 3


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no file modes")
def test_only_its_owner_can_read_it(store):
    add(store, "France")
    assert store.path.stat().st_mode & 0o777 == 0o600


def test_erasing_leaves_no_byte_and_no_id_is_used_again(store):
    chance = random.Random(1)
    titles = {
        add(store, f"Topic {n:02}", chance.randrange(900)): f"Topic {n:02}" for n in range(24)
    }
    for identifier in chance.sample(sorted(titles), 12):
        assert store.erase(identifier) == 1
        assert titles.pop(identifier).encode() not in store.path.read_bytes()
    assert {key: each.title for key, each in store.entries().items()} == titles
    assert store.erase() == 12
    assert list(store.path.parent.iterdir()) == [store.path]
    assert b"Topic" not in store.path.read_bytes()
    assert b"spread" not in store.path.read_bytes()
    assert add(store, "France") == 25


def test_the_oldest_make_room(store, monkeypatch):
    monkeypatch.setattr(store_module, "MOST_ENTRIES", 3)
    for title in "ABCDE":
        add(store, title)
    assert store.titles("enwiki") == set("CDE")


def test_writers_who_start_at_once_lose_nothing(store):
    with ThreadPoolExecutor(8) as threads:
        ids = list(threads.map(lambda number: add(FeedbackStore(), str(number)), range(24)))
    assert [store.entries()[each].title for each in ids] == list(map(str, range(24)))


def test_an_interrupted_first_feedback_does_no_harm(store):
    store.path.parent.mkdir()
    store.path.touch()
    assert (store.entries(), store.erase(), add(store, "France")) == ({}, 0, 1)


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("PRAGMA user_version = 99", "newer Linkwise"),
        ("PRAGMA application_id = 0", "not a feedback file"),
        ("UPDATE feedback SET topics = replace(topics, '[0]', '[0,0]')", "(?s)damaged.*Delete"),
    ],
)
def test_an_unfit_file_is_refused_with_the_cure(store, statement, message):
    add(store, "France")
    change(store, statement)
    with pytest.raises(LinkwiseError, match=message):
        store.examples("enwiki")


def test_the_command_lists_and_erases(store):
    def run(*arguments):
        return CliRunner().invoke(main, ["feedback", *arguments], catch_exceptions=False)

    assert (run().stdout, store.path.exists()) == ("", False)
    for title in ("France", "Sp\x1b[2Jain", "Peru"):
        add(store, title)
    assert run().stdout.split("\n")[0].split() == ["1", "enwiki", "known", "France"]
    assert "\x1b" not in CliRunner().invoke(main, ["feedback"], color=True).stdout
    assert "nothing was erased" in run("--erase", "1", "--erase", "9").stderr
    assert "Erased 2" in run("--erase", "1", "--erase", "2").stdout
    assert json.loads(run("--json").stdout)["title"] == "Peru"
    assert "Erased 1" in run("--erase-all").stdout
    assert store.entries() == {}
