"""Where each topic is drawn: near its relations, clear of other labels, and the same every time."""

from collections.abc import Sequence
from typing import Any, NamedTuple
from unicodedata import east_asian_width

import numpy as np
from numpy.typing import NDArray

from linkwise.arrays.kernel import Floats

# In pixels. A topic is a dot with its label below.
FONT_SIZE = 13
LETTER_WIDTH = 7.4
TOPIC_HEIGHT = 52
LABEL_GAP = 12
LONGEST_LABEL = 42  # letters
AREA_EACH = 24_000
ASPECT = 1.6
GRID_STEP = 13

ROUNDS = 120
UNRELATED = 2.0  # the length of no relation; that of a real one is from 0.5 to 1.5
GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))


class Canvas(NamedTuple):
    """The pixels that x and y, from 0 to 1, stand for."""

    width: float
    height: float

    @classmethod
    def fitting(cls, topics: int) -> "Canvas":
        height = (max(topics, 2) * AREA_EACH / ASPECT) ** 0.5
        return cls(height * ASPECT, height)


def label(title: str) -> str:
    return title if len(title) <= LONGEST_LABEL else title[: LONGEST_LABEL - 1].rstrip() + "…"


def label_width(title: str) -> float:
    """An estimate, since the font is the viewer's."""
    return LETTER_WIDTH * sum(1 + (east_asian_width(letter) in "WF") for letter in label(title))


def lay_out(titles: Sequence[str], strengths: Floats) -> Floats:
    """[topic, x or y]. `strengths` is [topic, topic], and 0 where no relation is drawn."""
    if len(titles) == 1:
        return np.full((1, 2), 0.5)
    points = _least_stress(_path_lengths(strengths))
    points -= points.min(axis=0)
    extent = points.max(axis=0)
    # Fill the canvas, but leave a graph that is nearly a line as one.
    scale = np.maximum(extent, extent.max() / 3)
    canvas = np.array(Canvas.fitting(len(titles)))
    wanted = (0.5 + (points - extent / 2) / scale) * canvas
    return np.asarray(_clear_of_each_other(wanted, titles, canvas) / canvas)


def _path_lengths(strengths: Floats) -> Floats:
    lengths = np.where(strengths > 0, 1.5 - strengths.astype(float), np.inf)
    np.fill_diagonal(lengths, 0)
    for via in range(len(lengths)):
        lengths = np.minimum(lengths, lengths[:, via, None] + lengths[via])
    # Hang each separate cluster by its best topic, or it would drift off and squeeze the rest.
    to_best = lengths[np.arange(len(lengths)), np.isfinite(lengths).argmax(axis=1)]
    return np.where(np.isfinite(lengths), lengths, to_best[:, None] + UNRELATED + to_best)


def _least_stress(lengths: Floats) -> Floats:
    """Points whose distances are near `lengths`, by stress majorization.

    It uses no matrix products: at this size, starting their threads costs more than the work.
    """
    count = len(lengths)
    points = _first_guess(lengths)
    weights = (1 - np.eye(count)) / (lengths + np.eye(count)) ** 2
    weights /= weights.sum(axis=1, keepdims=True)
    for _ in range(ROUNDS):
        gaps = points[:, None] - points
        # Each moves to the weighted average of where the others would have it.
        points = (weights * (points + gaps * (lengths / (abs(gaps) + 1e-9)))).sum(axis=1)
    return np.column_stack([points.real, points.imag])


def _first_guess(lengths: Floats) -> NDArray[np.complexfloating[Any, Any]]:
    """As x + iy. Each axis runs between the two topics that are still furthest apart."""
    squares, axes = lengths**2, []
    for _ in "xy":
        one, other = divmod(int(squares.argmax()), len(squares))
        axis = (squares[one] - squares[other]) / (2 * np.sqrt(squares[one, other]) + 1e-9)
        squares = (squares - (axis[:, None] - axis) ** 2).clip(0)
        axes.append(axis)
    nudges = 0.05 * np.exp(1j * GOLDEN_ANGLE * np.arange(len(lengths)))  # so that no two coincide
    return np.asarray(axes[0] + 1j * axes[1] + nudges)


def _clear_of_each_other(wanted: Floats, titles: Sequence[str], canvas: Floats) -> Floats:
    """In order of rank, each takes the nearest point of a grid where its label covers no other."""
    xs, ys = (np.linspace(0, side, int(side / GRID_STEP) + 1) for side in canvas)
    room = np.full((len(ys), len(xs)), np.inf)  # from each point to the nearest label beside it
    placed = np.empty_like(wanted)
    for topic, (x, y) in enumerate(wanted):
        reach = (label_width(titles[topic]) + LABEL_GAP) / 2
        costs = (xs - x) ** 2 + (ys[:, None] - y) ** 2 + (room < reach) * canvas.sum() ** 2
        row, column = divmod(int(costs.argmin()), len(xs))
        placed[topic] = xs[column], ys[row]
        is_level = abs(ys - ys[row]) < TOPIC_HEIGHT
        room[is_level] = np.minimum(room[is_level], abs(xs - xs[column]) - reach)
    return placed
