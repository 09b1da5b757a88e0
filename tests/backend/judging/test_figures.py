"""Agreement, Table 5 and the runs' scores, from made-up answers."""

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score

from linkwise.evaluation.judging.agreement import Agreement
from linkwise.evaluation.judging.report import Outcome, make_report


def test_alpha_is_that_of_krippendorffs_worked_example():
    """From "Computing Krippendorff's Alpha-Reliability": four observers, with gaps."""
    rows = {"a": "123321412...", "b": "1233224125.3", "c": ".3332342251.", "d": "12332441251."}
    units = [
        {who: row[unit] for who, row in rows.items() if row[unit] != "."} for unit in range(12)
    ]
    agreement = Agreement.of(units)
    assert agreement.alpha == pytest.approx(0.743, abs=0.0005)
    assert (agreement.unanimous, agreement.by_majority, agreement.no_majority) == (8, 2, 1)


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 2)), min_size=1))
def test_kappa_is_scikit_learns(answers):
    assume(len({answer for pair in answers for answer in pair}) > 1)
    [pair] = Agreement.of({"a": first, "b": second} for first, second in answers).pairs
    assert pair.kappa == pytest.approx(cohen_kappa_score(*zip(*answers, strict=True)))


def test_agreement_is_undefined_where_nothing_varies():
    same = Agreement.of([{"a": "good", "b": "good"}])
    assert (same.unanimous, same.alpha, same.pairs[0].kappa) == (1, None, None)
    assert Agreement.of([{"a": "good"}]) == Agreement(0, 0, 0, None, [])


def test_table_5_and_the_scores(study):
    study.vote(study.planet, "yes", "yes", "unhelpful")
    study.vote(study.band, "wrong-target", "wrong-target", "wrong-target")
    study.vote(study.music, "yes", "wrong-target", "implausible")
    assert make_report(study.store).scores == {}  # an unjudged link would count as a bad one
    study.vote(study.astronomy, "yes", "unhelpful")
    assert make_report(study.store).table_5["alpha"] == {Outcome.CORRECT: 1, Outcome.TIED: 1}
    assert make_report(study.store, 3).table_5["alpha"][Outcome.UNJUDGED] == 1
    study.answer("c", "verdict", study.astronomy, "yes")
    study.add("a", study.sailing)
    study.add("b", study.sailing, study.sailing._replace(title="Chemistry"))

    report = make_report(study.store)
    assert report.table_5 == {
        "alpha": {Outcome.CORRECT: 2},
        "beta": {Outcome.WRONG_DESTINATION: 1, Outcome.UNKNOWN_REASON: 1},
    }
    assert (report.added_by, report.added_by_majority) == ({1: 1, 2: 1}, 1)
    assert report.judges["a"].done == {"pool": 0, "verdict": 4, "missing": 1}
    alpha, beta = report.scores.values()
    # Of three relevant topics, it has one at rank 1 and one at rank 3.
    assert alpha.mean_average_precision.value == pytest.approx(100 * (1 + 2 / 3) / 3)
    assert alpha.first_targets.f1.value == pytest.approx(80)
    assert beta.mean_average_precision.value == 0
