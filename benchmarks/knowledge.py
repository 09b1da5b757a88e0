"""What updates gain, and what smaller packs lose."""

import json
import os
import re
import shutil
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from html import unescape
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch
from urllib.parse import parse_qsl, urlsplit

import click
import numpy as np
from dumps import xml_files
from tables import heading, row

from linkwise import Linker
from linkwise.knowledge.base import KnowledgeBase
from linkwise.knowledge.build.pipeline import build
from linkwise.knowledge.packs.reading import open_pack
from linkwise.knowledge.packs.writing import write_pack
from linkwise.knowledge.updates import days
from linkwise.knowledge.updates.merging import SITE
from linkwise.knowledge.updates.updating import update
from linkwise.learning.gold import read_gold
from linkwise.wiki.articles import digest_items
from linkwise.wiki.digests import day_of, title_of
from linkwise.wiki.wikitext import read_wikitext

PATH = click.Path(exists=True, path_type=Path)
DIGEST = r"<page>\s*<title>(Current events {} [^<]*)<.*?<text[^>]*>([^<]*).*?</page>"

Story = tuple[str, list[str]]  # a text, and the titles that its editors linked


class Tally:
    """Topics by story. One that the knowledge base lacks is missed, and not left out."""

    def __init__(self, reference: KnowledgeBase) -> None:
        self.reference, self.wanted, self.known = reference, 0, 0
        self.links: list[tuple[float, bool]] = []  # score, and whether it is right

    def add(self, linker: Linker, stories: Iterable[Story]) -> None:
        self.threshold = linker.model.detector("news").thresholds["normal"]
        for text, titles in stories:
            wanted = dict(zip(self._resolved(titles), titles, strict=True))
            links = linker.annotate(text, threshold=self.threshold / 2)
            found = self._resolved([link.title for link in links])
            self.links += [(link.score, t in wanted) for link, t in zip(links, found, strict=True)]
            self.wanted += len(wanted)
            self.known += len(wanted) - linker.knowledge.find_all(wanted.values()).count(None)

    def _resolved(self, titles: list[str]) -> list[int | str]:
        found = zip(self.reference.find_all(titles), titles, strict=True)
        return [title if topic is None else topic for topic, title in found]

    def curve(self) -> tuple[np.ndarray, np.ndarray, int]:
        """Precision and recall as the threshold falls, and the place of the normal one."""
        scores, are_right = np.array(sorted(self.links, reverse=True)).T
        right = 100 * are_right.cumsum()
        normal = (scores >= self.threshold).sum() - 1
        return right / np.arange(1, len(right) + 1), right / self.wanted, normal

    def cells(self) -> list[str]:
        precision, recall, normal = self.curve()
        one, other = precision[normal], recall[normal]
        figures = 100 * self.known / self.wanted, one, other, 2 * one * other / (one + other)
        return [f"{figure:.1f}" for figure in figures]


@click.group()
def main() -> None:
    pass


@main.command()
@click.argument("sample", type=PATH)
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--titles", type=PATH, multiple=True)
@click.option("--year", default=2026)
@click.option("--step", default=7, help="Days between updates.")
def replay(sample: Path, folder: Path, titles: tuple[Path], year: int, step: int) -> None:
    """Build without a year's digests, then score each week before it is added.

    The build stays in FOLDER, for another run.
    """
    if not (frozen_path := folder / "frozen.sqlite").exists():
        _build_without(year, sample, titles, frozen_path)
    digests = json.loads((folder / "digests.json").read_text())
    frozen, path = Linker.load(frozen_path), shutil.copy(frozen_path, folder / "updated.sqlite")
    parts = {"All items": lambda _: True, "Sentences": lambda item: item.rstrip().endswith(".")}
    tallies = {(part, kb): Tally(frozen.knowledge) for part in parts for kb in (False, True)}
    first, last = date(year, 1, 1), max(map(day_of, digests))
    seconds = []
    with _serving(digests), TemporaryDirectory() as home:
        os.environ["LINKWISE_HOME"] = home
        for start in range(step, (last - first).days + 1, step):
            with patch.object(days, "last_finished", return_value=first + timedelta(start - 1)):
                before = time.process_time()
                update(path, print)
                seconds.append(time.process_time() - before)
            week = [title_of(first + timedelta(start + offset)) for offset in range(step)]
            updated = Linker.load(path)
            for (part, is_updated), tally in tallies.items():
                stories = [
                    _story(digests[title], parts[part]) for title in week if title in digests
                ]
                tally.add(updated if is_updated else frozen, stories)

    heading("Text", "Updated", "Topics known", "Precision", "Recall", "F1", "Recall at the first's")
    for (part, is_updated), tally in tallies.items():
        (precision, recall, _), (aims, _, normal) = tally.curve(), tallies[part, False].curve()
        level = recall[precision >= aims[normal]].max(initial=0)
        row(f"{part} ({tally.wanted:,} topics)", is_updated, *tally.cells(), f"{level:.1f}")
    print(f"\n{len(seconds)} updates of {step} days, each {np.median(seconds):.1f} s of CPU.")


@main.command()
@click.argument("folder", type=PATH)
@click.option("--year", default=2026)
def month(folder: Path, year: int) -> None:
    """Time one update with January's digests, on the build that `replay` left in FOLDER."""
    digests = json.loads((folder / "digests.json").read_text())
    with _serving(digests), TemporaryDirectory() as home:
        os.environ["LINKWISE_HOME"] = home
        path = shutil.copy(folder / "frozen.sqlite", Path(home, "kb.sqlite"))
        KnowledgeBase(path).close()  # which makes its arrays
        with patch.object(days, "last_finished", return_value=date(year, 1, 31)):
            start = time.perf_counter()
            before, after = update(path, print)
        added = len(after.digest_days) - len(before.digest_days)
        print(f"{added} days in {time.perf_counter() - start:.1f} s.")


def _build_without(year: int, sample: Path, titles: tuple[Path], path: Path) -> None:
    pattern, digests = re.compile(DIGEST.format(year), re.DOTALL), {}
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as folder:
        for name, data in xml_files(sample):
            xml = data.decode()
            digests |= {title_of(day_of(day)): unescape(text) for day, text in pattern.findall(xml)}
            Path(folder, name).write_text(pattern.sub("", xml), "utf-8")
        path.with_name("digests.json").write_text(json.dumps(digests))
        build([Path(folder)], path, titles=titles, is_partial=True, workers=os.cpu_count() or 1)


def _story(wikitext: str, is_wanted) -> Story:
    """A digest's other items are headings, which are often a bare title."""
    prose = read_wikitext("\n".join(filter(is_wanted, digest_items(wikitext).splitlines())), SITE)
    return prose.text, prose.targets


@contextmanager
def _serving(digests: dict[str, str]) -> Iterator[None]:
    class Api(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            pages = [
                {"title": title, "revisions": [{"slots": {"main": {"content": digests[title]}}}]}
                if title in digests
                else {"title": title, "missing": True}
                for title in dict(parse_qsl(urlsplit(self.path).query))["titles"].split("|")
            ]
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"query": {"pages": pages}}).encode())

        def log_message(self, *_: object) -> None:
            pass

    with HTTPServer(("127.0.0.1", 0), Api) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        os.environ["LINKWISE_API_URL"] = f"http://127.0.0.1:{server.server_port}/w/api.php"
        yield
        server.shutdown()


@main.command()
@click.argument("kb", type=PATH)
@click.argument("gold", type=PATH)
@click.argument("megabytes", type=float, nargs=-1)
def sizes(kb: Path, gold: Path, megabytes: tuple[float, ...]) -> None:
    """Quality against the size of a pack with no text. The model is the same for all."""
    whole = Linker.load(kb)
    stories = [
        (story.text, [*story.topics, *(link.title for link in story.links)])
        for story in read_gold(gold)
    ]
    heading("Pack, MB", "Unpacked, MB", "Topics", "Topics known", "Precision", "Recall", "F1")
    for size in (None, *megabytes):
        with TemporaryDirectory() as folder:
            packed, unpacked = Path(folder, "kb.pack"), Path(folder, "kb.sqlite")
            about = write_pack(kb, packed, size=size and round(size * 10**6))
            with open_pack(packed) as pack:
                pack.restore(unpacked)
            tally = Tally(whole.knowledge)
            tally.add(Linker(KnowledgeBase(unpacked), whole.model), stories)
            on_disk = [f"{path.stat().st_size / 10**6:.1f}" for path in (packed, unpacked)]
            row(*on_disk, f"{about.topics:,}", *tally.cells())


if __name__ == "__main__":
    main()
