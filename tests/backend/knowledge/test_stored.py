import errno
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from linkwise import Linker, LinkwiseError
from linkwise.api import rehearsal
from linkwise.knowledge import in_links, locations, schema, starter
from linkwise.knowledge.about import read_about
from linkwise.knowledge.arrays import folder_of
from linkwise.knowledge.base import KnowledgeBase
from linkwise.knowledge.packs.writing import write_pack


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
    folder = folder_of(copy)
    expected = np.array(KnowledgeBase(copy).statistics.arrays.anchor_counts)
    for damage in (os.remove, lambda path: os.truncate(path, 200)):
        damage(folder / "anchor_counts.npy")
        assert np.array_equal(KnowledgeBase(copy).statistics.arrays.anchor_counts, expected)
    change(copy, "UPDATE anchors SET linked = 99")
    assert (KnowledgeBase(copy).statistics.arrays.anchor_counts[:, 0, 0] == 99).all()


def test_arrays_that_there_is_no_room_to_map_are_not_made_again(copy, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.ENOMEM, "Cannot allocate memory")

    KnowledgeBase(copy)
    before = folder_of(copy).stat().st_mtime_ns
    monkeypatch.setattr("mmap.mmap", refuse)
    with pytest.raises(OSError, match="address space"):
        KnowledgeBase(copy)
    assert folder_of(copy).stat().st_mtime_ns == before


def test_the_arrays_of_a_deleted_knowledge_base_are_freed(copy):
    KnowledgeBase(copy)
    folder = folder_of(copy)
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


def test_a_new_starter_replaces_the_old(copy, monkeypatch, tmp_path):
    monkeypatch.setenv("LINKWISE_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(starter, "PACKED", tmp_path / "starter.pack")
    for title in ("Music", "Song"):
        change(copy, f"UPDATE topics SET title = '{title}' WHERE title = 'Music'")
        write_pack(copy, starter.PACKED)
        knowledge = KnowledgeBase.load()
        assert knowledge.find(title) is not None
    # Its arrays came straight from the pack.
    from_file = KnowledgeBase(shutil.copy(knowledge.path, copy)).statistics.arrays
    for name, array in vars(knowledge.statistics.arrays).items():
        assert np.array_equal(array, getattr(from_file, name)), name


def test_a_change_to_the_tokenizer_makes_the_arrays_again(copy, repository, tmp_path):
    code = shutil.copytree(
        repository / "backend/linkwise",
        tmp_path / "code/linkwise",
        ignore=shutil.ignore_patterns("__pycache__", "static", "knowledge.*"),
    )
    script = f"""import pathlib, linkwise.knowledge.arrays as arrays
print(arrays.folder_of(pathlib.Path({str(copy)!r})))"""

    def folder_after_editing(name):
        with (code / name).open("a") as file:
            file.write("EDITED = True\n")
        environment = os.environ | {"PYTHONPATH": str(code.parent)}
        return subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)

    assert folder_after_editing("cli/info.py").strip() == str(folder_of(copy))
    assert folder_after_editing("text/characters.py").strip() != str(folder_of(copy))


def test_the_starter_is_small_and_holds_no_sentence(starter_linker):
    knowledge = starter_linker.knowledge
    assert starter.PACKED.stat().st_size <= 32_000_000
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


def test_an_older_file_reads_as_its_upgraded_copy_does(repository, tmp_path):
    old = repository / "tests/backend/knowledge/formats/version-1.sqlite"
    with schema.amend(new := shutil.copyfile(old, tmp_path / "new.sqlite")):
        pass
    with closing(schema.connect(old)) as one, closing(schema.connect(new)) as other:
        assert other.execute("PRAGMA user_version").fetchone() == (schema.FORMAT.version,)
        assert read_about(one) == read_about(other)
        for table in schema.TABLES.keys() - {"about"}:
            query = f"SELECT * FROM {table}"
            assert one.execute(query).fetchall() == other.execute(query).fetchall()


@pytest.mark.parametrize(("dump", "is_wikimedia"), [("enwiki-2026.xml", True), ("ours.xml", False)])
def test_what_version_1_did_not_record_is_worked_out(build_wiki, dump, is_wikimedia):
    pages = {"Portal:Current events/2026 May 4": "* [[Otter]]", "Current events 2026 May 5": ""}
    path = build_wiki(pages, name=dump, wiki="enwiki").path
    change(
        path,
        """DROP TABLE page_facts; DROP TABLE listed_topics; PRAGMA user_version = 1;
        DELETE FROM about WHERE key IN ('digest_days', 'is_wikimedia');
        UPDATE about SET value = '"https://en.wikipedia.org/wiki/"' WHERE key = 'article_url'""",
    )
    about = KnowledgeBase(path).about
    assert (about.digest_days, about.is_wikimedia) == (["2026-05-04"], is_wikimedia)


def test_facts_about_pages_come_in_the_order_asked(copy):
    change(copy, "DELETE FROM page_facts; INSERT INTO page_facts VALUES (3, 12, 42, 'A writer')")
    assert KnowledgeBase(copy).page_facts([5, 3]) == [(None, None, None), (12, "Q42", "A writer")]


def test_a_long_list_of_topics_keeps_its_order_and_repeats(knowledge):
    assert knowledge.titles_and_ids([5, 3, 5] * 400) == knowledge.titles_and_ids([5, 3, 5]) * 400


def test_a_typed_title_may_be_in_any_case_that_names_one_topic(build_wiki):
    links = "[[NASA]], [[Red meat]], [[Red Meat]], [[Io (moon)]], [[Łódź]], [[Space|the void]]"
    knowledge = build_wiki(
        {"Sky": links, "Red meat": "Food.", "Red Meat": "A comic.", "US space agency": ">NASA"}
    )
    typed = {
        "nasa": "NASA",
        "us space AGENCY": "NASA",
        "IO_(Moon)": "Io (moon)",
        "ŁO\u0301DŹ": "Łódź",
        "red Meat": "Red Meat",
        **dict.fromkeys(["RED MEAT", "io", "nasa (band)", "the void", "nasa sky", "", "(?)"]),
    }
    found = knowledge.find_meant(list(typed))
    assert [topic and knowledge.title(topic) for topic in found] == list(typed.values())
    assert knowledge.find("nasa") is None


def test_a_title_in_lower_case_means_the_best_known_of_its_twins(build_wiki):
    knowledge = build_wiki({"A": "[[Kiel Canal]], [[Kiel canal]].", "B": "The [[Kiel Canal]]."})
    assert knowledge.title(knowledge.require("kiel canal")) == "Kiel Canal"


def test_the_rehearsal_of_a_first_run_goes_as_far_as_links():
    with rehearsal.tiny_knowledge_base() as knowledge:
        links = Linker(knowledge).annotate(rehearsal.SENTENCE, threshold=0)
    assert tuple(link.title for link in links) == rehearsal.TITLES
