"""Draw the papers' figures. matplotlib is an extra, so only commands that draw import this."""

from collections.abc import Iterable, Mapping
from io import BytesIO
from itertools import cycle
from pathlib import Path

from linkwise.arrays.kernel import Floats
from linkwise.errors import LinkwiseError
from linkwise.evaluation.metrics import Scores
from linkwise.evaluation.ranking import RECALL_LEVELS
from linkwise.system import files
from linkwise.system.overwriting import FileKind

try:
    import matplotlib.figure
except ModuleNotFoundError as error:
    raise LinkwiseError(
        'Plots need matplotlib. In the checkout, run: pip install ".[plots]"'
    ) from error

# matplotlib names itself in a PNG or SVG file, and opens a PDF with a comment of its own.
PLOT = FileKind.opening_with(
    "a plot", rb"(\x89PNG|<\?xml).*Matplotlib|%PDF-1.\d\n%\xac\xdc \xab\xba"
)


def plot_sweep(
    curve: dict[float, Scores], title: str, axis: str, chosen: float, path: Path
) -> None:
    figure = matplotlib.figure.Figure(figsize=(6, 3.8), layout="constrained")
    axes = figure.subplots()
    thresholds = [100 * threshold for threshold in curve]
    for measure, label in (("precision", "Precision"), ("recall", "Recall"), ("f1", "F1")):
        values, lows, highs = zip(
            *(getattr(scores, measure) for scores in curve.values()), strict=True
        )
        axes.plot(thresholds, values, marker="o", markersize=3, label=label)
        axes.fill_between(thresholds, lows, highs, alpha=0.12)
    axes.axvline(100 * chosen, color="grey", linestyle=":", label="Threshold in use")
    axes.set(title=title, xlabel=f"{axis} (%)", ylabel="%, with 95% intervals")
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside lower center", ncols=4, frameon=False)
    _save(figure, path)


def plot_precision_recall(
    panels: Mapping[str, Mapping[str, Floats]], path: Path, sources: Iterable[Path]
) -> None:
    """A panel for each set of judgments, with each run's interpolated precision."""
    figure = matplotlib.figure.Figure(figsize=(5.5 * len(panels), 4.2), layout="constrained")
    [row] = figure.subplots(ncols=len(panels), squeeze=False)
    for axes, (title, curves) in zip(row, panels.items(), strict=True):
        lines = [
            axes.plot(RECALL_LEVELS, curve, marker=marker, markersize=4, clip_on=False)[0]
            for curve, marker in zip(curves.values(), cycle("os^Dv"))
        ]
        axes.set(xlabel="Recall", ylabel="Interpolated precision", xlim=(0, 1), ylim=(0, 1))
        axes.spines[["top", "right"]].set_visible(False)
        # Names come from users' files, where "$" starts no formula.
        axes.set_title(title, parse_math=False, pad=10)
        for label in axes.legend(lines, list(curves), frameon=False).get_texts():
            label.set_parse_math(False)
    _save(figure, path, sources)


def _save(figure: matplotlib.figure.Figure, path: Path, sources: Iterable[Path] = ()) -> None:
    drawn = BytesIO()
    figure.savefig(drawn, format=path.suffix[1:].lower(), dpi=120)
    files.write(path, drawn.getvalue(), sources)
