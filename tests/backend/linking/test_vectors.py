"""The pipeline on a wiki of nine articles: against pinned vectors, and against values by hand."""

import json
import shutil
from math import log
from pathlib import Path

import numpy as np
import pytest

from linkwise.knowledge.base import KnowledgeBase
from linkwise.learning import train
from linkwise.linking import detect, disambiguate, pipeline
from linkwise.linking.method import PAPER
from linkwise.linking.model import Scorer, load_model

FOLDER = Path(__file__).parents[3] / "shared" / "vectors"
VECTORS = json.loads((FOLDER / "sky.json").read_text("utf-8"))["vectors"]


@pytest.fixture(scope="module")
def sky(isolated_settings, tmp_path_factory):
    return KnowledgeBase(Path(shutil.copy(FOLDER / "sky.sqlite", tmp_path_factory.mktemp("sky"))))


@pytest.mark.parametrize("vector", VECTORS, ids=lambda vector: vector["text"][:20])
def test_tokens_features_and_scores_are_as_pinned(sky, vector):
    """A stored model reads these. If one must change, so must the version of its file."""
    text, scorer = vector["text"], load_model(FOLDER / "sky.model.npz").scorer()
    tokens, [(_, meanings, detection)], _ = pipeline.score(sky.statistics, scorer, text, True)
    assert vector["tokens"] == {
        "words": [text[start:end] for start, end in zip(tokens.starts, tokens.ends, strict=True)],
        "hashes": [f"{each:x}" for each in tokens.hashes],
        "flags": tokens.flags.tolist(),
    }
    for pinned, topics, scores, features in (
        (vector["senses"], meanings.senses["topic"], meanings.confidences, meanings.features),
        (vector["topics"], detection.candidates.topics, detection.scores, detection.features),
    ):
        assert sky.titles(topics.tolist()) == pinned["titles"]
        assert scores == pytest.approx(pinned["scores"], abs=1e-4)
        for name, values in pinned["features"].items():
            assert features[name].astype(float) == pytest.approx(values, abs=1e-4), name


# Its 14 tokens have "Venus" at 1 and 11, "Sun" at 5 and "Mercury" at 7.
TEXT = "Is Venus farther from the Sun than Mercury, and is Venus hotter?"
# Of the articles that mention each phrase, those that link it.
VENUS, SUN, MERCURY = 4 / 6, 2 / 5, 5 / 6
# An article counts among its own in-links. Venus has 5, the planet Mercury 4, and the Sun 3.
VENUS_TO_SUN = 1 - (log(5) - log(3)) / (log(10) - log(3))
VENUS_TO_MERCURY = 1 - (log(5) - log(4)) / (log(10) - log(4))
SUN_TO_MERCURY = 1 - (log(4) - log(3)) / (log(10) - log(3))
# The context is the two terms with one sense.
WEIGHTS = (VENUS + VENUS_TO_SUN) / 2, (SUN + VENUS_TO_SUN) / 2
MERCURY_TO_CONTEXT = np.average([VENUS_TO_MERCURY, SUN_TO_MERCURY], weights=WEIGHTS)

SENSES = ["Mercury (planet)", "Mercury (element)", "Sun", "Venus"]
OF_SENSES = {
    "commonness": [3 / 5, 2 / 5, 1, 1],
    "relatedness": [MERCURY_TO_CONTEXT, 0, VENUS_TO_SUN, VENUS_TO_SUN],
    "context_quality": [sum(WEIGHTS)] * 4,
}
TOPICS = ["Mercury (planet)", "Sun", "Venus"]
OF_TOPICS = {
    "link_probability_average": [MERCURY, SUN, VENUS],
    "link_probability_maximum": [MERCURY, SUN, VENUS],
    "relatedness": [MERCURY_TO_CONTEXT, VENUS_TO_SUN, VENUS_TO_SUN],
    "relatedness_to_others": [
        (VENUS_TO_MERCURY + SUN_TO_MERCURY) / 2,
        (VENUS_TO_SUN + SUN_TO_MERCURY) / 2,
        (VENUS_TO_SUN + VENUS_TO_MERCURY) / 2,
    ],
    "confidence_average": [3 / 5, 1, 1],
    "confidence_maximum": [3 / 5, 1, 1],
    "generality": [2, 1, 2],
    "frequency": [1, 1, 2],
    "first_occurrence": [7 / 14, 5 / 14, 1 / 14],
    "last_occurrence": [7 / 14, 5 / 14, 11 / 14],
    "spread": [0, 0, 10 / 14],
}


class ByCommonness:
    def probabilities(self, features):
        return features["commonness"]


def features_that_differ(sky):
    scorer = Scorer(PAPER, ByCommonness())
    [(_, meanings, detection)] = pipeline.score(sky.statistics, scorer, TEXT, True).passages
    assert sky.titles(meanings.senses["topic"].tolist()) == SENSES
    assert sky.titles(detection.candidates.topics.tolist()) == TOPICS
    return {
        name
        for worked, features in ((OF_SENSES, meanings.features), (OF_TOPICS, detection.features))
        for name, values in worked.items()
        if not np.allclose(features[name], values, atol=1e-4)
    }


def test_each_of_the_papers_features_has_the_value_worked_by_hand(sky):
    assert (*OF_SENSES, *OF_TOPICS) == (*train.PAPER.sense_features, *train.PAPER.topic_features)
    assert features_that_differ(sky) == set()


@pytest.mark.parametrize(
    ("step", "function", "name"),
    [
        *((disambiguate, "_sense_features", name) for name in ("relatedness", "context_quality")),
        *((detect, "_topic_features", name) for name in OF_TOPICS),
    ],
)
def test_a_feature_that_is_set_to_zero_is_noticed(sky, monkeypatch, step, function, name):
    def zeroed(*arguments, real=getattr(step, function)):  # noqa: B008
        features = real(*arguments)
        features[name] = 0
        return features

    monkeypatch.setattr(step, function, zeroed)
    assert features_that_differ(sky) == {name}


def test_linking_reaches_the_counts_only_through_statistics(repository):
    for path in (repository / "backend" / "linkwise" / "linking").glob("*.py"):
        assert "statistics.arrays" not in path.read_text("utf-8"), path
