"""A damaged or hostile file either works or gets a message. It never hangs or crashes."""

import io
import json
import os
import random
import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from linkwise import Linker, LinkwiseError
from linkwise.knowledge.arrays import folder_of
from linkwise.knowledge.base import KnowledgeBase
from linkwise.knowledge.schema import TABLES_BY_VERSION
from linkwise.linking import model as model_file
from linkwise.linking.model import load_model

FORMATS = Path(__file__).with_name("formats")
TEXT = "An otter and a heron were by the Exe."
ENDLESS = "WITH RECURSIVE n(key, value) AS (SELECT 1, 1 UNION ALL SELECT 1, 1 FROM n)"
CURES = ["Delete it", "Upgrade", "`linkwise build` makes one"]
ROUNDS = [40, pytest.param(500, marks=pytest.mark.slow)]


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setenv("LINKWISE_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(os, "fsync", lambda _: None)  # or the disk would set the pace
    return shutil.copyfile(FORMATS / "version-1.sqlite", tmp_path / "kb.sqlite")


@pytest.fixture(scope="module")
def model():
    return load_model(FORMATS / "version-1.model.npz")


@pytest.fixture(scope="module")
def sound(isolated_settings):
    return KnowledgeBase(FORMATS / "version-1.sqlite")


def change(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def use(knowledge, model):
    """Read it in every way that the commands do."""
    linker = Linker(knowledge, model)
    links = linker.annotate(TEXT, threshold=0, explain=True)
    topics = [topic for topic in knowledge.find_all(["Otter", "Exe"]) if topic is not None]
    json.dumps(
        [
            [(knowledge.first_paragraph(topic), knowledge.categories(topic)) for topic in topics],
            [knowledge.url(title) for title in knowledge.titles(topics) + linker.related("Otter")],
            knowledge.articles(),
            [link.score for link in links],
        ],
        allow_nan=False,
    )
    return [link.title for link in links]


def is_refused(attempt):
    try:
        attempt()
    except LinkwiseError as error:
        assert any(cure in str(error) for cure in CURES), error
        return True
    return False


def mutated(data, chance):
    data = bytearray(data)
    used = np.flatnonzero(data).tolist()  # most of a small database is empty
    for place in chance.sample(used, chance.choice([1, 1, 3, 20])):
        data[place] = chance.choice([0, 255, data[place] ^ 1 << chance.randrange(8)])
    return data if chance.random() < 0.9 else data[: chance.randrange(len(data))]


def about(key, value):
    return f"UPDATE about SET value = '{json.dumps(value)}' WHERE key = '{key}'"


@pytest.mark.parametrize(
    "script",
    [
        f"DROP TABLE about; CREATE VIEW about AS {ENDLESS} SELECT * FROM n WHERE key = 2",
        f"CREATE VIEW json_each AS {ENDLESS} SELECT * FROM n",
        "CREATE TRIGGER t AFTER INSERT ON topics BEGIN DELETE FROM senses; END",
        "ALTER TABLE categories ADD COLUMN huge AS (zeroblob(1000000000))",
        "DROP INDEX topics_by_title",
        about("article_url", "javascript:alert(1)//"),
        about("article_url", "https://en.wikipedia.org"),
        about("articles", 0),
        about("articles", 2**70),
        about("topics", 10**9),
        about("sources", [1]),
        about("wiki", None),
        f"UPDATE about SET value = '{'[' * 5000}'",
        "UPDATE topics SET title = hex(zeroblob(1000)) WHERE id = 0",
        "UPDATE first_paragraphs SET text = x'00'",
        "REPLACE INTO redirects VALUES ('Lutra', 99999)",
        "REPLACE INTO articles VALUES (0, 'short', 'text', '[[0, 99, 0]]')",
    ],
    ids=lambda script: script[:70],
)
def test_a_knowledge_base_that_no_build_wrote_is_refused(path, script):
    change(path, script)
    with pytest.raises(LinkwiseError, match=r"damaged .* Delete it, and build it again"):
        KnowledgeBase(path)


@pytest.mark.parametrize("table", ["about", "anchors"])
def test_a_table_whose_pages_repeat_without_end_is_refused(path, table):
    """Each of 12 new pages has the next as all its 50 children: 50 ** 12 leaves."""
    with closing(sqlite3.connect(path)) as database:
        query = "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = ?"
        root, size = database.execute(query, [table]).fetchone()
    data = path.read_bytes()
    pages = [data[start : start + size] for start in range(0, len(data), size)]
    kind, key = (b"\x02", b"\x05\x03\x0f\x0fa1") if table == "about" else (b"\x05", b"\x01")
    for _ in range(12):
        pages.append(pages[root - 1])
        child, start = len(pages).to_bytes(4), (size - 20).to_bytes(2)
        header = kind + bytes(2) + (49).to_bytes(2) + start + bytes(1) + child + start * 49
        pages[root - 1] = header.ljust(size - 20, b"\0") + (child + key).ljust(20, b"\0")
    pages[0] = pages[0][:28] + len(pages).to_bytes(4) + pages[0][32:]
    path.write_bytes(b"".join(pages))
    with pytest.raises(LinkwiseError, match="damaged"):
        KnowledgeBase(path)


@pytest.mark.parametrize("rounds", ROUNDS)
def test_a_knowledge_base_with_changed_bytes(path, model, rounds):
    original, refused = path.read_bytes(), 0
    for seed in range(rounds):
        path.write_bytes(mutated(original, random.Random(seed)))
        os.utime(path, (seed, seed))
        refused += is_refused(lambda: use(KnowledgeBase(path), model))
    assert 0 < refused < rounds


@pytest.mark.parametrize("rounds", ROUNDS)
def test_a_knowledge_base_with_changed_values(path, model, rounds):
    values = [None, -1, 0, 7, 2**31 - 1, 2**62, 0.5, "", "1,2", "\0", "[]", "{}", b"\xff" * 4]
    original, refused = path.read_bytes(), 0
    for seed in range(rounds):
        chance = random.Random(seed)
        path.write_bytes(original)
        with closing(sqlite3.connect(path, isolation_level=None)) as database:
            table = chance.choice(list(TABLES_BY_VERSION[1]))
            columns = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]
            keys = database.execute(f"SELECT {columns[0]} FROM {table}").fetchall() or [(0,)]
            update = f"UPDATE OR IGNORE {table} SET {chance.choice(columns[1:])} = ?"
            database.execute(
                f"{update} WHERE {columns[0]} = ?", (chance.choice(values), *chance.choice(keys))
            )
        os.utime(path, (seed, seed))
        refused += is_refused(lambda: use(KnowledgeBase(path), model))
    assert 0 < refused < rounds


@pytest.mark.parametrize("rounds", ROUNDS)
@pytest.mark.filterwarnings("ignore::RuntimeWarning", "ignore::DeprecationWarning")
def test_changed_arrays_are_made_again_or_at_least_stay_in_bounds(path, model, rounds):
    expected = use(KnowledgeBase(path), model)
    folder = folder_of(path)
    for seed in range(rounds):
        chance = random.Random(seed)
        file = chance.choice(sorted(folder.glob("*.npy")))
        original, status = file.read_bytes(), file.stat()
        file.write_bytes(mutated(original, chance))
        if seed % 4:  # as a failing disk would, or a forger
            os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))
            knowledge = KnowledgeBase(path)
            assert knowledge.statistics.arrays.is_sound()
            Linker(knowledge, model).annotate(TEXT, threshold=0)
            if file.stat().st_mtime_ns == status.st_mtime_ns:  # it was not made again
                file.write_bytes(original)
                os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))
        else:
            os.utime(file, (seed, seed))
            assert use(KnowledgeBase(path), model) == expected


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("phrase_table", 2**63),  # with no empty slot, a search would never end
        ("sense_topics", -1),
        ("sense_offsets", 2**40),
        ("in_link_offsets", -5),
        ("in_link_counts", 2**30),
    ],
)
def test_arrays_that_would_mislead_a_kernel_are_made_again(path, name, value):
    expected = getattr(KnowledgeBase(path).statistics.arrays, name).copy()
    file = folder_of(path) / f"{name}.npy"
    status = file.stat()
    np.save(file, np.full_like(expected, value))
    os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert np.array_equal(getattr(KnowledgeBase(path).statistics.arrays, name), expected)


@pytest.fixture
def members():
    with np.load(FORMATS / "version-1.model.npz") as arrays:
        return dict(arrays)


class Trap:
    """Unpickling it would make a folder."""

    def __reduce__(self):
        return os.mkdir, ("sprung",)


def test_a_model_runs_no_code(members, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    np.savez("model.npz", **members | {"header": np.array(Trap())})
    with pytest.raises(LinkwiseError, match="damaged"):
        load_model(Path("model.npz"))
    assert not Path("sprung").exists()


def test_a_newer_huge_or_endless_model_is_refused(members, tmp_path, monkeypatch):
    path = tmp_path / "model.npz"
    np.savez(path, header='{"version": 99}')
    with pytest.raises(LinkwiseError, match="newer Linkwise"):
        load_model(path)

    trees = {"detector.roots": 0, "detector.depths": 200}
    np.savez(path, **members | {name: np.full(999, n, np.uint32) for name, n in trees.items()})
    with pytest.raises(LinkwiseError, match="malformed"):
        load_model(path)

    monkeypatch.setattr(model_file, "LARGEST_MODEL", 2**20)
    np.savez_compressed(path, **members, padding=np.zeros(2**20))
    with pytest.raises(LinkwiseError, match="more than 1 MiB"):
        load_model(path)


@pytest.mark.parametrize("rounds", ROUNDS)
@pytest.mark.filterwarnings("ignore::RuntimeWarning", "ignore::DeprecationWarning")
def test_a_model_with_changed_bytes_or_settings(sound, members, tmp_path, rounds):
    values = [None, -1, 0, 1, 0.5, 2**70, float("nan"), "text", [], [[]], {}]
    path, refused = tmp_path / "model.npz", 0
    for seed in range(rounds):
        chance, header = random.Random(seed), json.loads(members["header"].item())
        if seed % 3 == 0:
            part = chance.choice(
                [header, header["method"], header["thresholds"], header["detector"]]
            )
            part[chance.choice(sorted(part))] = chance.choice(values)
        whole = io.BytesIO()
        np.savez(whole, **members | {"header": json.dumps(header)})
        path.write_bytes(mutated(whole.getvalue(), chance) if seed % 3 == 1 else whole.getvalue())
        if seed % 3 == 2:  # inside a member, so that the archive's checksums hold
            with zipfile.ZipFile(whole) as source, zipfile.ZipFile(path, "w") as target:
                chosen = chance.choice(source.namelist())
                for name in source.namelist():
                    data = source.read(name)
                    target.writestr(name, mutated(data, chance) if name == chosen else data)
        refused += is_refused(lambda: use(sound, load_model(path)))
    assert 0 < refused < rounds
