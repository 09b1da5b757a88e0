"""`linkwise build`"""

from pathlib import Path
from typing import Any

import click

from linkwise import settings
from linkwise.cli.options import (
    FILE,
    force_option,
    scheduler_option,
    setting_option,
    workers_option,
)
from linkwise.cli.printing import say


@click.command("build")
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True, type=click.Path())
@click.option(
    "--kb",
    type=FILE,
    help="The file to write.  [default: in the data folder, named after the wiki]",
)
@click.option(
    "--titles",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    multiple=True,
    help="A list of titles, one a line, to add as topics. Repeatable.",
)
@workers_option
@scheduler_option
@click.option(
    "--train/--no-train",
    "trains",
    default=None,
    help="Train a model.  [default: yes, but English Wikipedia uses the one in the package]",
)
@click.option(
    "--partial/--whole",
    "is_partial",
    default=None,
    help="Whether a link to a page that the dumps lack names a topic.  [default: judged from them]",
)
@click.option(
    "--site-url",
    metavar="URL",
    help="The address that a title is added to, to make a link.  [default: the one in the dumps]",
)
@click.option(
    "--namespace",
    "namespaces",
    metavar="NAME",
    multiple=True,
    help="Take this namespace's pages as articles too. Repeatable.",
)
@click.option(
    "--parts", type=click.IntRange(1), metavar="N", help="Download only the wiki's first N files."
)
@setting_option(settings.MIRROR, metavar="URL")
@click.option(
    "--no-disk-check", is_flag=True, help="Download even if the build may not fit on the disk."
)
@force_option
def command(
    sources: tuple[str, ...], parts: int | None, mirror: str, no_disk_check: bool, **options: Any
) -> None:
    """Build a knowledge base from MediaWiki dumps.

    A SOURCE is a dump (.xml, .xml.gz or .xml.bz2), a folder of them, or the name of a wiki to
    download, such as simplewiki or enwiki. Other commands use the result from then on.

    \b
    Examples:
      linkwise build simplewiki
      linkwise build dumps/ --kb greek.sqlite
      linkwise build export.xml --site-url https://wiki.example/wiki/ --namespace Help
    """
    from linkwise.cli.build.building import Options
    from linkwise.cli.build.dumps import build_download, build_files, wiki_named

    chosen = Options(**options)
    if wiki := wiki_named(sources):
        outcome = build_download(wiki, mirror, parts, not no_disk_check, chosen)
    elif parts:
        raise click.UsageError("--parts needs a wiki's name, such as enwiki, not files.")
    else:
        outcome = build_files([Path(source) for source in sources], chosen)
    for line in outcome:
        say(line)
