"""The one reader of input files."""

import csv
import gzip
import io
import json
import pickle
import random
import zipfile
from pathlib import Path

import pytest

from linkwise.learning.gold import read_gold
from linkwise.text.inputs import Reading, Record, read_batches, read_records, records, streams

TEXTS = ['Ships, "big" ones;\r\nin Ελλάδα\t😀', "On Mars."]
OBJECTS = [{"id": name, "text": text, "year": "1"} for name, text in zip("ab", TEXTS, strict=True)]
LINES = "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in OBJECTS)


def table(rows=None, **dialect):
    written = io.StringIO()
    csv.writer(written, **dialect).writerows(rows or [OBJECTS[0], *map(dict.values, OBJECTS)])
    return written.getvalue()


FILES = [
    ("a.jsonl", LINES),
    ("a.jsonl", json.dumps(OBJECTS)),
    ("a.json", LINES.replace("\n", "\r")),
    ("a.json", json.dumps(OBJECTS, indent=2) + "\n"),
    ("a.json", "\n".join(json.dumps(each, indent=2) for each in OBJECTS)),
    ("a.txt", json.dumps(OBJECTS)),
    ("a", LINES),
    ("a.CSV", table()),
    ("a.csv", table(delimiter=";", quoting=csv.QUOTE_ALL, lineterminator="\r")),
    ("a.csv", "sep=,\r\nStories,,\r\n,,\r\n" + table() + ",,\r\n \r\n"),
    ("a.csv", table().replace("id,text,", "ID , Text , ").replace('a,"', 'a, "')),
    ("a.tsv", table(delimiter="\t").rstrip()),
    ("a.txt", table(delimiter="\t")),
    ("a", table()),
]


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def read(name, content, **reading):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    entries = read_records([name], Reading(**reading))
    return [(each.id, each.text) if isinstance(each, Record) else str(each) for each in entries]


def rewritten(name, change):
    entries = [entry for batch in read_batches([name]) for entry in batch]
    return b"".join(
        entry.with_text(change(entry.text)) if isinstance(entry, Record) else entry
        for entry in pickle.loads(pickle.dumps(entries))
    )


@pytest.mark.parametrize(("name", "content"), FILES)
def test_every_way_to_save_records_reads_alike_and_is_written_back(name, content, monkeypatch):
    chance = random.Random(content)
    for mark, encoding in [("", "utf-8"), *(("\ufeff", f"utf-{n}") for n in (8, "16le", "16be"))]:
        monkeypatch.setattr(records, "BATCH_SIZE", chance.choice([3, 7, 50, 10_000]))
        data = (mark + content).encode(encoding)
        expected = list(zip("ab", TEXTS, strict=True))
        assert read(name, data) == read(f"{name}.gz", gzip.compress(data)) == expected
        assert [each.fields for each in read_records([name])] == OBJECTS
        assert rewritten(name, str) == data
        assert read(name, rewritten(name, str.upper)) == [(a, b.upper()) for a, b in expected]


@pytest.mark.parametrize(("name", "content"), FILES)
def test_fields_can_be_named_and_a_wrong_name_is_one_fault(name, content):
    assert read(name, content, text_field="id", id_field="year") == [("1", "a"), ("1", "b")]
    for option in ("text_field", "id_field"):
        [fault] = read(name, content, **{option: "body"})
        assert 'no field "body". its fields are "id", "text", "year".' in fault.lower()
        assert option.replace("_", "-") in fault


def test_records_after_some_that_lack_the_field_are_read_and_none_is_lost_unsaid():
    first, others, good, last = read("a.jsonl", '{"a": 1}\n' * 3 + '{"text": "b"}\n{"a": 1}')
    assert first.startswith("a.jsonl, line 1: ") and last.startswith("a.jsonl, line 5: ")
    assert (others, good) == ("a.jsonl: 2 more before line 4 lack a field too", (4, "b"))


def test_a_faulty_row_costs_no_other():
    rows = 'text,kind\nOne, two,x\n\n"Three" x,text\nFour\n"Five\n,x\n'
    wide, quoted, good, unclosed = read("a.csv", rows)
    assert wide.startswith("a.csv, line 2: it has more cells") and good == (1, "Four")
    assert quoted.startswith("a.csv, line 4: a quote") and unclosed.endswith("(to line 7)")
    assert "no field" in read("a.csv", rows.replace("text", "body", 1))[0]


def test_tables_that_quote_nothing():
    assert read("a.tsv", 'id\ttext\n7\t"Go," he said\n') == [("7", '"Go," he said')]
    assert read("a.csv", 'Text\nOne, two\n"3, 4"\n') == [(1, "One, two"), (2, "3, 4")]


def word_document():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name in ("[Content_Types].xml", "_rels/.rels", "word/document.xml"):
            archive.writestr(name, "<a>Mars</a>")
    return file.getvalue()


@pytest.mark.parametrize("name", ["a.txt", "a.jsonl", "a.csv", "a.md"])
@pytest.mark.parametrize(
    ("data", "fault"),
    [
        (b"{\\rtf1\\ansi Mars}", "in RTF format"),
        (b"%PDF-1.4\n1 0 obj", "in PDF format"),
        (word_document(), "in DOCX format"),
        (b"Q" + random.Random(1).randbytes(9000), "in BINARY format"),
        (LINES.encode("utf-16le"), "UTF-16 text with no byte-order mark"),
        ("Полёт на Марс".encode("utf-16be"), "UTF-16 text with no byte-order mark"),
        (LINES.encode("utf-32"), "UTF-32"),
        (gzip.compress(b"Mars")[:-5], "damaged gzip"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_format_is_refused_once_by_its_name(name, data, fault):
    [message] = read(name, data)
    assert message.startswith(f"{name}: ") and fault in message


def test_a_table_in_another_encoding_is_refused_once():
    [fault] = read("a.csv", ("text\n" + "Café\n" * 9).encode("cp1252"))
    assert fault.startswith("a.csv, line 2: not UTF-8")


@pytest.mark.parametrize("rest", ["", ",", ',\n{"text": "b', ",\n{text}]"])
def test_a_broken_array_gives_what_it_has_and_a_fault(rest):
    good, fault = read("a.json", '[{"text": "a"}' + rest)
    assert good == (1, "a") and "faulty or cut short" in fault


@pytest.mark.parametrize(
    "prose",
    [
        *("BMW makes cars.", "GIF files\0", "[1] A note", '{"Quoted" words}', ""),
        *("Yes, text\nNo, more", "Dear Ann,\nThank you,\nBob", "Ann\tHow are you?\nBob\tWell."),
    ],
)
def test_prose_is_not_taken_for_another_format(prose):
    assert read("a.txt", prose) == [("a.txt", prose)]


def test_a_stated_format_makes_any_text_one_document():
    assert read("a.txt", LINES, format="text") == [("a.txt", LINES)]


@pytest.mark.parametrize("name", ["a.txt", "a.txt.gz", "a.jsonl", "a.csv"])
def test_a_document_past_the_limit_is_refused(name, monkeypatch):
    monkeypatch.setattr(streams, "LONGEST_DOCUMENT", 1000)
    data = b"a " * 10_000
    [fault] = read(name, gzip.compress(data) if name.endswith(".gz") else data)
    assert "32 MB at most" in fault


def test_a_folder_stands_for_the_files_that_we_know():
    known = ["b.mdx", "c.TXT", "d/a.html", "d/e/a.wiki"]
    for name in [*known, "a.png", "a.py", ".a.md", ".git/a.md", "node_modules/a.md", "a.json"]:
        Path("site", name).parent.mkdir(parents=True, exist_ok=True)
        Path("site", name).write_text('{"name": "Mars"}' if name == "a.json" else "Mars")
    Path("site/d/loop").symlink_to("..")
    Path("site/z.json").write_text(json.dumps(OBJECTS))
    Path("empty").mkdir()
    *found, fault = read_records(["site", "empty"])
    assert [each.id for each in found] == [
        *("site/b.mdx", "site/c.TXT", "a", "b", "site/d/a.html", "site/d/e/a.wiki")
    ]
    assert found[0].format == "markdown" and "holds no file" in fault.reason


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_gold_is_read_with_a_byte_order_mark_too(tmp_path, encoding):
    path = tmp_path / "gold.jsonl"
    path.write_text('{"text": "Ζυρίχη", "topics": ["Zürich"]}\r\n' * 2, encoding, newline="")
    assert [story.text for story in read_gold(path)] == ["Ζυρίχη"] * 2
