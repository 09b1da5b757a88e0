"""Finds or downloads the dumps for a build, and checks all it can before the work starts."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import click

from linkwise.cli.bars import progress_bars
from linkwise.cli.build.building import Options, build_and_train
from linkwise.cli.build.destination import Destination
from linkwise.cli.printing import note
from linkwise.errors import LinkwiseError
from linkwise.knowledge.build.shards import resume_folder
from linkwise.knowledge.locations import default_path
from linkwise.wiki.addresses import NO_ADDRESS, article_url_from, is_local, wikimedia_host
from linkwise.wiki.arriving import downloading
from linkwise.wiki.checksums import verify
from linkwise.wiki.download import Downloader
from linkwise.wiki.download_space import describe_space, shortage
from linkwise.wiki.dump_files import DumpFiles
from linkwise.wiki.exports import Export, delete_older_months, find_export, is_wiki_name
from linkwise.wiki.site import Site

CURE = "Another --mirror may do better. What has been downloaded is kept."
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


def build_files(sources: Sequence[Path], options: Options) -> list[str]:
    dumps = DumpFiles.find(sources)
    site = _site_of(dumps, options.site_url, options.namespaces)
    path = options.kb or default_path(site.wiki)
    destination = Destination(path, options.force, [*dumps.paths, *options.titles])
    if dumps.lacks_parts() and options.is_partial is not False:
        destination.approve_part(site.wiki)
    with progress_bars() as report:
        verify(dumps.paths, report)
        return build_and_train(dumps, site, destination, options, report)


def build_download(
    wiki: str, mirror: str, parts: int | None, checks_disk: bool, options: Options
) -> list[str]:
    if options.site_url is not None:
        article_url_from(options.site_url)  # refuse a wrong one now, and not after a long download
    destination = Destination(options.kb or default_path(wiki), options.force, options.titles)
    with closing(Downloader(note, CURE)) as downloader:
        export = find_export(downloader, mirror, wiki, parts)
        if export.is_partial:
            destination.approve_part(wiki)
        if options.is_partial is None:
            options = replace(options, is_partial=export.is_partial)
        keeps_files = _find_room(export, destination.path, checks_disk)
        with (
            progress_bars() as report,
            downloading(downloader, export, keeps_files, report) as dumps,
        ):
            site = _site_of(dumps, options.site_url, options.namespaces)
            outcome = build_and_train(dumps, site, destination, options, report)
    outcome += [f"Deleted the older download {folder}." for folder in delete_older_months(export)]
    if keeps_files:
        outcome.append(f"You can delete {export.folder}: only another build would use it.")
    return outcome


def _find_room(export: Export, knowledge_path: Path, checks_disk: bool) -> bool:
    """Say what the download takes. Returns whether there is room to keep its files."""
    note(f"{export.wiki} of {export.month}: {len(export.parts)} of {export.parts_in_all} files.")
    for line in describe_space(export):
        note(line)
    resumed = sum(path.stat().st_size for path in resume_folder(knowledge_path).glob("*/*"))
    if resumed:
        note("The files that an earlier run has read are not fetched again.")
    if not shortage(export, knowledge_path, resumed, keeps_files=True):
        return True
    if checks_disk and (lack := shortage(export, knowledge_path, resumed, keeps_files=False)):
        raise LinkwiseError(
            f"{lack} Take fewer --parts, put LINKWISE_HOME or --kb on another disk, or try anyway "
            "with --no-disk-check."
        )
    note("Room is short, so each file is deleted once it has been read.")
    return False


def _site_of(dumps: DumpFiles, site_url: str | None, namespaces: Sequence[str]) -> Site:
    """Say what may be amiss before the work starts."""
    site = dumps.site(site_url).with_content(namespaces)
    name, url = dumps.paths[0].name, site.article_url
    if url == NO_ADDRESS:
        note(
            f"{name} names no site, so its links will lead nowhere. Give its address with "
            "--site-url, such as https://en.wikipedia.org."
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
