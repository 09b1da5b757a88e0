import os
import shutil
import sqlite3
from contextlib import closing

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from linkwise import Linker, LinkwiseError, settings
from linkwise.knowledge import in_links, locations, starter
from linkwise.knowledge.base import KnowledgeBase
from linkwise.system import files


@pytest.fixture
def copy(knowledge_path, tmp_path):
    return shutil.copyfile(knowledge_path, tmp_path / "copy.sqlite")


def change(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


@given(st.sets(st.tuples(st.integers(0, 9), st.integers(0, 2**31 - 1)), min_size=1))
def test_in_links_come_back_as_they_were_stored(pairs):
    columns = np.array(sorted(pairs)).T
    assert np.array_equal(in_links.decode(list(in_links.encode(*columns))), columns)


def test_arrays_are_made_again_when_missing_cut_short_or_stale(copy):
    folder = settings.home() / "arrays" / files.name_for(copy)
    expected = np.array(KnowledgeBase(copy).statistics.arrays.anchor_counts)
    for damage in (os.remove, lambda path: os.truncate(path, 200)):
        damage(folder / "anchor_counts.npy")
        assert np.array_equal(KnowledgeBase(copy).statistics.arrays.anchor_counts, expected)
    change(copy, "UPDATE anchors SET linked = 99")
    assert (KnowledgeBase(copy).statistics.arrays.anchor_counts[:, 0, 0] == 99).all()


def test_the_arrays_of_a_deleted_knowledge_base_are_freed(copy):
    KnowledgeBase(copy)
    folder = settings.home() / "arrays" / files.name_for(copy)
    assert folder.exists()
    KnowledgeBase(copy.rename(copy.with_stem("moved")))
    assert not folder.exists()


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("PRAGMA user_version = 99", "newer Linkwise"),
        ("PRAGMA application_id = 0", "not a knowledge base"),
        ("DROP TABLE senses", "damaged"),
        ("UPDATE senses SET topic = topic + 100000", "damaged"),
        ("UPDATE senses SET anchor = anchor + 100000", "damaged"),
        ("DELETE FROM topics WHERE id = 3", "damaged"),
        ("UPDATE in_links SET articles = x'01'", "damaged"),
        ("UPDATE anchors SET linked = -1", "damaged"),
    ],
)
def test_a_faulty_file_gets_a_message(copy, script, message):
    change(copy, script)
    with pytest.raises(LinkwiseError, match=message):
        KnowledgeBase(copy)


def test_which_knowledge_base_is_used(copy, knowledge_path, monkeypatch, tmp_path):
    monkeypatch.setenv("LINKWISE_HOME", str(tmp_path / "home"))
    locations.remember_built(copy)
    assert KnowledgeBase.load().path == copy
    monkeypatch.setenv("LINKWISE_KB", str(knowledge_path))
    assert KnowledgeBase.load().path == knowledge_path
    assert KnowledgeBase.load(copy).path == copy


def test_packing_loses_nothing_and_a_new_starter_replaces_the_old(copy, monkeypatch, tmp_path):
    monkeypatch.setenv("LINKWISE_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(starter, "PACKED", tmp_path / "packed.zip")
    for script in ("", "DELETE FROM first_paragraphs"):
        change(copy, script)
        starter.pack(copy, starter.PACKED)
        with (
            closing(sqlite3.connect(copy)) as one,
            closing(sqlite3.connect(starter.unpack())) as other,
        ):
            assert list(one.iterdump()) == list(other.iterdump())


def test_the_starter_is_small_and_holds_no_sentence(starter_linker):
    knowledge = starter_linker.knowledge
    assert starter.PACKED.stat().st_size <= 25_000_000
    assert knowledge.is_starter and not knowledge.articles()
    with closing(sqlite3.connect(knowledge.path)) as database:
        assert database.execute("SELECT count(*) FROM first_paragraphs").fetchone() == (0,)


def test_files_of_every_format_version_open(repository):
    stored = sorted((repository / "tests/backend/knowledge/formats").glob("*.sqlite"))
    assert stored
    for path in stored:
        linker = Linker.load(path)
        assert linker.model_path.parent == path.parent
        links = linker.annotate("An otter and a heron were by the Exe.", threshold=0)
        assert [link.title for link in links] == ["Otter", "Heron", "River Exe"]


def test_the_starter_offers_no_page_whose_title_is_lost(starter_linker):
    offered = [
        *starter_linker.search("Untitled sample").completions,
        *starter_linker.compare("Germany", "France", limit=100).connections,
        *starter_linker.suggest_incoming("", "Apollo 11", limit=250),
    ]
    assert len(offered) > 100
    assert [each.title for each in offered if each.title.startswith("Untitled sample")] == []
