import random
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from linkwise.errors import LinkwiseError
from linkwise.evaluation.judging.records import Question, RunLink, Subject, judge_named
from linkwise.evaluation.judging.store import Store
from linkwise.evaluation.judging.votes import read_judged


def test_a_file_of_version_1_opens(tmp_path):
    """Its two judges and their answers are made up."""
    path = shutil.copy(Path(__file__).with_name("version-1.sqlite"), tmp_path / "old.sqlite")
    [document] = read_judged(path)
    assert [(document.text[start:end], *rest) for start, end, *rest in document.links] == [
        ("Mercury", "Mercury (band)", "wrong-target"),
        ("Mercury", "Mercury (planet)", "good"),
        ("seen", "Sailing", "good"),
        ("Music", "Music", "not-worth"),
    ]
    assert document.topics["Chemistry"]
    assert list(Store(path).runs()) == ["alpha", "beta"]


def test_each_unusable_file_gets_its_cure(study, knowledge, tmp_path):
    whole = study.path.read_bytes()
    for content, cure in (
        (b"", "judge add"),
        (b"notes", "not a judgments file"),
        (knowledge.path.read_bytes(), "not a judgments file"),
        (whole[:63] + b"\2" + whole[64:], "Upgrade"),
        (whole[: len(whole) // 2], "backup"),
        (whole[:8192] + b"\xff" * (len(whole) - 8192), "backup"),
    ):
        path = tmp_path / "other.sqlite"
        path.write_bytes(content)
        with pytest.raises(LinkwiseError, match=cure):
            Store.create(path, knowledge) if content else Store(path)
        assert path.read_bytes() == content
    with pytest.raises(LinkwiseError, match="no judgments file"):
        Store(tmp_path / "absent")


def test_damage_anywhere_is_an_error_with_a_message_or_harmless(study, tmp_path):
    study.vote(study.planet, "yes", "unhelpful", "yes")
    whole, chance, refused = study.path.read_bytes(), random.Random(3), 0
    used = [place for place, byte in enumerate(whole) if byte]
    for _ in range(150):
        damaged = bytearray(whole)
        damaged[chance.choice(used)] = chance.randrange(256)
        (tmp_path / "damaged").write_bytes(damaged)
        try:
            read_judged(tmp_path / "damaged")
        except LinkwiseError:
            refused += 1
    assert refused > 30


def test_a_locked_file_is_not_called_damaged(study, monkeypatch):
    monkeypatch.setattr("linkwise.learning.answers_file.PATIENCE", 0)
    with closing(sqlite3.connect(study.path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(LinkwiseError, match="try again"):
            study.vote(study.planet, "yes")


def test_judgments_outlive_a_rebuild_that_moves_a_page(study, build_wiki):
    study.vote(study.music, "yes", "unhelpful")
    rebuilt = build_wiki({"Song": "A [[Song]] of [[Astronomy]].", "Music": ">Song"})
    study.store, song = Store(study.path, rebuilt), study.music._replace(title="Song")
    study.store.pool({"gamma": {study.name: [RunLink(song, True)]}})
    study.answer("b", "verdict", song, "yes")
    assert study.store.record(study.name).pool == [study.band, study.planet, study.astronomy, song]
    assert read_judged(study.path, rebuilt)[0].links == [(*song, "good")]


def test_another_wiki_is_refused(study, build_wiki):
    with pytest.raises(LinkwiseError, match="--kb"):
        Store(study.path, build_wiki({"A": "To [[B]]."}, wiki="otherwiki"))


def test_pooling_again_keeps_what_was_judged_and_drops_the_rest(study):
    study.answer("a", "anchor", study.planet.anchor, "no")
    before = read_judged(study.path)
    study.store.pool({"alpha": {study.name: [RunLink(study.sailing, True)]}})
    study.store.remove([], runs=["beta"])
    assert read_judged(study.path) == before
    assert study.store.record(study.name).pool == [study.band, study.planet, study.sailing]
    assert study.store.runs() == {"alpha": {study.name: [(study.sailing, True)]}}


def test_a_name_keeps_its_text(study):
    assert study.store.add({study.name: study.text}) == 0
    with pytest.raises(LinkwiseError, match="another text"):
        study.store.add({"new": "New.", study.name: "Changed."})
    with pytest.raises(LinkwiseError, match="surrogate"):
        study.store.add({"new": "Half \ud83d"})
    assert study.store.names() == [study.name]


def test_undo_takes_back_one_step_of_one_judge_on_one_task(study):
    study.vote(study.music, "yes")
    study.vote(study.music, "unhelpful", "yes")
    study.answer("a", "anchor", study.music.anchor, "no")
    assert study.store.last_step("a", [Question.VERDICT]) == (2, study.name, study.music)
    # An earlier step stays, and a retry takes back nothing more.
    undone = [study.store.undo("a", [Question.VERDICT], step) for step in (1, 2, 2)]
    assert undone == [False, True, True]
    record = study.store.record(study.name)
    assert list(record.answers("a").values()) == ["yes", "no"]
    assert list(record.answers("b").values()) == ["yes"]
    assert study.store.last_step("c", [Question.VERDICT]) is None


def test_a_removed_document_leaves_no_trace(study):
    secret = Subject(0, 6, "Zanzibar")
    study.store.add({"diary": "Quokka " * 5000})
    study.store.pool({"alpha": {"diary": [RunLink(secret, True)]}})
    study.vote(study.music, "yes")
    before = read_judged(study.path)
    study.name = "diary"
    study.vote(secret, "yes")
    study.store.remove(["diary"])
    assert list(study.path.parent.iterdir()) == [study.path]
    assert not any(word in study.path.read_bytes() for word in (b"Quokka", b"Zanzibar", b"diary"))
    assert read_judged(study.path) == before


def test_several_can_make_the_file_at_once(tmp_path, knowledge):
    def add(name):
        return Store.create(tmp_path / "new.sqlite", knowledge).add({name: "Text."})

    with ThreadPoolExecutor(4) as threads:
        assert sum(threads.map(add, "abcd")) == 4


def test_a_judge_has_one_name():
    assert judge_named("  Zoe\u0308  K ") == judge_named("ZOË k")
    for name in (" ", "a" * 61, "\x1b[31m", "\ud800"):
        with pytest.raises(LinkwiseError, match="name"):
            judge_named(name)
