"""`linkwise unpack`"""

import hashlib
import re
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import click

from linkwise import settings
from linkwise.cli.bars import progress_bars
from linkwise.cli.options import FILE, force_option
from linkwise.cli.printing import note, say
from linkwise.errors import FileError, LinkwiseError
from linkwise.system.progress import Report


@click.command("unpack")
@click.argument("source", metavar="FILE_OR_URL")
@click.option(
    "--kb",
    type=FILE,
    help="The file to write.  [default: in the data folder, named after the wiki]",
)
@click.option("--sha256", "digest", metavar="HEX", help="Refuse a pack with any other checksum.")
@force_option
def command(source: str, kb: Path | None, digest: str | None, force: bool) -> None:
    """Install a knowledge base that `linkwise pack` wrote.

    Other commands use it from then on. If a download stops, run the same command to go on.

    \b
    Examples:
      linkwise unpack simple.pack
      linkwise unpack https://example.org/enwiki.pack
    """
    from linkwise.knowledge import locations

    if digest is not None and not re.fullmatch("[0-9a-f]{64}", digest := digest.lower()):
        raise click.UsageError("--sha256 takes 64 hexadecimal digits, as `linkwise pack` prints.")
    fetch = _downloaded if re.match("https?://", source, re.IGNORECASE) else _on_disk
    with progress_bars() as report, fetch(source, digest, report) as pack:
        path, outcome = _install(pack, kb, force, report)
    locations.remember_built(path)
    for line in (*outcome, locations.describe_default()):
        say(line)


@contextmanager
def _on_disk(source: str, digest: str | None, report: Report) -> Iterator[Path]:
    from linkwise.wiki.checksums import digest_of

    if not (path := Path(source)).is_file():
        raise LinkwiseError(f"There is no file {path}. Name a pack, or its http or https address.")
    if digest and digest_of(path) != digest:
        raise LinkwiseError(f"{path} does not match --sha256: it is damaged, or another file.")
    yield path


@contextmanager
def _downloaded(url: str, digest: str | None, report: Report) -> Iterator[Path]:
    """The download stays until it is installed, or turns out to be damaged."""
    from linkwise.knowledge.packs.reading import DamagedPackError
    from linkwise.wiki.download import Downloader, bytes_held

    folder = settings.home() / "downloads" / "packs"
    with closing(Downloader(note)) as downloader:
        if (size := downloader.size(url)) is None:
            raise LinkwiseError(f"There is no file at {url}.")
        path = folder / f"{hashlib.sha256(f'{url} {size}'.encode()).hexdigest()[:16]}.pack"
        folder.mkdir(0o700, parents=True, exist_ok=True)
        if (free := shutil.disk_usage(folder).free) < size - bytes_held(path):
            raise LinkwiseError(f"{url} takes {size:,} bytes, and {folder} has {free:,} free.")
        downloader.save(url, path, size, digest, lambda done: report("Downloading", done, size))
    try:
        yield path
    except DamagedPackError as error:
        path.unlink()
        raise DamagedPackError(url, error.cause) from error
    path.unlink()


def _install(source: Path, kb: Path | None, force: bool, report: Report) -> tuple[Path, list[str]]:
    """Nothing is replaced until all of the pack has been checked. Also gives lines to print."""
    from linkwise.knowledge import arrays, locations, soundness
    from linkwise.knowledge.packs.reading import DamagedPackError, open_pack
    from linkwise.learning.backups import set_model_aside
    from linkwise.linking.model import load_model, model_path
    from linkwise.system import files
    from linkwise.system.overwriting import WouldReplaceError
    from linkwise.system.workspaces import workspace

    with open_pack(source) as pack:
        about, model = pack.about, pack.model
        path = kb or locations.default_path(about.wiki)
        # Even a larger pack may lack the text or the updates of what is there.
        if path.exists() and not force:
            raise WouldReplaceError(path, "is already there")
        outcome = [
            f"Unpacked {about.wiki} into {path}: {about.topics:,} topics, with names until "
            f"{about.names_until}.",
            f"Its links go to {about.article_url}TITLE.",
        ]
        with workspace(path) as folder, arrays.drafting(path, folder, [source]) as draft:
            pack.restore(draft, report)
            report("Checking", 0, 1)
            try:
                soundness.check(draft)
                arrays.index(draft)
                if model:
                    model_path(draft).write_bytes(model)
                    load_model(model_path(draft))
            except FileError as error:
                raise DamagedPackError(source, error.__cause__ or error) from error
            report("Checking", 1, 1)
            own = model_path(path)
            if own.exists() and own.read_bytes() != model:
                outcome.append(f"The model that was there is now {set_model_aside(path)}.")
            if model:
                files.put_in_place(model_path(draft), own, [source])
    return path, outcome
