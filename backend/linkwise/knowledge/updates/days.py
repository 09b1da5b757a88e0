"""Which days a knowledge base lacks, and the digests that have been fetched.

Those are kept, so that the starter of a new release can learn them again.
"""

from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from linkwise import settings
from linkwise.knowledge.about import About
from linkwise.system import files

# A day counts once, so it is taken only when it has ended in every time zone.
UNTIL_OVER_EVERYWHERE = timedelta(hours=36)
GAPS_FILLED = timedelta(days=365)  # how far back a day is missed though later ones are there
FIRST_DIGEST = date(2002, 1, 1)


def last_finished() -> date:
    return (datetime.now(UTC) - UNTIL_OVER_EVERYWHERE).date()


def lacking(about: About) -> list[date]:
    last, counted = last_finished(), set(about.digest_days)
    try:
        first = max(FIRST_DIGEST, min(date.fromisoformat(about.names_until), last - GAPS_FILLED))
    except ValueError:  # its dumps had no dates
        first = last - GAPS_FILLED
    days = (first + timedelta(offset) for offset in range((last - first).days + 1))
    return [day for day in days if day.isoformat() not in counted]


def is_kept(day: date) -> bool:
    return _path_of(day).exists()


def keep(day: date, wikitext: str) -> None:
    files.write(_path_of(day), wikitext)


def kept_for(about: About) -> dict[date, str]:
    """The wikitext of each day that has been fetched, and that it has not counted."""
    counted = set(about.digest_days)
    return {
        date.fromisoformat(path.stem): path.read_text("utf-8", "replace")
        for path in sorted(_folder().glob("[0-9][0-9][0-9][0-9]-[01][0-9]-[0-3][0-9].wiki"))
        if about.can_be_updated and path.stem not in counted
    }


def _folder() -> Path:
    return settings.home() / "digests"


def _path_of(day: date) -> Path:
    return _folder() / f"{day}.wiki"
