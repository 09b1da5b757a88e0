import gzip
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linkwise import LinkwiseError
from linkwise.wiki.site import ARTICLE, Site
from linkwise.wiki.title_lists import read_titles
from linkwise.wiki.titles import normalize_title

SITE = Site(
    "w", "W", "en", "https://wiki.example/wiki/", namespaces={1: "Talk", 100: "HR"}, content=(100,)
)
TITLES = ["Café society", "Washington, D.C.", "Re:Work", "HR:Leave"]
LIST = "\n".join(TITLES) + "\n"
NAMESPACED = (
    "page_namespace\tpage_title\n0\tCafé_society\n0\tWashington,_D.C.\n1\tOtter\n0\tRe:Work\n"
    "100\tLeave\n"
)


@pytest.mark.parametrize(
    "written", ["Café society", " Cafe\u0301__society_", "Café\u00a0\u3000society\u200e"]
)
def test_spellings_of_a_title_are_one(written):
    assert normalize_title(written) == "Café society"
    assert SITE.parse_target(written) == (ARTICLE, "Café society")


@given(st.text("e\u0301é_ \u200e\u00a0\u180eß") | st.text())
def test_a_normal_title_stays_as_it_is(written):
    title = normalize_title(written)
    assert normalize_title(title) == title == normalize_title(unicodedata.normalize("NFD", written))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("plain.txt", LIST.encode()),
        ("notepad.txt", LIST.replace("\n", " \r\n\r\n").encode("utf-8-sig")),
        ("excel.txt", LIST.replace("\n", "\t\r\n").encode("utf-16")),
        ("mac.txt", unicodedata.normalize("NFD", LIST).replace("\n", "\r").encode()),
        ("excel.csv", 'Title\nCafé society,\n\n"Washington, D.C."\nRe:Work\nHR:Leave'.encode()),
        ("typed.txt", "café society\nWashington, D.C.\nre:Work\nTalk:Otter\nhr:leave".encode()),
        ("pasted.txt", LIST.replace("Café s", "https://wiki.example/wiki/Caf%C3%A9_s").encode()),
        ("all-titles-in-ns0.gz", gzip.compress(f"page_title\n{LIST.replace(' ', '_')}".encode())),
        ("all-titles", gzip.compress(NAMESPACED.encode())),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_list_is_read_however_it_was_saved(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert list(read_titles(tmp_path / name, SITE)) == TITLES


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"Otter\nHeron\tA wading bird", "Line 2 .* more than one column"),
        (b"Otter\n\n[[Heron]]", "Line 3 .* is no title"),
        (LIST.encode("utf-16-le"), "not UTF-8"),
        (LIST.encode("latin-1"), "not UTF-8"),
        (gzip.compress(LIST.encode(), mtime=0)[:-9], "Could not read"),
        (b"\n\n", "lists no title"),
    ],
)
def test_what_is_no_list_of_titles_is_refused(tmp_path, content, message):
    (tmp_path / "list").write_bytes(content)
    with pytest.raises(LinkwiseError, match=message):
        list(read_titles(tmp_path / "list", SITE))
