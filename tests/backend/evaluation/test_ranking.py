"""Our measures against trec_eval's, and the files that both read."""

import math
import random
from unicodedata import normalize

import numpy as np
import pytest
import pytrec_eval

from linkwise.errors import LinkwiseError
from linkwise.evaluation.assessment import Assessment, average_precisions
from linkwise.evaluation.ranking import RECALL_LEVELS, paired_t_test
from linkwise.evaluation.runs import Run, unplaced
from linkwise.evaluation.trec import format_qrels, format_run, read_qrels, read_run


def run_of(rankings):
    return Run("a run", {name: [unplaced(t, 1) for t in each] for name, each in rankings.items()})


@pytest.mark.parametrize("has_ties", [False, True])
def test_measures_equal_those_of_trec_eval(knowledge, tmp_path, has_ties):
    """With ties, the run is someone else's file, which both must put in the same order."""
    chance, titles = random.Random(1), [f"Tïtle {number}" for number in range(120)]
    documents = [f"d{number}" for number in range(150)]
    qrels = {
        name: {title: chance.choice((0, 1, 2)) for title in chance.sample(titles, size)}
        | {titles[0]: 1}
        for size, name in zip(chance.choices(range(100), k=150), documents, strict=True)
    }
    run = run_of({name: chance.sample(titles, chance.randint(1, 90)) for name in documents})
    (tmp_path / "qrels").write_bytes(format_qrels(qrels))
    (tmp_path / "run").write_bytes(format_run(run))
    if has_ties:
        rows = map(str.split, (tmp_path / "run").read_text("utf-8").splitlines())
        lines = [f"{row[0]} Q0 {row[2]} 1 {chance.randint(-3, 3)} theirs\n" for row in rows]
        (tmp_path / "run").write_text("".join(lines), "utf-8")
        run = read_run(tmp_path / "run")

    with (tmp_path / "qrels").open(encoding="utf-8") as judged:
        measures = {"map", "P", "iprec_at_recall"}
        evaluator = pytrec_eval.RelevanceEvaluator(pytrec_eval.parse_qrel(judged), measures)
    with (tmp_path / "run").open(encoding="utf-8") as ranked:
        theirs = evaluator.evaluate(pytrec_eval.parse_run(ranked))
    scores = Assessment(knowledge, read_qrels(tmp_path / "qrels")).score(run)
    for name, ours in zip(documents, scores.lists, strict=True):
        assert ours.average_precision == pytest.approx(theirs[name]["map"])
        assert ours.precision_at(10) == pytest.approx(theirs[name]["P_10"])
        curve = [theirs[name][f"iprec_at_recall_{level:.2f}"] for level in RECALL_LEVELS]
        assert ours.interpolated_precision == pytest.approx(curve)


def test_the_t_test_is_paired_and_two_tailed():
    """With two degrees of freedom, the distribution of t has a closed form."""
    first, t = np.array([11.0, 52, 96]), 3 / math.sqrt(7 / 3)
    expected = 1 - t / math.sqrt(2 + t**2)
    assert paired_t_test(first, first - [1, 2, 6]) == pytest.approx(expected)
    assert paired_t_test(first, first) is paired_t_test(first[:1], first[1:2]) is None


def test_trivial_links_redirects_and_missing_documents(build_wiki):
    knowledge = build_wiki({"A": "[[1999]], [[Boat]] and [[Oar]].", "Ship": ">Boat"})
    qrels = {"x": {"1999": 1, "Ship": 1, "Oar": 0}, "left out": {"Oar": 1}, "none": {"Oar": 0}}
    assessment = Assessment(knowledge, qrels)
    scores = assessment.score(run_of({"x": ["1999", "Oar", "boat", "Ship"]}))
    assert (assessment.links, assessment.trivial_links) == (3, 1)
    assert average_precisions(scores.lists) == pytest.approx([(1 + 2 / 3) / 2, 0])
    assert average_precisions(scores.without_trivia) == pytest.approx([1 / 2, 0])
    assert scores.trivial_share == pytest.approx(60)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_keep_odd_names_however_they_are_saved(tmp_path, encoding):
    name, titles, path = "my story\t100%20", ["Zoë (100%25)", "A b", "C"], tmp_path / "file"

    def save(content):
        path.write_text(normalize("NFD", "\n\n" + content.decode()), encoding, newline="\r\n")

    save(format_run(run_of({name: titles})))
    assert (read_run(path).name, list(read_run(path).ranking(name))) == ("a run", titles)
    save(format_qrels({name: dict.fromkeys(titles, 1)}))
    assert read_qrels(path) == {name: dict.fromkeys(titles, 1)}


@pytest.mark.parametrize(
    ("read", "content", "message"),
    [
        (read_run, b"d Q0 A 1 1 r\nd Q0 Two words 2 0 r", "line 2: expected DOCUMENT Q0"),
        (read_run, b"d Q0 A 1 nan r", "line 1: 'nan' is not a number"),
        (read_run, b"d Q0 A 1 1 r\nd Q0 A 1 1 s", "mixes 2 runs"),
        (read_run, b"\n", "is empty"),
        (read_qrels, b"d 0 _ 1", "line 1: expected"),
        (read_qrels, b"d 0 A yes", "'yes' is not a number"),
        (read_qrels, b"d 0 \xe9 1", "not UTF-8"),
    ],
)
def test_a_bad_file_is_refused(tmp_path, read, content, message):
    (tmp_path / "file").write_bytes(content)
    with pytest.raises(LinkwiseError, match=message):
        read(tmp_path / "file")
