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
    from linkwise.knowledge.base import UnknownTopicError
    from linkwise.library.exploring.results import (
        AnchorText,
        Article,
        Comparison,
        PhraseSense,
        RelatedTopic,
        SearchResult,
        TopicProfile,
    )
    from linkwise.library.linker import Linker
    from linkwise.library.results import Explanation, Link, Links, Sense
    from linkwise.library.suggesting.incoming import Mention, Source
    from linkwise.library.suggesting.outgoing import Anchor, Target
    from linkwise.library.topics.graph import TopicGraph
    from linkwise.library.topics.results import Relation, Topic
    from linkwise.text.documents import Document, parse
else:
    # Imported on first use, so that `linkwise --help` does not wait for numba.
    _MODULES = (
        *("text.documents", "library.results", "library.exploring.results", "knowledge.base"),
        *("library.linker", "library.topics.results"),
        *("library.suggesting.outgoing", "library.suggesting.incoming"),
    )

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'linkwise' has no attribute {name!r}")
        modules = (import_module(f"linkwise.{module}") for module in _MODULES)
        return next(getattr(module, name) for module in modules if hasattr(module, name))

    def __dir__() -> list[str]:
        return __all__
