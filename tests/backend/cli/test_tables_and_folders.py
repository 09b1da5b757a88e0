"""`annotate`, `topics` and `suggest` on tables and folders, and `annotate --in-place`."""

import csv
import gzip
import io
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from unicodedata import normalize

import pytest

from linkwise import Linker

STORY = "Ships wait at the Panama Canal."
LINKED = "Ships wait at the [Panama Canal](https://en.wikipedia.org/wiki/Panama_Canal)."
TABLE = f"Key;Title;Body;title\r\nα1;=Νέα;{STORY};x\r\nα2;;;y\r\n"
FIELDS = ("--text-field", "body", "--id-field", "key")


@pytest.fixture(autouse=True)
def _unpacked(starter_linker):
    pass


@pytest.mark.parametrize("command", ["annotate", "topics", "suggest"])
def test_a_table_keeps_its_other_columns_in_json(run, command):
    Path("news.csv.gz").write_bytes(gzip.compress(TABLE.encode("utf-8-sig")))
    result = run(command, "news.csv.gz", *FIELDS, "--keep-fields")
    assert result.stdout.startswith('{"id": "α1", "Title": "=Νέα", "title": "x", ')
    assert ["Panama Canal" in line for line in result.stdout.splitlines()] == [True, False]
    assert result.stdout == run(command, *FIELDS, "--keep-fields", stdin=TABLE).stdout

    wrong = run(command, "news.csv.gz")
    assert (wrong.exit_code, wrong.stdout, wrong.stderr.count("\n")) == (1, "", 1)
    assert '"Key", "Title", "Body", "title"' in wrong.stderr


@pytest.mark.parametrize("command", ["annotate", "topics"])
def test_csv_keeps_them_beside_its_own(run, command):
    Path("more.jsonl").write_text(json.dumps({"key": 3, "body": STORY, "title": [1], "new": 1}))
    result = run(command, "-", "more.jsonl", *FIELDS, "--keep-fields", "--format=csv", stdin=TABLE)
    rows = [row for row in csv.DictReader(io.StringIO(result.stdout)) if "Canal" in row["title"]]
    kept = [(row["id"], row["Title"], row["document_title"]) for row in rows]
    assert kept == [("α1", "'=Νέα", "x"), ("3", "", "[1]")]
    assert 'lack "new"' in result.stderr


def test_a_table_stays_a_table_when_links_are_written_in(run):
    result = run("annotate", *FIELDS, "--format", "markdown", stdin=TABLE.encode("utf-16"))
    assert result.stdout_bytes == TABLE.replace(STORY, LINKED).encode("utf-16")


def test_json_escapes_what_would_upset_a_terminal_or_a_reader_of_lines(run):
    name = "\x1b\x9b\u2028\u202e\ud800"
    printed = run("annotate", stdin=json.dumps({"id": name, "text": ""})).stdout
    assert printed.isascii() and json.loads(printed)["id"] == name


@pytest.fixture
def site(run):
    posts = {
        "site/a post.mdx": f"\ufeff{STORY}\r\n" + "\r\n" * 9 + "NASA sent a probe to Jupiter.",
        "site/old/b.md": f"# A\n\n{STORY}\n",
        "site/none.md": "# Only a heading\n",
    }
    others = {"site/a.txt": STORY, "site/a.csv": f"text\n{STORY}", "site/a.py": STORY}
    for name, text in (posts | others).items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_bytes(text.encode())
    return lambda: {str(path): path.read_bytes() for path in Path("site").rglob("*.*")}


def test_in_a_folder_only_markup_is_edited(run, site):
    before = site()
    assert run("annotate", "site", "--in-place").exit_code == 0
    changed = {name for name, data in site().items() if data != before[name]}
    assert changed == {"site/a post.mdx", "site/old/b.md"}


@pytest.mark.skipif(not shutil.which("patch"), reason="needs patch")
def test_a_dry_run_prints_the_patch_that_in_place_would_apply(run, site):
    Path("site/old/twin.md").symlink_to("b.md")
    before = site()
    diff = run("annotate", "site", "--in-place", "--dry-run").stdout_bytes
    assert site() == before and diff.count(b"@@ -") == 3
    run("annotate", "site", "--in-place")
    assert site() != before
    subprocess.run(["patch", "-p0", "--binary", "--reverse", "--quiet"], input=diff, check=True)
    assert site() == before


def test_an_edit_that_is_saved_meanwhile_stays(run, monkeypatch):
    annotate = Linker.annotate

    def slowly(linker, document, **options):
        Path("a.md").write_text("Saved just now.")
        return annotate(linker, document, **options)

    monkeypatch.setattr(Linker, "annotate", slowly)
    for name in ("a.md", "b.md"):
        Path(name).write_text(STORY)
    Path("twin").hardlink_to("b.md")
    result = run("annotate", "a.md", "b.md", "--in-place")
    assert result.exit_code == 1 and "Error: a.md: changed after it was read" in result.stderr
    assert (Path("a.md").read_text(), Path("twin").read_text()) == ("Saved just now.", LINKED)


def test_a_read_only_file_stays(run, monkeypatch):
    Path("a.md").write_text(STORY)
    monkeypatch.setattr(os, "access", lambda path, mode: path != "a.md")  # root may write to any
    assert "a.md: it is read-only" in run("annotate", "a.md", "--in-place").stderr
    assert Path("a.md").read_text() == STORY


def test_gzip_is_not_edited(run):
    Path("a.md.gz").write_bytes(data := gzip.compress(STORY.encode()))
    assert "gzip" in run("annotate", "a.md.gz", "--in-place").stderr
    assert Path("a.md.gz").read_bytes() == data


def test_the_output_is_never_read(run):
    Path("a.txt").write_text(STORY)
    Path("b.jsonl").write_text('{"text": "Mars"}\n')
    for name, status in ((".", 0), ("b.jsonl", 1)):
        with Path("b.jsonl").open("ab") as output:
            command = [sys.executable, "-m", "linkwise", "annotate", name]
            assert subprocess.run(command, stdout=output, check=False).returncode == status
        assert len(Path("b.jsonl").read_text().splitlines()) == 2


@pytest.mark.parametrize("command", ["annotate", "topics", "suggest"])
def test_a_document_that_is_too_large_costs_no_other(run, command, monkeypatch):
    with Path("huge.txt").open("w") as file:
        file.writelines([STORY * 1000] * 1100)
    Path("hungry.txt").write_text("")
    Path("small.txt").write_text(STORY)
    work = getattr(Linker, command)

    def short_of_memory(linker, text, *arguments, **options):
        if getattr(text, "blocks", text) == [""]:
            raise MemoryError
        return work(linker, text, *arguments, **options)

    monkeypatch.setattr(Linker, command, short_of_memory)
    result = run(command, "huge.txt", "hungry.txt", "small.txt")
    assert (result.exit_code, json.loads(result.stdout)["id"]) == (1, "small.txt")
    huge, hungry = result.stderr.splitlines()
    assert "32 MB" in huge and "not enough memory" in hungry


@pytest.mark.parametrize("command", ["annotate", "topics", "suggest"])
def test_another_language_is_pointed_out_once(run, command):
    for name in ("a.txt", "b.txt"):
        Path(name).write_text("Τα πλοία περιμένουν όλη την εβδομάδα στη διώρυγα.", "utf-8")
    assert run(command, ".").stderr.count("language of the knowledge base") == 1
    assert not run(command, stdin=STORY).stderr


@pytest.mark.parametrize("command", ["annotate", "suggest"])
def test_an_excluded_title_that_names_nothing_is_pointed_out(run, command):
    result = run(command, "--exclude", "NASA", "--exclude", "Panama Cannel", stdin=STORY)
    assert "Panama Cannel" in result.stderr and "NASA" not in result.stderr


def test_titles_are_found_in_any_case_and_normal_form(run):
    story = normalize(
        "NFD", "[[São Paulo]] is far from Zürich. In São Paulo, NASA studies Jupiter."
    )
    arguments = ("annotate", "--input-format", "wikitext", "--threshold", 0)
    result = run(
        *arguments, "--exclude", "nasa", "--exclude", normalize("NFD", "Zürich"), stdin=story
    )

    def anchors(result):
        return {normalize("NFC", link["text"]) for link in json.loads(result.stdout)["links"]}

    assert anchors(run(*arguments, stdin=story)) - anchors(result) == {"NASA", "Zürich"}
    assert "São Paulo" not in anchors(result) and not result.stderr


def test_a_page_is_known_by_its_opening_and_other_xml_is_refused(run):
    page = f'<!DOCTYPE html><p title="Jupiter">{STORY}</p>'
    written = run("annotate", "--format", "html", stdin=page).stdout
    assert written.startswith('<!DOCTYPE html><p title="Jupiter">') and "<a " in written
    feed = f'<?xml version="1.0"?><feed>{STORY}</feed>'
    assert "in XML format" in run("annotate", stdin=feed).stderr
    assert "Panama_Canal" in run("annotate", "--input-format", "text", stdin=feed).stdout


def test_a_taste_gives_the_links_that_it_does_in_python(run, starter_linker):
    def scores(*arguments):
        printed = run("annotate", "--threshold", 0, *arguments, stdin=STORY).stdout
        return [link["score"] for link in json.loads(printed)["links"]]

    links = starter_linker.annotate(STORY, taste="editors", threshold=0)
    assert scores("--taste", "editors") == [link.score for link in links] != scores()
