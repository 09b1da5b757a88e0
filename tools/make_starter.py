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
from linkwise.knowledge.packs.writing import write_pack
from linkwise.learning.gold import read_gold
from linkwise.learning.refine import train_on_gold
from linkwise.learning.train import train
from linkwise.linking.model import save_model
from linkwise.system import files
from linkwise.wiki.articles import Kind

LARGEST_STARTER = 32_000_000  # bytes
PACK = starter.MODEL.with_name("knowledge.pack")
UNTITLED = "Untitled sample page [0-9]*"  # what the sample calls a page whose title it lost


def make_starter(sample: Path, gold: Path) -> None:
    with TemporaryDirectory() as folder:
        path = build([sample], Path(folder, "sample.sqlite"), workers=os.cpu_count() or 1)
        knowledge = KnowledgeBase(path)
        model = train_on_gold(knowledge, train(knowledge), read_gold(gold), gold.name, "news")
        packed = Path(folder, PACK.name)
        write_pack(without_made_up_facts(path), packed)
        if (size := packed.stat().st_size) > LARGEST_STARTER:
            sys.exit(f"The starter would take {size:,} bytes; the limit is {LARGEST_STARTER:,}.")
        files.write(PACK, packed.read_bytes())
        save_model(model, starter.MODEL)


def without_made_up_facts(path: Path) -> Path:
    """A copy without the sample's page ids, which are not Wikipedia's, and stand-in titles."""
    copy = shutil.copyfile(path, path.with_stem("starter"))
    with closing(sqlite3.connect(copy)) as database:
        database.executescript(
            f"""DELETE FROM page_facts;
            UPDATE topics SET kind = {Kind.UNTITLED} WHERE title GLOB '{UNTITLED}';"""
        )
    return copy


if __name__ == "__main__":
    make_starter(*map(Path, sys.argv[1:]))
