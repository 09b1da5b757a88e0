import csv
import io
import json
from importlib.resources import files
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from linkwise import Linker
from linkwise.api.listings import link_json
from linkwise.cli import main

STORY = "Café owners in South Korea\r\nwait for ships\r\nfrom the Panama Canal.\r\n"


def records(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def json_line(identifier):
    return json.dumps({"id": identifier, "text": STORY}).encode() + b"\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_offsets_count_the_text_as_given(run, encoding):
    Path("a story é.txt").write_bytes(STORY.encode(encoding))
    from_file, from_stdin = records(
        run("annotate", "a story é.txt", "-", stdin=STORY.encode(encoding))
    )
    assert (from_file["id"], from_stdin["id"]) == ("a story é.txt", "-")
    assert from_file["links"] == from_stdin["links"]
    anchors = [STORY[link["start"] : link["end"]] for link in from_file["links"]]
    assert anchors == [link["text"] for link in from_file["links"]]
    assert "Panama Canal" in anchors


def test_empty_input_has_no_links(run):
    assert records(run("annotate", stdin="")) == [{"id": "-", "links": []}]


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        (["--density", "more"], {"density": "more"}),
        (["--threshold", "0.01"], {"threshold": 0.01}),
        (["--every-mention"], {"every_mention": True}),
        (
            ["--exclude", "Panama Canal", "--exclude", "Japan"],
            {"exclude": ["Panama Canal", "Japan"]},
        ),
        (["--explain"], {"explain": True}),
    ],
)
def test_options_act_as_in_the_library(run, flags, options):
    text = (files("linkwise.web") / "static" / "sample.txt").read_text("utf-8") + STORY
    [record] = records(run("annotate", *flags, stdin=text))
    assert record["links"] == [link_json(link) for link in Linker.load().annotate(text, **options)]
    assert [record] != records(run("annotate", stdin=text))


def test_json_lines_keep_their_ids_and_order(run):
    lines = b"\xef\xbb\xbf" + json_line("b") + b"\r\n" + json_line(7) + b'{"text": "\\ud800"}'
    Path("corpus.jsonl").write_bytes(lines)
    result = run("annotate", "corpus.jsonl")
    assert result.exit_code == 0
    assert [record["id"] for record in records(result)] == ["b", 7, 4]
    assert records(result)[0]["links"] == records(run("annotate", stdin=STORY))[0]["links"]
    assert run("annotate", "--jsonl", stdin=lines).stdout == result.stdout


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (b'{"text": "cut', "not valid JSON"),
        (b'{"body": "no text"}', 'Its fields are "body"'),
        (b'{"text": null}', '"text" is a string'),
        (b'["text"]', '"text" is a string'),
        (b'{"text": "caf\xe9"}', "not UTF-8"),
        pytest.param(b"[" * 100_000, "recursion", id="deep"),
    ],
)
def test_a_bad_line_is_reported_and_loses_no_other(run, line, reason):
    Path("corpus.jsonl").write_bytes(json_line(1) + line + b"\n" + json_line(3))
    result = run("annotate", "corpus.jsonl")
    assert result.exit_code == 1
    assert [record["id"] for record in records(result)] == [1, 3]
    assert "corpus.jsonl, line 2: " in result.stderr and reason in result.stderr


def test_a_bad_file_is_reported_and_loses_no_other(run):
    Path("latin.txt").write_bytes(STORY.encode("latin-1"))
    Path("good.txt").write_bytes(STORY.encode())
    Path("empty").mkdir()
    result = run("annotate", "absent.txt", "latin.txt", "empty", "good.txt")
    assert result.exit_code == 1
    assert [record["id"] for record in records(result)] == ["good.txt"]
    assert result.stderr.splitlines() == [
        "Error: absent.txt: No such file or directory",
        "Error: latin.txt: not UTF-8 text (at byte 3); save it as UTF-8",
        "Error: empty: the folder holds no file that this command reads",
    ]


def test_csv_has_a_row_a_link_and_no_formula(run):
    lines = json_line('=SUM(1,"2")') + json_line(-1)
    result = run("annotate", "--jsonl", "--format", "csv", stdin=lines)
    rows = [row for row in csv.DictReader(io.StringIO(result.stdout)) if "Panama" in row["title"]]
    assert [row["id"] for row in rows] == ['\'=SUM(1,"2")', "-1"]
    assert STORY[int(rows[0]["start"]) : int(rows[0]["end"])] == rows[0]["text"]


def test_the_table_explains_and_passes_on_no_escape(run):
    line = json_line("\x1b]0;title\x07\ud800")
    result = run("annotate", "--jsonl", "--format", "table", "--explain", stdin=line)
    assert "https://en.wikipedia.org/wiki/Panama_Canal" in result.stdout
    assert "Panama Canal (commonness " in result.stdout
    assert all(line.isprintable() for line in result.stdout.split("\n"))


@pytest.mark.parametrize(
    "flags", [["--threshold", "2"], ["--threshold", "nan"], ["--explain", "--format", "csv"]]
)
def test_a_bad_option_is_named(run, flags):
    result = run("annotate", *flags, stdin=STORY)
    assert result.exit_code != 0
    assert flags[0].lstrip("-") in result.stderr


PAGE = "<P class='a'>Caf&eacute; owners, señor, wait at the Panama Canal.\r\n<pre>NASA</pre>\r\n"
CANAL = "https://en.wikipedia.org/wiki/Panama_Canal"
LINKED_PAGE = PAGE.replace("Panama Canal", f'<a data-linkwise href="{CANAL}">Panama Canal</a>')


@pytest.mark.parametrize(
    ("head", "encoding"),
    [
        ("", "utf-8"),
        ("\ufeff<meta charset=latin1>", "utf-8"),
        ("\ufeff", "utf-16-le"),
        ("\ufeff", "utf-16-be"),
        ("\n\n<meta charset='ISO-8859-1'>", "cp1252"),
        ('<meta http-equiv="Content-Type" content="text/html; charset=macintosh">', "mac-roman"),
    ],
)
def test_a_page_gains_its_links_and_keeps_every_byte(run, head, encoding):
    Path("my pagé.html").write_bytes((head + PAGE).encode(encoding))
    result = run("annotate", "my pagé.html", "--format", "html")
    assert result.stdout_bytes == (head + LINKED_PAGE).encode(encoding)
    [[link]] = [record["links"] for record in records(run("annotate", "my pagé.html"))]
    assert (head + PAGE).removeprefix("\ufeff")[link["start"] : link["end"]] == "Panama Canal"


def test_an_option_says_what_a_pipe_holds(run):
    result = run("annotate", "--input-format", "html", "--format", "html", stdin=PAGE)
    assert result.stdout_bytes.decode() == LINKED_PAGE
    assert "&lt;pre&gt;" in run("annotate", "--format", "html", stdin=PAGE).stdout


def test_files_are_rewritten_in_place_once(run):
    page, post = Path("page.html"), Path("a pöst.md")
    page.write_bytes(PAGE.encode())
    page.chmod(0o640)
    post.write_bytes(b"Ships wait at the Panama Canal.")
    Path("alias.md").symlink_to(post)
    for news in ("1 new link", "0 new links"):
        result = run("annotate", "--in-place", page, "alias.md")
        assert (result.stdout, result.stderr) == ("", f"page.html: {news}\nalias.md: {news}\n")
        assert page.read_bytes() == LINKED_PAGE.encode()
        assert post.read_text() == f"Ships wait at the [Panama Canal]({CANAL})."
    assert page.stat().st_mode & 0o777 == 0o640
    assert len(list(Path().iterdir())) == 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["a.md", "--format", "html"], "converts no markup"),
        (["a.md", "b.txt", "--in-place"], "not b.txt"),
        (["a.md", "--in-place", "--format", "json"], "not as json"),
        (["--in-place", "--input-format", "html"], "--in-place needs files"),
    ],
)
def test_an_impossible_output_is_refused_before_any_is_written(run, arguments, message):
    Path("a.md").write_text(STORY)
    result = run("annotate", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in " ".join(result.stderr.split())
    assert Path("a.md").read_bytes() == STORY.encode()


def test_json_lines_gain_links_in_their_text_alone(run):
    lines = (
        '\ufeff{ "n": 1.50, "a": {"text": "NASA"},"text" : '
        '"Ships, señor, at the Panama Canal\\ud800" }\r\n'
        '\n{"text": "cut\n{"text":"\\u00e9\\/"}'
    )
    options = ("--jsonl", "--input-format", "wikitext", "--format", "wikitext")
    result = run("annotate", *options, stdin=lines.encode())
    assert result.stdout_bytes.decode() == lines.replace("Panama Canal", "[[Panama Canal]]")
    assert result.exit_code == 1 and "line 3: " in result.stderr


def test_the_view_shows_the_text_with_its_links(run, monkeypatch):
    monkeypatch.setenv("COLUMNS", "30")
    Path("post.md").write_text("# A\n\nShips\x1bc wait at the *Panama Canal* all week.\n\nThe end.")
    *text, row = run("annotate", "post.md", "--format", "view").stdout.splitlines()
    assert text == [
        *("post.md", "Ships c wait at the Panama", "Canal[1] all week.", "", "The end.", "")
    ]
    assert row.startswith("  [1]  0.") and row.endswith(f"  Panama Canal  {CANAL}")


@pytest.mark.parametrize("no_colour", ["", "1"])
def test_a_terminal_gets_colour_unless_it_asks_for_none(monkeypatch, no_colour):
    monkeypatch.setenv("NO_COLOR", no_colour)
    result = CliRunner().invoke(main, ["annotate", "--format", "view"], STORY, color=True)
    assert (click.style("Panama Canal", "cyan", underline=True) in result.stdout) != bool(no_colour)
