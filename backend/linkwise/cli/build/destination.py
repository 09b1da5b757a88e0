"""The file that a build writes, and what it may do to the knowledge base and model there."""

from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path

from linkwise.errors import LinkwiseError
from linkwise.knowledge import schema
from linkwise.knowledge.about import About, read_about
from linkwise.system import overwriting

# The least share of its articles that a new knowledge base must have, to replace one unasked.
LEAST_SHARE = 0.5
LEAST_SHARE_OF_WHOLE = 0.9  # if part of a wiki would replace all of it


class Destination:
    def __init__(self, path: Path, force: bool, inputs: Sequence[Path] = ()) -> None:
        overwriting.check(path, schema.KIND, inputs, force)
        self.path, self.force = path, force
        self.previous = _about(path)

    def approve_part(self, wiki: str) -> None:
        """For dumps that are known to lack files, before any of them is read."""
        old = self.previous
        if old and not self.force and not old.is_partial and old.wiki == wiki:
            raise overwriting.WouldReplaceError(
                self.path, f"holds all of {wiki}, and this build would hold part of it"
            )

    def approve(self, articles: int, is_partial: bool) -> None:
        old = self.previous
        if old and not self.force:
            share = LEAST_SHARE_OF_WHOLE if is_partial and not old.is_partial else LEAST_SHARE
            if articles < share * old.articles:
                raise overwriting.WouldReplaceError(
                    self.path,
                    f"holds {old.articles:,} articles of {old.wiki}, "
                    f"and this build has only {articles:,}",
                )


def _about(path: Path) -> About | None:
    """None if it is missing or damaged, so that nothing would be lost."""
    with (
        suppress(LinkwiseError, OSError),
        closing(schema.connect(path)) as database,
        schema.reporting_damage(path),
    ):
        return read_about(database)
    return None
