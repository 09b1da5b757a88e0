"""`linkwise build`, `train` and `evaluate`, one after another, as a user would run them."""

import json
import re

import numpy as np
import pytest
from click.testing import CliRunner

from linkwise import Linker
from linkwise.cli import main
from linkwise.evaluation.metrics import Scores, ratio


def run(*arguments, status=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.stdout if status == 0 else result.stderr


def figures(output, label):
    """The figures in the row with this label, without their intervals."""
    row = re.search(rf"^  {re.escape(label)}.*", output, re.M)[0]
    return list(map(float, re.findall(r"(-?\d+\.\d) \(", row)))


@pytest.fixture(scope="module", autouse=True)
def built(tmp_path_factory, write_dump, made_up):
    """A data folder of its own, since a build becomes the default knowledge base."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LINKWISE_HOME", str(tmp_path_factory.mktemp("home")))
        yield run("build", write_dump(made_up.pages | {"Herm": ">Mercury (ship)"}), "--workers", 1)


def write_gold(path, stories):
    path.write_text("\n".join(map(json.dumps, stories)))
    return path


def test_a_build_is_trained_and_becomes_the_default(built):
    linker = Linker.load()
    assert str(linker.knowledge.path) in built
    assert "madeupwiki" in linker.model.origin


def test_english_wikipedia_uses_the_shipped_model(write_dump, made_up, monkeypatch, tmp_path):
    monkeypatch.setenv("LINKWISE_HOME", str(tmp_path))
    assert "in the package" in run(
        "build", write_dump(made_up.pages, wiki="enwiki"), "--workers", 1
    )
    assert Linker.load().model_path.parent.name == "starter"
    run("train", "--method", "paper")
    assert Linker.load().model.method.min_link_probability == 0.065


def test_scores_are_micro_averaged():
    scores = Scores.of_sets([({1}, {1}), ({1, 2, 3}, {3, 4, 5, 6})])
    assert (scores.precision.value, scores.recall.value) == (50, 40)
    assert scores.f1.value == pytest.approx(400 / 9)


def test_an_interval_is_as_wide_as_theory_says():
    figure = ratio(np.arange(400) % 2, np.ones(400))
    assert (figure.low, figure.high) == pytest.approx((45.1, 54.9), abs=0.6)


def test_topics_and_spans_follow_redirects_and_count_unknown_titles_as_missed(made_up, tmp_path):
    names = made_up.topics["Sailing"][:3]
    links = [{"start": 4, "end": 11, "title": "Herm"}, {"start": 0, "end": 3, "title": "Unknown"}]
    story = {"text": f"The Mercury met {', '.join(names)}.", "topics": names[:2], "links": links}
    gold = write_gold(tmp_path / "gold.jsonl", [story])
    output = run("evaluate", "--threshold", 0, gold)
    assert (
        figures(output, "Precision") == figures(output, "Recall") == figures(output, "F1") == [75]
    )
    output = run("evaluate", "spans", gold)
    assert (figures(output, "Reachable"), figures(output, "Accuracy on those")) == ([50], [100])


def test_stories_that_were_trained_on_are_cross_validated(made_up, knowledge_path, tmp_path):
    """The labels are noise, so only a model that had seen them could score well."""
    texts = [made_up.wikitext("Music", linked=False) for _ in range(40)]
    noise = np.random.default_rng(0)
    stories = [
        {"text": text, "topics": list(noise.choice(made_up.topics["Music"], 8))} for text in texts
    ]
    gold = [write_gold(tmp_path / f"{half}.jsonl", stories[half::2]) for half in (0, 1)]
    kb = tmp_path / "kb.sqlite"
    kb.write_bytes(knowledge_path.read_bytes())
    assert "40 stories of 0.jsonl, 1.jsonl" in run("train", "--kb", kb, "--gold", *gold)
    output = run("evaluate", write_gold(tmp_path / "all.jsonl", stories), "--kb", kb)
    assert "cross-validation" in output
    assert figures(output, "Precision")[0] < 40


def test_held_out_articles():
    assert figures(run("evaluate", "topics"), "F1")[0] > 90
    assert figures(run("evaluate", "spans"), "Errors left")[0] < 20


def test_the_papers_tables():
    output = run("evaluate", "tables")
    assert "scaled down" in output
    assert all(output.count(name) == 2 for name in ("Naive Bayes", "C4.5", "Support", "Bagged"))
    assert figures(output, "Most valid sense")[2] > figures(output, "Commonest sense")[2]
    assert figures(output, "Learned detector")[2] > figures(output, "Link probability alone")[2]


def test_the_papers_figures(tmp_path):
    (tmp_path / "figure-5.png").write_bytes(b"\x89PNG of a photograph")
    assert "is not a plot" in run("evaluate", "figures", tmp_path, status=1)
    output = run("evaluate", "figures", tmp_path / "plots")
    assert figures(output, "6.5%")[2] > 80
    for number in (3, 5):
        assert (tmp_path / "plots" / f"figure-{number}.png").read_bytes().startswith(b"\x89PNG")


def test_relatedness(made_up, tmp_path):
    music, sailing = made_up.topics["Music"], made_up.topics["Sailing"]
    rows = [f"{music[0]}\t{other}\t{int(other in music)}" for other in [*music[1:], *sailing, "X"]]
    path = tmp_path / "pairs.tsv"
    path.write_text("\r\n".join(["\ufefftitle1\ttitle2\tscore", *rows]), "utf-8")
    output = run("evaluate", "relatedness", path)
    assert "48 pairs, 47 with both" in output
    assert figures(output, "Spearman")[0] > 80
    path.write_text("title1\ttitle2\tscore\nA\tB\tmany")
    assert "line 2" in run("evaluate", "relatedness", path, status=1)
