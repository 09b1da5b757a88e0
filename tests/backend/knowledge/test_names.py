"""Listed titles, other spellings of a title, and other ways to say one."""

import pytest

from linkwise import Linker
from linkwise.knowledge.base import KnowledgeBase
from linkwise.knowledge.build.pipeline import build
from linkwise.wiki.articles import Kind

TOWNS = [f"{start}{end}" for start in ("Ash", "Elm", "Oak") for end in ("by", "ford", "wick")]
TOOLS = ["hammer", "spanner", "ladder", "roller", "duster", "cutter", "grinder", "sander"]
PRISONS = ["Dartwell", "Fenmoor", "Greyhithe"]
LISTED = [
    *("Quillon Systems", "Ironmere F.C.", "Tile scraper", "Port Ellery, Maine", "Ashby Kestrels"),
    *("Orla T. Venn", "HM Prison Dartwell", "Lutra", "Heron", "Heron (band)", "Heron (film)"),
]
PAGES = {
    "Otter": "It lives by the [[Panama Canal]], and eats [[red meat]] and [[red meat]].",
    "Lutra": ">Otter",
    "Panama Canal": "An [[otter]] swims in it. So does the [[Office for Canal Safety]].",
    "Red meat": "It came through the [[Panama canal]] to the [[Office for Canal Safety]].",
    "Comics": "Read [[Red Meat]] and [[Red Meat]] at the [[Office for Canal Safety]].",
    "Clubs": " ".join(f"He played for [[{town} F.C.|{town}]]." for town in TOWNS),
    "Tools": " ".join(f"He sells [[{tool}]]s." for tool in TOOLS),
    "Ashby": "People like [[Otter|otters]].",
    "Travel": "Go to [[Ashby]]. " * 12,
    "Prisons": " ".join(f"See [[{name} (HM Prison)]] or [[{name} Prison]]." for name in PRISONS),
    "Films": "See [[Speed (film)]], shot at a high [[film speed]].",
}


@pytest.fixture(scope="module")
def wiki(isolated_settings, write_dump):
    dump = write_dump(PAGES)
    titles = dump.with_name("titles.txt")
    titles.write_text("\n".join(LISTED), "utf-8")
    return KnowledgeBase(
        build([dump], dump.with_name("kb.sqlite"), titles=[titles], is_partial=True)
    )


def senses(wiki, text, phrase):
    start = text.rindex(phrase)
    return [sense.title for sense in Linker(wiki).senses(text, start, start + len(phrase))]


def test_a_listed_title_is_a_topic_unless_it_is_a_redirect(wiki):
    assert senses(wiki, "She works at Quillon Systems.", "Quillon Systems") == ["Quillon Systems"]
    assert wiki.find("Lutra") == wiki.find("Otter")
    assert wiki.statistics.is_known(wiki.find("Quillon Systems"))
    assert not wiki.statistics.is_known(wiki.find("Speed (film)"))


def test_a_bare_title_among_qualified_twins_is_their_index(wiki):
    assert wiki.statistics.kinds(wiki.find("Heron")) == Kind.DISAMBIGUATION
    assert sorted(senses(wiki, "We saw Heron.", "Heron")) == ["Heron (band)", "Heron (film)"]


@pytest.mark.parametrize(
    ("spelling", "title"),
    [
        ("Panama canal", "Panama Canal"),
        ("Dartwell (HM Prison)", "HM Prison Dartwell"),
        ("Dartwell Prison", "HM Prison Dartwell"),
        ("Red Meat", "Red Meat"),
        ("Speed (film)", "Speed (film)"),
    ],
)
def test_one_article_is_one_topic_and_two_are_two(wiki, spelling, title):
    assert wiki.title(wiki.find(spelling)) == title


def test_merged_spellings_share_their_links(wiki):
    linking = wiki.titles(wiki.in_links(wiki.find("Panama Canal")).tolist())
    assert sorted(linking) == ["Otter", "Red meat"]


def test_a_whole_wiki_has_its_own_redirects_so_none_is_inferred(build_wiki):
    assert build_wiki(PAGES, is_partial=False).find("Panama canal") is None


@pytest.mark.parametrize(
    ("text", "phrase", "title"),
    [
        ("We sell tile scrapers.", "tile scrapers", "Tile scraper"),
        ("We sailed to Port Ellery.", "Port Ellery", "Port Ellery, Maine"),
        ("He joined Ironmere.", "Ironmere", "Ironmere F.C."),
        ("We met Orla Venn.", "Orla Venn", "Orla T. Venn"),
        ("Ask the OCS.", "OCS", "Office for Canal Safety"),
        ("All of Ashby cheers the Kestrels.", "Kestrels", "Ashby Kestrels"),
    ],
)
def test_a_topic_is_known_by_other_wordings(wiki, text, phrase, title):
    assert senses(wiki, text, phrase) == [title]


def test_a_short_name_needs_its_city_in_the_text(wiki):
    assert senses(wiki, "All of us cheer the Kestrels.", "Kestrels") == []
