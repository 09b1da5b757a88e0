"""`linkwise suggest`"""

import json
from pathlib import Path

import numpy as np
import pytest

from linkwise.api.suggesting import stored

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


def test_a_title_with_no_text_stands_for_the_stored_article(run, build_wiki, made_up, monkeypatch):
    linked, unlinked = made_up.topics["Music"][:2]
    pages = made_up.pages | {"Tour": f"[[{linked}]] played with {unlinked} and [[Music]].\n" * 2}
    monkeypatch.setenv("LINKWISE_KB", str(build_wiki(pages).path))
    reply = json.loads(run("suggest", "--title", "tour", stdin="").stdout)
    [anchor] = reply["anchors"]
    assert (
        reply["text"][anchor["start"] : anchor["end"]] == anchor["targets"][0]["title"] == unlinked
    )

    # The sample of a popular topic's in-links may lack this article.
    monkeypatch.setattr(stored, "IN_LINKS_KEPT", 0)
    monkeypatch.setattr(stored, "links_from", lambda *_: np.empty(0, int))
    assert json.loads(run("suggest", "--title", "tour", stdin="").stdout) == reply

    written = run("suggest", "--title", "Tour", "--format", "wikitext", stdin="")
    assert (written.exit_code, written.stdout) == (1, "")


@pytest.mark.parametrize("title", ["Panama Canal", "A draft of mine"])
def test_a_title_whose_text_is_not_kept_says_so(run, title):
    result = run("suggest", "--title", title, stdin="")
    assert result.exit_code == 1 and f'keeps no text of "{title}"' in result.stderr
