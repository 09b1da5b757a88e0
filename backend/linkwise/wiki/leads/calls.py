"""One use of a template."""

import re
from collections.abc import Callable
from typing import NamedTuple

_PARAMETER = re.compile(r"\|(?:([^|=\[<]*+)=)?((?:\[\[[^\[\]]*+\]\]|[^|])*+)")


class Call(NamedTuple):
    name: str
    given: list[str]  # the parameters that have no name
    named: dict[str, str]
    title: str
    language: str


# It raises LookupError or ValueError for a form of the template that it does not know.
Renderer = Callable[[Call], str]


def read_call(inside: str, title: str, language: str) -> Call:
    """From the text between its braces, which holds no other template."""
    given, named = [], {}
    for match in _PARAMETER.finditer(inside):
        name, value = (match[1] or "").strip(), match[2].strip()
        if name and not name.isdecimal():
            named[name] = value
        else:
            given.append(value)
    return Call(inside.partition("|")[0].strip(), given, named, title, language)
