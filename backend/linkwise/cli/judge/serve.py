"""`linkwise judge serve`"""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from linkwise import settings
from linkwise.cli.judge.options import study_argument
from linkwise.cli.options import kb_option, listening_options
from linkwise.cli.printing import note

if TYPE_CHECKING:
    from linkwise.web.access import Access

PORT = 8574  # beside the backend's, so that both can run


@click.command()
@study_argument
@kb_option
@click.option(
    "--task",
    "tasks",
    multiple=True,
    type=click.Choice(["pool", "verdict", "missing"]),
    help="Offer this task. Repeatable.  [default: all three]",
)
@click.option(
    "--link-seconds",
    metavar="N",
    type=click.IntRange(0, 86_400),
    default=0,
    help="The least time on a link before it can be judged.",
)
@click.option(
    "--document-seconds",
    metavar="N",
    type=click.IntRange(0, 86_400),
    default=0,
    help="The least time spent looking for a document's missing links.",
)
@listening_options(PORT)
def serve(
    study: Path,
    kb: Path | None,
    tasks: tuple[str, ...],
    link_seconds: int,
    document_seconds: int,
    host: str,
    port: int,
    access: "Access",
) -> None:
    """Serve the judging pages.

    \b
    Examples:
      linkwise judge serve study.sqlite
      linkwise judge serve study.sqlite --task verdict --link-seconds 30
      LINKWISE_TOKEN=... linkwise judge serve study.sqlite --host 0.0.0.0
    """
    from linkwise import Linker
    from linkwise.evaluation.judging.store import Store
    from linkwise.evaluation.judging.tasks import Task
    from linkwise.web import server
    from linkwise.web.judging.app import create_app

    least = {
        task: document_seconds if task is Task.MISSING else link_seconds
        for task in Task
        if task in tasks or not tasks
    }
    with server.listen(host, port) as listener:
        linker = Linker.load(kb)
        app = create_app(Store(study, linker.knowledge), linker, access, least)
        click.echo(
            f"The judging pages are running at {server.address(listener)}\n"
            "Each judge opens that address, and gives a name. Press Ctrl-C to stop."
        )
        if not access.token:
            note(
                "Anyone with an account on this machine can read the study there. "
                f"To ask judges for a password, set {settings.TOKEN.name}."
            )
        server.run(app, listener, workers=1)  # it holds the judges' clocks; threads share the work
