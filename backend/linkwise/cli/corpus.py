"""Annotates a stream of batches in order: in this process, on all cores, or on a cluster."""

import socket
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from linkwise.api.documents import in_source
from linkwise.api.linker import Linker
from linkwise.api.listings import csv_rows, link_json
from linkwise.api.results import Link
from linkwise.cli import terminal
from linkwise.cli.documents import OUT_OF_MEMORY
from linkwise.cli.given_spans import link_spans
from linkwise.cli.in_place import Edit
from linkwise.cli.listings import Listing
from linkwise.cli.printing import page
from linkwise.errors import FileError, LinkwiseError
from linkwise.system.parallel import open_pool
from linkwise.text.documents import Document, parse
from linkwise.text.documents.formats import MARKUPS
from linkwise.text.inputs import Batch, Record, Unreadable

POOL_AFTER = 2**23  # characters; on two cores, a pool takes about this much to repay its start
TRICKLE = 2**14  # records that come in smaller lots than this are not queueing up


class Sample(NamedTuple):
    """A batch's first document, from which the command tells its language."""

    blocks: list[str]
    links: int


Output = list[str | bytes | Edit | Sample | Unreadable]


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
    output: str | None  # None to edit each file
    is_dry_run: bool
    listing: Listing
    spans_field: str | None
    options: dict[str, Any]  # of `Linker.annotate`

    def run(self, linker: Linker, batch: Batch) -> Output:
        output: Output = []
        samples: list[Sample] = []
        for entry in batch:
            if not isinstance(entry, Record):
                # Beside documents with links written in, the rest of a file goes out as it came.
                output += [entry] if isinstance(entry, Unreadable) or self.output in MARKUPS else []
                continue
            try:
                document = parse(entry.text, entry.format)
                if self.spans_field:
                    links = list(link_spans(linker, entry, self.spans_field, self.options))
                else:
                    links = linker.annotate(document, **self.options)
                    samples = samples or [Sample(document.blocks, len(links))]
                output.append(self._result(entry, document, links))
            except FileError:
                raise
            except (LinkwiseError, MemoryError) as error:
                reason = OUT_OF_MEMORY if isinstance(error, MemoryError) else str(error)
                output.append(Unreadable(entry.place, reason))
                if entry.line and self.output in MARKUPS:
                    output.append(entry.with_text(entry.text))
        return [*output, *samples]

    def run_in_worker(self, expected: Fingerprint, batch: Batch) -> Output:
        return self.run(_workers_linker(self.kb, expected), batch)

    def _result(self, record: Record, document: Document, links: list[Link]) -> str | bytes | Edit:
        match self.output:
            case "view":
                return page(record.id, terminal.view(document.blocks, links))
            case "table":
                return page(record.id, terminal.table(links))
            case "json":
                listed = list(map(link_json, in_source(document, links)))
                return self.listing.json(record, links=listed)
            case "csv":
                return self.listing.csv(record, csv_rows(record.id, in_source(document, links)))
        written = document.write(links, self.output)
        if not self.output:
            return Edit.of(record, written, len(links), self.is_dry_run)
        # Markup keeps its encoding. A file of plain text becomes a new document, in UTF-8.
        is_new = record.format == "text" and not record.line
        return written.encode() if is_new else record.with_text(written)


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
            if workers > 1 and backlog >= POOL_AFTER:
                batches = chain([batch], batches)
                break
            write(job.run(linker, batch))
            records = [entry for entry in batch if isinstance(entry, Record)]
            size = sum(len(record.text) for record in records)
            if size >= TRICKLE or not all(record.line for record in records):
                backlog += size
        else:
            return
    task = partial(job.run_in_worker, Fingerprint.of(linker))
    with open_pool(workers, scheduler) as pool:
        if scheduler:  # a faulty cluster is reported now, even if a pipe has yet to send anything
            pool.executor.submit(task, []).result()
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
