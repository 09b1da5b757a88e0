"""The docs say what the product does: their tables match it, and their examples run."""

import os
import re
import subprocess
import sys
import sysconfig
from pathlib import Path

import click
import pytest

from linkwise.cli import COMMANDS, main
from linkwise.settings import SETTINGS

ROOT = Path(__file__).parents[1]
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text("utf-8")
    for path in [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
}
DEFAULT_ADDRESS = "http://127.0.0.1:8573"


def section(heading):
    [text] = [page for page in PAGES.values() if f"\n## {heading}\n" in page]
    return text.split(f"\n## {heading}\n")[1].split("\n## ")[0]


def examples(page, language):
    """What needs a download, or the reader's own files, is fenced as `console` instead."""
    return re.findall(rf"^```{language}\n(.*?)^```", PAGES[page], re.DOTALL | re.MULTILINE)


def options_and_subcommands(command):
    options = [each for each in command.params if isinstance(each, click.Option)]
    names = {name for option in options for name in (*option.opts, *option.secondary_opts)}
    for name, subcommand in getattr(command, "commands", {}).items():
        names |= {name, *options_and_subcommands(subcommand)}
    return names


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_a_section_that_names_its_options(name):
    real = options_and_subcommands(main.get_command(click.Context(main), name))
    if name == "service":  # it takes those of `serve`, and says so
        real -= options_and_subcommands(main.get_command(click.Context(main), "serve"))
    text = section(f"linkwise {name}")
    if name in ("annotate", "topics", "suggest"):  # they share these options
        text += section("Input")
    code = " ".join(re.findall(r"`+([^`]+)`+", text))
    assert real - {"--kb"} <= set(re.findall(r"[\w-]+", code))
    first_cells = " ".join(re.findall(r"^\| (.*?) \|", text, re.MULTILINE))
    assert set(re.findall(r"`(--[\w-]+)", first_cells)) <= real


def test_no_page_names_an_option_that_no_command_has():
    commands = (main.get_command(click.Context(main), name) for name in COMMANDS)
    real = {"--help"}.union(*map(options_and_subcommands, commands))
    manual = "".join(PAGES.values())
    assert set(re.findall(r"(?:`|\blinkwise [^`\n]*)(--[\w-]+)", manual)) - real == set()


def test_the_settings_are_those_of_the_table():
    def code(text):
        return text and f"`{text}`"

    rows = [
        f"| `{each.name}`{each.flag and f', `{each.flag}`'} | {each.help} "
        f"| {code(each.default) or each.if_unset} |"
        for each in SETTINGS
    ]
    assert re.findall(r"^\| `.*", section("Settings"), re.MULTILINE) == rows, "\n".join(rows)


@pytest.mark.parametrize("page", PAGES)
def test_links_and_named_tests_exist(page):
    prose = re.sub(r"```.*?```|`.*?`", "", PAGES[page], flags=re.DOTALL)
    for target, fragment in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        path = (ROOT / page).parent / target if target else ROOT / page
        assert path.exists(), target
        if fragment:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8").lower(), re.MULTILINE)
            assert fragment in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]
    for path in re.findall(r"\b(?:tests|benchmarks)/[\w/]+\.py", PAGES[page]):
        assert (ROOT / path).exists(), path


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page, "(?:sh|python)")])
def test_the_examples_run(page, server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    strict = 'set -eo pipefail; curl() { command curl --fail-with-body --silent "$@"; }'
    for language, program in (("sh", ["bash", "-c"]), ("python", [sys.executable, "-c"])):
        if blocks := examples(page, language):
            script = "\n".join([strict, *blocks] if language == "sh" else blocks)
            script = script.replace(DEFAULT_ADDRESS, server.url)
            done = subprocess.run([*program, script], capture_output=True, text=True, input="")
            assert done.returncode == 0, done.stdout[-2000:] + done.stderr


def test_the_code_names_only_pages_that_exist():
    folders = (ROOT / name for name in ("backend", "benchmarks", "tools"))
    sources = "".join(path.read_text("utf-8") for each in folders for path in each.rglob("*.py"))
    assert set(re.findall(r"docs/\w+\.md", sources)) <= PAGES.keys()
