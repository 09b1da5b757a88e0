"""The `linkwise` command.

Each subcommand is the `command` of a module here. `--help` imports them all, so they import
anything heavy inside the function that needs it.
"""

import atexit
import gc
import sys
from importlib import import_module
from io import TextIOWrapper
from typing import Any

import click

from linkwise.errors import LinkwiseError
from linkwise.settings import SETTINGS
from linkwise.text.printable import printable

GROUPS = {
    "Read with links": ("serve", "service", "extension", "info"),
    "Work on documents": ("annotate", "topics", "suggest", "audit"),
    "Explore the knowledge base": ("search", "topic", "compare"),
    "Get and share knowledge": ("build", "update", "pack", "unpack"),
    "Teach and measure": ("train", "feedback", "judge", "evaluate"),
}
COMMANDS = [name for names in GROUPS.values() for name in names]


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _command(cmd_name) if cmd_name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly, as `| head` expects
        except (LinkwiseError, OSError) as error:
            lines = _message(error).splitlines()
            raise click.ClickException("\n".join(map(printable, lines))) from error

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, COMMANDS))
        for title, names in GROUPS.items():
            with formatter.section(title):
                formatter.write_dl(
                    [(name.ljust(width), _command(name).get_short_help_str(100)) for name in names]
                )

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Environment"):
            formatter.write_dl([(setting.name, setting.help) for setting in SETTINGS])


def _command(name: str) -> click.Command:
    command: click.Command = import_module(f"{__name__}.{name}").command
    return command


def _message(error: Exception) -> str:
    match error:
        case OSError(strerror=str(reason), filename=path):
            return f"{path}: {reason}" if path else reason
    return str(error)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="linkwise", message="%(package)s %(version)s")
def main() -> None:
    """Add Wikipedia links to whatever you read. Start with `linkwise serve`."""
    gc.set_threshold(50_000)  # imports and builds make millions of objects, and few cycles
    atexit.register(gc.freeze)  # or Python would search them all for cycles as it exits
    # On Windows, a pipe's own encoding lacks most letters.
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="replace")
