"""`annotate` on a stream of documents, with a pool and without."""

import json
import queue
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path
from unittest.mock import Mock

import pytest

from linkwise.cli import corpus
from linkwise.system.parallel import Pool, open_pool


@pytest.fixture
def pools(monkeypatch):
    """Counts the pools that are opened."""
    spy = Mock(wraps=open_pool)
    monkeypatch.setattr(corpus, "open_pool", spy)
    return spy


def test_a_pool_gives_what_one_process_does(run, annotate_corpus, pools, monkeypatch):
    Path("story.txt").write_text("Mercury")
    monkeypatch.setattr(corpus, "POOL_AFTER", 10_000)
    monkeypatch.setattr(corpus, "TRICKLE", 0)
    alone = annotate_corpus("absent.txt", "story.txt", "--workers", 1)
    assert not pools.called
    pooled = annotate_corpus("absent.txt", "story.txt", "--workers", 2)
    assert pools.call_count == 1
    assert (pooled.exit_code, pooled.output) == (1, alone.output)
    ids = [json.loads(line)["id"] for line in pooled.stdout.splitlines()]
    assert ids == [*range(1, 101), *range(102, 202), "story.txt"]
    assert "line 101: " in pooled.stderr and "absent.txt: " in pooled.stderr


def test_a_small_input_starts_no_pool(annotate_corpus, pools, monkeypatch):
    monkeypatch.setattr(corpus, "TRICKLE", 0)
    assert annotate_corpus("--workers", 2).stdout and not pools.called


def test_a_trickle_starts_no_pool_however_long_it_lasts(annotate_corpus, pools, monkeypatch):
    monkeypatch.setattr(corpus, "POOL_AFTER", 10_000)
    assert annotate_corpus("--workers", 2).stdout and not pools.called


def test_a_pipe_is_answered_line_by_line(knowledge_path):
    command = [sys.executable, "-c", "from linkwise.cli import main; main()", "annotate", "--jsonl"]
    with (
        ThreadPoolExecutor(1) as thread,
        subprocess.Popen(
            [*command, "--kb", knowledge_path], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        ) as process,
    ):
        try:
            for number in (1, 2, 3):
                process.stdin.write(b'{"text": "Mercury"}\n')
                process.stdin.flush()
                assert (
                    json.loads(thread.submit(process.stdout.readline).result(120))["id"] == number
                )
        finally:
            process.kill()


@pytest.fixture
def threads():
    with ThreadPoolExecutor(2) as executor:
        yield Pool(executor, 2)


def test_a_pool_hands_on_a_result_while_it_waits_for_input(threads):
    replies = queue.Queue()

    def conversation():
        for number in range(5):
            yield number
            assert replies.get(timeout=20) == str(number)

    threads.stream(str, conversation(), replies.put)
    assert replies.empty()


def test_a_failure_ends_the_results_and_the_reading(threads):
    received, numbers = [], count(-3)
    with pytest.raises(ZeroDivisionError):
        threads.stream(lambda number: 6 // number, numbers, received.append)
    assert received == [-2, -3, -6]
    assert next(numbers) <= 2 * threads.size + 1
