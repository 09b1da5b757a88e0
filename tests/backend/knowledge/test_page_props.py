"""Page ids, Wikidata ids, short descriptions and the wiki's own marks."""

import pytest

from linkwise import Linker, LinkwiseError
from linkwise.api.listings import link_json
from linkwise.knowledge.base import KnowledgeBase
from linkwise.knowledge.build.pipeline import build
from linkwise.wiki import page_props as table
from linkwise.wiki.articles import Kind
from linkwise.wiki.dump import read_pages, read_site

PAGES = {
    "Otter": "{{Short description|Semi&#8209;aquatic mammal}} It eats [[pike]] and [[eel]].",
    "Heron": "{{short description|Bird}} It fears the [[otter]].",
    "Pike": "{{Begriffsklärung}}{{Short description|none}} A fish or a weapon.",
}
ROWS = [
    ("Otter", "wikibase_item", "Q200184"),
    ("Heron", "defaultsort", r"(1,\'disambiguation\',\'\',NULL)"),
    ("Heron", "wikibase-shortdesc", r"An angler\'s\nrival"),
    ("Pike", "disambiguation", ""),
]


def test_a_folders_table_adds_to_what_the_pages_say(write_dump, page_props):
    dump = write_dump(PAGES)
    dump.with_name("madeupwiki-latest-page_props.sql.gz").write_bytes(page_props(*ROWS))
    built = KnowledgeBase(build([dump.parent], dump.with_name("kb.sqlite"), is_partial=True))
    ids = [page.id for page, _ in read_pages(dump, read_site(dump))]
    assert built.page_facts(built.find_all([*PAGES, "Eel"])) == [
        (ids[0], "Q200184", "Semi\u2011aquatic mammal"),
        (ids[1], None, "An angler's rival"),
        (ids[2], None, None),
        (None, None, None),
    ]
    [link] = Linker(built).annotate("We saw an Otter.", threshold=0)
    assert (link_json(link)["page_id"], link_json(link)["wikidata"]) == (ids[0], "Q200184")
    assert built.statistics.arrays.topic_kinds[built.find("Pike")] == Kind.DISAMBIGUATION


@pytest.mark.parametrize("separator", [",", ",\n"])
def test_rows_are_whole_however_the_lines_fall(page_props, tmp_path, monkeypatch, separator):
    monkeypatch.setattr(table, "CHUNK_BYTES", 7)
    path = tmp_path / "page_props.sql.gz"
    path.write_bytes(page_props(*ROWS, separator=separator))
    values = [value for *_, value in table.read_page_props(path, "madeupwiki")]
    assert values == ["Q200184", "An angler's rival", ""]


def test_a_wrong_table_is_refused_by_name(page_props, write_dump):
    dump = write_dump(PAGES)
    path = dump.with_name("page_props.sql.gz")
    for content, cause in [
        (page_props(*ROWS, wiki="otherwiki"), "is from otherwiki"),
        (page_props(*ROWS)[:-20], "is cut off"),
        (b"", "is not an SQL dump"),
    ]:
        path.write_bytes(content)
        with pytest.raises(LinkwiseError, match=f"{path.name} {cause}"):
            build([dump, path], dump.with_name("kb.sqlite"))
