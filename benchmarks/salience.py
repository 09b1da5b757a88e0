"""Score the ranking of topics against people's ratings, and fit its weights."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np
from scipy.stats import ttest_rel
from sklearn.linear_model import LogisticRegression
from tables import heading, row

from linkwise import Linker
from linkwise.api.topics.salience import SALIENCE, describe_topics
from linkwise.arrays.kernel import Floats
from linkwise.linking.forest import Features, feature_matrix

FOLDS, DEPTH = 5, 5
CENTRAL = 2  # on the raters' scale of 0 to 3

BASELINES: dict[str, Callable[[Features], Floats]] = {
    "Link score": lambda features: features["link_score"],
    "Frequency": lambda features: features["frequency"] - features["first_occurrence"] / 1000,
    "First mention": lambda features: -features["first_occurrence"],
    "Link score × frequency": lambda features: features["link_score"] + features["frequency"],
}


class Story(NamedTuple):
    features: Features
    ratings: Floats  # of the topics that were found; 0 for one that nobody rated
    all_ratings: Floats


def read_stories(linker: Linker, path: Path) -> list[Story]:
    stories = []
    for line in path.read_bytes().splitlines():
        story = json.loads(line)
        rated = story["salience"]
        by_topic = dict(zip(linker.knowledge.find_all(rated), rated.values(), strict=True))
        found = describe_topics(linker.knowledge.statistics, linker.model, story["text"])
        ratings = np.array([by_topic.get(topic, 0) for topic in found.topics.tolist()])
        stories.append(Story(found.features, ratings, np.array(list(rated.values()))))
    return stories


def matrix(story: Story) -> Floats:
    return feature_matrix(story.features, list(SALIENCE.weights)).T


def fit(stories: Sequence[Story]) -> LogisticRegression:
    is_central = np.concatenate([story.ratings for story in stories]) >= CENTRAL
    return LogisticRegression(C=10).fit(np.vstack(list(map(matrix, stories))), is_central)


def ndcg(story: Story, scores: Floats, only_rated: bool) -> float:
    """A rated topic that was not found still counts in the ideal ranking."""

    def gain(ratings: Floats) -> float:
        return float(((2**ratings - 1) / np.log2(np.arange(len(ratings)) + 2))[:DEPTH].sum())

    ranked = story.ratings[(-scores).argsort(kind="stable")]
    return gain(ranked[ranked > 0] if only_rated else ranked) / gain(-np.sort(-story.all_ratings))


@click.command()
@click.argument("gold", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--kb", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(gold: Path, kb: Path | None) -> None:
    """GOLD is JSON Lines of {"text", "salience": {TITLE: rating}}."""
    stories = read_stories(Linker.load(kb), gold)
    folds = [
        fit([story for place, story in enumerate(stories) if place % FOLDS != fold])
        for fold in range(FOLDS)
    ]
    ours = [matrix(story) @ folds[place % FOLDS].coef_[0] for place, story in enumerate(stories)]
    runs = {name: [rank(story.features) for story in stories] for name, rank in BASELINES.items()}

    def results(run: list[Floats], only_rated: bool) -> list[float]:
        return [ndcg(*each, only_rated) for each in zip(stories, run, strict=True)]

    heading("Ranking", f"NDCG@{DEPTH}", "p", "Among rated topics only", "p")
    for name, run in {**runs, "Linkwise": ours}.items():
        cells = []
        for only_rated in (False, True):
            own, best = results(run, only_rated), results(ours, only_rated)
            cells += f"{np.mean(own):.3f}", "" if run is ours else f"{ttest_rel(own, best)[1]:.1g}"
        row(name, *cells)

    fitted = fit(stories)
    weights = zip(SALIENCE.weights, fitted.coef_[0].astype(float).round(2).tolist(), strict=True)
    print(f"\nRegression({fitted.intercept_[0]:.2f}, {dict(weights)})")


if __name__ == "__main__":
    main()
