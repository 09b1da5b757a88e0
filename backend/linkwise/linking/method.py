"""The settings that tell the paper's method from the default. Both run on the same code."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Method:
    min_link_probability: float  # below it, a phrase is nonsense or a stop word
    min_commonness: float  # below it, a sense is not considered
    min_strength: float  # nor below this commonness times link probability, unless asked for
    context_commonness: float  # from it, a sense joins the context even though it has rivals
    commonness_bonus: float  # settles a near tie between senses in favour of the commoner
    longest_passage: int  # in tokens
    smooths_counts: bool  # by case, and with titles and redirects as anchors
    reads_names: bool  # ties short forms to full names, and skips parts of longer names
    links_trivia: bool
    # Models of version 1 were trained with these defaults.
    context_size: int = 64  # the strongest topics, which all others are compared with
    doubts: bool = False  # drops parts of unknown names, and senses that the text speaks against
    min_confidence: float = 0.0  # below it, a phrase means none of its senses


PAPER = Method(
    min_link_probability=0.065,
    min_commonness=0.02,
    min_strength=0.0,
    context_commonness=1.0,
    commonness_bonus=1e-6,
    longest_passage=2**31,
    smooths_counts=False,
    reads_names=False,
    links_trivia=True,
)
DEFAULT = Method(
    min_link_probability=0.025,
    min_commonness=0.005,
    min_strength=0.005,
    context_commonness=0.3,
    commonness_bonus=0.15,
    longest_passage=1200,
    smooths_counts=True,
    reads_names=True,
    links_trivia=False,
    context_size=24,
    doubts=True,
    min_confidence=0.05,
)
