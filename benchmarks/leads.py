"""Counts the stored first paragraphs that have lost words, with a parser of its own."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import click
import mwparserfromhell
from mwparserfromhell.nodes import Node, Tag, Template
from tables import heading, row

from linkwise.wiki.dump import read_pages, read_site

PATH = click.Path(exists=True, dir_okay=False, path_type=Path)
GAP = "\ue000"
CONTEXT = 12  # characters on each side, to find a gap's place in the paragraph
# A run of gaps between words. One that touches the word before it is taken for a footnote.
_BETWEEN_WORDS = re.compile(rf"([^\n{GAP}]{{0,{CONTEXT}}}) {GAP}+(?=([^\n{GAP}]{{1,{CONTEXT}}}))")
_SCRIPT = re.compile(r"(\w)<su[bp]>([-−]?\d+)</su[bp]>")
_DEBRIS = re.compile(r"\{\{|\}\}|\[\[|\]\]|\(\s*[,;)]|[,;:]\s*[,;)]|\((born|died|from|or)\)")


def letters(text: str) -> str:
    return "".join(text.split())


def plain(node: Node) -> str:
    if isinstance(node, Template) or (isinstance(node, Tag) and node.tag in ("math", "chem")):
        return GAP
    is_note = isinstance(node, Tag) and node.tag == "ref"
    return "" if is_note else str(node.__strip__(normalize=True) or "")


def faults(wikitext: str, paragraph: str) -> Iterator[str]:
    lead, stored = wikitext.partition("\n==")[0], letters(paragraph)
    nodes = mwparserfromhell.parse(lead, skip_style_tags=True).nodes
    text = re.sub("''+", "", "".join(map(plain, nodes)))
    for before, after in _BETWEEN_WORDS.findall(text):
        in_sentence = before.strip() and before[-1] not in ".(;" and after.strip()
        if in_sentence and letters(before + after) in stored:
            yield f"{before} _{after}"
    yield from (
        letter + digits for letter, digits in _SCRIPT.findall(lead) if letter + digits in paragraph
    )
    yield from (found[0] for found in _DEBRIS.finditer(paragraph))
    if re.search(rf"^{GAP}[ {GAP}]*{re.escape(paragraph[:CONTEXT])}", text, re.MULTILINE):
        yield from re.findall(r"^[a-z(,]\S*", paragraph)


@click.command()
@click.argument("dump", type=PATH)
@click.argument("built", nargs=-1, required=True, type=PATH)
@click.option("--show", is_flag=True, help="Print each fault.")
def main(dump: Path, built: tuple[Path, ...], show: bool) -> None:
    """Check the paragraphs of each knowledge base that was BUILT from DUMP."""
    pages = [page for page, _ in read_pages(dump, read_site(dump))]
    texts = {
        page.title: page.wikitext for page in pages if not page.namespace and page.redirect is None
    }
    heading("Knowledge base", "Articles", "With a paragraph", "Damaged")
    for path in built:
        with closing(sqlite3.connect(path)) as database:
            query = "SELECT title, text FROM first_paragraphs JOIN topics ON id = topic"
            stored = {title: text for title, text in database.execute(query) if title in texts}
        found = {title: list(faults(texts[title], text)) for title, text in stored.items()}
        damaged = {title: each for title, each in found.items() if each}
        row(
            path.name,
            f"{len(texts):,}",
            f"{len(stored):,}",
            f"{len(damaged)} ({len(damaged) / len(stored):.1%})",
        )
        if show:
            print(*damaged.items(), sep="\n")


if __name__ == "__main__":
    main()
