"""Wikipedia's "Current events": a page for each day, which lists its news with many links."""

import re
from contextlib import suppress
from datetime import date

# Not `calendar`'s, which follow the locale.
MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
_TITLE = re.compile(r"(?:Portal:)?Current events[ /](\d{4}) ([A-Z][a-z]+) (\d\d?)")


def title_of(day: date) -> str:
    return f"Portal:Current events/{day.year} {MONTHS[day.month - 1]} {day.day}"


def day_of(title: str) -> date | None:
    if match := _TITLE.fullmatch(title):
        with suppress(ValueError):
            return date(int(match[1]), MONTHS.index(match[2]) + 1, int(match[3]))
    return None
