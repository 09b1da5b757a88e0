"""Times the reading, linking and writing of documents, beside `annotate` and each format's parser.

python benchmarks/documents.py [--stories FILE] [--pages FOLDER]
"""

import csv
import gzip
import json
import re
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import mwparserfromhell
from bs4 import BeautifulSoup
from interfaces import MACHINE, first_words, read_stories, stories_option
from markdown_it import MarkdownIt
from tables import heading, row

from linkwise import Linker
from linkwise.text.documents import Document, parse
from linkwise.text.inputs import read_records

SIZES = {800: 15, 40_000: 2}  # words, and the runs to take the best of
PARAGRAPH_WORDS = 50
# A paragraph, and one in a list under a heading. The first word is stressed, the second linked.
PARAGRAPHS = {
    "text": ("{} {} {}\n\n", "More\n\n{} {} {}\n\n"),
    "html": (
        '<p class="a"><i>{}</i> <a href="/a">{}</a> {}</p>\n',
        '<h2>More</h2><ul><li><i>{}</i> <a href="/a">{}</a> {}</li></ul>\n',
    ),
    "markdown": ("*{}* [{}](/a) {}\n\n", "## More\n\n- *{}* [{}](/a) {}\n\n"),
    "wikitext": ("''{}'' [[A|{}]] {}<ref>A</ref>\n\n", "== More ==\n* ''{}'' [[A|{}]] {}\n"),
}
PARSERS: dict[str, tuple[str, Callable[[str], object]]] = {
    "html": ("BeautifulSoup with lxml", lambda source: BeautifulSoup(source, "lxml")),
    "markdown": ("markdown-it-py", MarkdownIt().parse),
    "wikitext": ("mwparserfromhell", mwparserfromhell.parse),
}


def marked_up(text: str, format: str) -> str:
    words, paragraphs = text.split(), []
    for number, start in enumerate(range(0, len(words), PARAGRAPH_WORDS)):
        first, second, *rest = words[start : start + PARAGRAPH_WORDS]
        paragraphs.append(PARAGRAPHS[format][number % 4 == 3].format(first, second, " ".join(rest)))
    return "".join(paragraphs)


def milliseconds(runs: int, call: Callable[..., object], *arguments: object) -> float:
    """Of processor time, in the best run."""
    times = []
    for _ in range(runs):
        start = time.process_time()
        call(*arguments)
        times.append(time.process_time() - start)
    return 1000 * min(times)


def linked(linker: Linker, source: str, format: str) -> str:
    document = parse(source, format)
    return document.write(linker.annotate(document))


def time_formats(linker: Linker, text: str) -> None:
    heading("Format", "Words", "Read, link and write", "To `annotate`", "Read", "To its parser")
    for format in PARAGRAPHS:
        for words, runs in SIZES.items():
            source = marked_up(first_words(text, words), format)
            plain = milliseconds(runs, linker.annotate, parse(source, format).blocks)
            whole = milliseconds(runs, linked, linker, source, format)
            reading, to_parser = milliseconds(runs, parse, source, format), ""
            if format in PARSERS:
                name, parser = PARSERS[format]
                to_parser = f"{reading / milliseconds(runs, parser, source):.2f} × {name}"
            times = f"{whole:.1f} ms", f"{whole / plain:.1f} ×", f"{reading:.1f} ms", to_parser
            row(format, f"{words:,}", *times)


def time_inputs(linker: Linker, text: str) -> None:
    """Records of 100 words, in each kind of input, beside the time to link them."""
    story = first_words(text, 100)
    spans = [(max(0, link.start - 4), link.end) for link in linker.annotate(story, threshold=0)]
    linking = milliseconds(20, linker.annotate, story)
    heading("Input", "Records", "Read", "To linking them")
    for count in (10, 5000):
        records = [{"id": number, "text": story} for number in range(count)]
        with TemporaryDirectory() as name:
            folder = Path(name)
            with (folder / "a.csv").open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows([records[0], *map(dict.values, records)])
            (folder / "a.csv.gz").write_bytes(gzip.compress((folder / "a.csv").read_bytes()))
            (folder / "a.json").write_text(json.dumps(records))
            (folder / "a.jsonl").write_text("\n".join(map(json.dumps, records)))
            (folder / "folder").mkdir()
            for number in range(count):
                (folder / "folder" / f"{number}.txt").write_text(story, "utf-8")
            for path in sorted(folder.iterdir()):
                reading = milliseconds(3, lambda path: list(read_records([path])), path)
                row(
                    path.name, f"{count:,}", f"{reading:.1f} ms", f"{reading / count / linking:.0%}"
                )
    given = milliseconds(20, linker.disambiguate, story, spans)
    print(f"\nDisambiguating {len(spans)} loose spans takes {given / linking:.1f} × `annotate`.")


def runs_of_four(text: str) -> set[tuple[str, ...]]:
    words = re.findall(r"\w+", text)
    return {tuple(words[start : start + 4]) for start in range(len(words) - 3)}


def is_in_story(document: Document, block: int, story: set[tuple[str, ...]]) -> bool:
    runs = runs_of_four(document.blocks[block])
    return 2 * len(runs & story) > len(runs)


def check_pages(linker: Linker, folder: Path) -> None:
    stories = json.loads((folder / "truth.json").read_bytes())
    reading = parser = found = 0.0
    made = within = again = 0
    for name, truth in stories.items():
        source = gzip.decompress((folder / f"{name}.html.gz").read_bytes()).decode()
        reading += milliseconds(1, parse, source, "html")
        parser += milliseconds(1, PARSERS["html"][1], source)
        document, story = parse(source, "html"), runs_of_four(truth["text"])
        links = linker.annotate(document)
        found += len(story & runs_of_four(" ".join(document.blocks))) / len(story)
        made += len(links)
        within += sum(is_in_story(document, link.block or 0, story) for link in links)
        again += len(linker.annotate(parse(document.write(links), "html")))
    heading("Pages", "Read", "Story read", "Links", "In the story", "New on a second run")
    speed = f"{reading / len(stories):.0f} ms a page, {reading / parser:.2f} × {PARSERS['html'][0]}"
    row(len(stories), speed, f"{found / len(stories):.1%}", made, f"{within / made:.1%}", again)


@click.command(help=__doc__)
@stories_option
@click.option(
    "--pages",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder of NAME.html.gz, with each page's story in truth.json.",
)
def main(stories: Path | None, pages: Path | None) -> None:
    print(MACHINE)
    linker = Linker.load()
    time_formats(linker, " ".join(read_stories(stories)))
    time_inputs(linker, " ".join(read_stories(stories)))
    if pages:
        check_pages(linker, pages)


if __name__ == "__main__":
    main()
