"""Intervals over few documents, where a resample may have nothing to measure."""

import numpy as np
import pytest

from linkwise import LinkwiseError
from linkwise.evaluation.metrics import ratio
from linkwise.evaluation.relatedness import score_relatedness

PAIRS = "title1\ttitle2\tscore\nNASA\tJupiter\t{}\nNASA\tPanama\t1\nJapan\tChina\t4\n"


def test_a_document_with_nothing_to_count_does_not_count_as_wrong():
    assert ratio(np.array([3, 0]), np.array([3, 0])) == (100, 100, 100)
    assert ratio(np.array([3, 0]), np.array([3, 1])) == (75, 0, 100)
    assert ratio(np.array([0, 0]), np.array([0, 0])) == (0, 0, 0)


@pytest.mark.filterwarnings("error")
def test_a_few_pairs_get_an_interval_and_a_score_must_be_a_number(starter_linker, tmp_path):
    path = tmp_path / "pairs.tsv"
    path.write_text(PAIRS.format(" 3 "))
    assert score_relatedness(starter_linker.knowledge, path).spearman == pytest.approx([100] * 3)
    path.write_text(PAIRS.format("nan"))
    with pytest.raises(LinkwiseError, match="line 2"):
        score_relatedness(starter_linker.knowledge, path)
