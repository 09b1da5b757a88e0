"""Runs and judgments in the formats of trec_eval, whose queries are our documents.

A run's line is `DOCUMENT Q0 TITLE RANK SCORE NAME`, and a judgment's `DOCUMENT 0 TITLE RELEVANCE`.
Titles have underscores for spaces. In a document's id, spaces and "%" are percent-encoded.
"""

import math
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from urllib.parse import quote, unquote

from linkwise.errors import LinkwiseError
from linkwise.evaluation.runs import Run, unplaced
from linkwise.text.documents.encoding import read_text
from linkwise.wiki.titles import normalize_title

Qrels = dict[str, dict[str, int]]  # by document and title; above 0 is relevant

RUN_COLUMNS = ("DOCUMENT", "Q0", "TITLE", "RANK", "SCORE", "NAME")
QRELS_COLUMNS = ("DOCUMENT", "0", "TITLE", "RELEVANCE")
STEP = 1e-6

_UNSAFE = re.compile(r"[\s%]")


def read_run(path: Path) -> Run:
    """The format has no anchors, so each target comes `unplaced`.

    As in trec_eval, the rank is ignored, and of two equal scores the later title comes first.
    """
    rows: dict[str, list[tuple[float, str]]] = {}
    names = set()
    for place, (document, _, title, _, score, name) in _lines(path, RUN_COLUMNS):
        rows.setdefault(unquote(document), []).append((_number(score, place), title))
        names.add(name)
    if len(names) > 1:
        raise LinkwiseError(f"{path} mixes {len(names)} runs. Give each a file of its own.")
    return Run(
        unquote(names.pop()),
        {
            document: [
                unplaced(normalize_title(title), score)
                for score, title in sorted(targets, reverse=True)
            ]
            for document, targets in rows.items()
        },
    )


def format_run(run: Run) -> bytes:
    """Tools sort by score alone, so a score that ties with the one before is lowered by a step."""
    lines = []
    for document in run.anchors:
        written = math.inf
        for rank, (title, score) in enumerate(run.ranking(document).items(), start=1):
            written = round(min(score, written - STEP), 6)
            lines.append(
                f"{_id(document)} Q0 {_title(title)} {rank} {written:.6f} {_id(run.name)}\n"
            )
    return "".join(lines).encode(errors="backslashreplace")


def read_qrels(path: Path) -> Qrels:
    qrels: Qrels = {}
    for place, (document, _, title, relevance) in _lines(path, QRELS_COLUMNS):
        judged = qrels.setdefault(unquote(document), {})
        judged[normalize_title(title)] = int(_number(relevance, place))
    return qrels


def format_qrels(qrels: Mapping[str, Mapping[str, int]]) -> bytes:
    lines = (
        f"{_id(document)} 0 {_title(title)} {relevance:d}\n"
        for document, judged in qrels.items()
        for title, relevance in judged.items()
    )
    return "".join(lines).encode(errors="backslashreplace")


def _lines(path: Path, columns: tuple[str, ...]) -> Iterator[tuple[str, list[str]]]:
    """A figure from part of a file would mislead, so a bad line is an error."""
    text = read_text(path)
    if not text.strip():
        raise LinkwiseError(f"{path} is empty.")
    for number, line in enumerate(text.split("\n"), start=1):
        if fields := line.split():
            if len(fields) != len(columns) or not normalize_title(fields[columns.index("TITLE")]):
                raise LinkwiseError(f"{path}, line {number}: expected {' '.join(columns)}.")
            yield f"{path}, line {number}", fields


def _number(field: str, place: str) -> float:
    try:
        number = float(field)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise LinkwiseError(f"{place}: {field!r} is not a number.")
    return number


def _id(name: str) -> str:
    return _UNSAFE.sub(lambda match: quote(match[0]), name)


def _title(title: str) -> str:
    return normalize_title(title).replace(" ", "_")
