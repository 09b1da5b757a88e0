"""`make starter`: build the package's knowledge base and model from a sample of Wikipedia."""

import os
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from linkwise.knowledge import starter
from linkwise.knowledge.base import KnowledgeBase
from linkwise.knowledge.build.pipeline import build
from linkwise.learning.gold import read_gold
from linkwise.learning.refine import train_on_gold
from linkwise.learning.train import train
from linkwise.linking.model import save_model
from linkwise.wiki.articles import Kind

LARGEST_STARTER = 25_000_000  # bytes
UNTITLED = "Untitled sample page [0-9]*"  # what the sample calls a page whose title it lost


def make_starter(sample: Path, gold: Path) -> None:
    with TemporaryDirectory() as folder:
        path = build([sample], Path(folder, "sample.sqlite"), workers=os.cpu_count() or 1)
        knowledge = KnowledgeBase(path)
        model = train_on_gold(knowledge, train(knowledge), read_gold(gold), gold.name, "news")
        packed = Path(folder, starter.PACKED.name)
        starter.pack(pruned(path), packed)
        if (size := packed.stat().st_size) > LARGEST_STARTER:
            sys.exit(f"The starter would take {size:,} bytes; the limit is {LARGEST_STARTER:,}.")
        shutil.copyfile(packed, starter.PACKED)
        save_model(model, starter.MODEL)


def pruned(path: Path) -> Path:
    """A copy with titles and counts, and no sentence of any article."""
    copy = shutil.copyfile(path, path.with_stem("pruned"))
    with closing(sqlite3.connect(copy)) as database:
        database.executescript(
            f"""DELETE FROM first_paragraphs; DELETE FROM articles;
            UPDATE topics SET kind = {Kind.UNTITLED} WHERE title GLOB '{UNTITLED}';"""
        )
    return copy


if __name__ == "__main__":
    make_starter(*map(Path, sys.argv[1:]))
