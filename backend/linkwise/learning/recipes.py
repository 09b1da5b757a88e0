"""What each method learns from, which features it uses, and with which classifier."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from linkwise.learning.examples import Examples
from linkwise.learning.trees import bagged_trees, boosted_trees
from linkwise.linking import method
from linkwise.linking.detect import SENSE_FEATURES
from linkwise.linking.disambiguate import BEHIND_BEST, Compared
from linkwise.linking.model import Trees


@dataclass(frozen=True)
class Recipe:
    name: str
    method: method.Method
    articles: dict[str, int]  # how many of each genre
    learns_from_excerpts: bool
    sense_features: Sequence[str]
    topic_features: Sequence[str]
    fit: Callable[[Examples, Sequence[str]], Trees]


PAPER = Recipe(
    "paper",
    method.PAPER,
    articles={"short": 500},
    learns_from_excerpts=False,
    sense_features=("commonness", "relatedness", "context_quality"),
    topic_features=(
        *("link_probability_average", "link_probability_maximum"),
        *("relatedness", "relatedness_to_others", "confidence_average", "confidence_maximum"),
        *("generality", "frequency", "first_occurrence", "last_occurrence", "spread"),
    ),
    fit=bagged_trees,
)

DEFAULT = Recipe(
    "default",
    method.DEFAULT,
    articles={"long": 400, "short": 800, "digest": 400},
    learns_from_excerpts=True,
    sense_features=(
        *PAPER.sense_features,
        *(name for name in Compared._fields if name not in PAPER.sense_features),
        *BEHIND_BEST,
        *("news_commonness", "news_share", "naming", "has_page", "evidence", "anchor_share"),
        *("link_probability", "casing", "casing_share", "rivals", "title_words_absent"),
    ),
    topic_features=(
        # The share of in-links stands for generality, as not every knowledge base has categories.
        *(name for name in PAPER.topic_features if name != "generality"),
        *(name for name in SENSE_FEATURES if name != "relatedness"),
        *("relatedness_to_likely", "strength", "strength_sum", "short_forms", "outer_strength"),
        *("inner_strength", "any_link_probability", "news_link_probability", "mention_share"),
        *("news_mention_share", "lower_share", "tokens", "starts_capitalised", "ends_capitalised"),
        *("first_word_lower_share", "last_word_lower_share", "is_surname", "name_before"),
        *("name_after", "word_after"),
    ),
    fit=boosted_trees,
)

RECIPES = {recipe.name: recipe for recipe in (DEFAULT, PAPER)}
