import json
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import pytest
from click.testing import CliRunner

from linkwise.cli import main
from linkwise.text.inputs import records


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs `linkwise ARGUMENTS` in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def invoke(*arguments, stdin=None):
        return CliRunner().invoke(main, list(map(str, arguments)), stdin, catch_exceptions=False)

    return invoke


@pytest.fixture
def annotate_corpus(run, made_up, knowledge_path, monkeypatch):
    """Annotates 200 made-up stories, in many batches. Line 101 is broken."""
    lines = [json.dumps({"text": text}) for text in islice(cycle(made_up.pages.values()), 200)]
    lines.insert(100, '{"text": "cut')
    Path("corpus.jsonl").write_text("\n".join(lines))
    monkeypatch.setattr(records, "BATCH_SIZE", 5000)
    monkeypatch.setenv("LINKWISE_KB", str(knowledge_path))
    return partial(run, "annotate", "--threshold", 0, "corpus.jsonl")
