"""Orphans, the baselines, and `linkwise evaluate inex`."""

import json
import re

import numpy as np
import pytest
from click.testing import CliRunner

from linkwise import Linker
from linkwise.cli import main
from linkwise.errors import LinkwiseError
from linkwise.evaluation.baselines import anchor_link, page_name
from linkwise.evaluation.inex import on_orphans, on_stories, orphan
from linkwise.evaluation.runs import METHODS, own_links
from linkwise.learning.gold import Story
from linkwise.learning.splits import training_articles
from linkwise.learning.train import RECIPES


def targets(anchors):
    return [(anchor.text, [target.title for target in anchor.targets]) for anchor in anchors]


def test_an_orphan_is_as_if_it_had_never_been_written_or_linked(build_wiki, made_up, knowledge):
    title = made_up.topics["Sailing"][0]
    pages = {
        name: text.replace(f"[[{title}|{title}]]", title)
        for name, text in made_up.pages.items()
        if name != title
    }
    rebuilt = Linker(build_wiki(pages, is_partial=None))
    rebuilt.knowledge.statistics.articles += 1  # an orphan still counts as one
    [article] = [each for each in knowledge.articles() if knowledge.title(each.topic) == title]
    document = orphan(Linker(knowledge), article)

    def scores(linker):
        anchors = anchor_link(linker, document.text)
        return {target.title: target.score for anchor in anchors for target in anchor.targets}

    assert scores(document.linker) == scores(rebuilt) != scores(Linker(knowledge))
    ours, expected = (
        linker.suggest_incoming(document.text, title, limit=250)
        for linker in (document.linker, rebuilt)
    )
    assert {source.title: source.score for source in ours} == pytest.approx(
        {source.title: source.score for source in expected}, abs=1e-4
    )


def test_links_to_an_orphan_leave_the_count_of_a_shared_phrase(build_wiki):
    pages = {"Ship": "[[A]] [[B]] [[C]] hull.", "D": "[[Ship|hull]].", "E": "[[Hull|hull]]."}
    knowledge = build_wiki(pages)
    [article] = knowledge.articles()
    statistics = orphan(Linker(knowledge), article).linker.knowledge.statistics
    anchors = np.arange(knowledge.about.anchors)
    hull = [phrase.lower() for phrase in knowledge.phrases(anchors.tolist())].index("hull")
    assert knowledge.statistics.anchor_counts(anchors)[hull, :, 0].tolist() == [2, 3]
    assert statistics.anchor_counts(anchors)[hull, :, 0].tolist() == [1, 2]
    assert article.topic not in statistics.senses(anchors).topics


@pytest.fixture(scope="module")
def small(build_wiki):
    pages = {
        "A": "[[Red Sea]] and [[Sea]], a [[Boat|ship]] in [[1999]], [[Oar]].",
        "B": "[[Red Sea]] and a [[Boat|ship]], an oar.",
        "C": "[[Red Sea]] and a [[Starship|ship]], an oar.",
        "Craft": ">Boat",
    }
    return Linker(build_wiki(pages))


def test_anchor_link_ranks_by_links_over_uses(small):
    anchors = anchor_link(small, "An oar, a ship, a craft and the Red Sea.")
    assert targets(anchors)[:2] == [("Red Sea", ["Red Sea"]), ("ship", ["Boat", "Starship"])]
    scores = [target.score for anchor in anchors for target in anchor.targets]
    assert scores == [3 / 4, 2 / 4, 1 / 4, 1 / 4, 1 / 4]


def test_page_name_prefers_long_titles_and_knows_no_anchors(small):
    anchors = page_name(small, "The ship, the craft and an Oar crossed the Red Sea.")
    assert targets(anchors) == [("Red Sea", ["Red Sea"]), ("Oar", ["Oar"]), ("craft", ["Boat"])]


def test_every_run_keeps_to_the_quota(knowledge, made_up):
    text = " ".join(made_up.pages.values())
    for method in METHODS.values():
        anchors = method(Linker(knowledge), text)
        assert len(anchors) == 50
        assert all(text[anchor.start : anchor.end] == anchor.text for anchor in anchors)
    links = [(start, start + 1, str(start // 2)) for start in reversed(range(200))]
    assert [anchor.start for anchor in own_links(knowledge, text, links)] == [*range(0, 100, 2)]


def test_no_orphan_was_trained_on_and_the_runs_are_what_users_get(knowledge):
    outgoing, incoming = (on_orphans(Linker(knowledge), way) for way in (False, True))
    for recipe in RECIPES.values():
        trained = {article.text for article in training_articles(knowledge, recipe.articles)}
        assert not trained & {document.text for document in outgoing.documents}
    first = outgoing.documents[0]
    assert outgoing.runs[0].anchors[first.id] == first.linker.suggest(first.text, title=first.title)
    sources = first.linker.suggest_incoming(first.text, first.title, limit=250)
    assert list(incoming.runs[0].ranking(first.id)) == [source.title for source in sources]


def test_two_documents_may_not_share_an_id(knowledge):
    with pytest.raises(LinkwiseError, match="2 documents have the id '2'"):
        on_stories(Linker(knowledge), [Story(id=2, text="", topics=[]), Story(text="", topics=[])])


@pytest.fixture
def inex(knowledge_path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, fails=False, kb=knowledge_path):
        arguments = ["evaluate", "inex", "--kb", str(kb), *map(str, arguments)]
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert bool(result.exit_code) == fails, result.output
        return result.stderr if fails else result.stdout

    return run


def maps(output):
    """Each run's MAP, in the last table that has it."""
    return {
        name: float(value) for name, value in re.findall(r"^  (\S+) +([\d.]+) \(", output, re.M)
    }


def test_the_experiment_goes_out_and_comes_back(inex, tmp_path):
    automatic = maps(inex("--export", "out"))
    assert automatic["own-links"] == 100 > automatic["linkwise"] > automatic["page-name"]

    theirs = (tmp_path / "out/linkwise.run").read_text().replace(" linkwise\n", " $their_$\n")
    (tmp_path / "theirs.run").write_text(theirs)
    judged = ("--qrels", "out/relevant.qrels", "--run", "theirs.run")
    output = inex(*judged, "--plot", "plot.png")
    assert maps(output) == automatic | {"$their_$": automatic["linkwise"]}
    assert re.search(r"linkwise - \$their_\$ +\+0\.0 \(no test\)", output)
    assert re.search(r"linkwise - own-links +-[\d.]+ \(p = ", output)
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")

    # Articles that come back in a file are orphaned again.
    assert maps(inex("out/documents.jsonl")) == automatic
    assert maps(inex("--documents", "out/documents.jsonl", *judged[:2])) == automatic


def test_an_export_replaces_only_an_earlier_one_and_is_as_private_as_its_input(inex, tmp_path):
    gold, story = tmp_path / "documents.jsonl", '{"id": "a", "text": "Music", "topics": ["Music"]}'
    for path in (gold, tmp_path / "other.jsonl"):
        path.write_text(story)
    gold.chmod(0o600)
    assert "is an input of this command" in inex(gold, "--export", ".", fails=True)
    assert "--force" in inex("other.jsonl", "--export", ".", fails=True)
    assert (gold.read_text(), list(tmp_path.glob("*.run"))) == (story, [])

    for _ in range(2):
        inex(gold, "--export", "out")
    exported = sorted((tmp_path / "out").iterdir())
    assert {path.stat().st_mode & 0o777 for path in exported} == {0o600}
    theirs = {"documents.jsonl": story, "relevant.qrels": "a 0 Music 2", "page-name.run": "Notes"}
    for name, content in theirs.items():
        (tmp_path / "out" / name).write_text(content)
        assert f"{name} is not part of an earlier" in inex(gold, "--export", "out", fails=True)
        assert (tmp_path / "out" / name).read_text() == content
        inex(gold, "--export", "out", "--force")
        assert (tmp_path / "out" / name).read_text() != content


@pytest.mark.parametrize(
    ("name", "opening"), [("a.png", b"\x89PNG"), ("a.SVG", b"<?xml"), ("a.pdf", b"%PDF-1.4")]
)
def test_a_plot_replaces_only_a_plot(inex, tmp_path, name, opening):
    (tmp_path / "gold.jsonl").write_text('{"text": "Music", "topics": ["Music"]}')
    (tmp_path / name).write_bytes(opening + b"\nA drawing")
    assert "is not a plot" in inex("gold.jsonl", "--plot", name, fails=True)
    inex("gold.jsonl", "--plot", name, "--force")
    inex("gold.jsonl", "--plot", name)
    assert (tmp_path / name).read_bytes().startswith(opening)


def test_the_other_direction(inex):
    scores = maps(inex("--incoming"))
    assert scores["linkwise"] > scores["linkwise-no-text"] > scores["links-back"] > 0


def test_stories_that_were_trained_on_are_cross_validated(inex, made_up, knowledge_path, tmp_path):
    """The run of a model that had seen the stories is what --documents must not give either."""
    noise = np.random.default_rng(0)
    stories = [
        {"text": made_up.wikitext("Music", False), "topics": list(noise.choice(topics, 8))}
        for topics in [made_up.topics["Music"]] * 30
    ]
    (tmp_path / "gold.jsonl").write_text("\n".join(map(json.dumps, stories)))
    (tmp_path / "kb.sqlite").write_bytes(knowledge_path.read_bytes())
    CliRunner().invoke(main, ["train", "--kb", "kb.sqlite", "--gold", "gold.jsonl"])
    linker = Linker.load("kb.sqlite")
    seen = [anchor.score for anchor in linker.suggest(stories[0]["text"])]
    for source, note in (("gold.jsonl", "cross-validation"), ("--documents=gold.jsonl", "before")):
        assert note in inex(source, "--export", "out", kb="kb.sqlite")
        best = (tmp_path / "out/linkwise.run").read_text().split()[4]
        assert float(best) != seen[0]


@pytest.mark.parametrize(
    ("arguments", "content", "message"),
    [
        (["--run", "file"], "stranger Q0 A 1 1 r", "'stranger', which is not in this experiment"),
        (["--qrels", "file"], "stranger 0 A 1", "'stranger', which is not in this experiment"),
        (["file"], '{"text": "a", "links": []}', "no relevant link"),
        (["file", "--incoming"], "", "only one of"),
        (["--documents", "file"], "", "needs --qrels"),
        (["--documents", "file", "--export", "out"], "{", "line 1"),
        (["--plot", "plot.txt"], "", ".png"),
    ],
)
def test_misuse_is_explained(inex, tmp_path, arguments, content, message):
    (tmp_path / "file").write_text(content)
    assert message in inex(*arguments, fails=True)


@pytest.mark.slow
def test_ours_beats_both_baselines_on_news(inex, shared_material, starter_linker):
    gold = shared_material / "gold" / "wikinews-dev.jsonl"
    output = inex(gold, kb=starter_linker.knowledge.path)
    assert "cross-validation" in output
    for baseline in ("anchor-link", "page-name"):
        assert float(re.search(rf"linkwise - {baseline} +\+\S+ \(p = (\S+)\)", output)[1]) < 0.01
