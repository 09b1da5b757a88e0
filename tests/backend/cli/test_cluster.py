"""`--scheduler`, with a real Dask cluster on loopback."""

import gc
import json
import os
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from itertools import count

import pytest
from distributed import Client

from linkwise import LinkwiseError
from linkwise.knowledge import starter
from linkwise.knowledge.build import parse
from linkwise.linking.model import load_model, model_path, save_model
from linkwise.system import parallel

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Cluster(ExitStack):
    def __init__(self, folder, kb, wait_for):
        super().__init__()
        self.log, self._kb, self._wait_for = folder / "log", kb, wait_for

    def start_scheduler(self):
        record = self.log.with_name("scheduler.json")
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", record)
        self._wait_for(lambda: record.exists() and record.read_text().endswith("}"))
        self.address = json.loads(record.read_text())["address"]

    def start_worker(self):
        """Its process and its address."""
        with Client(self.address, set_as_default=False) as client:
            before = client.nthreads().keys()
            process = self._start("worker", self.address, "--nthreads", "1", "--no-nanny")
            [address] = self._wait_for(lambda: client.nthreads().keys() - before)
        return process, address

    def _start(self, *arguments):
        with self.log.open("a") as log:
            process = subprocess.Popen(
                [sys.executable, "-m", "dask", *arguments, *LOOPBACK],
                env=os.environ | {"LINKWISE_KB": str(self._kb)},
                cwd=self.log.parent,
                stdout=log,
                stderr=log,
            )
        self.callback(process.wait)
        self.callback(process.kill)
        return process


@pytest.fixture(scope="module")
def cluster(tmp_path_factory, knowledge_path, wait_for):
    with Cluster(tmp_path_factory.mktemp("cluster"), knowledge_path, wait_for) as started:
        started.start_scheduler()
        started.start_worker()
        yield started


@pytest.fixture
def losing_a_worker(cluster, wait_for, monkeypatch):
    """A second worker freezes at the eighth task, and is killed once it holds one."""
    victim, address = cluster.start_worker()
    submit, numbers, killings = parallel._ClusterExecutor.submit, count(1), []

    def kill(client):
        wait_for(lambda: client.processing()[address] or client.has_what()[address])
        victim.kill()

    def submit_and_count(executor, *arguments):
        if next(numbers) == 8:
            victim.send_signal(signal.SIGSTOP)
            killings.append(thread.submit(kill, executor._client))
        return submit(executor, *arguments)

    @contextmanager
    def losing():
        monkeypatch.setattr(parallel._ClusterExecutor, "submit", submit_and_count)
        yield
        [killing] = killings
        killing.result()
        assert victim.wait(20) == -signal.SIGKILL

    with ThreadPoolExecutor(1) as thread:
        yield losing


def test_annotating_outlives_a_worker(cluster, losing_a_worker, annotate_corpus):
    with losing_a_worker():
        result = annotate_corpus("--scheduler", cluster.address)
    assert result.output == annotate_corpus("--workers", 1).output
    assert "Mercury_(planet)" in result.stdout
    assert "Mercury" not in cluster.log.read_text()


def test_building_outlives_a_worker(
    cluster, losing_a_worker, run, write_dump, made_up, knowledge_path, tmp_path, monkeypatch
):
    def contents(path):
        with closing(sqlite3.connect(path)) as database:
            return list(database.iterdump())

    monkeypatch.setenv("LINKWISE_HOME", str(tmp_path))
    monkeypatch.setattr(parse, "BATCH_CHARACTERS", 4000)
    options = "--kb", "kb.sqlite", "--no-train", "--scheduler", cluster.address
    with losing_a_worker():
        assert run("build", write_dump(made_up.pages), *options).exit_code == 0
    assert contents("kb.sqlite") == contents(knowledge_path)


def test_a_worker_needs_the_same_files_but_not_the_same_paths(
    cluster, annotate_corpus, knowledge_path, tmp_path, monkeypatch
):
    copy = shutil.copy(knowledge_path, tmp_path / "copy.sqlite")
    monkeypatch.setenv("LINKWISE_KB", str(copy))
    assert annotate_corpus("--scheduler", cluster.address).output == annotate_corpus().output

    save_model(replace(load_model(starter.MODEL), origin="Retrained"), model_path(copy))
    result = annotate_corpus("--scheduler", cluster.address)
    assert (result.exit_code, result.stdout) == (1, "")
    assert f"has another model ({starter.MODEL})" in result.stderr

    with closing(sqlite3.connect(copy)) as database, database:
        database.execute("""UPDATE about SET value = '"2001-01-15"' WHERE key = 'date'""")
    result = annotate_corpus("--scheduler", cluster.address)
    assert (result.exit_code, result.stdout) == (1, "")
    assert f"has another knowledge base ({knowledge_path})" in result.stderr


def test_a_worker_needs_the_same_version(cluster, annotate_corpus, monkeypatch):
    monkeypatch.setattr(parallel, "__version__", "0.0.0")
    assert "not 0.0.0" in annotate_corpus("--scheduler", cluster.address).stderr


def test_a_failed_task_puts_no_text_in_a_log(cluster):
    with (
        pytest.raises(LinkwiseError, match="ValueError in a worker") as failure,
        parallel.open_pool(1, cluster.address) as pool,
    ):
        list(pool.map(int, ["Xyzzyplugh"]))
    assert "ValueError in a worker" in cluster.log.read_text()
    assert "Xyzzyplugh" not in cluster.log.read_text() + str(failure.value)


@pytest.mark.parametrize("form", ["127.0.0.1:{}", "nonsense://127.0.0.1:{}", "127.0.0.1:port"])
def test_an_unreachable_scheduler_is_named(annotate_corpus, monkeypatch, request, form):
    # Dask deadlocks if a client that failed to connect is collected just as another starts.
    request.addfinalizer(gc.collect)
    monkeypatch.setattr(parallel, "CONNECT_SECONDS", 0.2)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = form.format(closed.getsockname()[1])
        result = annotate_corpus("--scheduler", address)
    assert result.exit_code == 1
    assert f"Cannot reach a Dask scheduler at {address}" in result.stderr


@pytest.mark.slow
def test_a_scheduler_with_no_workers_or_that_dies_is_named(
    annotate_corpus, knowledge_path, wait_for, tmp_path, monkeypatch
):
    monkeypatch.setattr(parallel, "CONNECT_SECONDS", 2)
    with Cluster(tmp_path, knowledge_path, wait_for) as cluster:
        cluster.start_scheduler()
        assert "has no workers" in annotate_corpus("--scheduler", cluster.address).stderr
        cluster.start_worker()
        with (
            pytest.raises(LinkwiseError, match="Lost the Dask scheduler"),
            parallel.open_pool(1, cluster.address) as pool,
        ):
            pool.stream(str, range(1000), lambda _: cluster.scheduler.kill())
