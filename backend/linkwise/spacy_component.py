"""A spaCy pipeline component: `nlp.add_pipe("linkwise")`. spaCy finds it by its entry point."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc, Span

from linkwise.errors import LinkwiseError

if TYPE_CHECKING:
    from linkwise import Link, Linker, Sense

LABEL = "LINK"
NUMERIC_LABELS = ("CARDINAL", "DATE", "MONEY", "ORDINAL", "PERCENT", "QUANTITY", "TIME")

for _extension in ("linkwise_url", "linkwise_score"):
    Span.set_extension(_extension, default=None, force=True)


@dataclass
class Component:
    """Its whole state is its settings, which spaCy saves in the pipeline's config."""

    kb: str | None
    mode: str
    spans_key: str
    skip_labels: Sequence[str]
    options: dict[str, Any]  # of `Linker.annotate`

    @cached_property
    def linker(self) -> "Linker":
        # spaCy imports this module for every pipeline, so it must not bring numba with it.
        from linkwise import Linker

        return Linker.load(self.kb)

    def __call__(self, doc: Doc) -> Doc:
        linked = self._link_entities(doc) if self.mode == "ents" else self._find_links(doc)
        doc.spans[self.spans_key] = linked
        return doc

    def __getstate__(self) -> dict[str, Any]:
        """Another process opens the knowledge base for itself."""
        return {name: value for name, value in vars(self).items() if name != "linker"}

    def _find_links(self, doc: Doc) -> list[Span]:
        return [
            _described(span, link)
            for link in self.linker.annotate(doc.text, **self.options)
            if (
                span := doc.char_span(
                    link.start, link.end, LABEL, link.title, alignment_mode="expand"
                )
            )
        ]

    def _link_entities(self, doc: Doc) -> list[Span]:
        from linkwise.api.annotation import LIKELY_SENSE

        entities = [entity for entity in doc.ents if entity.label_ not in self.skip_labels]
        spans = [(entity.start_char, entity.end_char) for entity in entities]
        threshold = self.options["threshold"]
        lowest = LIKELY_SENSE if threshold is None else threshold
        linked = []
        for entity, senses in zip(entities, self.linker.disambiguate(doc.text, spans), strict=True):
            if senses and senses[0].score >= lowest:
                # Only this changes the document's own entities.
                for token in entity:
                    token.ent_kb_id_ = senses[0].title
                entity.kb_id_ = senses[0].title
                linked.append(_described(entity, senses[0]))
        return linked


@Language.factory(
    "linkwise",
    assigns=["doc.spans", "token.ent_kb_id"],
    default_config={
        "kb": None,
        "mode": "links",
        "spans_key": "linkwise",
        "skip_labels": list(NUMERIC_LABELS),
        "taste": "news",
        "density": "normal",
        "threshold": None,
        "every_mention": False,
        "exclude": [],
    },
)
def create(
    nlp: Language,
    name: str,
    kb: str | None,
    mode: str,
    spans_key: str,
    skip_labels: list[str],
    taste: str,
    density: str,
    threshold: float | None,
    every_mention: bool,
    exclude: list[str],
) -> Component:
    if mode not in ("links", "ents"):
        raise LinkwiseError(f"The mode must be links or ents, not {mode!r}.")
    options = {
        "taste": taste,
        "density": density,
        "threshold": threshold,
        "every_mention": every_mention,
        "exclude": exclude,
    }
    component = Component(kb, mode, spans_key, skip_labels, options)
    component.linker.annotate("", **component.options)  # so that a bad setting fails here
    return component


def _described(span: Span, target: "Link | Sense") -> Span:
    span._.linkwise_url, span._.linkwise_score = target.url, target.score
    return span
