"""The rules that ban topics, on a wiki that has the patterns of a large one."""

import pytest

from linkwise.wiki.articles import Kind

RIVERS = ("Aire", "Bure", "Cam", "Dee", "Exe", "Fal")
ITEMS = "\n".join(f"* [[Thing {letter}]]" for letter in "ABCDEFGHIJ")
TABLE = "{|" + "\n|-\n| 1901 || A. Person" * 12 + "\n|}"
STORY = "It is a long story. " * 30 + "It ends at the [[sea]]."


def links(pattern, numbers):
    return " ".join(f"[[{pattern.format(number)}]]" for number in numbers)


PAGES = {
    "Bass": "{{Disambiguation}} A [[Bass (fish)|fish]] or a voice.",
    "Pike": "Pike may mean:\n* [[Pike (fish)]]\n* [[Pike (weapon)]]",
    "Mull": "Mull is an island.\n* [[North Mull]]\n* [[South Mull]]",
    "St Anne's": "{{school_disambiguation\n}}" + STORY,
    "Ben More": "{{Mountain index}}" + STORY,
    "A9": "{{Letter–number combination disambiguation}}" + STORY,
    "Tarka (novel)": "{{Italic disambiguation}}" + STORY,
    "Weir": "<!-- {{disambig}} -->Write <nowiki>__DISAMBIG__</nowiki>. " + STORY,
    "Lock": "A [[gate]]{{disambiguation needed}}. " + STORY,
    **{f"{river} (meanings)": "{{dab}}" for river in RIVERS},
    **{f"{river} (ferry)": "{{dab}}" for river in RIVERS[1:]},
    **{f"Roll call {river}": ITEMS for river in RIVERS},
    "Roll call vote": STORY,
    **{f"Bailiff of {river}": TABLE for river in RIVERS},
    **{f"Vale of {river}": "A vale.\n" + "* {{listing|An inn}}\n" * 9 for river in RIVERS},
    **{
        f"Walk {river}": "The [[Bailiff of Wye|bailiff]] took 3 [[Thames Barge]]s 12 [[league]]s."
        for river in RIVERS
    },
    "Index": "* [[Roll call Wye]]\n* [[List of weirs]]\n* [[Wye (meanings)]] [[Wye (ferry)]]",
    "Dates": "[[Monday]] [[March 3]] [[4th May 1999]] [[1999]] [[44 BC]] [[7 (number)]]",
    "Names": "[[Friday, Friday]] [[June July]] [[9ft]] [[Lee (surname)]]",
    "Ages": links("{}th age", range(4, 20)) + links("{}0er", range(180, 196)),
    "Fairs": links("{} Grand Fair", range(4, 20)) + links("{} (film)", range(300, 330)),
    "Races": links("{}00 yards", range(1, 20)) + links("{}th parallel west", range(30, 50)),
    "Years": links("{} in rowing", range(1900, 1960, 3))
    + links("{} river flood", range(1900, 1960)),
}
KINDS = {
    Kind.DISAMBIGUATION: "Bass|Pike|St Anne's|Ben More|A9|Wye (meanings)|Lee (surname)",
    Kind.LIST: "Roll call Cam|Roll call Wye|List of weirs",
    Kind.DATE: "Monday|March 3|4th May 1999|1999|44 BC|7 (number)|7th age|1900er|1903 in rowing",
    Kind.UNIT: "League",
    Kind.ARTICLE: "Sea|Pike (fish)|Tarka (novel)|Weir|Lock|Wye (ferry)|Roll call vote|Vale of Cam"
    "|Bailiff of Cam|Bailiff of Wye|Thames Barge|Friday, Friday|June July|9ft|7 Grand Fair"
    "|300 (film)|400 yards|38th parallel west|1953 river flood|Mull",
}


@pytest.fixture(scope="module")
def wiki(build_wiki):
    return build_wiki(PAGES)


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.name)
def test_kinds_of_topic(wiki, kind):
    titles = KINDS[kind].split("|")
    found = {title: wiki.statistics.arrays.topic_kinds[wiki.require(title)] for title in titles}
    assert found == dict.fromkeys(titles, kind)
