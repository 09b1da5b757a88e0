"""The half-built knowledge base: a DuckDB over the shards, which spills to disk as it needs to."""

import glob
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb

from linkwise.errors import LinkwiseError
from linkwise.knowledge.build.shards import NULL, TABLES, Shards

Staging = duckdb.DuckDBPyConnection

MEMORY_LIMIT = 2_500_000_000  # bytes; beyond it, DuckDB spills to the workspace
MEMORY_A_THREAD = 600_000_000  # what a thread holds of a join or a count cannot be spilled
CHUNK_ROWS = 20_000
LINKS_AT_ONCE = 10_000_000  # so many can be grouped or sorted without spilling


@contextmanager
def open_staging(shards: Shards, folder: Path, workers: int) -> Iterator[Staging]:
    config: dict[str, Any] = {
        "threads": max(1, min(workers, MEMORY_LIMIT // MEMORY_A_THREAD)),
        "memory_limit": f"{MEMORY_LIMIT}B",
        "temp_directory": str(folder / "spill"),
        "preserve_insertion_order": False,
    }
    try:
        with duckdb.connect(config=config) as staging:
            staging.execute("SET enable_progress_bar = false")
            for table, columns in TABLES.items():
                lines = read_lines(shards.folder, f"*/{table}-*.zst", columns)
                staging.execute(f"CREATE VIEW {table} AS FROM {lines}")
            yield staging
    except duckdb.IOException as error:
        raise OSError(error) from error  # which the workspace explains
    except duckdb.OutOfMemoryException as error:
        raise LinkwiseError(
            f"Counting ran out of memory, or of disk to spill to ({str(error).splitlines()[0]}). "
            "Free some of either, or try fewer --workers."
        ) from error


def read_lines(folder: Path, names: str, columns: str) -> str:
    """SQL for the rows of the compressed, tab-separated files whose names match."""
    pattern = f"{glob.escape(str(folder))}/{names}".replace("'", "''")
    return f"""read_csv('{pattern}', columns = {{{columns}}},
        delim = '\t', quote = '', escape = '', header = false, auto_detect = false,
        compression = 'zstd', hive_partitioning = false, nullstr = '{NULL}')"""


def rows(staging: Staging, query: str) -> Iterator[tuple[Any, ...]]:
    with staging.cursor() as cursor:
        cursor.execute(query)
        while chunk := cursor.fetchmany(CHUNK_ROWS):
            yield from chunk


def passes_over_links(staging: Staging) -> int:
    return int(value(staging, "SELECT count(*) FROM links")) // LINKS_AT_ONCE + 1


def in_ranges(staging: Staging, query: str, ids: int, step: int) -> Iterator[dict[str, Any]]:
    """Whole columns, which are quicker than rows, for each range of ids from $1 up to $2."""
    with staging.cursor() as cursor:
        for first in range(0, ids, step):
            yield cursor.execute(query, [first, first + step]).fetchnumpy()


def value(staging: Staging, query: str, *parameters: object) -> Any:
    return staging.execute(query, parameters).fetchall()[0][0]
