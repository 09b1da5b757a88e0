"""The `linkwise` command.

Each subcommand is the `command` of a module here. `--help` imports them all, so they import
anything heavy inside the function that needs it.
"""

import gc
from importlib import import_module
from typing import Any

import click

from linkwise.cli.terminal import printable
from linkwise.errors import LinkwiseError
from linkwise.settings import SETTINGS

COMMANDS = (
    *("serve", "service", "extension", "info"),
    *("annotate", "topics", "suggest", "search", "topic", "compare"),
    *("build", "train", "feedback", "evaluate", "judge"),
)


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly, as `| head` expects
        except (LinkwiseError, OSError) as error:
            message = "\n".join(map(printable, str(error).splitlines()))
            raise click.ClickException(message) from error

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Environment"):
            formatter.write_dl([(setting.name, setting.help) for setting in SETTINGS])


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="linkwise", message="%(package)s %(version)s")
def main() -> None:
    """Add Wikipedia links to whatever you read. Start with `linkwise serve`."""
    gc.set_threshold(50_000)  # imports and builds make millions of objects, and few cycles
