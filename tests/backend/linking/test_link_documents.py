"""Linking a whole document, with the starter."""

import random
from importlib.resources import files

import pytest

from linkwise.api.documents import in_source
from linkwise.text.documents import parse

STORY = (files("linkwise.web") / "static" / "sample.txt").read_text("utf-8")
AROUND = {
    "html": ["<b>{}</b>", "<a href=x>{}</a>", "<code>{}</code>", "{}<p>", "{}\r\n", "{}<!-- a -->"],
    "markdown": ["**{}**", "[{}](x)", "`{}`", "{}\n\n", "{}\r\n", "*{}", "[{}]", "{}\n> "],
    "wikitext": ["''{}''", "[[x|{}]]", "{}<ref>a</ref>", "{}\n\n", "{}\r\n", "{{{{a|{}}}}}"],
}
TWICE = "Ships wait at the {} in Panama. The {} joins two oceans."


def titles(linker, source, format, **options):
    return [link.title for link in linker.annotate(parse(source, format), **options)]


@pytest.mark.parametrize("every_mention", [False, True])
@pytest.mark.parametrize("format", AROUND)
def test_twice_equals_once(starter_linker, format, every_mention):
    chance = random.Random(format)
    for _ in range(8):
        source = " ".join(
            chance.choice(AROUND[format]).format(word) if chance.random() < 0.1 else word
            for word in (STORY * 2).split()
        )
        options = {"threshold": chance.random() / 2, "every_mention": every_mention}
        document = parse(source, format)
        links = starter_linker.annotate(document, **options)
        assert links and (every_mention or len(links) == len({link.title for link in links}))
        for link in in_source(document, links):
            assert source[link.start : link.end].replace(">", "").split() == link.text.split()
        assert titles(starter_linker, document.write(links), format, **options) == []


@pytest.mark.parametrize(
    ("format", "link"),
    [
        ("html", '<a href="http://en.m.wikipedia.org/wiki/Panama%20Canal#History">locks</a>'),
        ("html", "<h2><a href=//en.wikipedia.org/wiki/Panama_Canal?oldid=1>locks</a></h2>"),
        ("markdown", "[locks](https://en.wikipedia.org/wiki/Panama_Canal)"),
        ("markdown", '<a href="https://en.wikipedia.org/wiki/Panama_Canal">locks</a>'),
        ("wikitext", "[[panama_Canal#History|locks]]"),
        ("wikitext", "'''Panama Canal'''"),
    ],
)
def test_a_linked_topic_is_not_linked_again(starter_linker, format, link):
    assert "Panama Canal" in titles(starter_linker, TWICE.format("locks", "Panama Canal"), format)
    assert "Panama Canal" not in titles(starter_linker, TWICE.format(link, "Panama Canal"), format)


def test_a_link_through_a_redirect_counts(starter_linker):
    story = "NASA sent a probe to Jupiter, said the [[{}|agency]]."
    assert "NASA" in titles(starter_linker, story.format("Agency"), "wikitext")
    redirect = "National Aeronautics and Space Administration"
    assert "NASA" not in titles(starter_linker, story.format(redirect), "wikitext")


@pytest.mark.parametrize("first", ["[Panama Canal](https://canal.example)", "*Panama* Canal"])
def test_a_mention_with_no_room_passes_its_link_on(starter_linker, first):
    source = TWICE.format(first, "Panama Canal")
    document = parse(source, "markdown")
    links = in_source(document, starter_linker.annotate(document))
    assert [link.start for link in links if link.title == "Panama Canal"] == [
        source.rindex("Panama Canal")
    ]


def test_plain_text_gets_the_links_of_annotate(starter_linker):
    document = parse(STORY)
    links = in_source(document, starter_linker.annotate(document))
    assert links == starter_linker.annotate(STORY) != []
