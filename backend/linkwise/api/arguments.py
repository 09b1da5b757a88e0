"""Checks of what callers pass, so that a mistake is named where it was made."""

from collections.abc import Iterable, Mapping
from numbers import Integral, Real
from os import PathLike, fspath
from typing import TypeVar

from linkwise.errors import LinkwiseError, wrong_type
from linkwise.linking.model import TASTES, Taste

Chosen = TypeVar("Chosen")


def string(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise wrong_type(name, "a str", value)
    return value


def path(name: str, value: object) -> str | None:
    if value is None:
        return None
    if not isinstance(value, str | PathLike):
        raise wrong_type(name, "a path", value)
    return fspath(value)


def strings(name: str, value: object) -> list[str]:
    """One string, or several."""
    if isinstance(value, str):
        return [value]
    listed = list(several(name, value, "a str or a list of str"))
    return [string(f"{name}[{place}]", item) for place, item in enumerate(listed)]


def several(name: str, value: object, expected: str) -> Iterable[object]:
    """Text, bytes and mappings can be iterated too, but never on purpose."""
    if isinstance(value, str | bytes | bytearray | Mapping) or not isinstance(value, Iterable):
        raise wrong_type(name, expected, value)
    return value


def limit(value: object, highest: int) -> int:
    if not isinstance(value, Integral) or not 1 <= int(value) <= highest:
        raise LinkwiseError(f"The limit must be a whole number from 1 to {highest}, not {value!r}.")
    return int(value)


def choice(name: str, value: object, choices: Mapping[str, Chosen]) -> Chosen:
    if not isinstance(value, str) or value not in choices:
        *others, last = choices
        raise LinkwiseError(f"The {name} must be {', '.join(others)} or {last}, not {value!r}.")
    return choices[value]


def taste(value: object) -> Taste:
    return choice("taste", value, {each: each for each in TASTES})


def threshold(given: object, usual: float) -> float:
    """The lowest score to link."""
    if given is None:
        return usual
    if not isinstance(given, Real) or not 0 <= float(given) <= 1:
        raise LinkwiseError(f"The threshold must be from 0 to 1, not {given!r}.")
    return float(given)


def spans(value: object, text: str) -> list[tuple[int, int]]:
    checked = []
    for span in several("spans", value, "a list of (start, end)"):
        match span if isinstance(span, Mapping) or not isinstance(span, Iterable) else list(span):
            case [Integral() as first, Integral() as second] | {
                "start": Integral() as first,
                "end": Integral() as second,
            }:
                start, end = int(first), int(second)
            case _:
                raise wrong_type("each span", "two whole numbers, (start, end)", span)
        if not 0 <= start < end <= len(text):
            raise LinkwiseError(
                f"The span {start} to {end} is not within the text, of length {len(text)}."
            )
        checked.append((start, end))
    return checked
