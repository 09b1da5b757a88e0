import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linkwise import AnchorText, Linker, UnknownTopicError
from linkwise.api.exploring.categories import rank
from linkwise.api.related import least_evidence, most_related
from linkwise.knowledge.graph import links_from, links_to
from linkwise.linking.relatedness import compare


@pytest.fixture(scope="module")
def small(build_wiki):
    pages = {
        "Harbour": "The [[Éclair (ship)|Éclair]] met the [[McKay tug]].",
        "Dock": "The [[Éclair (ship)|Éclair]] and the [[McKay tug|tug]] lie here.",
        "Pier": "See [[The old ship]].",
        "Bakery": "It sells the [[Éclair]].",
        "Menu": "We have an Éclair.",
        "Éclair (ship)": "A ship.\n[[Category:Ships]]",
        "The old ship": ">Éclair (ship)",
    }
    return Linker(build_wiki(pages))


def titles(articles):
    return [article.title for article in articles]


def test_search_counts_the_links_of_each_sense(small):
    result = small.search("éclair")
    assert [(sense.title, sense.links) for sense in result.senses] == [
        ("Éclair (ship)", 2),
        ("Éclair", 1),
    ]
    assert sum(sense.commonness for sense in result.senses) == pytest.approx(1, abs=1e-3)
    assert 0.5 < result.link_probability < 1
    assert titles(result.completions) == ["Éclair (ship)", "Éclair"]


@pytest.mark.parametrize("phrase", ["m c", "%", "_", " ", "", "\0", "\ud800", "a" * 100_000])
def test_a_search_may_find_nothing(small, phrase):
    result = small.search(phrase)
    assert (result.link_probability, result.senses, result.completions) == (0, [], [])


@pytest.mark.parametrize("phrase", ["mckay t", "MCKAY_TUG", " McK "])
def test_completions_ignore_case(small, phrase):
    assert titles(small.search(phrase).completions) == ["McKay tug"]


@pytest.mark.parametrize("title", ["Éclair (ship)", "éclair (SHIP)"])
def test_a_title_with_a_qualifier_means_its_article(small, title):
    assert titles(small.search(title).senses) == ["Éclair (ship)"]


def test_one_term_of_a_comparison_can_be_a_title(small):
    comparison = small.compare("[[Éclair]]", "tug")
    assert titles([comparison.first, comparison.second]) == ["Éclair", "McKay tug"]


def test_completions_are_the_best_known(starter_linker):
    assert titles(starter_linker.search("u", 2).completions) == ["United States", "United Kingdom"]


def test_a_topic_by_its_redirect(small):
    topic = small.topic("the_old_ship")
    assert (topic.title, topic.in_links, topic.categories) == ("Éclair (ship)", 3, ["Ships"])
    assert topic.anchors == [AnchorText("Éclair", 2), AnchorText("The old ship", 1)]
    assert "McKay tug" in titles(topic.related)


@pytest.mark.parametrize(
    ("categories", "definition"),
    [
        (["Rivers of Peru", "1902 in Peru", "Andes", "Rivers of Chile", "Tolo"], ""),
        (["Lighthouses in Wales", "Award winners", "Museums in Wales"], "Tolo is a lighthouse."),
        (["Sculptors", "1950 births", "People from Bath", "People from York"], ""),
        (["Fluss in Bayern", "Altes Land", "Donau"], "Der Tolo ist ein Fluss in Bayern."),
    ],
)
def test_the_category_that_says_what_a_thing_is_leads(categories, definition):
    ranked = rank(sorted(categories), "Tolo", definition)
    assert ranked[0].split()[0] == categories[0].split()[0]
    assert sorted(ranked) == sorted(categories)


def test_a_title_can_say_what_a_thing_is():
    categories = ["Organizations based in Bath", "Organizations in Kent", "Press agencies"]
    assert rank(categories, "Tolo News Agency", "")[0] == "Press agencies"


def test_related_topics_need_not_be_well_known(starter_linker):
    related = starter_linker.topic("Kiwi", 8).related
    assert {"Moa", "Ratite"} <= set(titles(related))
    assert related == sorted(related, key=lambda topic: -topic.relatedness)


def test_the_search_for_related_topics_misses_none(knowledge):
    statistics, topics = knowledge.statistics, np.arange(knowledge.about.topics)
    enough = least_evidence(statistics.articles)
    for topic in topics.tolist():
        comparison = compare(statistics, topics, np.array([topic]))
        is_related = (comparison.relatedness > 0) & (comparison.shared >= enough)
        expected = topics[
            is_related[:, 0] & (statistics.arrays.topic_kinds == 0) & (topics != topic)
        ]
        assert sorted(most_related(statistics, topic, len(topics))[0]) == list(expected)


def test_links_are_the_same_in_both_directions(starter_linker):
    arrays = starter_linker.knowledge.statistics.arrays
    everything = np.arange(len(arrays.topic_kinds))
    targets, sources = links_to(arrays, everything)
    by_source = np.sort(sources << 32 | targets)
    assert (
        np.bincount(sources, minlength=len(everything)) == np.diff(arrays.out_link_offsets)
    ).all()
    assert (links_from(arrays, everything) == by_source.astype(np.uint32)).all()


def test_a_comparison_names_the_articles_that_link_to_both(small):
    comparison = small.compare("éclair", "tug")
    assert titles([comparison.first, comparison.second]) == ["Éclair (ship)", "McKay tug"]
    assert comparison.shared_in_links == 2
    assert sorted(titles(comparison.connections)) == ["Dock", "Harbour"]
    assert comparison.relatedness == small.relatedness("éclair", "tug") > 0
    assert small.compare("Éclair", "McKay tug", as_titles=True).shared_in_links == 0
    assert small.relatedness("Menu", "Menu") == 1


def test_each_term_takes_the_sense_that_fits_the_other(knowledge, made_up):
    linker = Linker(knowledge)
    for field, sense in (("Astronomy", "planet"), ("Music", "band")):
        other = made_up.topics[field][0]
        assert linker.compare("mercury", other).first.title == f"Mercury ({sense})"
        assert linker.compare(other, "Mercury (ship)").second.title == "Mercury (ship)"


def test_what_is_unknown_is_named(small):
    with pytest.raises(UnknownTopicError, match="'Nowhere'"):
        small.topic("Nowhere")
    with pytest.raises(UnknownTopicError, match="'nothing'"):
        small.compare("Harbour", "nothing")
    with pytest.raises(UnknownTopicError, match="'tug'"):
        small.compare("Harbour", "tug", as_titles=True)


@settings(max_examples=40)
@given(st.text(max_size=4) | st.text("aenrsuN. (İß", min_size=2, max_size=5))
def test_any_phrase_can_be_searched(starter_linker, phrase):
    result = starter_linker.search(phrase, 5)
    assert 0 <= result.link_probability <= 1 and len(result.senses) <= 5
    for sense in result.senses[:1]:
        there = starter_linker.compare(phrase, sense.title)
        assert there.relatedness == starter_linker.relatedness(sense.title, phrase)
