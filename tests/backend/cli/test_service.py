"""`linkwise service`. A test may not change the login's services, so its managers are stand-ins."""

import os
import plistlib
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import pytest

from linkwise.system import login_service

AWKWARD = 'café "100%h" $HOME \\n'
TOKEN = "a-token-of-some-length"


@pytest.fixture
def calls(run, tmp_path, monkeypatch):
    """The file of what systemctl and launchctl were asked. They fail if the file `fail` exists."""
    for name in ("systemctl", "launchctl"):
        Path(name).write_text(
            '#!/bin/sh\necho "$@" >> calls\n[ ! -e fail ] || { echo No bus >&2; exit 1; }\n'
        )
        Path(name).chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / ".config"))
    monkeypatch.setitem(login_service.MANAGERS, sys.platform, login_service.Systemd)
    return Path("calls")


def test_systemd_is_told_to_start_and_to_stop(run, calls, monkeypatch):
    monkeypatch.setenv("LINKWISE_TOKEN", TOKEN)
    unit = login_service.Systemd().path
    assert run("service", "install", "--allow-host", "links.example", "--update").exit_code == 0
    assert TOKEN in unit.read_text() and "ALLOW_HOSTS=links.example" in unit.read_text()
    assert "LINKWISE_UPDATE=1" in unit.read_text()
    assert unit.stat().st_mode & 0o077 == 0
    assert "Removed" in run("service", "remove").stdout and not unit.exists()
    assert "no service" in run("service", "remove").stdout
    assert calls.read_text().splitlines() == [
        "--user daemon-reload",
        "--user enable --now linkwise.service",
        "--user disable --now linkwise.service",
    ]


def test_a_service_that_cannot_start_is_not_left(run, calls, wikipedia):
    assert "is taken" in run("service", "install", "--port", wikipedia.server_port).stderr
    Path("fail").touch()
    assert "failed: No bus" in run("service", "install").stderr
    assert not login_service.Systemd().path.exists()


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd")
def test_systemd_reads_the_unit_as_it_was_meant(tmp_path):
    unit = tmp_path / "linkwise.service"
    unit.write_bytes(login_service.Systemd().definition({"LINKWISE_KB": AWKWARD}))
    environment = {"SYSTEMD_LOG_LEVEL": "debug", "XDG_RUNTIME_DIR": str(tmp_path)}
    dump = subprocess.check_output(
        ["systemd-analyze", "--user", "verify", unit], env=os.environ | environment, text=True
    )
    assert f"Environment: LINKWISE_KB={AWKWARD}\n" in dump
    assert "-P -m linkwise serve" in dump


def test_what_launchd_is_given_runs_the_server(
    run, calls, knowledge_path, start_server, monkeypatch
):
    monkeypatch.setitem(login_service.MANAGERS, sys.platform, login_service.Launchd)
    monkeypatch.setenv("LINKWISE_TOKEN", TOKEN)
    shutil.copy(knowledge_path, AWKWARD)
    assert run("service", "install", "--kb", AWKWARD).exit_code == 0
    path = login_service.Launchd().path
    assert calls.read_text() == f"bootstrap gui/{os.getuid()} {path}\n"

    job = plistlib.loads(path.read_bytes())
    monkeypatch.delenv("LINKWISE_TOKEN")
    server = start_server(
        program=job["ProgramArguments"][:-1], settings=job["EnvironmentVariables"]
    )
    health = httpx.get(f"{server.url}/api/v1/health", auth=("", TOKEN)).json()
    assert health["knowledge_base"]["wiki"] == "madeupwiki"
    assert (
        "another token" in run("info", "--kb", AWKWARD, "--port", urlsplit(server.url).port).stdout
    )
    server.stop()
