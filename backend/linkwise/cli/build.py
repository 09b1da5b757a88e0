"""`linkwise build`"""

import sys
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from linkwise import settings
from linkwise.cli.bars import progress_bars
from linkwise.cli.options import scheduler_option, workers_option
from linkwise.cli.terminal import printable

if TYPE_CHECKING:
    from linkwise.knowledge.base import KnowledgeBase
    from linkwise.progress import Report
    from linkwise.wiki.exports import Export
    from linkwise.wiki.site import Site

SHIPPED_MODEL_WIKI = "enwiki"
# The numbers that MediaWiki leaves to a wiki's own namespaces.
OWN_NAMESPACES = {*range(100, 200, 2), *range(3000, 5000, 2)}


@click.command("build")
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True, type=click.Path())
@click.option(
    "--kb",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The file to write.  [default: in the data folder, named after the wiki]",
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
    help="Take this namespace's pages as articles too. May be repeated.",
)
@click.option(
    "--parts", type=click.IntRange(1), metavar="N", help="Download only the wiki's first N files."
)
@click.option(
    "--mirror",
    metavar="URL",
    default=settings.MIRROR.read,
    help=f"Where to download from.  [default: {settings.MIRROR.name}, else Wikimedia]",
)
@click.option(
    "--no-disk-check", is_flag=True, help="Download even if the build may not fit on the disk."
)
def command(
    sources: tuple[str, ...],
    kb: Path | None,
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
    from linkwise.wiki.addresses import article_url_from
    from linkwise.wiki.exports import delete_older_months

    def build(dumps: list[Path], is_partial: bool | None) -> None:
        site = _site_of(dumps, site_url, namespaces)
        _build(dumps, site, kb, trains, workers=workers, scheduler=scheduler, is_partial=is_partial)

    if site_url is not None:
        article_url_from(site_url)  # refuse a wrong one now, and not after a long download
    wiki = _wiki_named(sources)
    if wiki is None:
        if parts:
            raise click.UsageError("--parts needs a wiki's name, such as enwiki, not files.")
        build(_verified_dumps(sources), is_partial)
        return
    export = _download(wiki, mirror, parts, kb, checks_disk=not no_disk_check)
    is_partial = export.is_partial if is_partial is None else is_partial
    build([part.path for part in export.parts], is_partial)
    for folder in delete_older_months(export):
        click.echo(printable(f"Deleted the older download {folder}."))
    click.echo(printable(f"You can delete {export.folder}: only another build would use it."))


def _wiki_named(sources: tuple[str, ...]) -> str | None:
    """Judged from the text as typed, so that ./enwiki is never a download."""
    from linkwise.wiki.exports import is_wiki_name

    names = [source for source in sources if is_wiki_name(source) and not Path(source).exists()]
    if names and len(sources) > 1:
        raise click.UsageError(
            f"There is no file or folder {names[0]}. To download that wiki, give its name alone."
        )
    return names[0] if names else None


def _verified_dumps(sources: tuple[str, ...]) -> list[Path]:
    from linkwise.wiki.checksums import verify
    from linkwise.wiki.dump import find_dumps

    dumps = find_dumps([Path(source) for source in sources])
    with progress_bars() as report:
        verify(dumps, report)
    return dumps


def _download(
    wiki: str, mirror: str, parts: int | None, kb: Path | None, checks_disk: bool
) -> "Export":
    from linkwise.knowledge.files import default_path
    from linkwise.wiki.download import Downloader
    from linkwise.wiki.download_space import check_space, describe_space
    from linkwise.wiki.exports import download_export, find_export

    with closing(Downloader(warn=_say)) as downloader:
        export = find_export(downloader, mirror, wiki, parts)
        _say(f"{wiki} of {export.month}: {len(export.parts)} of {export.parts_in_all} files.")
        for line in describe_space(export):
            _say(line)
        if checks_disk:
            check_space(export, kb or default_path(wiki))
        with progress_bars() as report:
            download_export(downloader, export, report)
    return export


def _say(message: str) -> None:
    # Progress bars replace sys.stderr, to keep such lines above them.
    click.echo(printable(message), file=sys.stderr)


def _site_of(dumps: list[Path], site_url: str | None, namespaces: Sequence[str]) -> "Site":
    """Say what may be amiss before the work starts."""
    from linkwise.wiki.addresses import is_local, wikimedia_host
    from linkwise.wiki.dump import common_site

    site = common_site(dumps, site_url).with_content(namespaces)
    name, url = dumps[0].name, site.article_url
    if site.is_url_guessed:
        _say(
            f"{name} names no site, so links and requests for summaries will go to {url}. "
            "If it is from another wiki, give --site-url."
        )
    elif is_local(url) and not site_url:
        _say(
            f"{name} names {url} as its site, so links will only work on the machine that runs "
            "that wiki. Give its public address with --site-url."
        )
    own = [title for number, title in site.namespaces.items() if number in OWN_NAMESPACES]
    if own and not namespaces and not wikimedia_host(url):
        _say(f"Pages in these namespaces are left out: {', '.join(own)}. --namespace adds one.")
    return site


def _build(
    dumps: list[Path], site: "Site", kb: Path | None, trains: bool | None, **options: Any
) -> None:
    from linkwise.knowledge.build.pipeline import build
    from linkwise.knowledge.build.shards import resume_folder
    from linkwise.knowledge.files import default_path, remember_built
    from linkwise.linking.model import model_path

    path, outcome = kb or default_path(site.wiki), list[str]()

    def finish(knowledge: "KnowledgeBase") -> None:
        about = knowledge.about
        outcome.append(
            f"Built {path} from {'part' if about.is_partial else 'all'} of {about.wiki}: "
            f"{about.articles:,} articles with links, {about.topics:,} topics, "
            f"{about.anchors:,} anchors."
        )
        outcome.append(f"Its links go to {knowledge.url('TITLE')}.")
        outcome.append(_provide_model(knowledge, model_path(path), trains, report))

    try:
        with progress_bars() as report:
            build(dumps, path, site=site, report=report, finish=finish, **options)
    finally:
        if resume_folder(path).exists():
            _say(
                f"What was read so far is kept in {resume_folder(path)}. Run the same command "
                "to go on from there, or delete that folder."
            )
    remember_built(path)
    for line in outcome:
        click.echo(printable(line))


def _provide_model(
    knowledge: "KnowledgeBase", own: Path, trains: bool | None, report: "Report"
) -> str:
    """Train one if that is called for, and say which is used."""
    kept = f"It keeps its model, {own}." if own.exists() else "It uses the model in the package."
    if trains is None:
        # A model that is already there may have learned from someone's labels.
        trains = knowledge.about.wiki != SHIPPED_MODEL_WIKI and not own.exists()
    if not trains:
        return kept

    from linkwise.learning.examples import TooFewExamplesError
    from linkwise.learning.train import train
    from linkwise.linking.model import save_model

    try:
        save_model(train(knowledge, report=report), own)
    except TooFewExamplesError as error:
        return f"This wiki is too small to train on. {error} {kept}"
    return f"Its model is {own}."
