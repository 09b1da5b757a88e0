"""The Python API. Each method checks its arguments, and hands the work to a module of its own."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Literal

from linkwise.api import annotation, arguments
from linkwise.api.documents import Text, blocks_of, link_document
from linkwise.api.exploring.comparison import choose_pair, describe_pair
from linkwise.api.exploring.profile import profile
from linkwise.api.exploring.results import Comparison, SearchResult, TopicProfile
from linkwise.api.exploring.search import search
from linkwise.api.models import model_for
from linkwise.api.rehearsal import compiling_kernels
from linkwise.api.related import most_related
from linkwise.api.results import Links, Sense
from linkwise.api.suggesting.incoming import (
    MOST_SOURCES,
    USUAL_SOURCES,
    Source,
    best_sources,
    gather_evidence,
)
from linkwise.api.suggesting.outgoing import MOST_ANCHORS, Anchor, SuggestOptions, suggest
from linkwise.api.topics.graph import TopicGraph, topic_graph
from linkwise.knowledge import locations, starter
from linkwise.knowledge.base import KnowledgeBase
from linkwise.linking.model import Model, Taste, model_path
from linkwise.text.documents import Document, Format, parse
from linkwise.text.tokens import PARAGRAPH_BREAK

Density = Literal["fewer", "normal", "more"]

DEFAULT_LIMIT, MAX_LIMIT = 20, 100  # entries of a list


class Linker:
    """Links text with one knowledge base and one model. Threads may share it."""

    def __init__(self, knowledge: KnowledgeBase, model: Model | None = None) -> None:
        own = model_path(knowledge.path)
        self.knowledge = knowledge
        self.model_path = own if own.exists() else starter.MODEL
        self.model = model or model_for(knowledge.about, own)

    @classmethod
    def load(cls, kb: Path | str | None = None) -> "Linker":
        """Open `kb`, else LINKWISE_KB, else the last one built, else the starter.

        The model is the one trained for that knowledge base, else the one in the package.
        """
        path = locations.chosen(arguments.path("kb", kb)) or starter.unpack(compiling_kernels)
        return cls(KnowledgeBase.load(path))

    def __repr__(self) -> str:
        about = self.knowledge.about
        return f"<Linker for {about.wiki} of {about.date}, with {about.topics:,} topics>"

    def annotate(
        self,
        text: Text,
        *,
        taste: Taste = "news",
        density: Density = "normal",
        threshold: float | None = None,
        every_mention: bool = False,
        exclude: Iterable[str] = (),
        explain: bool = False,
    ) -> Links:
        """The links of a text, or of the blocks of one document, in reading order.

        A parsed document gets only links that can be written into it, and that it lacks.
        `taste` is whose links to make: those of `readers`, `news` editors or the wiki's `editors`.
        `threshold`, the lowest score to link, overrides `density`. `exclude` holds titles.
        """
        return self._annotate(
            text, self._choices(taste, density, threshold, every_mention, exclude, explain)
        )

    def annotate_many(
        self,
        texts: Iterable[Text],
        *,
        taste: Taste = "news",
        density: Density = "normal",
        threshold: float | None = None,
        every_mention: bool = False,
        exclude: Iterable[str] = (),
        explain: bool = False,
    ) -> Iterator[Links]:
        """`annotate` for each of many documents, in order. It reads one only when asked for it."""
        arguments.several("texts", texts, "an iterable of texts")
        choices = self._choices(taste, density, threshold, every_mention, exclude, explain)
        return (self._annotate(text, choices, f"texts[{n}]") for n, text in enumerate(texts))

    def annotate_document(
        self, source: str, format: Format = "text", *, output: Format | None = None, **options: Any
    ) -> str:
        """The source of a document, with links written in. `options` are those of `annotate`.

        Markup stays in its format. Plain text becomes `output`, which is HTML by default.
        """
        document = parse(source, format)
        return document.write(self.annotate(document, **options), output)

    def suggest(
        self,
        text: Text,
        *,
        title: str | None = None,
        exclude: Iterable[str] = (),
        limit: int = MOST_ANCHORS,
        threshold: float | None = None,
        taste: Taste | None = None,
    ) -> list[Anchor]:
        """The best anchors for an editor to link, each with a few targets.

        No anchor leads to `title`, the article's own, to a title in `exclude`, or where a document
        already links. The `taste` is `editors` for a text with a title and for wikitext, and
        otherwise `news`.
        """
        options = SuggestOptions(
            arguments.string("title", title or ""),
            arguments.strings("exclude", exclude),
            arguments.limit(limit, MOST_ANCHORS),
            arguments.threshold(threshold, 0.0),
            taste and arguments.taste(taste),
        )
        return suggest(self.knowledge, self.model, text, options)

    def suggest_incoming(
        self,
        text: Text,
        title: str,
        *,
        links: Iterable[str] = (),
        limit: int = USUAL_SOURCES,
        threshold: float | None = None,
    ) -> list[Source]:
        """The articles that should link to the article `title` and do not yet, best first.

        `links` holds titles that the article links to, beside a parsed document's own. If the text
        is blank, what the knowledge base has of that article stands for it.
        """
        limit, threshold = arguments.limit(limit, MOST_SOURCES), arguments.threshold(threshold, 0.0)
        title, links = arguments.string("title", title), arguments.strings("links", links)
        evidence = gather_evidence(self.knowledge, self.model, text, title, links)
        return best_sources(self.knowledge, evidence, limit, threshold)

    def disambiguate(self, text: str, spans: Iterable[tuple[int, int]]) -> list[list[Sense]]:
        """For each span of the text, what it may mean there, best first."""
        checked = arguments.spans(spans, arguments.string("text", text))
        return annotation.disambiguate(self.knowledge, self.model, text, checked)

    def senses(self, text: str, start: int, end: int) -> list[Sense]:
        """What `text[start:end]` may mean there, best first."""
        return self.disambiguate(text, [(start, end)])[0]

    def topics(self, text: Text, limit: int = DEFAULT_LIMIT) -> TopicGraph:
        """What a document is about, the most central topic first, and how its topics relate."""
        whole = PARAGRAPH_BREAK.join(blocks_of(text))
        return topic_graph(self.knowledge, self.model, whole, arguments.limit(limit, MAX_LIMIT))

    def search(self, phrase: str, limit: int = DEFAULT_LIMIT) -> SearchResult:
        """The senses of a phrase by itself, and the titles that start with it."""
        phrase = arguments.string("phrase", phrase)
        return search(self.knowledge, phrase, arguments.limit(limit, MAX_LIMIT))

    def topic(self, title: str, limit: int = DEFAULT_LIMIT) -> TopicProfile:
        """The anchors, categories and related topics of a title or redirect."""
        title = arguments.string("title", title)
        return profile(self.knowledge, title, arguments.limit(limit, MAX_LIMIT))

    def related(self, title: str, limit: int = 5) -> list[str]:
        """The titles most related to one, or none if it is unknown."""
        limit = arguments.limit(limit, MAX_LIMIT)
        topic = self.knowledge.find(arguments.string("title", title))
        if topic is None:
            return []
        topics, _ = most_related(self.knowledge.statistics, topic, limit)
        return self.knowledge.titles(topics.tolist())

    def compare(
        self, first: str, second: str, limit: int = DEFAULT_LIMIT, *, as_titles: bool = False
    ) -> Comparison:
        """How two terms relate, each in the sense that best fits the other.

        With `as_titles`, each means the article of that title.
        """
        terms = arguments.string("first", first), arguments.string("second", second)
        pair, relatedness = choose_pair(self.knowledge, *terms, as_titles)
        return describe_pair(self.knowledge, pair, relatedness, arguments.limit(limit, MAX_LIMIT))

    def relatedness(self, first: str, second: str, *, as_titles: bool = False) -> float:
        """Only the figure of `compare`, from 0 to 1."""
        terms = arguments.string("first", first), arguments.string("second", second)
        return choose_pair(self.knowledge, *terms, as_titles)[1]

    def _choices(
        self,
        taste: Taste,
        density: Density,
        threshold: float | None,
        every_mention: bool,
        exclude: Iterable[str],
        explain: bool,
    ) -> annotation.Choices:
        thresholds = self.model.detector(arguments.taste(taste)).thresholds
        usual = arguments.choice("density", density, thresholds)
        threshold = arguments.threshold(threshold, usual)
        excluded = list(self.knowledge.find_known(arguments.strings("exclude", exclude)))
        return annotation.Choices(taste, threshold, excluded, every_mention, explain)

    def _annotate(self, text: Text, choices: annotation.Choices, name: str = "text") -> Links:
        if isinstance(text, Document):
            return link_document(self.knowledge, self.model, text, choices)
        checked = text if isinstance(text, str) else arguments.strings(name, text)
        return annotation.Annotation(self.knowledge, self.model, checked, choices).links()
