import os
import sqlite3
from contextlib import closing

import pytest

from linkwise import LinkwiseError
from linkwise.knowledge import in_links
from linkwise.knowledge.base import KnowledgeBase
from linkwise.knowledge.build.pipeline import build

PAGES = {
    "Otter": "The '''otter''' is a [[mammal]]. It eats [[fish]] and more [[fish]].[[Category:Fur]]",
    "Heron": "A heron eats [[Fishes|fish]], and seldom an otter. It is no [[Mammal]].",
    "Angler": "An angler wants [[Fish (food)|fish]], not [[Lutra|otters]] or a [[Loop A]].",
    "Shop": "This shop sells fish to a [[heron]] on [[Monday]], [[March 3]], [[1999]].",
    "Fish": "A fish is an animal that has no links in its article.",
    "Fishes": ">Fish",
    "Lutra": ">Otters",
    "Otters": ">Otter",
    "Loop A": ">Loop B",
    "Loop B": ">Loop A",
    "Bass": "{{Disambiguation}} A [[Bass (fish)|fish]] or a voice.",
    "Talk:Otter": "Is it a [[weasel]]?",
    "Portal:Current events/2026 May 4": "{{Current events|content=\n* An [[otter]] swims.\n}}",
}


def query(path, sql, *parameters):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(sql, parameters).fetchall()


def contents(path):
    with closing(sqlite3.connect(path)) as database:
        return [line for line in database.iterdump() if "'sources'" not in line]


@pytest.fixture(scope="module")
def small(build_wiki):
    return build_wiki(PAGES)


def test_an_anchor_counts_articles_and_skips_pages_without_links(small):
    sql = "SELECT linked, mentioned, linked_news FROM anchors WHERE lower(phrase) = ?"
    assert query(small.path, sql, "fish") == [(4, 5, 0)]
    assert query(small.path, sql, "otter") == [(1, 3, 1)]


def test_counts_are_also_kept_by_case(small):
    sql = "SELECT linked_lower, linked_capitalised FROM anchors WHERE lower(phrase) = 'mammal'"
    assert query(small.path, sql) == [(1, 1)]


def test_senses_follow_redirects_and_include_names(small):
    sql = """SELECT title, senses.linked, naming FROM senses JOIN topics ON topics.id = topic
        JOIN anchors ON anchors.id = anchor WHERE lower(phrase) = ? ORDER BY title"""
    expected = [("Bass (fish)", 1, 0), ("Fish", 2, 3), ("Fish (food)", 1, 1)]
    assert query(small.path, sql, "fish") == expected
    assert query(small.path, sql, "lutra") == [("Otter", 0, 2)]


def test_redirects_chain_and_loops_lead_nowhere(small):
    assert small.find("Lutra") == small.find("otter") == small.find("Otter") is not None
    assert small.find_all(["Loop A", "Loop B", "Weasel", "\ud800"]) == [None] * 4


def test_in_links_are_articles_and_digests(small):
    rows = query(small.path, "SELECT * FROM in_links WHERE topic = ?", small.find("Otter"))
    _, articles = in_links.decode(rows)
    assert small.titles(articles.tolist()) == ["Angler", "Portal:Current events/2026 May 4"]


def test_first_paragraphs_and_categories(small):
    otter = small.find("Otter")
    assert small.first_paragraph(otter) == "The otter is a mammal. It eats fish and more fish."
    assert small.categories(otter) == ["Fur"]
    assert small.first_paragraph(small.find("Mammal")) is None


def test_depth_is_measured_from_a_root_found_in_the_data(knowledge, small):
    depths = dict(query(knowledge.path, "SELECT title, depth FROM categories"))
    assert (depths["Knowledge"], depths["Music"]) == (0, 1)
    assert knowledge.statistics.arrays.topic_depths[knowledge.find("Mercury (band)")] == 2
    assert not small.about.has_category_tree


def test_a_red_link_is_a_topic_only_in_part_of_a_wiki(build_wiki):
    part = build_wiki(PAGES, is_partial=None)
    whole = build_wiki(PAGES | {"Main Page": "Welcome."}, is_partial=None)
    assert part.about.is_partial and part.find("Mammal") is not None
    assert not whole.about.is_partial and whole.find("Mammal") is None


def test_lists_of_titles_are_recorded_and_a_bad_one_is_refused_first(write_dump, tmp_path):
    dump, glossary = write_dump(PAGES), tmp_path / "glossary.txt"
    glossary.write_text("Kingfisher\nkingfisher\nOtter")
    built = KnowledgeBase(build([dump], tmp_path / "kb.sqlite", titles=[glossary]))
    assert built.about.sources == ["dump.xml", "glossary.txt"]

    stages = []
    with pytest.raises(LinkwiseError, match="is no title"):
        build([dump], built.path, titles=[dump], report=lambda stage, *_: stages.append(stage))
    assert "Reading pages" not in stages


def test_the_result_does_not_depend_on_workers_files_order_or_passes(
    made_up, knowledge, write_dump, tmp_path, monkeypatch
):
    monkeypatch.setattr("linkwise.knowledge.build.pipeline.SMALL_DUMPS", 0)
    monkeypatch.setattr("linkwise.knowledge.build.parse.BATCH_CHARACTERS", 5000)
    for limit in ("staging.LINKS", "anchors.NAMES", "mentions.PHRASES", "store.IDS"):
        size = 2000 if "LINKS" in limit else 50
        monkeypatch.setattr(f"linkwise.knowledge.build.{limit}_AT_ONCE", size)
    pages = list(made_up.pages.items())[::-1]
    dumps = [write_dump(dict(pages[part::3])) for part in range(3)]
    path = build(dumps, tmp_path / "my wiki é's [1].sqlite", workers=2)
    assert contents(path) == contents(knowledge.path)


def test_of_two_pages_with_one_title_the_newer_counts(write_dump, tmp_path):
    new, old = write_dump({"A": "A new [[otter]]."}), write_dump({"A": "An old [[heron]]."})
    old.write_text(old.read_text().replace("2026-05-04", "2020-01-01"))
    built = KnowledgeBase(build([new, old], tmp_path / "kb.sqlite"))
    assert (built.about.articles, built.find("Heron")) == (1, None)


def test_an_interrupted_build_keeps_the_old_file_and_goes_on_from_finished_dumps(
    made_up, knowledge, write_dump, tmp_path
):
    path = build([write_dump(PAGES)], tmp_path / "kb.sqlite")
    before = path.read_bytes()
    dump = write_dump(made_up.pages)

    def interrupt(stage, done, total):
        if stage == "Writing tables":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        build([dump], path, report=interrupt)
    assert path.read_bytes() == before

    # Were the dump read again, this damage would show.
    status = dump.stat()
    dump.write_bytes(dump.read_bytes()[:-10] + b"x" * 10)
    os.utime(dump, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert contents(build([dump], path)) == contents(knowledge.path)
    assert list(tmp_path.iterdir()) == [path]


def test_bad_input_is_refused_and_leaves_nothing(write_dump, tmp_path):
    path = tmp_path / "kb.sqlite"
    with pytest.raises(LinkwiseError, match="one wiki at a time"):
        build([write_dump(PAGES), write_dump(PAGES, wiki="otherwiki")], path)
    with pytest.raises(LinkwiseError, match="too little to learn from"):
        build([write_dump({"A": "No links."})], path)
    assert not list(tmp_path.iterdir())
