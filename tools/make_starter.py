"""`make starter`: build the package's knowledge base and model from a sample of Wikipedia."""

import os
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import wordfreq

from linkwise.knowledge import starter
from linkwise.knowledge.base import KnowledgeBase
from linkwise.knowledge.build.pipeline import build
from linkwise.knowledge.packs.writing import write_pack
from linkwise.knowledge.starter import english
from linkwise.learning.gold import read_gold
from linkwise.learning.refine import train_on_gold, with_untrained_readers
from linkwise.learning.train import train
from linkwise.linking.model import Model, save_model
from linkwise.system import files
from linkwise.text.phrases import tokenize_phrases
from linkwise.wiki.articles import Kind

LARGEST_STARTER = 32_000_000  # bytes
ENGLISH_WORDS = 100_000
UNTITLED = "Untitled sample page [0-9]*"  # what the sample calls a page whose title it lost


def make_starter(sample: Path, titles: Path, news_gold: Path, reader_gold: Path) -> None:
    write_english()
    with TemporaryDirectory() as folder:
        workers = os.cpu_count() or 1
        path = build([sample], Path(folder, "sample.sqlite"), titles=[titles], workers=workers)
        model = train_tastes(KnowledgeBase(path), news_gold, reader_gold)
        packed = Path(folder, starter.PACKED.name)
        write_pack(without_made_up_facts(path), packed)
        if (size := packed.stat().st_size) > LARGEST_STARTER:
            sys.exit(f"The starter would take {size:,} bytes; the limit is {LARGEST_STARTER:,}.")
        files.write(starter.PACKED, packed.read_bytes())
        save_model(model, starter.MODEL)


def train_tastes(knowledge: KnowledgeBase, news_gold: Path, reader_gold: Path) -> Model:
    model = train_on_gold(knowledge, train(knowledge), read_gold(news_gold), "Wikinews", "news")
    model = with_untrained_readers(model)
    return train_on_gold(knowledge, model, read_gold(reader_gold), "graded news", "readers")


def write_english() -> None:
    words = wordfreq.top_n_list("en", ENGLISH_WORDS)
    tokens, firsts, lasts = tokenize_phrases(words)
    steps = np.array([round(english.STEPS * wordfreq.zipf_frequency(word, "en")) for word in words])
    table, is_token = np.zeros(english.SLOTS, np.uint8), firsts == lasts
    slots = list(map(english.slot_of, tokens.hashes[firsts[is_token]]))
    np.maximum.at(table, slots, steps[is_token].astype(np.uint8))
    with files.replacing(english.TABLE) as draft:
        np.savez_compressed(draft, frequencies=table)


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
