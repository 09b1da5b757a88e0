"""Linkwise adds Wikipedia links to text: `Linker.load().annotate(text)`."""

from importlib import import_module
from typing import TYPE_CHECKING

from linkwise.errors import LinkwiseError

__version__ = "0.1.0"
__all__ = [
    "Anchor",
    "AnchorText",
    "Article",
    "Comparison",
    "Explanation",
    "Link",
    "Linker",
    "Links",
    "LinkwiseError",
    "PhraseSense",
    "RelatedTopic",
    "Relation",
    "SearchResult",
    "Sense",
    "Source",
    "Target",
    "Topic",
    "TopicGraph",
    "TopicProfile",
    "UnknownTopicError",
]

if TYPE_CHECKING:
    from linkwise.knowledge.base import UnknownTopicError
    from linkwise.linking.exploring.results import (
        AnchorText,
        Article,
        Comparison,
        PhraseSense,
        RelatedTopic,
        SearchResult,
        TopicProfile,
    )
    from linkwise.linking.incoming import Source
    from linkwise.linking.linker import Linker
    from linkwise.linking.results import Explanation, Link, Links, Sense
    from linkwise.linking.suggest import Anchor, Target
    from linkwise.linking.topics.results import Relation, Topic, TopicGraph
else:
    # Imported on first use, so that `linkwise --help` does not wait for numba.
    _MODULES = (
        *("linking.results", "linking.topics.results", "linking.exploring.results"),
        *("linking.suggest", "linking.incoming", "linking.linker", "knowledge.base"),
    )

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'linkwise' has no attribute {name!r}")
        modules = (import_module(f"linkwise.{module}") for module in _MODULES)
        return next(getattr(module, name) for module in modules if hasattr(module, name))

    def __dir__() -> list[str]:
        return __all__
