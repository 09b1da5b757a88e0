"""`linkwise suggest`"""

import json
from pathlib import Path

import pytest

STORY = "Ships from [[Japan]] and Georgia wait at the Panama Canal.\r\n"


@pytest.fixture(autouse=True)
def _unpacked(starter_linker):
    pass


def test_wikitext_is_written_back_byte_for_byte(run):
    Path("é draft.wiki").write_text(STORY, "utf-8-sig", newline="")
    result = run("suggest", "é draft.wiki", "--format", "wikitext", "--limit", 1)
    assert result.stdout_bytes == STORY.replace("Panama Canal", "[[Panama Canal]]").encode(
        "utf-8-sig"
    )


def test_a_bad_line_costs_no_other(run):
    lines = ['{"id": "a", "text": "Panama Canal"}', "{", '{"text": "In Japan"}']
    result = run("suggest", "--jsonl", stdin="\n".join(lines))
    replies = list(map(json.loads, result.stdout.splitlines()))
    assert [(each["id"], each["anchors"][0]["start"]) for each in replies] == [("a", 0), (3, 3)]
    assert (result.exit_code, "line 2" in result.stderr) == (1, True)


def test_the_table_shows_rival_targets(run):
    table = run("suggest", "--format", "table", "--input-format", "wikitext", stdin=STORY).stdout
    assert "or Georgia (" in table
    assert "Japan" not in table


def test_incoming(run, knowledge_path):
    arguments = ("suggest", "--incoming", "--title", "Subject of music", "--kb", knowledge_path)
    source = json.loads(run(*arguments, stdin="").stdout)["sources"][0]
    assert source["mention"]["text"] == "subject of music"
    assert "is a subject of music." in run(*arguments, "--format", "table", stdin="").stdout
    written = run(*arguments, "--format", "wikitext", stdin="").stdout
    assert written.startswith(f"* [[{source['title']}]]: ")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--incoming"], "needs --title"),
        (["--incoming", "--title", "A", "--exclude", "B"], "for anchors"),
        (["--title", "A", "--jsonl"], "one document"),
        (["--format", "wikitext", "--jsonl"], "not JSON Lines"),
        (["--limit", 51], "from 1 to 50"),
        (["--input-format", "html", "--format", "wikitext"], "converts no markup"),
        (["missing.wiki"], "missing.wiki"),
    ],
)
def test_misuse_is_explained(run, arguments, message):
    result = run("suggest", *arguments, stdin='{"text": "a"}\n{"text": "b"}')
    assert result.exit_code
    assert message in result.stderr
