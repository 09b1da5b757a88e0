"""Whatever a document holds, and whichever of its words get links, nothing else changes."""

import bz2
import gzip
import html
import random
import re
from collections import namedtuple
from itertools import islice

import mwparserfromhell
import pytest
from bs4 import BeautifulSoup
from lxml import etree
from markdown_it import MarkdownIt

from linkwise.text.documents import parse

Link = namedtuple("Link", "block start end title url", defaults=["Ours", "https://ours.example/a"])

OURS = {
    "html": r'(?s)<a data-linkwise(?:="")? href="https://ours.example/a">(.*?)</a>',
    "markdown": r"\[((?:\\.|[^\[\]\\]|\\\r?\n)*)\]\(https://ours.example/a\)",
    "wikitext": r"(?s)\[\[Ours\|(.*?)\]\]",
}
WORDS = [
    "Panama",
    "Canal",
    "é",
    "北京",
    "3M",
    "Yahoo!",
    "a",
    "😀",
    ",",
    ".",
    "(",
    ")",
    "&amp;",
    "&",
]
SPACES = [" "] * 12 + ["\n", "\n", "\r\n", "\n\n", "\t", "\xa0"]
MARKUP = {
    "html": """<p> </p> <P~class=a> <b> </b> <a~href="x>y"> </a> <br> <li> <h1> </h1> <code> </code>
        <script> </script> <!-- --> < > </ &eacute; &copy &#10; <textarea> </textarea> <i~title='
        ' " <div~hidden> </div> <svg/> <table> <td> </table> {{ }} $ <pre> </pre>""",
    "markdown": r"""* * ** ** *** _ __ ~~ ` `` ``` [ ] ]( [a](b) ![a](b) [a] [a]:~b ! \ \* \[ < > >~
        -~ 1.~ #~ === --- | |-|-| <b> </b> <a~href=x> </a> <http://a.b> <!-- --> ~~~~ $ {{ }} &copy;
        &#42; " <div> : """,
    "wikitext": """[[ ]] [[a]] [[a|b~c]] [[File:a.png| [ ] [http://a.b~ http://a.b {{ }} {{a| {{{
        }}} | = == '' ''' ' * # : ; {| |} |- <ref> </ref> <ref/> <nowiki> </nowiki> <!-- --> <b>
        </b> < > <math> </math> __TOC__ &eacute; ---- <br>""",
}
COMMONMARK = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def made_up_source(chance, *formats):
    markup = [
        re.sub("(?<!~)~(?!~)", " ", each) for name in formats for each in MARKUP[name].split()
    ]
    kinds = [WORDS, SPACES, chance.sample(markup, 8)]
    return "".join(chance.choice(chance.choice(kinds)) for _ in range(chance.randrange(40)))


def phrases(document):
    """Every run of one or two words."""
    for block, text in enumerate(document.blocks):
        words = list(re.finditer(r"\w+!?", text))
        for place, first in enumerate(words):
            for last in words[place : place + 2]:
                if not re.search(r"\n\s*\n|\r\s*\r", text[first.start() : last.end()]):
                    yield Link(block, first.start(), last.end())


def without_ours(written, format):
    return re.sub(OURS[format], r"\1", written)


def rendering(source, format):
    """What an independent parser makes of a document, less our links."""
    if format == "markdown":
        ours = r'(?s)<a href="https://ours.example/a">(.*?)</a>'
        return re.sub(ours, r"\1", COMMONMARK.render(source))
    if format == "html":
        soup = BeautifulSoup(f"<body>{source}", "lxml")
        for link in soup.find_all(attrs={"data-linkwise": True}):
            assert not link.find_parent("a") and not link.find(True)
            link.unwrap()
        return re.sub(r"\s+", " ", str(soup))
    nodes = mwparserfromhell.parse(source, skip_style_tags=True).filter()
    return [
        (type(node).__name__, without_ours(str(node), format))
        for node in nodes
        if not isinstance(node, mwparserfromhell.nodes.Text | mwparserfromhell.nodes.HTMLEntity)
        and not str(node).startswith("[[Ours|")
    ]


def check(source, format, chance, share=0.5):
    """Gives the number of links that were written."""
    document = parse(source, format)
    candidates = list(phrases(document))
    written = document.write([link for link in candidates if chance.random() < share])
    assert without_ours(written, format) == source
    assert rendering(written, format) == rendering(source, format), source
    again = parse(written, format)
    assert again.blocks == document.blocks, source
    assert not [link for link in candidates if again.locate(link) and not document.locate(link)]
    return len(re.findall(OURS[format], written))


@pytest.mark.parametrize("format", MARKUP)
def test_links_change_nothing_else_and_make_no_room_for_more(format):
    chance = random.Random(format)
    assert sum(check(made_up_source(chance, format), format, chance) for _ in range(400)) > 300


@pytest.mark.parametrize("format", MARKUP)
def test_a_located_span_reads_as_its_anchor(format):
    chance, located = random.Random(format), 0
    for _ in range(300):
        document = parse(made_up_source(chance, format), format)
        for link in phrases(document):
            if span := document.locate(link):
                located += 1
                anchor = document.blocks[link.block][link.start : link.end]
                written = document.source[slice(*span)]
                assert re.findall(r"\w+", html.unescape(written)) == re.findall(
                    r"\w+", html.unescape(anchor)
                )
    assert located > 400


def words_shown(written, format):
    if format == "wikitext":
        code = mwparserfromhell.parse(written)
        kinds = {type(node).__name__ for node in code.filter()}
        assert kinds <= {"Text", "HTMLEntity", "Wikilink", "ExternalLink"}
        assert all(link.title == "Ours" for link in code.filter_wikilinks())
        return code.strip_code().split()
    page = COMMONMARK.render(written) if format == "markdown" else written
    assert set(re.findall(r"</?([^\s>]*)", page)) <= {"p", "a", "br"}
    assert set(re.findall(r'href="(.*?)"', re.sub(">[^<]*", ">", page))) <= {
        "https://ours.example/a"
    }
    return html.unescape(re.sub("<[^>]*>", "", page)).split()


@pytest.mark.parametrize("format", MARKUP)
def test_plain_text_stays_text(format):
    chance = random.Random(format)
    for _ in range(300):
        text = made_up_source(chance, *MARKUP).replace("http:", "")
        document = parse(text)
        written = document.write(
            [link for link in phrases(document) if chance.random() < 0.3], format
        )
        assert words_shown(written, format) == text.split(), text


def real_pages(shared_material):
    paths = sorted((shared_material / "news-pages").glob("*.html.gz"))
    return (gzip.decompress(path.read_bytes()).decode() for path in paths)


def real_wikitext(shared_material):
    with bz2.open(min((shared_material / "wikipedia-sample").glob("*.bz2"))) as dump:
        texts = (element.text or "" for _, element in etree.iterparse(dump, tag="{*}text"))
        yield from (text for text in texts if 2000 < len(text) < 60_000)


@pytest.mark.parametrize("count", [2, pytest.param(156, marks=pytest.mark.slow)])
@pytest.mark.parametrize(("format", "real"), [("html", real_pages), ("wikitext", real_wikitext)])
def test_real_documents_keep_all_else(shared_material, format, real, count):
    chance = random.Random(1)
    sources = islice(real(shared_material), count)
    assert sum(check(source, format, chance, share=0.1) for source in sources) > 20 * count
