"""Writing replies, within a limit and without holding up other requests."""

import json
from typing import Any

from flask.json.provider import JSONProvider
from werkzeug.exceptions import RequestEntityTooLarge

Json = dict[str, Any]

MAX_LINKS = 100_000  # in one reply; the longest text, if it is prose, has fewer
ITEMS_AT_ONCE = 500

_encode = json.JSONEncoder(separators=(",", ":")).encode


def check_size(links: list[Any], already: int = 0) -> None:
    """Refuse too many, and then empty the list."""
    if already + len(links) > MAX_LINKS:
        while links:  # freeing or collecting a million at once would stop every thread
            del links[-ITEMS_AT_ONCE:]
        raise RequestEntityTooLarge(
            f"The reply would have more than {MAX_LINKS:,} links. Send the text in parts."
        )


class PiecewiseJson(JSONProvider):
    """The encoder lets no other thread run until it returns, so long lists go through in pieces."""

    def dumps(self, obj: Any, **_: Any) -> str:
        if isinstance(obj, dict):
            fields = (f"{_encode(str(name))}:{self.dumps(value)}" for name, value in obj.items())
            return f"{{{','.join(fields)}}}"
        if isinstance(obj, list) and len(obj) > ITEMS_AT_ONCE:
            starts = range(0, len(obj), ITEMS_AT_ONCE)
            pieces = (_encode(obj[start : start + ITEMS_AT_ONCE])[1:-1] for start in starts)
            return f"[{','.join(pieces)}]"
        return _encode(obj)

    def loads(self, s: str | bytes, **_: Any) -> Any:
        return json.loads(s)
