"""Text that is safe to print."""

import json
import re

# Control characters and escape sequences' starts, marks that reorder a line, lone surrogates.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]+")
_ESCAPED_IN_JSON = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: object) -> str:
    return UNPRINTABLE.sub(" ", str(text))


def printable_json(value: object) -> str:
    """On one line, with the letters of every script as they are, so that a search finds them."""
    written = json.dumps(value, ensure_ascii=False)
    return _ESCAPED_IN_JSON.sub(lambda unsafe: f"\\u{ord(unsafe[0]):04x}", written)
