"""What linking gives back."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from linkwise.text.documents import parse


@dataclass(frozen=True, slots=True)
class Sense:
    """One thing that a phrase may mean."""

    title: str
    url: str
    score: float  # the chance that this is what the phrase means here
    commonness: float  # how often the wiki means this by the phrase
    relatedness: float  # to the rest of the text


@dataclass(frozen=True, slots=True)
class Explanation:
    senses: list[Sense]  # best first
    features: dict[str, float]  # what the detector saw


@dataclass(frozen=True, slots=True)
class Link:
    """`start` and `end` count code points, within the block if blocks were given."""

    start: int
    end: int
    text: str
    title: str
    url: str
    score: float  # the chance that the topic is worth a link, in the taste asked for
    block: int | None = None
    explanation: Explanation | None = None
    page_id: int | None = None  # these two, where the knowledge base has them
    wikidata: str | None = None


class Links(list[Link]):
    """A list of links that keeps their text, so that a notebook shows it linked."""

    def __init__(self, links: Iterable[Link] = (), blocks: Sequence[str] = ()) -> None:
        super().__init__(links)
        self.blocks = blocks

    def _repr_html_(self) -> str:
        by_block: list[list[Link]] = [[] for _ in self.blocks]
        for link in self:
            by_block[link.block or 0].append(replace(link, block=None))
        return "\n".join(
            parse(block).write(links, "html")
            for block, links in zip(self.blocks, by_block, strict=True)
        )
