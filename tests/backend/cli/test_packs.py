"""`linkwise pack` and `linkwise unpack`."""

import hashlib
import json
import random
import shutil
import sqlite3
import threading
from contextlib import closing, suppress
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest
import zstandard
from hypothesis import given
from hypothesis import strategies as st

from linkwise import Linker, settings
from linkwise.knowledge import schema, starter
from linkwise.knowledge.packs import coding, reading, writing
from linkwise.linking.model import load_model, model_path, save_model
from linkwise.wiki import download


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("LINKWISE_HOME", str(tmp_path / "home"))


@pytest.fixture(scope="module")
def source(knowledge_path, tmp_path_factory):
    """A private wiki, with a row in every table and a model of its own."""
    path = shutil.copyfile(knowledge_path, tmp_path_factory.mktemp("source") / "kb.sqlite")
    with schema.amend(path) as database:
        database.executescript(
            """REPLACE INTO page_facts VALUES (3, 12, NULL, 'A secret'), (5, NULL, 42, NULL);
            REPLACE INTO listed_topics VALUES (7); REPLACE INTO redirects VALUES ('Ωμέγα', 4)"""
        )
    save_model(replace(load_model(starter.MODEL), origin="Ours"), model_path(path))
    return path


@pytest.fixture(scope="module")
def packed(source):
    writing.write_pack(source, path := source.with_name("kb.pack"), model_path(source))
    return path


def contents(path):
    """A pack numbers anchors anew, so they go by their phrases here."""
    queries = {table: f"SELECT * FROM {table}" for table in schema.TABLES}
    queries["senses"] = "SELECT phrase, senses.* FROM senses JOIN anchors ON id = anchor"
    with closing(sqlite3.connect(path)) as database:
        rows = {table: set(database.execute(query)) for table, query in queries.items()}
    rows["anchors"] = {row[1:] for row in rows["anchors"]}
    rows["senses"] = {(row[0], *row[2:]) for row in rows["senses"]}
    return rows


def rewritten(packed, changes):
    """A copy whose own checksums hold, with other bytes in some members."""
    with ZipFile(packed) as old, ZipFile("changed.pack", "w") as new:
        for name in old.namelist():
            new.writestr(name, changes.get(name, old.read(name)))
    return "changed.pack"


@given(st.lists(st.integers(-(2**40), 2**40)), st.booleans())
def test_integers_come_back_as_they_were(values, are_rising):
    data = coding.encode_integers(np.array(values, np.int64), are_rising)
    assert coding.decode_integers(data, are_rising).tolist() == values


@given(st.lists(st.tuples(st.text("abé ", max_size=6), st.text("abé ", max_size=6))))
def test_phrases_come_back_from_their_titles(pairs):
    phrases, titles = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
    assert coding.phrases_from(titles, **coding.differences(phrases, titles)) == phrases


def test_a_pack_loses_nothing_and_becomes_the_default(run, source, monkeypatch):
    for module in (reading, writing):
        monkeypatch.setattr(module, "CHUNK_ROWS", 50)
    printed = run("pack", "all.pack", "--kb", source, "--text").stdout
    digest = hashlib.sha256(Path("all.pack").read_bytes()).hexdigest()
    assert digest in printed
    assert "does not match" in run("unpack", "all.pack", "--sha256", "0" * 64).stderr
    assert "now the default" in run("unpack", "all.pack", "--sha256", digest).stdout
    linker = Linker.load()
    assert linker.model.origin == "Ours"
    assert all(contents(source).values())
    assert contents(linker.knowledge.path) == contents(source)


def test_a_private_wiki_gives_no_text_unasked_and_its_pack_stays_private(run, source):
    private = shutil.copy(source, Path("private.sqlite"))
    private.chmod(0o600)
    run("pack", "kb.pack", "--kb", private)
    run("unpack", "kb.pack", "--kb", "out.sqlite")
    rows = contents("out.sqlite")
    assert not rows["first_paragraphs"] and not rows["articles"]
    assert {row[-1] for row in rows["page_facts"]} == {None}
    assert {Path(name).stat().st_mode & 0o777 for name in ("kb.pack", "out.sqlite")} == {0o600}


def test_a_pruned_pack_fits_and_keeps_the_most_linked_topics(run, build_wiki):
    chance = random.Random(1)
    rare = [chance.randbytes(8).hex().title() for _ in range(2500)]
    pages = {
        f"Page {page}": " ".join(f"[[{title}]]," for title in ["Otter", *rare[page::5]])
        for page in range(5)
    }
    kb = build_wiki(pages).path
    run("pack", "small.pack", "--kb", kb, "--size", 0.025)
    assert 20_000 < Path("small.pack").stat().st_size <= 25_000
    run("unpack", "small.pack")
    linker = Linker.load()
    assert 100 < linker.knowledge.about.topics < 2300
    assert [sense.title for sense in linker.search("otter").senses] == ["Otter"]
    assert len(linker.knowledge.in_links(linker.knowledge.find("Otter"))) == 5
    assert "does not fit" in run("pack", "tiny.pack", "--kb", kb, "--size", 0.001).stderr


def test_nothing_is_replaced_unasked(run, source, packed):
    Path("notes").write_text("mine")
    assert "is not a pack" in run("pack", "notes", "--kb", source).stderr
    assert "is an input" in run("pack", source, "--kb", source).stderr
    old = shutil.copyfile(source, Path("old.sqlite"))
    shutil.copyfile(starter.MODEL, model_path(old))
    assert "--force" in run("unpack", packed, "--kb", old).stderr
    assert old.read_bytes() == source.read_bytes() and Path("notes").read_text() == "mine"
    assert run("unpack", packed, "--kb", old, "--force").exit_code == 0
    assert Path("old.backup-1.model.npz").read_bytes() == starter.MODEL.read_bytes()
    assert Linker.load().model.origin == "Ours"


def test_a_newer_cut_or_false_pack_is_refused(run, packed, source):
    def refusal(path):
        result = run("unpack", path, "--kb", "out.sqlite")
        assert result.exit_code == 1 and not [*Path().glob("*out*")]
        return result.stderr

    with ZipFile(packed) as archive:
        header = json.loads(archive.read(coding.HEADER))
    script = header | {"about": header["about"] | {"article_url": "javascript:alert(1)//"}}
    for member, content, cause in (
        (coding.HEADER, json.dumps(header | {"version": 99}), "newer Linkwise"),
        (coding.HEADER, json.dumps(script), "no http or https address"),
        (coding.MODEL, b"not a model", "changed.pack is damaged"),
        ("topics/0/kind", zstandard.compress(bytes(10**8)), "far more than any pack"),
    ):
        assert cause in refusal(rewritten(packed, {member: content}))
    Path("cut.pack").write_bytes(packed.read_bytes()[:-100])
    assert "cut.pack is damaged" in refusal("cut.pack")
    assert "not a pack" in refusal(source)


@pytest.mark.parametrize("rounds", [12, pytest.param(600, marks=pytest.mark.slow)])
def test_a_pack_with_changed_columns_works_or_is_refused(run, packed, made_up, rounds):
    with ZipFile(packed) as archive:
        columns = {name: archive.read(name) for name in archive.namelist() if "/" in name}
    refused = 0
    for seed in range(rounds):
        chance = random.Random(seed)
        name = chance.choice(sorted(columns))
        data = bytearray(zstandard.decompress(columns[name]))
        data[chance.choice([0, 1, chance.randrange(len(data))])] = chance.choice([0, 1, 8, 255])
        result = run("unpack", rewritten(packed, {name: zstandard.compress(data)}), "--force")
        if result.exit_code:
            assert "changed.pack is damaged" in result.stderr
            refused += 1
        else:
            Linker.load().annotate(made_up.wikitext("Music", linked=False), threshold=0)
    assert 0 < refused < rounds


@pytest.fixture
def host(packed, monkeypatch):
    """Serves `host.data`, and drops each connection at byte `host.reach`."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            start = int(self.headers.get("Range", "bytes=0-")[6:-1])
            self.send_response(206 if start else 200)
            self.send_header("Content-Length", len(host.data) - start)
            self.end_headers()
            if self.command == "GET":
                host.starts.append(start)
                with suppress(ConnectionError):
                    self.wfile.write(host.data[start : host.reach])

        do_HEAD = do_GET  # noqa: N815

        def log_message(self, *_):
            pass

    monkeypatch.setenv("LINKWISE_OFFLINE", "0")
    monkeypatch.setattr(download, "sleep", lambda _: None)
    with HTTPServer(("127.0.0.1", 0), Handler) as host:
        host.data, host.reach, host.starts = packed.read_bytes(), None, []
        host.url = f"http://127.0.0.1:{host.server_port}/kb.pack"
        threading.Thread(target=host.serve_forever, args=[0.01], daemon=True).start()
        yield host
        host.shutdown()


def test_a_download_goes_on_where_it_stopped(run, host):
    host.reach = 5000
    assert "Could not fetch" in run("unpack", host.url).stderr
    host.reach, host.starts = None, []
    assert run("unpack", host.url).exit_code == 0
    assert host.starts == [5000] and Linker.load().model.origin == "Ours"
    assert not [*settings.home().glob("downloads/packs/*")]


def test_a_damaged_download_is_not_kept(run, host, monkeypatch):
    host.data = host.data[:3000] + b"noise" + host.data[3005:]
    assert f"{host.url} is damaged" in run("unpack", host.url).stderr
    assert not [*settings.home().glob("downloads/packs/*")]
    monkeypatch.setenv("LINKWISE_OFFLINE", "1")
    assert "LINKWISE_OFFLINE" in run("unpack", host.url).stderr
