"""Suggestions, in both directions."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from linkwise import Linker
from linkwise.api.suggesting import incoming
from linkwise.api.suggesting.export import anchors_as_wikitext, in_source, sources_as_wikitext
from linkwise.api.suggesting.incoming import Mention, Source
from linkwise.errors import LinkwiseError
from linkwise.knowledge.derive import shuffled, unshuffled
from linkwise.knowledge.graph import links_from, links_to
from linkwise.text.documents import parse
from linkwise.wiki.site import Site
from linkwise.wiki.wikitext import read_wikitext

STORY = "Ships from South Korea and Georgia wait at the Panama Canal."
SITE = Site("", "", "en", "")
PIECES = [
    *("South Korea", "Georgia", "Panama", "Canal", "Mercury", "NASA", "the", "[[Japan]]", "Japan"),
    *("{{", "}}", "[[", "]]", "|", "''", "\n\n", "\r\n", "== ", "&amp;", "😀", "\ud800", "\0"),
]
texts = st.lists(st.sampled_from(PIECES), max_size=30).map(" ".join)


def titles(suggestions):
    return [each.title for each in suggestions]


def test_an_ambiguous_anchor_has_its_rival_targets(starter_linker):
    anchors = {anchor.text: anchor for anchor in starter_linker.suggest(STORY)}
    assert set(titles(anchors["Georgia"].targets[:2])) == {
        "Georgia (country)",
        "Georgia (U.S. state)",
    }
    assert anchors["Panama Canal"].url == "https://en.wikipedia.org/wiki/Panama_Canal"


@given(texts)
def test_anchors_are_ranked_apart_and_where_they_say(starter_linker, text):
    anchors = starter_linker.suggest(text)
    assert all(text[anchor.start : anchor.end] == anchor.text for anchor in anchors)
    spans = sorted((anchor.start, anchor.end) for anchor in anchors)
    assert all(one[1] <= other[0] for one, other in pairwise(spans))
    assert len(set(titles(anchors))) == len(anchors)
    for ranked in (anchors, *(anchor.targets for anchor in anchors)):
        assert all(one.score >= other.score for one, other in pairwise(ranked))
    assert all(1 <= len(anchor.targets) <= 5 for anchor in anchors)


@given(texts)
def test_written_links_are_all_that_changes_and_are_not_suggested_again(starter_linker, source):
    document = parse(source, "wikitext")
    anchors = starter_linker.suggest(document)
    rewritten = parse(anchors_as_wikitext(document, anchors, 0), "wikitext")
    assert rewritten.blocks == document.blocks
    assert set(titles(anchors)) <= set(rewritten.linked_titles)
    assert not set(titles(anchors)) & set(titles(starter_linker.suggest(rewritten)))
    placed = list(in_source(document, anchors))
    assert [source[anchor.start : anchor.end] for anchor in placed] == [a.text for a in anchors]


def test_a_long_text_gets_its_best_50(knowledge, made_up):
    linker, text = Linker(knowledge), " ".join(made_up.pages.values())
    anchors = linker.suggest(text)
    assert len(anchors) == 50
    assert linker.suggest(text, limit=3) == anchors[:3]
    assert linker.suggest(STORY + text, threshold=1) == []


def test_blocks_share_a_context_and_count_their_own_offsets(starter_linker):
    blocks = STORY.split(" wait ")
    anchors = starter_linker.suggest(blocks)
    assert {anchor.block for anchor in anchors} == {0, 1}
    assert all(blocks[each.block][each.start : each.end] == each.text for each in anchors)
    assert titles(anchors) == titles(starter_linker.suggest("\n\n".join(blocks)))


def test_no_part_of_the_own_name_is_an_anchor_even_if_the_title_is_new(starter_linker):
    text = "The Panama Canal Strummers toured South Korea."
    assert "Panama Canal" in titles(starter_linker.suggest(text))
    anchors = starter_linker.suggest(text, title="Panama_Canal_Strummers_(band)")
    assert [anchor.text for anchor in anchors if anchor.start < 26] == []
    assert "Panama Canal" in titles(starter_linker.suggest(text, title="Panama"))


def test_an_excluded_title_is_no_target_and_keeps_its_words(starter_linker):
    anchors = starter_linker.suggest(STORY, exclude=["Panama Canal", "Georgia (country)"])
    targets = {target.title for anchor in anchors for target in anchor.targets}
    assert "South Korea" in targets
    assert not targets & {"Panama Canal", "Panama", "Georgia (country)"}


def test_wikitext_keeps_its_links_and_its_markup(starter_linker):
    source = "== NASA ==\r\n[[japan]] and Japan {{x|China}} wait. ''South'' Korea, or South Korea."
    document = parse(source, "wikitext")
    written = anchors_as_wikitext(document, starter_linker.suggest(document))
    assert written == source.replace("or South Korea", "or [[South Korea]]")


def test_an_article_is_ranked_as_editors_link(starter_linker):
    model = starter_linker.model
    editors = Linker(
        starter_linker.knowledge, model.with_detector("news", model.detector("editors"))
    )
    as_article = starter_linker.suggest(STORY, title="Queue")
    assert as_article == editors.suggest(STORY) != starter_linker.suggest(STORY)
    assert starter_linker.suggest(STORY, title="Queue", taste="readers") != as_article


@pytest.mark.parametrize(
    "options", [{"limit": 51}, {"limit": 0}, {"taste": "mine"}, {"threshold": 2}, {"title": 3}]
)
def test_a_bad_argument_is_named(starter_linker, options):
    with pytest.raises(LinkwiseError, match=next(iter(options))):
        starter_linker.suggest(STORY, **options)


@pytest.fixture(scope="module")
def harbour(build_wiki, made_up):
    """One page names a regatta that has no article yet. Another only seems to."""
    pages = {
        "Harbour": "The harbour holds the 100% Ölregatta & more <nowiki>[[</nowiki> in spring.",
        "Pier": "The pier is known for its 100% Ölregattas and 1000 Ölregatta boats.",
    }
    return Linker(build_wiki(made_up.pages | pages))


def test_sources_are_of_the_same_field_and_not_linking_yet(harbour, made_up):
    text = made_up.wikitext("Sailing", linked=False)
    sailing = {"Sailing", "Mercury (ship)", *made_up.topics["Sailing"]}
    assert set(titles(harbour.suggest_incoming(text, "Brand new", limit=15))) <= sailing

    title, knowledge = made_up.topics["Sailing"][0], harbour.knowledge
    linking = set(knowledge.titles(knowledge.in_links(knowledge.find(title)).tolist()))
    for given_text in (text, ""):
        sources = titles(harbour.suggest_incoming(given_text, title, limit=250))
        assert linking
        assert set(sources[:3]) <= sailing
        assert not set(sources) & {title, *linking}


def test_existing_links_are_evidence(harbour, made_up):
    topic = made_up.topics["Music"][0]
    by_name = harbour.suggest_incoming("Nothing.", "Brand new", links=[topic])
    assert by_name[0].title == topic
    document = parse(f"[[{topic}|Nothing]].", "wikitext")
    assert harbour.suggest_incoming(document, "Brand new") == by_name


def test_an_article_that_names_the_title_comes_with_its_words(harbour):
    [source] = harbour.suggest_incoming("", "100% Ölregatta (race)")
    assert source.title == "Harbour"
    assert source.mention == Mention(
        "The harbour holds the ", "100% Ölregatta", " & more [[ in spring."
    )


def test_of_a_large_wiki_only_the_likeliest_articles_are_read(harbour, monkeypatch):
    monkeypatch.setattr(incoming, "SEARCHED_WHOLE", 10)
    assert harbour.suggest_incoming("", "100% Ölregatta") == []
    [source] = harbour.suggest_incoming("", "100% Ölregatta", links=["Harbour"])
    assert source.mention


def test_the_starter_finds_sources_without_any_text(starter_linker):
    text = "The Cocoli Locks lift ships of the Panama Canal towards Gatun Lake."
    sources = starter_linker.suggest_incoming(text, "Cocoli Locks")
    assert "Panama Canal" in titles(sources[:3])
    assert not any(source.mention for source in sources)


@pytest.mark.parametrize("title", ["", " _ ", "a\ud800", "a\0b", "a" * 256])
def test_an_impossible_title_is_refused(harbour, title):
    with pytest.raises(LinkwiseError, match="title must be"):
        harbour.suggest_incoming("Text.", title)


def test_a_list_of_sources_keeps_their_words_as_text():
    mention = Mention("{{a}} ''b'' [[", "regatta", "]] <ref>c</ref>")
    written = sources_as_wikitext([Source("Category:Pier", "", 1, mention)], "Regatta (race)")
    prose = read_wikitext(written, SITE)
    assert prose.text == "• Category:Pier: {{a}} ''b'' [[regatta]] <ref>c</ref>"
    assert (prose.targets, prose.categories) == (["Regatta (race)"], [])


@given(st.lists(st.integers(0, 2**31)))
def test_the_shuffle_can_be_undone(articles):
    assert unshuffled(shuffled(np.array(articles, np.int64))).tolist() == articles


def test_the_graph_agrees_with_the_table(knowledge, made_up):
    arrays, topic = knowledge.statistics.arrays, knowledge.find(made_up.topics["Music"][0])
    _, sources = links_to(arrays, np.array([topic]))
    assert set(sources) == {topic, *knowledge.in_links(topic)}
    assert all(topic in links_from(arrays, source) for source in sources)
