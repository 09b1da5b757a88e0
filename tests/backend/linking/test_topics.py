import json
from itertools import combinations
from xml.etree import ElementTree

import networkx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linkwise import Relation, Topic, TopicGraph
from linkwise.api.topics import layout

STORY = (
    "Jupiter is the largest planet. Jupiter has a storm wider than the Earth, and its moons "
    "Europa and Ganymede hide oceans. NASA hopes that Jupiter will show how the Solar System and "
    "Saturn formed. A spokesman, who likes cricket, spoke to Reuters in Ouagadougou."
)
SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture(scope="module")
def graph(starter_linker):
    return starter_linker.topics(STORY)


def titles(graph):
    return [topic.title for topic in graph.topics]


def test_the_subject_outranks_topics_that_need_a_link_more(starter_linker, graph):
    assert max(starter_linker.annotate(STORY), key=lambda link: link.score).title != "Jupiter"
    assert (graph.topics[0].title, graph.topics[0].mentions) == ("Jupiter", 3)
    assert titles(graph).index("Europa (moon)") < titles(graph).index("Ouagadougou")


def test_a_limit_only_cuts_the_ranking(starter_linker, graph):
    assert titles(starter_linker.topics(STORY, 3)) == titles(graph)[:3]
    assert starter_linker.topics(STORY) == graph


def test_relations_join_related_topics(starter_linker, graph):
    names = titles(graph)
    pairs = {(names[each.source], names[each.target]): each for each in graph.relations}
    assert {"Europa (moon)", "Ganymede (moon)"} in map(set, pairs)
    assert ("Jupiter", "Ouagadougou") not in pairs
    for pair, relation in pairs.items():
        assert relation.source < relation.target
        assert relation.relatedness == starter_linker.relatedness(*pair, as_titles=True)


def test_more_topics_than_one_comparison_holds(starter_linker):
    text = ", ".join(starter_linker.related("France", 100) + starter_linker.related("Saturn", 100))
    graph = starter_linker.topics(text, 100)
    assert len(graph.topics) == 100
    assert any(relation.source >= 64 for relation in graph.relations)


@pytest.mark.parametrize("text", ["", [], "\0\ud800", "the of and", "a" * 100_000])
def test_a_text_without_topics_still_exports(starter_linker, text):
    graph = starter_linker.topics(text)
    assert graph == TopicGraph([], [])
    assert ElementTree.fromstring(graph.to_svg()).tag == f"{SVG}svg"
    assert not networkx.parse_graphml(graph.to_graphml())


def test_networkx_reads_the_graphml(graph):
    read = networkx.parse_graphml(graph.to_graphml())
    assert not read.is_directed()
    assert [(node["label"], node["score"], node["mentions"]) for node in read.nodes.values()] == [
        (topic.title, topic.score, topic.mentions) for topic in graph.topics
    ]
    assert list(read.edges(data="weight")) == [
        (f"n{each.source}", f"n{each.target}", each.relatedness) for each in graph.relations
    ]


def test_titles_stay_text():
    title, url = '<b>A & "B"</b>]]>\x01\ud800', 'https://wiki.example/"><b>'
    graph = TopicGraph([Topic(title, url, 0.0, 1, x, 0) for x in (0, 1)], [Relation(0, 1, 0.5)])
    safe = title[:-2] + "\ufffd\ufffd"
    picture = ElementTree.fromstring(graph._repr_svg_())
    assert [text.text for text in picture.iter(f"{SVG}text")] == [safe, safe]
    assert picture.find(f".//{SVG}a").get("href") == url
    assert networkx.parse_graphml(graph.to_graphml()).nodes["n0"]["label"] == safe


@settings(max_examples=25)
@given(st.integers(1, 100), st.sampled_from([0, 0.03, 0.2, 1]), st.integers(0, 99))
def test_no_two_labels_overlap(count, density, seed):
    random = np.random.default_rng(seed)
    names = ["x" * length for length in random.integers(1, 50, count)]
    strengths = np.triu(
        random.random((count, count)) * (random.random((count, count)) < density), 1
    )
    places = layout.lay_out(names, strengths + strengths.T)
    assert ((places >= 0) & (places <= 1)).all()
    labels = zip(map(layout.label_width, names), places * layout.Canvas.fitting(count), strict=True)
    for (width, (x, y)), (other_width, (other_x, other_y)) in combinations(labels, 2):
        is_beside = abs(x - other_x) >= (width + other_width) / 2
        assert is_beside or abs(y - other_y) >= layout.TOPIC_HEIGHT - 1e-6


def test_clusters_are_drawn_together():
    clusters = np.arange(12) % 3
    is_related = (clusters[:, None] == clusters) & ~np.eye(12, dtype=bool)
    places = layout.lay_out(["Topic"] * 12, is_related * 0.8)
    distances = np.linalg.norm(places[:, None] - places, axis=2)
    assert distances[is_related].mean() < distances[clusters[:, None] != clusters].mean() / 2


def test_the_first_topic_of_a_story_is_more_central_than_its_best_link(
    starter_linker, shared_material
):
    ours, best_links = [], []
    for line in (shared_material / "gold" / "wikinews-dev.jsonl").read_bytes().splitlines()[:60]:
        story = json.loads(line)
        links = starter_linker.annotate(story["text"], threshold=0)
        best_links.append(story["salience"].get(max(links, key=lambda link: link.score).title, 0))
        ours.append(story["salience"].get(titles(starter_linker.topics(story["text"], 1))[0], 0))
    assert np.mean(ours) > np.mean(best_links) + 0.2
