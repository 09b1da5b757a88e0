import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from linkwise.cli import main
from linkwise.cli.judge.documents import pool
from linkwise.evaluation.judging.inputs import LONGEST_TEXT, read_new_documents
from linkwise.evaluation.judging.pooling import POOLED_METHODS
from linkwise.evaluation.judging.store import Store
from linkwise.evaluation.judging.votes import read_judged
from linkwise.learning.gold import read_gold

WIKI = "https://wiki.example/wiki/"
MARKED_UP = {
    "a.wiki": "{{Box|[[Sailing]]}}Mercury, é [[Mercury (band)|Mercury]]\nand [[music]].\n",
    "a.md": f"Mercury, é [*Mercury*]({WIKI}Mercury_%28band%29)\n[and](other.md) [music][1].\n\n"
    f"[1]: {WIKI}Music#Rock\n",
    "a.html": f'<nav><a href="{WIKI}Sailing">Sailing</a></nav>\n<p>Mercury, &eacute; '
    f'<a href="{WIKI}Mercury_(band)">Mercury</a>\nand <a href="/wiki/Music">music</a>.\n',
}


@pytest.fixture
def run(tmp_path, monkeypatch, knowledge_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LINKWISE_KB", str(knowledge_path))

    def invoke(*arguments, status=0):
        result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    return invoke


@pytest.mark.parametrize("name", MARKED_UP)
def test_a_documents_own_links_are_read_however_it_was_saved(tmp_path, knowledge, name):
    path = tmp_path / name
    path.write_text(MARKED_UP[name], "utf-8")
    [source] = read_new_documents(path, knowledge.about)
    assert source.text.split() == ["Mercury,", "é", "Mercury", "and", "music."]
    assert source.links == [(11, 18, "Mercury (band)"), (23, 28, "Music")]
    path.write_text(f"\n{MARKED_UP[name]}\n", "utf-8-sig", newline="\r\n")
    assert list(read_new_documents(path, knowledge.about)) == [source]


def test_own_links_are_told_apart_by_their_place_and_not_their_words(tmp_path, knowledge):
    planet, band, music = (
        f'<a href="{WIKI}{title}">{words}</a>'
        for title, words in (
            ("Mercury_(planet)", "Mercury"),
            ("Mercury_(band)", "Mercury"),
            ("Music", "music"),
        )
    )
    path = tmp_path / "a.html"
    path.write_text(
        f"<nav>{planet}</nav><p>First.<p>Hear {band}/<i>{music}</i><sup>1</sup>", "utf-8"
    )
    [source] = read_new_documents(path, knowledge.about)
    assert source.links == [(13, 20, "Mercury (band)"), (21, 26, "Music")]


def test_a_bad_line_costs_only_itself(run):
    lines = [
        '{"id": "one", "text": "Music", "links": [{"start": 0, "end": 5, "title": "Music"}]}',
        '{"text": "cut',
        "",
        '{"text": "A", "links": [{"start": 0, "end": 5, "title": "Music"}]}',
        json.dumps({"text": "a" * (LONGEST_TEXT + 1)}),
        '{"text": "Half \\ud83d"}',
        "[]",
        '{"id": "one", "text": "Another"}',
        '{"text": "Last"}',
    ]
    Path("in.jsonl").write_text("\n".join(lines), "utf-8-sig", newline="\r\n")
    output = run("judge", "add", "study", "in.jsonl", status=1)
    assert [number for number in range(10) if f"line {number}:" in output] == [2, 4, 5, 6, 7]
    assert "Two documents have the id 'one'" in output
    assert Store(Path("study")).names() == ["one", "8"]


def test_every_method_is_on_offer_and_pooled_to_a_depth(run, made_up):
    [option] = (option for option in pool.params if option.name == "methods")
    assert set(option.type.choices) == set(POOLED_METHODS)
    text = made_up.pages["Music"]
    Path("music.wiki").write_text(text)
    run("judge", "add", "study", "music.wiki")
    run("judge", "pool", "study", "--anchors", 3, "--targets", 1)
    run("judge", "pool", "study", "--method", "annotate", "--anchors", 1)
    sizes = {name: len(run["music.wiki"]) for name, run in Store(Path("study")).runs().items()}
    assert sizes == {
        **{"linkwise": 3, "anchor-link": 3, "page-name": 3, "annotate": 1},
        "own-links": text.count("[[") - 1,  # less its category
    }


def test_a_trec_runs_links_get_anchors(run, study):
    titles = ["Music", "Mercury_(ship)", "Sung_(song)", "Chemistry"]
    lines = [f"sky Q0 {title} {rank} {-rank} rival" for rank, title in enumerate(titles)]
    Path("rival.run").write_text("\n".join([*lines, "other Q0 Music 1 1 rival"]))
    assert "left out 1 document" in run("judge", "pool", study.path, "rival.run")
    anchors = [study.text[start:end] for (start, end, _), _ in study.store.runs()["rival"]["sky"]]
    assert anchors == ["Music", "Mercury", "sung", ""]
    assert "Two runs" in run("judge", "pool", study.path, "rival.run", "rival.run", status=1)


def test_verdicts_become_gold_that_evaluate_reads(run, study):
    assert "Nothing has been judged" in run("judge", "export", study.path, "gold.jsonl", status=1)
    study.vote(study.planet, "yes", "yes")
    assert "--unfinished" in run("judge", "export", study.path, "gold.jsonl", status=1)
    for link in (study.band, study.astronomy, study.music):
        study.vote(link, "unhelpful")
    study.add("a", study.sailing)
    run("judge", "export", study.path, "gold.jsonl")
    [story] = read_gold(Path("gold.jsonl"))
    assert (story.id, story.text) == (study.name, study.text)
    assert [(x.start, x.end, x.title) for x in story.links] == [study.planet, study.sailing]
    assert "of 2 wanted" in run("evaluate", "gold.jsonl")

    run("judge", "export", study.path, "gold.jsonl", "--min-judges", 2, "--unfinished")
    assert read_gold(Path("gold.jsonl"))[0].titles == ["Mercury (planet)"]
    assert "would be lost" in run("judge", "export", study.path, study.path, status=1)


def test_qrels_go_in_and_come_out(run, study):
    grades = {"Astronomy": 1, "Mercury_(band)": 0, "Mercury_(planet)": 1, "Music": 0, "Sailing": 1}
    qrels = "".join(f"sky 0 {title} {grade}\n" for title, grade in grades.items())
    Path("in.qrels").write_text(f"{qrels}other 0 Music 1\n")
    assert "1 of 2" in run("judge", "import", study.path, "in.qrels", "--judge", "Assessor")
    run("judge", "export", study.path, "out.qrels", "--format", "qrels")
    assert Path("out.qrels").read_text() == qrels
    run("judge", "export", study.path, "gold.jsonl")
    assert read_gold(Path("gold.jsonl"))[0].topics == ["Astronomy", "Mercury (planet)", "Sailing"]


def test_the_report(run, study):
    assert "4 links in the pool; 0 judges" in run("judge", "report", study.path)
    for link in (study.planet, study.astronomy):
        study.vote(link, "yes", "yes")
    study.vote(study.band, "wrong-target", "wrong-target")
    study.vote(study.music, "unhelpful", "implausible")
    study.add("a", study.sailing)
    lines = [" ".join(line.split()) for line in run("judge", "report", study.path).splitlines()]
    assert {
        "a 0 4 (0 s) 1 (0 s) 0",
        "alpha beta whole pool",
        "correct 100.0 0.0 50.0",
        "incorrect (wrong destination) 0.0 50.0 25.0",
        "Missing links: 1 added, 1 by a majority",
        "links 4 100.0 0.0 0.0 1.00",
        "a and b, on links 4 100.0 1.00",
    } <= set(lines)
    assert any(line.startswith("alpha 55.6 ") for line in lines)


def test_names_stay_text_in_the_terminal_and_documents_can_be_removed(run, study):
    name = "bell\a\x1b[2J"
    study.store.add({name: "Text."})
    study.vote(study.music, "yes")
    assert "bell [2J" in run("judge", "report", study.path, "--documents")
    assert "no document" in run("judge", "remove", study.path, "sky", "typo", status=1)
    assert read_judged(study.path)
    run("judge", "remove", study.path, "sky")
    assert study.store.names() == [name]
