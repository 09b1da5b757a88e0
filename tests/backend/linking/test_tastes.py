"""The `readers` taste: what it links, where it is trusted, and how it is scored."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

from linkwise import Linker, LinkwiseError
from linkwise.api.models import model_for
from linkwise.cli import main
from linkwise.evaluation.topics import score_topics
from linkwise.learning.examples import Labelled
from linkwise.learning.feedback.describe import Objection, describe
from linkwise.learning.gold import Story
from linkwise.linking.forest import WORD_FEATURES
from linkwise.linking.model import load_model

STORY = (
    "The Office for Budget Responsibility warned on Tuesday that a trade war between the United "
    "States and China would bring stagflation to Britain. The OBR said that the Bank of England "
    "might have to restart quantitative easing, as Japan did. Officials in London and Paris "
    "disagreed with the OBR."
)
ADAPTED = Path(__file__).with_name("adapted-version-1.model.npz")


def titles(linker, **options):
    return {link.title for link in linker.annotate(STORY, **options)}


def test_readers_get_the_subject_and_the_jargon_and_not_the_famous(starter_linker):
    wanted = {"Office for Budget Responsibility", "Stagflation", "Quantitative easing"}
    famous = {"United States", "China", "Japan", "London", "Paris"}
    assert titles(starter_linker, taste="readers") & (wanted | famous) == wanted
    assert famous <= titles(starter_linker) == titles(starter_linker, taste="news")


def test_densities_and_explanations_are_those_of_the_taste(starter_linker):
    fewer, normal, more = (
        titles(starter_linker, taste="readers", density=each)
        for each in ("fewer", "normal", "more")
    )
    assert fewer <= normal <= more != fewer
    link, *_ = starter_linker.annotate(STORY, taste="readers", explain=True)
    assert "rarer_word_frequency" in link.explanation.features
    with pytest.raises(LinkwiseError, match="readers, news or editors"):
        starter_linker.annotate(STORY, taste="mine")


def test_another_wiki_has_its_own_taste_for_readers(knowledge, made_up):
    linker, text = Linker(knowledge), made_up.wikitext("Music", linked=False)
    assert linker.annotate(text, taste="readers") == linker.annotate(text) != []


def test_a_model_that_was_adapted_before_there_were_tastes_keeps_what_it_learned(
    starter_linker, tmp_path
):
    old = load_model(ADAPTED)
    assert (old.judged, old.detector().corrections) == (["7"], 24)
    model = model_for(starter_linker.knowledge.about, Path(shutil.copy(ADAPTED, tmp_path)))
    readers, news = model.detector("readers").trees, old.detector().trees
    chance = np.random.default_rng(0)
    features = {name: chance.random(50) for name in (*readers.features, *news.features)}
    learned = news.add_leaves(features) - news[:-24].add_leaves(features)
    shipped = starter_linker.model.detector("readers").trees
    assert abs(learned).max() > 0.1
    assert readers.add_leaves(features) == pytest.approx(shipped.add_leaves(features) + learned)
    assert model.detector("news") == replace(old.detector(), trees=model.detector("news").trees)


def test_feedback_keeps_no_words(starter_linker):
    link, *_ = starter_linker.annotate(STORY, taste="readers")
    objection = Objection((link.start, link.end), starter_linker.knowledge.find(link.title), False)
    _, topics = describe(starter_linker, STORY, objection, taste="readers")
    assert topics.features
    assert not topics.features.keys() & set(WORD_FEATURES)


def graded(*entries):
    links = [
        {"start": 0, "end": 1, "title": title, "grade": grade, "kind": kind, "also": also}
        for title, grade, kind, *also in entries
    ]
    return {
        "text": "We flew from Paris to Bogotá, then to Lima, Quito and Nairobi.",
        "links": links,
    }


GRADED = graded(
    ("Paris", 0, "name"),
    ("BOGOTA", 2, "name"),
    ("Lima, the capital", 2, "name", "Lima"),
    ("Quito", 1, "name"),
    ("Jet lag", 2, "concept"),
)


def test_graded_stories_count_fine_links_for_precision_only(starter_linker):
    story = Story(**GRADED)
    assert len(starter_linker.annotate(story.text)) == 5
    text = Labelled.of_story(starter_linker.knowledge, story)
    scores, obvious, recalls = score_topics([text], [starter_linker.model], "news")
    precision, recall = 100 * 3 / 5, 100 * 2 / 3
    assert [scores.precision.value, scores.recall.value, scores.f1.value] == pytest.approx(
        [precision, recall, 2 * precision * recall / (precision + recall)]
    )
    assert (obvious.value, recalls["name"].value, recalls["concept"].value) == (20, 100, 0)


def test_the_command_scores_graded_stories_for_readers(starter_linker, tmp_path):
    gold = tmp_path / "gold.jsonl"
    gold.write_text(json.dumps(GRADED))

    def evaluate(*options):
        return CliRunner().invoke(main, ["evaluate", str(gold), "--kb", "starter", *options]).output

    assert evaluate() == evaluate("--taste", "readers") != evaluate("--taste", "news")
    assert "Obvious" in evaluate()
