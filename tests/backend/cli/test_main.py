import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from linkwise import Linker, __version__
from linkwise.cli import COMMANDS, main


def test_help_lists_commands_and_settings(run):
    output = run("--help").stdout
    assert all(f"\n  {name} " in output for name in COMMANDS)
    assert "LINKWISE_OFFLINE" in output


def test_help_imports_nothing_heavy():
    code = (
        "import sys; from linkwise.cli import main;"
        "main(['--help'], standalone_mode=False); print(*sys.modules, file=sys.stderr)"
    )
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True)
    heavy = {b"duckdb", b"flask", b"httpx", b"numba", b"numpy", b"pydantic", b"rich", b"sklearn"}
    assert heavy & set(result.stderr.split()) == set()


def test_version(run):
    assert run("--version").stdout == f"linkwise {__version__}\n"


def test_a_mistyped_command_is_refused(run):
    result = run("options")
    assert result.exit_code == 2
    assert "No such command" in result.stderr


@pytest.mark.parametrize("command", [["info"], ["annotate"], ["serve", "--port", "0"]], ids=str)
def test_a_missing_knowledge_base_gets_a_message(run, command):
    result = run(*command, "--kb", "absent.sqlite")
    assert result.exit_code == 1
    assert "Error: " in result.stderr and "absent.sqlite" in result.stderr


def test_info_describes_the_starter(run):
    output = run("info").stdout
    starter = Linker.load()
    assert "(the starter)" in output
    assert f"{starter.knowledge.about.topics:,}" in output
    assert starter.model.origin in output


def test_the_option_wins_over_the_setting(run, knowledge_path, monkeypatch):
    monkeypatch.setenv("LINKWISE_KB", str(knowledge_path))
    assert str(knowledge_path) in run("info").stdout
    monkeypatch.setenv("LINKWISE_KB", "absent.sqlite")
    assert str(knowledge_path) in run("info", "--kb", knowledge_path).stdout


def test_a_pipe_gets_utf_8_whatever_the_systems_encoding(knowledge_path):
    arguments = ["search", "Ελλάδα", "--format", "table", "--kb", str(knowledge_path)]
    assert "Ελλάδα".encode() in CliRunner("cp1252").invoke(main, arguments).stdout_bytes


def test_a_file_that_cannot_be_written_is_named(run):
    Path("notes").touch()
    message = run("extension", "notes/é copy").stderr
    assert "notes/é copy" in message and "Not a directory" in message and message.count("\n") == 1


def test_documents_without_ids_are_named_as_in_a_gold_file(run, knowledge_path):
    Path("stories.jsonl").write_text('\n{"text": "Mercury"}\n\n{"text": "Music"}\n')
    Path("judged").write_text("1 0 Astronomy 1\n2 0 Music 1\n")
    arguments = ["--documents", "stories.jsonl", "--qrels", "judged", "--kb", knowledge_path]
    assert "judged: 2 documents" in run("evaluate", "inex", *arguments).stdout
