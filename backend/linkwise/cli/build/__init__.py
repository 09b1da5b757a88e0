"""`linkwise build`"""

from pathlib import Path

import click

from linkwise import settings
from linkwise.cli.options import FILE, scheduler_option, setting_option, workers_option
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
def command(
    sources: tuple[str, ...],
    kb: Path | None,
    titles: tuple[Path, ...],
    workers: int,
    scheduler: str | None,
    trains: bool | None,
    is_partial: bool | None,
    site_url: str | None,
    namespaces: tuple[str, ...],
    parts: int | None,
    mirror: str,
    no_disk_check: bool,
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
    from linkwise.cli.build.building import build_and_train
    from linkwise.cli.build.dumps import download, site_of, verified_dumps, wiki_named
    from linkwise.wiki.addresses import article_url_from
    from linkwise.wiki.exports import delete_older_months

    def build(dumps: list[Path], is_partial: bool | None) -> None:
        site = site_of(dumps, site_url, namespaces)
        build_and_train(
            dumps,
            site,
            kb,
            trains,
            titles=titles,
            workers=workers,
            scheduler=scheduler,
            is_partial=is_partial,
        )

    if site_url is not None:
        article_url_from(site_url)  # refuse a wrong one now, and not after a long download
    wiki = wiki_named(sources)
    if wiki is None:
        if parts:
            raise click.UsageError("--parts needs a wiki's name, such as enwiki, not files.")
        build(verified_dumps(sources), is_partial)
        return
    export = download(wiki, mirror, parts, kb, checks_disk=not no_disk_check)
    is_partial = export.is_partial if is_partial is None else is_partial
    build([part.path for part in export.parts], is_partial)
    for folder in delete_older_months(export):
        say(f"Deleted the older download {folder}.")
    say(f"You can delete {export.folder}: only another build would use it.")
