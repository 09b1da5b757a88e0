"""Text that is safe to print."""

import re

# Control characters and escape sequences' starts, marks that reorder a line, lone surrogates.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]+")


def printable(text: object) -> str:
    return UNPRINTABLE.sub(" ", str(text))
