import json
from dataclasses import asdict
from pathlib import Path

import pytest

TEXT = "NASA sent Cassini past Jupiter to Saturn."


def test_piped_output_is_the_packages_result_as_json(run, starter_linker):
    def printed(*arguments):
        return json.loads(run(*arguments, "--limit", 3, stdin=TEXT).stdout)

    assert printed("topics") == {"id": "-", **asdict(starter_linker.topics(TEXT, 3))}
    assert printed("search", "new", "york") == asdict(starter_linker.search("new york", 3))
    assert printed("topic", "kiwi") == asdict(starter_linker.topic("Kiwi", 3)) | {"summary": None}
    assert printed("compare", "jaguar", "car") == asdict(starter_linker.compare("jaguar", "car", 3))


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["topics"], "Jupiter"),
        (["search", "mercury"], "  Mercury (planet)\n"),
        (["search", "\x1b[2Jzzxq"], " [2Jzzxq  has no senses"),
        (["topic", "Kiwi"], "  Ratite\n"),
        (["compare", "jaguar", "car"], "Jaguar Cars"),
    ],
)
def test_tables(run, arguments, expected):
    assert expected in run(*arguments, "--format", "table", stdin=TEXT).stdout


def test_a_topic_has_its_summary(run, knowledge_path, wikipedia, monkeypatch):
    shown = run("topic", "Music", "--kb", knowledge_path, "--format", "table").stdout
    assert "Music is a subject of music." in shown
    for name, value in wikipedia.settings.items():
        monkeypatch.setenv(name, value)
    assert json.loads(run("topic", "kiwi").stdout)["summary"] == wikipedia.extract("Kiwi")


def test_topics_are_of_a_documents_prose(run, starter_linker):
    Path("a page.html").write_text(f"<script>Ouagadougou</script><p>{TEXT}</p>", "utf-8-sig")
    graph = starter_linker.topics(TEXT)
    assert run("topics", "a page.html", "--format", "svg").stdout == graph.to_svg()
    assert run("topics", "--format", "graphml", stdin=TEXT).stdout == graph.to_graphml()
    assert run("topics", "a page.html", "a page.html", "--format", "svg").exit_code == 2


def test_a_bad_line_costs_only_itself(run):
    result = run("topics", "--jsonl", stdin=f'{{"text": \n{{"id": "b", "text": "{TEXT}"}}\n')
    assert (result.exit_code, json.loads(result.stdout)["id"]) == (1, "b")
    assert "line 1" in result.stderr


def test_an_unknown_title_says_what_to_do(run):
    result = run("topic", "Zzxq")
    assert (result.exit_code, result.stdout) == (1, "") and "linkwise search" in result.stderr
