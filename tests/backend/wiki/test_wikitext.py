from collections import Counter

import mwparserfromhell
import pytest
from hypothesis import given
from hypothesis import strategies as st

from linkwise.wiki.dump import read_pages, read_site
from linkwise.wiki.site import ARTICLE, Site
from linkwise.wiki.wikitext import read_wikitext

SITE = Site("w", "W", "de", "https://wiki.example/", namespaces={14: "Kategorie", 6: "Datei"})


def links(wikitext):
    prose = read_wikitext(wikitext, SITE)
    spans = zip(prose.starts, prose.ends, prose.targets, strict=True)
    return [(prose.text[start:end], target) for start, end, target in spans]


@pytest.mark.parametrize(
    ("wikitext", "expected"),
    [
        ("Two [[otter]]s.", [("otters", "Otter")]),
        ("[[sea_otter#Diet|''they'' eat]]", [("they eat", "Sea otter")]),
        ("[[ Marks &amp;  Spencer ]]", [(" Marks &  Spencer ", "Marks & Spencer")]),
        ("[[Caf%C3%A9|x]] [[:Bern]]", [("x", "Café"), ("Bern", "Bern")]),
        ("[[Alien: Covenant]] [[CSI: Miami]]", [("Alien: Covenant",) * 2, ("CSI: Miami",) * 2]),
        ("[[otter]] <nowiki>[[no]]</nowiki>", [("otter", "Otter")]),
        ("[[#Top|up]] [[wikt:word|word]] [[Talk:Bern]] [[fr:Berne]] [[:Kategorie:A]]", []),
        ("[[Datei:A.png|thumb|An [[otter]] [http://x.example y]]] [[Bild:B.jpg|[[b]]]]", []),
        ("{{box|{{inner|[[a]]}}|[[b]]}}<ref>[[c]]</ref><!-- [[d]] -->\n== [[e]] ==", []),
        ("{|\n| [[a]] {{b\n|}}\n{|\n| [[c]]\n|}\n|}\n[[d]]", [("d", "D")]),
        ("{{never closed [[a]] {{closed|[[b]]}} <ref>[[c]]", [("a", "A"), ("c", "C")]),
        ("{|\n| [[a]]\n{{end}}\n\n[[b]]", [("b", "B")]),
        ("[[R&notes]] [[&#x41;&eacute;&no;]]", [("R&notes",) * 2, ("Aé&no;",) * 2]),
        ("-{zh-hans:[[州]]; zh-hant:[[邦]]}- -{H|zh-cn:[[a]]}-", [("州", "州")]),
    ],
)
def test_links_in_running_prose(wikitext, expected):
    assert links(wikitext) == expected


def test_categories_in_either_language():
    prose = read_wikitext("Text [[Kategorie:otters|sort key]][[category:Sea_life]]", SITE)
    assert (prose.text, prose.categories) == ("Text", ["Otters", "Sea life"])


def test_an_entity_of_endless_digits_is_only_text():
    entity = f"&#{'9' * 5000};"
    assert links(f"{entity} [[a{entity}|b]]") == [("b", "A&")]


MARKUP = ["[[", "]]", "{{", "}}", "|", "\n", "{|", "|}", "<ref>", "</ref>", "<!--", "-->", "''"]
MARKUP += ["<nowiki>", "</nowiki>", "File:", "a", "b c", "&amp;", "&#9;", "#", ":", "*", "=", "%0A"]
MARKUP += ["-{", "}-", "zh-cn:", "&#0;", "&#xD800;", "&NewLine;", "%FF", "\u200e"]


@given(st.lists(st.sampled_from(MARKUP), max_size=40).map("".join))
def test_any_markup_gives_ordered_links_with_clean_titles(wikitext):
    prose = read_wikitext(wikitext, SITE)
    bounds = [bound for span in zip(prose.starts, prose.ends, strict=True) for bound in span]
    assert [0, *bounds, len(prose.text)] == sorted([0, *bounds, len(prose.text)])
    assert all(title and title.isprintable() for title in prose.targets + prose.categories)


@pytest.mark.parametrize(
    "unclosed",
    [
        *(
            "[[",
            "[[File:a|",
            "[[a|",
            "{{",
            "{{ ",
            "\n{|",
            "<ref>",
            "<ref ",
            "<a ",
            "[http://",
            "\n:",
        ),
        *("-{", "-{a-b:", "&#", "<!--", "<nowiki>", "[[a:[[b]]"),
    ],
)
def test_unclosed_markup_costs_only_itself(unclosed):
    """In quadratic time, this would run for many minutes."""
    assert links("[[Bern]] " + unclosed * 100_000)[0] == ("Bern", "Bern")


def running_links(nodes, site):
    """The oracle's links outside templates, tables, references, captions and headings."""
    for node in nodes:
        if isinstance(node, mwparserfromhell.nodes.Wikilink):
            namespace, title = site.parse_target(str(node.title))
            yield from [title] if namespace == ARTICLE and title else []
        elif isinstance(node, mwparserfromhell.nodes.Tag) and node.tag not in ("ref", "table"):
            yield from running_links(node.contents.nodes, site)


@pytest.mark.parametrize(
    "dump",
    [
        "dump-formats/nlwiki-20140927-articles-sample.xml",
        pytest.param("wikipedia-sample/enwiki-sample-p1p2572.xml.bz2", marks=pytest.mark.slow),
    ],
)
def test_links_agree_with_mwparserfromhell(shared_material, dump):
    site = read_site(shared_material / dump)
    agreed = either = 0
    for page, _ in read_pages(shared_material / dump, site):
        if page.namespace == ARTICLE and page.redirect is None:
            parsed = mwparserfromhell.parse(page.wikitext, skip_style_tags=True)
            theirs = Counter(running_links(parsed.nodes, site))
            ours = Counter(read_wikitext(page.wikitext, site).targets)
            agreed += (ours & theirs).total()
            either += (ours | theirs).total()
    print(f"{agreed} of {either} links agree")
    assert agreed / either >= 0.99
