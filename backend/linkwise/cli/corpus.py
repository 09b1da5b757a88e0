"""Annotates a stream of batches in order: in this process, on all cores, or on a cluster."""

import socket
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from linkwise.api.linker import Linker
from linkwise.api.results import Link
from linkwise.cli.documents import Batch, Input, Unreadable
from linkwise.cli.formats import as_file, as_line, as_listing
from linkwise.errors import LinkwiseError
from linkwise.system.parallel import open_pool
from linkwise.text.documents.formats import MARKUPS

POOL_AFTER_BYTES = 2**23  # on two cores, a pool takes about this much to repay its start
TRICKLE_BYTES = 2**14  # lines that come in smaller lots than this are not queueing up


class Rewritten(NamedTuple):
    """A file with links written in."""

    path: str
    data: bytes
    links: int


Output = list[str | bytes | Rewritten | Unreadable]


class Fingerprint(NamedTuple):
    """Equal for copies of the same files, on any machine."""

    knowledge_base: str
    model: int

    @classmethod
    def of(cls, linker: Linker) -> "Fingerprint":
        in_links = zlib.crc32(linker.knowledge.statistics.arrays.in_link_counts.data)
        model = zlib.crc32(linker.model_path.read_bytes())
        return cls(f"{linker.knowledge.about} {in_links}", model)


@dataclass(frozen=True)
class Job:
    kb: Path | None
    format_name: str | None  # None for each file's own
    options: dict[str, Any]  # of `Linker.annotate`

    def run(self, linker: Linker, batch: Batch) -> Output:
        def link(entry: Input) -> list[Link]:
            return linker.annotate(entry.document, **self.options)

        name = self.format_name or batch.format
        if self.format_name and name not in MARKUPS:
            return [
                as_listing(entry, link(entry), name) if isinstance(entry, Input) else entry
                for entry in batch.documents()
            ]
        if batch.first_line is None:
            return [_rewrite(batch, link, name)]
        output: Output = []
        for line, entry in batch.lines():  # a blank or bad line goes out as it came in
            output.append(as_line(entry, link(entry), name) if isinstance(entry, Input) else line)
            output += [entry] if isinstance(entry, Unreadable) else []
        return output

    def run_in_worker(self, expected: Fingerprint, batch: Batch) -> Output:
        return self.run(_workers_linker(self.kb, expected), batch)


def _rewrite(
    batch: Batch, link: Callable[[Input], list[Link]], markup: str
) -> Rewritten | Unreadable:
    [entry] = batch.documents()
    if isinstance(entry, Unreadable):
        return entry
    links = link(entry)
    try:
        return Rewritten(batch.path, as_file(entry, links, markup), len(links))
    except LinkwiseError as error:
        return Unreadable(batch.place, str(error))


def annotate_corpus(
    linker: Linker,
    job: Job,
    batches: Iterator[Batch],
    write: Callable[[Output], None],
    workers: int,
    scheduler: str | None,
) -> None:
    if not scheduler:
        backlog = 0
        for batch in batches:
            if workers > 1 and backlog >= POOL_AFTER_BYTES:
                batches = chain([batch], batches)
                break
            write(job.run(linker, batch))
            if batch.first_line is None or len(batch.data) >= TRICKLE_BYTES:
                backlog += len(batch.data)
        else:
            return
    task = partial(job.run_in_worker, Fingerprint.of(linker))
    with open_pool(workers, scheduler) as pool:
        if scheduler:  # a faulty cluster is reported now, even if a pipe has yet to send anything
            pool.executor.submit(task, Batch("-", first_line=1)).result()
        pool.stream(task, batches, write)


@lru_cache(maxsize=1)
def _workers_linker(kb: Path | None, expected: Fingerprint) -> Linker:
    worker = f"A worker on {socket.gethostname()}"
    try:
        linker = Linker.load(kb)
    except (LinkwiseError, OSError) as error:
        raise LinkwiseError(f"{worker} cannot start linking. {error}") from error
    found = Fingerprint.of(linker)
    if found.knowledge_base != expected.knowledge_base:
        other = f"knowledge base ({linker.knowledge.path})"
    elif found.model != expected.model:
        other = f"model ({linker.model_path})"
    else:
        return linker
    raise LinkwiseError(
        f"{worker} has another {other} than this command. Give both the same files."
    )
