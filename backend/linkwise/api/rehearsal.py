"""Compile the kernels in another process, by linking one sentence with a tiny knowledge base.

On the first run that takes as long as unpacking the starter, so the two go on side by side.
"""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from linkwise.knowledge import in_links, schema
from linkwise.knowledge.about import About
from linkwise.knowledge.base import KnowledgeBase

TITLES = ("United Nations", "New York City")
SENTENCE = "The United Nations met in New York City."

_SCRIPT = """from linkwise import Linker
from linkwise.api.rehearsal import SENTENCE, tiny_knowledge_base
with tiny_knowledge_base() as knowledge:
    Linker(knowledge).annotate(SENTENCE, threshold=0)"""


@contextmanager
def compiling_kernels() -> Iterator[None]:
    """If it fails, each kernel is compiled when it is first used."""
    command, nothing = [sys.executable, "-P", "-c", _SCRIPT], subprocess.DEVNULL
    with subprocess.Popen(command, stdin=nothing, stdout=nothing, stderr=nothing):
        yield


@contextmanager
def tiny_knowledge_base() -> Iterator[KnowledgeBase]:
    size, ids, counts = len(TITLES), np.arange(len(TITLES)), [50] * len(schema.VIEWS)
    site = "tiny", "Tiny", "en", "https://wiki.invalid/", ""
    with TemporaryDirectory() as folder:
        with schema.create(path := Path(folder, "tiny.sqlite")) as database:
            schema.write_about(database, About(*site, True, False, 1000, size, size, sources=[]))
            for row, title in enumerate(TITLES):
                schema.insert(database, "topics", [(row, title, 0, True, None)])
                schema.insert(database, "anchors", [(row, title, *counts, *counts)])
                schema.insert(database, "senses", [(row, row, schema.Naming.TITLE, *counts)])
            schema.insert(database, "in_links", in_links.encode(ids, ids[::-1]))
        with closing(KnowledgeBase(path)) as knowledge:
            yield knowledge
