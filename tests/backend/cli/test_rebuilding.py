"""What `linkwise build` does to the files that are there already."""

import os
import shutil
import stat
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from linkwise.knowledge import starter
from linkwise.knowledge.base import KnowledgeBase
from linkwise.knowledge.build import staging
from linkwise.linking.model import load_model, save_model

FEW = {"Otter": "It eats [[fish]].", "Fish": "It fears the [[otter]]."}
KB, MODEL = Path("kb.sqlite"), Path("kb.model.npz")


@pytest.fixture
def build(run, monkeypatch, tmp_path):
    monkeypatch.setenv("LINKWISE_HOME", str(tmp_path / "home"))
    return lambda *arguments: run("build", "--kb", KB, *arguments)


@pytest.fixture
def trains_at_once(monkeypatch):
    shipped = load_model(starter.MODEL)
    model = replace(shipped, origin="new", detectors={"editors": shipped.detector("editors")})
    monkeypatch.setattr("linkwise.learning.train.train", lambda *_, **__: model)


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_a_few_pages_replace_a_whole_wiki_only_by_force(build, knowledge_path, write_dump):
    shutil.copy(knowledge_path, KB)
    refused = build(write_dump(FEW))
    assert "has only 2, so it stays. --force" in refused.stderr
    assert "Writing tables" not in refused.stderr
    assert KB.read_bytes() == knowledge_path.read_bytes()
    build(write_dump(FEW), "--force")
    assert KnowledgeBase(KB).about.articles == 2


def test_an_input_or_another_kind_of_file_is_refused_at_once(build, write_dump):
    dump = write_dump(FEW)
    KB.write_text("My notes")
    for refused, cause in [(build(dump, "--kb", dump), "an input"), (build(dump), "not a know")]:
        assert f"is {cause}" in refused.stderr and "Reading pages" not in refused.stderr
    assert dump.read_text().startswith("<mediawiki") and KB.read_text() == "My notes"


def test_a_model_stays_with_its_wiki_and_is_never_lost(build, write_dump, trains_at_once):
    build(write_dump(FEW), "--no-train")
    labelled = load_model(starter.MODEL)
    save_model(labelled, MODEL)
    assert "It keeps its model" in build(write_dump(FEW)).stdout
    assert "from labels is now kb.backup-1.model.npz" in build(write_dump(FEW), "--train").stdout
    assert (
        load_model(Path("kb.backup-1.model.npz")).detector().gold == labelled.detector().gold != []
    )

    said = build(write_dump(FEW, wiki="otherwiki"), "--no-train").stdout
    assert "was there is now kb.backup-2.model.npz" in said and "model in the package" in said
    assert not MODEL.exists()


def test_the_result_is_no_more_open_than_its_export_or_what_it_replaces(
    build, write_dump, trains_at_once
):
    private = write_dump(FEW)
    private.chmod(0o600)
    build(private)
    assert (mode(KB), mode(MODEL)) == (0o600, 0o600)
    KB.chmod(0o640)
    build(write_dump(FEW))
    assert mode(KB) == 0o640


def test_nothing_is_open_when_it_is_renamed(build, write_dump, trains_at_once, monkeypatch):
    """Windows would refuse to rename it."""
    renamed, held, rename = [], [], os.replace

    def replace_if_closed(old, new):
        process = psutil.Process()
        paths = [Path(each.path) for each in (*process.open_files(), *process.memory_maps())]
        ends = [Path(end).resolve() for end in (old, new)]
        held.extend(path for path in paths if any(map(path.is_relative_to, ends)))
        renamed.append(Path(new).name)
        rename(old, new)

    build(write_dump(FEW))
    monkeypatch.setattr(os, "replace", replace_if_closed)
    build(write_dump(FEW), "--train")
    assert {KB.name, MODEL.name} <= set(renamed) and held == []


def test_running_out_of_memory_is_explained(build, write_dump, monkeypatch):
    monkeypatch.setattr(staging, "MEMORY_LIMIT", 1_000_000)
    assert "Counting ran out of memory" in build(write_dump(FEW), "--workers", 64).stderr
    assert not KB.exists()
