"""The shipped model must not get worse. It has never been trained or tuned on these stories."""

from pathlib import Path

from linkwise.evaluation.topics import score_topics
from linkwise.learning.examples import Labelled
from linkwise.learning.gold import Story
from linkwise.wiki.site import Site
from linkwise.wiki.wikitext import read_wikitext


def test_the_shipped_model_links_news_as_well_as_it_did(starter_linker):
    _, *stories = Path(__file__).with_name("stories.md").read_text("utf-8").split("\n---\n")
    texts = [
        Labelled.of_story(starter_linker.knowledge, Story(text=prose.text, topics=prose.targets))
        for prose in (read_wikitext(story, Site("", "", "en", "")) for story in stories)
    ]
    scores = score_topics(texts, [starter_linker.model] * len(texts)).scores
    # Each floor is three links below what the model scores.
    assert scores.precision.value >= 96
    assert scores.recall.value >= 87
