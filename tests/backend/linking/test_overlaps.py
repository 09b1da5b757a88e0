"""Links never overlap, and are where they say, however awkward the text."""

from itertools import pairwise

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from linkwise import parse

NAMES = [
    *(
        "New York",
        "New York City",
        "York City",
        "New York Times",
        "South Korea",
        "Korea",
        "Korean War",
    ),
    *("Panama Canal", "Panama", "Canal Zone", "Barack Obama", "Obama", "World Health Organization"),
    *("(WHO)", "WHO", "São Paulo", "Sa\u0303o Paulo", "SOUTH KOREA", "Ko\u00adrea", "Shefﬁeld"),
]
BETWEEN = [
    *(" ", " ", " ", " ", "", "-", "’s ", ", ", ". ", "\n", "\r\n\r\n", "\u00a0", "\u200f", "😀"),
    *("\ud800", "\0", "東", " &amp; ", " <b>", "</b> ", "*", " [[", "]] "),
]
PAIRS = st.tuples(st.sampled_from(NAMES), st.sampled_from(BETWEEN)).map("".join)
TEXTS = st.lists(PAIRS, max_size=15).map("".join)
BOOK = "The New York City New York Times of South Korea Korean War " * 300  # cut mid-sentence


def assert_apart(spans):
    assert all(one[:1] + one[2:] <= other[:2] for one, other in pairwise(sorted(spans)))


@given(st.lists(TEXTS, max_size=3))
@example([BOOK, BOOK])
def test_in_blocks(starter_linker, blocks):
    for links in (
        starter_linker.annotate(blocks, threshold=0),
        starter_linker.annotate(blocks, threshold=0, every_mention=True),
        starter_linker.suggest(blocks),
    ):
        assert links or BOOK not in blocks
        assert all(blocks[link.block][link.start : link.end] == link.text != "" for link in links)
        assert_apart((link.block, link.start, link.end) for link in links)


@pytest.mark.parametrize("format", ["html", "markdown", "wikitext"])
@given(source=TEXTS)
def test_in_the_source_of_a_document(starter_linker, format, source):
    document = parse(source, format)
    for links in (starter_linker.annotate(document, threshold=0), starter_linker.suggest(document)):
        assert_apart((0, *document.locate(link)) for link in links)
