"""`linkwise serve`"""

from functools import partial
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING

import click

from linkwise import settings
from linkwise.cli.options import serving_options
from linkwise.cli.printing import note
from linkwise.text.printable import printable

if TYPE_CHECKING:
    from linkwise.web.access import Access


@click.command("serve")
@serving_options
def command(
    kbs: tuple[Path, ...], host: str, port: int, access: "Access", workers: int, update: bool
) -> None:
    """Run the backend for the extension, the workbench and the API.

    \b
    Examples:
      linkwise serve
      linkwise serve --update
      linkwise serve --kb starter --kb elwiki.sqlite
      LINKWISE_TOKEN=... linkwise serve --host 0.0.0.0 --workers 4
    """
    from linkwise.system import extension
    from linkwise.web import server
    from linkwise.web.app import create_app
    from linkwise.web.server.reload import ReloadingApp
    from linkwise.web.server.updating import update_daily
    from linkwise.wiki.summaries import Summaries

    with server.listen(host, port) as listener:
        note("Starting. The first time takes a minute or so.")
        app = ReloadingApp(
            kbs or settings.chosen_kbs(),
            partial(create_app, access=access, wikipedia=Summaries()),
        )
        if update and settings.offline():
            note(f"No update will be fetched while {settings.OFFLINE.name} is 1.")
        elif update and not any(each.knowledge.about.can_be_updated for each in app.linkers.all):
            note("--update is for English Wikipedia, which is not among those served.")
        known = ", ".join(
            f"{about.topics:,} topics of {printable(about.name)} ({printable(about.language)})"
            for about in (linker.knowledge.about for linker in app.linkers.all)
        )
        click.echo(
            f"\nLinkwise is running at {server.address(listener)}\n"
            f"Open that address to try it. It knows {known}.\n\n"
            "To see links on the pages that you read, load the extension:\n"
            f"{extension.how_to_load(extension.folder())}\n\n"
            "Press Ctrl-C to stop."
        )

        def start_threads() -> None:
            app.watch()
            if update and not settings.offline():
                Thread(target=update_daily, args=[app], daemon=True).start()

        server.run(app, listener, workers, on_start=start_threads)
