"""Finds, downloads and checks the dumps that a build starts from."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import click

from linkwise.cli.bars import progress_bars
from linkwise.cli.printing import note
from linkwise.knowledge.locations import default_path
from linkwise.wiki.addresses import is_local, wikimedia_host
from linkwise.wiki.checksums import verify
from linkwise.wiki.download import Downloader
from linkwise.wiki.download_space import check_space, describe_space
from linkwise.wiki.dump import common_site, find_dumps
from linkwise.wiki.exports import Export, download_export, find_export, is_wiki_name
from linkwise.wiki.site import Site

# The numbers that MediaWiki leaves to a wiki's own namespaces.
OWN_NAMESPACES = {*range(100, 200, 2), *range(3000, 5000, 2)}


def wiki_named(sources: tuple[str, ...]) -> str | None:
    """Judged from the text as typed, so that ./enwiki is never a download."""
    names = [source for source in sources if is_wiki_name(source) and not Path(source).exists()]
    if names and len(sources) > 1:
        raise click.UsageError(
            f"There is no file or folder {names[0]}. To download that wiki, give its name alone."
        )
    return names[0] if names else None


def verified_dumps(sources: tuple[str, ...]) -> list[Path]:
    dumps = find_dumps([Path(source) for source in sources])
    with progress_bars() as report:
        verify(dumps, report)
    return dumps


def download(
    wiki: str, mirror: str, parts: int | None, kb: Path | None, checks_disk: bool
) -> Export:
    with closing(Downloader(warn=note)) as downloader:
        export = find_export(downloader, mirror, wiki, parts)
        note(f"{wiki} of {export.month}: {len(export.parts)} of {export.parts_in_all} files.")
        for line in describe_space(export):
            note(line)
        if checks_disk:
            check_space(export, kb or default_path(wiki))
        with progress_bars() as report:
            download_export(downloader, export, report)
    return export


def site_of(dumps: list[Path], site_url: str | None, namespaces: Sequence[str]) -> Site:
    """Say what may be amiss before the work starts."""
    site = common_site(dumps, site_url).with_content(namespaces)
    name, url = dumps[0].name, site.article_url
    if site.is_url_guessed:
        note(
            f"{name} names no site, so links and requests for summaries will go to {url}. "
            "If it is from another wiki, give --site-url."
        )
    elif is_local(url) and not site_url:
        note(
            f"{name} names {url} as its site, so links will only work on the machine that runs "
            "that wiki. Give its public address with --site-url."
        )
    own = [title for number, title in site.namespaces.items() if number in OWN_NAMESPACES]
    if own and not namespaces and not wikimedia_host(url):
        note(f"Pages in these namespaces are left out: {', '.join(own)}. --namespace adds one.")
    return site
