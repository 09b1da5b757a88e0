"""`linkwise extension`"""

from pathlib import Path

import click

from linkwise.cli.options import FOLDER


@click.command("extension")
@click.argument("folder", metavar="DIR", type=FOLDER)
@click.option(
    "--zip", "zipped", is_flag=True, help="Write packages for the Chrome and Firefox stores."
)
def command(folder: Path, zipped: bool) -> None:
    """Write the browser extension to DIR, and say how to load it."""
    from linkwise.system import extension

    if zipped:
        for package in extension.zip_to(folder):
            click.echo(package)
    else:
        extension.copy_to(folder)
        click.echo(
            f"Wrote the extension. To load it:\n{extension.how_to_load(folder.resolve())}\n"
            "Keep `linkwise serve` running while you read."
        )
