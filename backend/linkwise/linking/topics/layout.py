"""Where each topic is drawn: near its relations, clear of other labels, and the same every time."""

from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import east_asian_width

import numpy as np

from linkwise.kernel import Floats

# In pixels. A topic is a dot with its label below.
FONT_SIZE = 13
LETTER_WIDTH = 7.4
TOPIC_HEIGHT = 52
LABEL_GAP = 12
LONGEST_LABEL = 30  # letters
AREA_EACH = 24_000
ASPECT = 1.6
GRID_STEP = 13

ROUNDS = 80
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
    is_path = np.isfinite(lengths)
    return np.where(is_path, lengths, 0.6 * lengths[is_path].max() + 1)


def _least_stress(lengths: Floats) -> Floats:
    """Points whose distances are near `lengths`: classical scaling, then stress majorization."""
    count = len(lengths)
    centring = np.eye(count) - 1 / count
    values, vectors = np.linalg.eigh(-centring @ lengths**2 @ centring / 2)
    points = vectors[:, :-3:-1] * np.sqrt(values[:-3:-1].clip(0))
    points *= np.where(points[0] > 0, -1, 1)  # an eigenvector's sign is arbitrary
    angles = np.arange(count) * GOLDEN_ANGLE  # topics with the same relations start apart
    points += 0.05 * np.column_stack([np.cos(angles), np.sin(angles)])

    weights = (1 - np.eye(count)) / (lengths + np.eye(count)) ** 2
    solver = np.linalg.inv(np.diag(weights.sum(axis=1)) - weights + 1 / count)
    for _ in range(ROUNDS):
        x, y = points.T
        pulls = weights * lengths / (np.hypot(x[:, None] - x, y[:, None] - y) + 1e-9)
        points = solver @ (pulls.sum(axis=1)[:, None] * points - pulls @ points)
    return np.asarray(points)


def _clear_of_each_other(wanted: Floats, titles: Sequence[str], canvas: Floats) -> Floats:
    """In order of rank, each takes the nearest point of a grid where its label covers no other."""
    xs, ys = (np.linspace(0, side, int(side / GRID_STEP) + 1) for side in canvas)
    widths = np.array([label_width(title) for title in titles]) + LABEL_GAP
    placed = np.empty_like(wanted)
    for topic, (x, y) in enumerate(wanted):
        across = abs(xs[:, None] - placed[:topic, 0]) < (widths[:topic] + widths[topic]) / 2
        down = abs(ys[:, None] - placed[:topic, 1]) < TOPIC_HEIGHT
        covered = across.astype(np.float32) @ down.T.astype(np.float32)
        costs = np.hypot(xs[:, None] - x, ys - y) + covered * canvas.sum()
        column, row = divmod(int(costs.argmin()), len(ys))
        placed[topic] = xs[column], ys[row]
    return placed
