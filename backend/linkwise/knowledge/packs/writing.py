"""Write a pack."""

import os
import sqlite3
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import asdict, replace
from itertools import chain, compress
from pathlib import Path
from typing import Any
from zipfile import ZipFile, ZipInfo

import numpy as np
import zstandard

from linkwise.arrays.kernel import Bools, Ints
from linkwise.errors import LinkwiseError
from linkwise.knowledge import in_links, schema
from linkwise.knowledge.about import About, read_about
from linkwise.knowledge.columns import CHUNK_ROWS, NULL, StoredColumns
from linkwise.knowledge.packs import coding
from linkwise.knowledge.packs.pruning import Selection, select
from linkwise.system import files
from linkwise.system.parallel import Pool
from linkwise.system.progress import Report, silent
from linkwise.system.workspaces import workspace

COMPRESSION_LEVEL = 19
TEXT_ROWS = 20_000  # in a chunk of paragraphs
ARTICLE_ROWS = 200
NEAR_ENOUGH = 0.9  # of the size that was asked for
MOST_TRIES = 8

Chunk = Mapping[str, Any]  # columns by name: arrays of integers, or lists of texts


def write_pack(
    source: Path,
    target: Path,
    model: Path | None = None,
    *,
    has_text: bool = False,
    size: int | None = None,
    report: Report = silent,
) -> About:
    """Pack the sound knowledge base at `source` into at most `size` bytes. Says what was kept."""
    with (
        workspace(target) as folder,
        closing(schema.connect(source)) as database,
        schema.reporting_damage(source),
    ):
        packer = _Packer(source, database, model, has_text, report)
        draft = folder / "whole"
        about = packer.write(draft, Selection.everything(packer.tables, packer.senses))
        if size and draft.stat().st_size > size:
            draft, about = _prune_to(size, packer, draft)
        files.put_in_place(draft, target, [source, *filter(None, [model])])
    return about


def _prune_to(size: int, packer: "_Packer", whole: Path) -> tuple[Path, About]:
    """Size grows about as a power of the share of topics, so interpolate between logarithms."""
    too_large, fitting, best = (1.0, whole.stat().st_size), None, None
    for attempt in range(MOST_TRIES):
        aim = size * (1 + NEAR_ENOUGH) / 2
        power = np.divide(*np.log(np.divide(too_large, fitting))) if fitting else 2
        share = max(too_large[0] * (aim / too_large[1]) ** power, 1 / packer.tables.topics)
        draft = whole.with_name(str(attempt))
        about = packer.write(draft, select(packer.tables, packer.senses, share))
        if (reached := draft.stat().st_size) > size:
            too_large = share, reached
            continue
        fitting, best = (share, reached), (draft, about)
        if reached >= NEAR_ENOUGH * size:
            break
    if not best:
        raise LinkwiseError(
            f"This knowledge base does not fit in {size:,} bytes. The smallest pack that was tried "
            f"took {too_large[1]:,}."
        )
    return best


class _Packer:
    def __init__(
        self,
        source: Path,
        database: sqlite3.Connection,
        model: Path | None,
        has_text: bool,
        report: Report,
    ) -> None:
        self._database, self._model, self._has_text = database, model, has_text
        self._source, self._report = source, report
        self.tables = StoredColumns(source)
        self.senses = self.tables.integers("senses", list(schema.columns_of("senses")))
        self._titles = list(chain.from_iterable(self.tables.texts("topics", "title")))

    def write(self, path: Path, kept: Selection) -> About:
        numbers = np.cumsum(kept.topics) - 1  # each topic's id in the pack
        about = replace(
            read_about(self._database),
            topics=int(kept.topics.sum()),
            anchors=int(kept.anchors.sum()),
        )
        header = {
            "version": coding.FORMAT_VERSION,
            "about": asdict(about),
            "unpacked_bytes": self._source.stat().st_size,
        }
        chunks = {
            "topics": self._topics(kept.topics),
            **self._anchors_and_senses(kept, numbers),
            "in_links": self._in_links(kept.targets, numbers),
            **{
                table: self._rows(table, columns, kept.targets, numbers)
                for table, columns in self._other_tables(bool(kept.targets.all())).items()
            },
        }
        cores = os.cpu_count() or 1
        with ZipFile(path, "w") as archive, ThreadPoolExecutor(cores) as threads:
            # A bare ZipInfo has a fixed date, so the same tables give the same file.
            archive.writestr(ZipInfo(coding.HEADER), coding.encode_texts(header))
            if self._model:
                archive.writestr(ZipInfo(coding.MODEL), self._model.read_bytes())
            stage = "Packing" if kept.targets.all() else f"Trying {kept.targets.sum():,} topics"
            for done, (table, content) in enumerate(chunks.items()):
                self._report(stage, done, len(chunks))
                for name, data in Pool(threads, cores).map(_compress, _members(table, content)):
                    archive.writestr(ZipInfo(name), data)
            self._report(stage, len(chunks), len(chunks))
        return about

    def _topics(self, kept: Bools) -> Iterator[Chunk]:
        columns = ["kind", "has_page", "depth"]
        values = self.tables.integers("topics", columns)[kept].T
        titles = list(compress(self._titles, kept))
        return _in_chunks({"title": titles, **dict(zip(columns, values, strict=True))})

    def _anchors_and_senses(self, kept: Selection, numbers: Ints) -> dict[str, Iterator[Chunk]]:
        """An anchor is stored by way of one of its topics, whose title it most likely repeats."""
        senses = self.senses[kept.senses]
        anchors, topics, namings, linked = senses.T[:4]
        homes = np.full(self.tables.anchors, NULL)
        best_last = np.lexsort((linked, namings > 0, anchors))
        homes[anchors[best_last]] = topics[best_last]

        # Anchors that have the same counts at zero come together, which unpacks faster.
        columns = schema.LINKED + schema.MENTIONED
        counts = self.tables.integers("anchors", columns)
        order = np.lexsort((homes, (counts > 0) @ (1 << np.arange(len(columns)))))
        order = order[kept.anchors[order]]
        phrases = list(chain.from_iterable(self.tables.texts("anchors", "phrase")))
        changes = coding.differences(
            [phrases[anchor] for anchor in order.tolist()],
            ["" if home == NULL else self._titles[home] for home in homes[order].tolist()],
        )
        homes = np.where(homes == NULL, NULL, numbers[homes])
        anchor_columns = dict(zip(columns, counts[order].T, strict=True))

        places = np.empty(self.tables.anchors, np.int64)
        places[order] = np.arange(len(order))
        senses[:, 0], senses[:, 1] = places[anchors], numbers[topics] - homes[anchors]
        senses = senses[senses[:, 0].argsort(kind="stable")]
        return {
            "anchors": _in_chunks({"topic": homes[order], **changes, **anchor_columns}),
            "senses": _in_chunks(dict(zip(schema.columns_of("senses"), senses.T, strict=True))),
        }

    def _in_links(self, targets: Bools, numbers: Ints) -> Iterator[Chunk]:
        for topics, articles in self.tables.in_links():
            if (is_kept := targets[topics]).any():
                yield in_links.as_gaps(
                    numbers[topics[is_kept]], numbers[articles[is_kept]]
                )._asdict()

    def _other_tables(self, is_whole: bool) -> dict[str, str]:
        """What is selected of each. Linking needs no categories, and training needs all topics."""
        facts = "*" if self._has_text else "topic, page_id, wikidata, NULL"
        tables = {"redirects": "*", "page_facts": facts, "listed_topics": "*"}
        for table, is_kept in (
            ("categories", is_whole),
            ("topic_categories", is_whole),
            ("first_paragraphs", self._has_text),
            ("articles", self._has_text and is_whole),
        ):
            if is_kept:
                tables[table] = "*"
        return tables

    def _rows(self, table: str, selected: str, targets: Bools, numbers: Ints) -> Iterator[Chunk]:
        kinds = schema.columns_of(table)
        count = {"first_paragraphs": TEXT_ROWS, "articles": ARTICLE_ROWS}.get(table, CHUNK_ROWS)
        cursor = self._database.execute(f"SELECT {selected} FROM {table} ORDER BY 1")
        while rows := cursor.fetchmany(count):
            if "topic" in kinds:
                place = list(kinds).index("topic")
                rows = [row for row in rows if targets[row[place]]]
            chunk: dict[str, Any] = {
                name: [row[place] for row in rows]
                if kind == "TEXT"
                else np.array([NULL if row[place] is None else row[place] for row in rows], int)
                for place, (name, kind) in enumerate(kinds.items())
            }
            yield chunk | {"topic": numbers[chunk["topic"]]} if "topic" in kinds else chunk


def _in_chunks(columns: Chunk) -> Iterator[Chunk]:
    for first in range(0, len(next(iter(columns.values()))), CHUNK_ROWS):
        yield {name: values[first : first + CHUNK_ROWS] for name, values in columns.items()}


def _members(table: str, chunks: Iterator[Chunk]) -> Iterator[tuple[str, bytes]]:
    for number, chunk in enumerate(chunks):
        for column, values in chunk.items():
            yield (
                coding.member_name(table, number, column),
                coding.encode_texts(values)
                if isinstance(values, list)
                else coding.encode_integers(values, (table, column) in coding.RISING),
            )


def _compress(member: tuple[str, bytes]) -> tuple[str, bytes]:
    name, data = member
    return name, zstandard.compress(data, COMPRESSION_LEVEL)
