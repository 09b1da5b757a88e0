"""`linkwise service`"""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from linkwise import settings
from linkwise.cli.options import serving_options
from linkwise.cli.printing import note, say

if TYPE_CHECKING:
    from linkwise.web.access import Access


@click.group("service")
def command() -> None:
    """Start the backend whenever you log in.

    \b
    Examples:
      linkwise service install --update
      linkwise service remove
    """


@command.command()
@serving_options
def install(
    kbs: tuple[Path, ...], host: str, port: int, access: "Access", workers: int, update: bool
) -> None:
    """Start it now and at each login, with these options and today's LINKWISE_ variables."""
    from linkwise.knowledge import locations
    from linkwise.system import login_service
    from linkwise.web.server import listen
    from linkwise.web.server.loading import Files, load_linker

    manager, chosen = login_service.own_manager(), kbs or settings.chosen_kbs()
    # A fault is easier to see here than in a service's log.
    note("Checking the knowledge base. The first time takes a minute or so.")
    for files in map(Files.find, chosen or locations.served()):
        load_linker(files)
    if not manager.path.exists():  # else the port may be the earlier service's
        listen(host, port).close()

    values = {setting: setting.read() for setting in settings.SETTINGS} | {
        settings.HOME: str(settings.home().absolute()),
        settings.KB: os.pathsep.join(str(kb.absolute() if kb.is_file() else kb) for kb in chosen),
        settings.HOST: host,
        settings.PORT: str(port),
        settings.SERVER_WORKERS: str(workers),
        settings.ALLOW_ORIGINS: " ".join(sorted(access.origins)),
        settings.ALLOW_HOSTS: " ".join(sorted(access.names)),
        settings.UPDATE: str(int(update)),
        settings.RATE_LIMIT: str(access.rate_limit),
    }
    login_service.install(
        manager,
        {setting.name: value for setting, value in values.items() if value != setting.default},
    )
    say(f"Installed {manager.path}. The backend is starting, on port {port}.")
    say(f"To see its output: {manager.output}")


@command.command()
def remove() -> None:
    """Stop it, and start it no more. Knowledge bases and models stay."""
    from linkwise.system import login_service

    manager = login_service.own_manager()
    was_there = login_service.remove(manager)
    say(f"Removed {manager.path}." if was_there else "There was no service.")
