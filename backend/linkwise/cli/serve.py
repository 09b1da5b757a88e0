"""`linkwise serve`"""

from functools import partial
from pathlib import Path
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
def command(kbs: tuple[Path, ...], host: str, port: int, access: "Access", workers: int) -> None:
    """Run the backend for the extension, the workbench and the API.

    \b
    Examples:
      linkwise serve
      linkwise serve --kb starter --kb elwiki.sqlite
      LINKWISE_TOKEN=... linkwise serve --host 0.0.0.0 --workers 4
    """
    from linkwise.system import extension
    from linkwise.web import server
    from linkwise.web.app import create_app
    from linkwise.web.server.reload import ReloadingApp
    from linkwise.wiki.summaries import Summaries

    with server.listen(host, port) as listener:
        note("Starting. The first time takes a minute or so.")
        app = ReloadingApp(
            kbs or settings.chosen_kbs(),
            partial(create_app, access=access, wikipedia=Summaries()),
        )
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
        server.run(app, listener, workers, on_start=app.watch)
