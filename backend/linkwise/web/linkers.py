"""The knowledge bases of one server, and which of them a request means."""

from collections.abc import Sequence

from werkzeug.exceptions import NotFound

from linkwise.api.linker import Linker
from linkwise.errors import LinkwiseError


class Linkers:
    def __init__(self, linkers: Sequence[Linker]) -> None:
        self.all = list(linkers)
        self._named: dict[str, Linker] = {}
        for linker in linkers:
            knowledge = linker.knowledge
            earlier = self._named.setdefault(knowledge.about.wiki.lower(), linker)
            if earlier is not linker:
                raise LinkwiseError(
                    f"{earlier.knowledge.path} and {knowledge.path} are both of "
                    f"{knowledge.about.wiki}, so no request could tell them apart. Serve one."
                )
        for linker in linkers:
            self._named.setdefault(linker.knowledge.about.language.lower(), linker)

    def pick(self, wiki: str | None) -> Linker:
        """By a wiki's name or a language tag, such as en-GB. Where several fit, the first."""
        if wiki is None:
            return self.all[0]
        subtags = wiki.lower().split("-")
        for length in range(len(subtags), 0, -1):
            if linker := self._named.get("-".join(subtags[:length])):
                return linker
        raise NotFound(f"wiki: This server has only {', '.join(self._named)}.")
