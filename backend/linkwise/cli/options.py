"""Options that several commands share."""

import os
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from pathlib import Path
from typing import Any

import click

from linkwise import settings

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

FILE = click.Path(dir_okay=False, path_type=Path)
EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)
PORT_NUMBER = click.IntRange(0, 65535)


def setting_option(setting: settings.Setting, *name: str, **details: Any) -> Decorator:
    """The flag of a setting. Without the flag, its variable counts, and then its default."""
    details.setdefault("envvar", setting.name)
    default = details.setdefault("default", setting.default or None) or setting.if_unset
    fallback = f"{setting.name}, else {default}" if default else setting.name
    repeatable = " Repeatable." if details.get("multiple") else ""
    return click.option(
        setting.flag, *name, help=f"{setting.help}{repeatable}  [default: {fallback}]", **details
    )


# The library reads this variable itself, for programs and commands alike.
kb_option = setting_option(settings.KB, type=FILE, envvar=None)
force_option = click.option(
    "--force", is_flag=True, help="Replace a file that the command would refuse to."
)
workers_option = click.option(
    "--workers",
    type=click.IntRange(1),
    default=os.cpu_count() or 1,
    help="Processes to use.  [default: all cores]",
)
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Use the workers of this Dask scheduler."
)
density_option = click.option(
    "--density",
    type=click.Choice(["fewer", "normal", "more"]),
    default="normal",
    show_default=True,
    help="How many links to make.",
)
exclude_option = click.option(
    "--exclude", metavar="TITLE", multiple=True, help="Never link this topic. Repeatable."
)
limit_option = click.option(
    "--limit",
    type=click.IntRange(1, 100),
    default=20,
    show_default=True,
    help="The most entries of each list.",
)


def format_option(*others: str) -> Decorator:
    return click.option(
        "--format",
        "output",
        type=click.Choice(["table", "json", *others]),
        default=lambda: "table" if sys.stdout.isatty() else "json",
        help="How to print the result.  [default: table on a terminal, else json]",
    )


def taste_option(help: str, default: str | None = None) -> Decorator:
    tastes = click.Choice(["readers", "news", "editors"])
    return click.option("--taste", type=tastes, default=default, help=help)


def threshold_option(help: str = "The lowest score to link. Overrides --density.") -> Decorator:
    return click.option("--threshold", type=click.FloatRange(0, 1), help=help)


def method_option(default: str) -> Decorator:
    return click.option(
        "--method",
        type=click.Choice(["default", "paper"]),
        default=default,
        show_default=True,
        help="paper: Milne and Witten's own features, thresholds and classifier.",
    )


def listening_options(port: int | None = None) -> Decorator:
    """Gives a command `host`, `port` and `access`. With a `port`, it ignores the backend's."""
    own_port = click.option(
        settings.PORT.flag,
        type=PORT_NUMBER,
        default=port,
        show_default=True,
        help=settings.PORT.help,
    )
    options = (
        setting_option(settings.HOST),
        own_port if port else setting_option(settings.PORT, type=PORT_NUMBER),
        setting_option(settings.ALLOW_ORIGINS, "origins", metavar="ORIGIN", multiple=True),
        setting_option(settings.ALLOW_HOSTS, "names", metavar="NAME", multiple=True),
        setting_option(settings.RATE_LIMIT, metavar="N", type=click.IntRange(1)),
    )

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(command)
        def with_access(
            host: str, origins: list[str], names: list[str], rate_limit: int, **others: Any
        ) -> Any:
            from linkwise.web.access import Access

            access = Access(host, settings.TOKEN.read(), origins, names, rate_limit)
            return command(host=host, access=access, **others)

        for option in reversed(options):
            with_access = option(with_access)  # type: ignore[assignment]
        return with_access

    return decorate


def serving_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Gives a command `kbs`, `workers` and `update`, and what `listening_options` gives."""
    several = replace(settings.KB, if_unset="the newest of each language, the starter included")
    kbs = setting_option(several, "kbs", type=FILE, envvar=None, multiple=True)
    workers = setting_option(settings.SERVER_WORKERS, metavar="N", type=click.IntRange(1))
    update = setting_option(settings.UPDATE, is_flag=True, default=False)
    return kbs(listening_options()(workers(update(command))))
