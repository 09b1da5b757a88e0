"""Spans as a tagger gives them, which hold more than a name."""

import re

import pytest


def meaning(linker, marked):
    before, span, after = re.split(r"[\[\]]", marked)
    senses = linker.senses(before + span + after, len(before), len(before + span))
    return senses[0].title if senses else None


@pytest.mark.parametrize(
    ("marked", "title"),
    [
        ("Rates rose at [the Bank of England].", "Bank of England"),
        ("[The Bank of England] raised rates.", "Bank of England"),
        ("Oil pays for [Norway’s] pensions.", "Norway"),
        ("It is [the U.S.'s] largest port.", "United States"),
        ("Bernie Sanders of Vermont spoke. Later [Sen. Sanders] left.", "Bernie Sanders"),
        ("Bernie Sanders of Vermont spoke. [Mr Sanders's] voice broke.", "Bernie Sanders"),
        ("They met [former Prime Minister Tony Blair] in London.", "Tony Blair"),
        ("Orders fell at [Boeing Co.] this year.", "Boeing"),
        ("The star became [a black hole].", "Black hole"),
        ("They ate at [McDonald's] again.", "McDonald's"),
        ("The court sits in [The Hague].", "The Hague"),
    ],
)
def test_the_name_inside_is_found(starter_linker, marked, title):
    assert meaning(starter_linker, marked) == title


@pytest.mark.parametrize(
    "span", ["the Bank of Atlantis", "Hotel Lisbon", "Qwop Obama", "Z. Merkel", "Norway Zzyx", " "]
)
def test_an_unknown_name_is_not_taken_for_a_part_of_it(starter_linker, span):
    assert meaning(starter_linker, f"They wrote to [{span}] about it.") is None
