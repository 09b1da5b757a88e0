import gzip
import json
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner

from linkwise import Linker
from linkwise.cli import main
from linkwise.cli.judge.documents import pool
from linkwise.evaluation.judging.inputs import LONGEST_TEXT, read_new_documents
from linkwise.evaluation.judging.pooling import POOLED_METHODS
from linkwise.evaluation.judging.records import Answer, Judgment, Question, RunLink, Subject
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
    [source] = read_new_documents([path], knowledge.about)
    assert source.text.split() == ["Mercury,", "é", "Mercury", "and", "music."]
    assert source.links == [(11, 18, "Mercury (band)"), (23, 28, "Music")]
    path.write_text(f"\n{MARKED_UP[name]}\n", "utf-8-sig", newline="\r\n")
    assert list(read_new_documents([path], knowledge.about)) == [source]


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
    [source] = read_new_documents([path], knowledge.about)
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


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'url;body;topics\r\nu;"Música; one\r\ntwo";arts\r\n;Last;\r\n'),
        ("a.tsv", 'url\tbody\nu\t"Música; one\ntwo"\n\tLast\n'),
        ("a.json", '[\n{"url": "u", "body": "Música; one\\ntwo"},\n{"url": "", "body": "Last"}]'),
    ],
)
def test_tables_and_arrays_are_added_by_their_fields(run, name, content, pack):
    path = Path("folder", name + ".gz" * (pack is not bytes))
    path.parent.mkdir()
    path.write_bytes(pack(content.encode("utf-8-sig")))
    assert run("judge", "add", "study", path, status=1).count('"url", "body"') == 1
    assert not Path("study").exists()
    run("judge", "add", "study", "folder", "--text-field", "body", "--id-field", "url")
    assert Store(Path("study")).texts() == {"u": "Música; one\ntwo", "2": "Last"}


def test_links_in_a_form_of_their_own_can_be_left_out(run):
    Path("a.jsonl").write_text('{"text": "Music", "links": ["https://a.example"]}')
    assert "line 1: links" in run("judge", "add", "study", "a.jsonl", status=1)
    assert "Added 1" in run("judge", "add", "study", "a.jsonl", "--no-own-links")


@pytest.mark.parametrize("commands", [["a b"], ["a", "b"], ["a a b", "b", "b a"]])
def test_files_with_no_ids_go_into_one_study(run, commands):
    for name, texts in {"a": "A", "b": "BC"}.items():
        Path(f"{name}.jsonl").write_text("\n".join(json.dumps({"text": text}) for text in texts))
    for command in commands:
        run("judge", "add", "study", *(f"{name}.jsonl" for name in command.split()))
    Path("b.jsonl").rename("moved.jsonl")
    assert "Added 0" in run("judge", "add", "study", "moved.jsonl")
    assert Store(Path("study")).texts() == {"1": "A", "b.jsonl:1": "B", "b.jsonl:2": "C"}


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


def test_each_taste_is_pooled_as_a_run_of_its_own(run, made_up, knowledge_path, monkeypatch):
    linker, text = Linker.load(knowledge_path), made_up.wikitext("Music", False)
    editors = linker.model.detector("editors")
    strict = replace(editors, thresholds=dict.fromkeys(editors.thresholds, 1.1))
    linker = Linker(linker.knowledge, linker.model.with_detector("readers", strict))
    monkeypatch.setattr(Linker, "load", lambda kb: linker)
    Path("a.txt").write_text(text)
    run("judge", "add", "study", "a.txt")
    run("judge", "pool", "study", "--taste", "editors")
    for taste in ("readers", "editors"):
        run("judge", "pool", "study", "--method", "annotate", "--taste", taste)
    # The strict detector links nothing, so its run has no rows.
    runs = set(Store(Path("study")).runs())
    assert runs == {"linkwise-editors", "anchor-link", "page-name", "annotate-editors"}
    output = run("judge", "pool", "study", "--method", "page-name", "--taste", "news", status=2)
    assert "--taste needs" in output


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


def test_an_export_replaces_only_an_earlier_export(run, knowledge_path):
    def judge(name, answer):
        vote = Judgment(Question.VERDICT, Subject(0, 5, "Music"), Answer(answer))
        Store(Path("study")).save("a", {name: [vote]})

    links = [{"start": 0, "end": 5, "title": "Music"}]
    stories = [
        {"id": name, "text": f"Music {name}", "links": links, "topics": []} for name in "abc"
    ]
    Path("gold.jsonl").write_text("\n".join(map(json.dumps, stories)))
    Path("rejected.jsonl").write_text(json.dumps(stories[1]))
    Path("dated.jsonl").write_text(json.dumps(stories[0] | {"date": "today"}))
    Path("graded.qrels").write_text("a 0 Music 2")
    Path("other.sqlite").write_bytes(knowledge_path.read_bytes())
    run("judge", "add", "study", "gold.jsonl")
    judge("a", "yes")
    judge("b", "unhelpful")
    for path in [*Path().glob("*.*"), Path("study"), knowledge_path]:
        before = path.read_bytes()
        for format in ("gold", "qrels"):
            assert "--force" in run("judge", "export", "study", path, "--format", format, status=1)
        assert path.read_bytes() == before

    for answer in ("yes", "unhelpful", "yes"):
        judge("c", answer)
        run("judge", "export", "study", "out.jsonl")
        run("judge", "export", "study", "out.qrels", "--format", "qrels")
    assert len(read_gold(Path("out.jsonl"))) == 3
    run("judge", "export", "study", "dated.jsonl", "--force")
    assert Path("dated.jsonl").read_text() == Path("out.jsonl").read_text()
    written = ("out.jsonl", "out.qrels", "dated.jsonl")
    assert {Path(name).stat().st_mode & 0o777 for name in written} == {0o600}


def test_a_failed_export_leaves_the_last_one_whole(run, study):
    resource = pytest.importorskip("resource")
    study.vote(study.planet, "yes")
    run("judge", "export", study.path, "gold.jsonl", "--unfinished")
    before, limits = Path("gold.jsonl").read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (10, limits[1]))
    try:
        output = run("judge", "export", study.path, "gold.jsonl", "--unfinished", status=1)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert "Could not write gold.jsonl" in output
    assert Path("gold.jsonl").read_bytes() == before


def test_report_and_export_say_which_additions_are_waiting(run, study):
    def report(*options):
        return " ".join(run("judge", "report", study.path, *options).split())

    study.answer("ana", "missing", study.sailing, "yes")
    assert "More judges needed sky 1 ana 1" in report()
    assert report("--documents").endswith("no 1")
    output = run("judge", "export", study.path, "gold.jsonl", status=1)
    assert "Left out 1 added link, waiting for ana to finish 1 document" in output

    study.add("ana")
    assert "do not count yet" not in report()
    assert "waiting" not in run("judge", "export", study.path, "gold.jsonl", "--unfinished")
    assert "More judges needed sky 1 – 2" in report("--min-judges", 3)


def test_a_finished_document_with_an_empty_pool_is_judged(run, study):
    study.store.add({"bare": "Nothing here."})
    assert "2 documents, 0 fully judged" in run("judge", "report", study.path)
    study.store.save("a", {"bare": [Judgment(Question.FINISHED, Subject(), Answer.YES)]})
    assert "1 fully judged" in run("judge", "report", study.path)
    assert "0 fully judged" in run("judge", "report", study.path, "--min-judges", 2)
    run("judge", "export", study.path, "gold.jsonl")
    assert [(story.id, story.titles) for story in read_gold(Path("gold.jsonl"))] == [("bare", [])]


def test_spellings_of_a_title_are_one_topic(run):
    title, decomposed = "Café noir", "Cafe\u0301_noir"  # which the knowledge base lacks
    Path("a.jsonl").write_text(json.dumps({"text": "A café noir.", "topics": [decomposed, title]}))
    run("judge", "add", "study", "a.jsonl")
    store = Store(Path("study"))
    store.pool({"stored before": {"1": [RunLink(Subject(2, 11, decomposed), True)]}})
    assert store.record("1").pool == [(2, 11, title)]
    Path("in.qrels").write_text(f"1 0 {decomposed} 1", "utf-8")
    run("judge", "import", "study", "in.qrels", "--judge", "a")
    run("judge", "export", "study", "gold.jsonl")
    assert read_gold(Path("gold.jsonl"))[0].titles == [title]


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
