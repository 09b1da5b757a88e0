"""The relatedness measure, against pairs of topics that people scored."""

import csv
from dataclasses import dataclass
from io import StringIO
from pathlib import Path

import numpy as np
from pydantic import FiniteFloat, TypeAdapter
from scipy.stats import pearsonr, spearmanr

from linkwise.errors import LinkwiseError
from linkwise.evaluation.metrics import RESAMPLES, Figure, resample
from linkwise.knowledge.base import KnowledgeBase
from linkwise.linking.relatedness import compare
from linkwise.text.documents.encoding import read_text

_SCORE = TypeAdapter(FiniteFloat)


@dataclass(frozen=True)
class RelatednessReport:
    pairs: int
    known: int  # pairs with both topics in the knowledge base; the others score 0
    spearman: Figure
    pearson: Figure


def score_relatedness(knowledge: KnowledgeBase, path: Path) -> RelatednessReport:
    """`path` is tab-separated, with the columns title1, title2 and score."""
    with StringIO(read_text(path), newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        try:
            pairs = [
                (
                    knowledge.find_all((row["title1"], row["title2"])),
                    _SCORE.validate_python(row["score"]),
                )
                for row in rows
            ]
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            raise LinkwiseError(
                f"{path}, line {rows.line_num}: expected the columns title1, title2 and "
                f"score, parted by tabs, and a number as the score."
            ) from error

    human, ours = np.array([score for _, score in pairs]), np.zeros(len(pairs))
    known = [(row, topics) for row, (topics, _) in enumerate(pairs) if None not in topics]
    for row, topics in known:
        ours[row] = compare(
            knowledge.statistics, *np.array(topics).reshape(2, 1)
        ).relatedness.item()
    if len(set(ours)) < 2 or len(set(human)) < 2:
        raise LinkwiseError(f"{path} has too few pairs that this knowledge base can tell apart.")

    draws = resample(len(pairs), RESAMPLES // 2)
    draws = draws[(np.ptp(ours[draws], axis=1) > 0) & (np.ptp(human[draws], axis=1) > 0)]
    spearman, pearson = (
        Figure.of(
            correlate(ours, human).statistic,
            np.array([correlate(ours[draw], human[draw]).statistic for draw in draws]),
        )
        for correlate in (spearmanr, pearsonr)
    )
    return RelatednessReport(len(pairs), len(known), spearman, pearson)
