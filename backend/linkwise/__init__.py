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
    "Document",
    "Explanation",
    "Link",
    "Linker",
    "Links",
    "LinkwiseError",
    "Mention",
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
    "parse",
]

if TYPE_CHECKING:
    from linkwise.api.exploring.results import (
        AnchorText,
        Article,
        Comparison,
        PhraseSense,
        RelatedTopic,
        SearchResult,
        TopicProfile,
    )
    from linkwise.api.linker import Linker
    from linkwise.api.results import Explanation, Link, Links, Sense
    from linkwise.api.suggesting.incoming import Mention, Source
    from linkwise.api.suggesting.outgoing import Anchor, Target
    from linkwise.api.topics.graph import TopicGraph
    from linkwise.api.topics.results import Relation, Topic
    from linkwise.knowledge.base import UnknownTopicError
    from linkwise.text.documents import Document, parse
else:
    # Imported on first use, so that `linkwise --help` does not wait for numba.
    _MODULES = (
        *("text.documents", "api.results", "api.exploring.results", "knowledge.base"),
        *("api.linker", "api.topics.results"),
        *("api.suggesting.outgoing", "api.suggesting.incoming"),
    )

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'linkwise' has no attribute {name!r}")
        modules = (import_module(f"linkwise.{module}") for module in _MODULES)
        return next(getattr(module, name) for module in modules if hasattr(module, name))

    def __dir__() -> list[str]:
        return __all__
