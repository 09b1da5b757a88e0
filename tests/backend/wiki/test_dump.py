import bz2
import gzip
import re

import pytest

from linkwise import LinkwiseError
from linkwise.wiki.dump import find_dumps, read_pages, read_site
from linkwise.wiki.dump_files import DumpFiles
from linkwise.wiki.site import title_in_url


def pages_of(path, threads=1):
    return [page for page, _ in read_pages(path, read_site(path), threads)]


def test_the_header_names_the_wiki(write_dump):
    site = read_site(write_dump({"A": "a"}, language="cy"))
    assert (site.wiki, site.language, site.main_page) == ("madeupwiki", "cy", "Main Page")
    assert site.article_url == "https://wiki.example/wiki/"


@pytest.fixture
def with_base(tmp_path):
    def write(base, name="dump.xml"):
        header = f"<siteinfo><dbname>my_wiki</dbname><base>{base}</base></siteinfo>"
        (tmp_path / name).write_text(f"<mediawiki>{header}</mediawiki>")
        return tmp_path / name

    return write


@pytest.mark.parametrize(
    "prefix",
    [
        "https://wiki.example/wiki/",
        "https://wiki.example/",
        "https://wiki.example/wiki/index.php?title=",
        "http://wiki:8080/wiki/index.php/",
        "http://[fd00::1]/wiki/view/",
    ],
)
def test_every_form_of_address_is_understood(with_base, prefix):
    site = read_site(with_base(prefix + "Caf%C3%A9_home"))
    assert (site.article_url, site.main_page) == (prefix, "Café home")


@pytest.mark.parametrize(
    "address",
    [
        "javascript:alert(1)//",
        "file:///wiki/",
        "//wiki.example/wiki/",
        "https:///wiki/",
        "https://user:secret@wiki.example/",
        'https://wiki.example/"onclick="/',
        "https://wiki.example/a b/",
        "https://wiki.example/#/",
    ],
)
def test_only_plain_web_addresses_are_accepted(with_base, address):
    dump = with_base(address + "Home")
    with pytest.raises(LinkwiseError, match=r"dump\.xml gives .* --site-url"):
        read_site(dump)
    with pytest.raises(LinkwiseError, match="--site-url must be"):
        read_site(dump, address)
    assert read_site(dump, "https://wiki.example/w/").article_url == "https://wiki.example/w/"


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ("https://el.wikivoyage.org", "https://el.wikivoyage.org/wiki/"),
        ("https://wiki.example", "https://wiki.example/w/index.php?title="),
        ("https://wiki.example/", "https://wiki.example/"),
        ("https://wiki.example/wiki", "https://wiki.example/wiki/"),
        ("https://wiki.example/wiki/$1", "https://wiki.example/wiki/"),
        ("https://wiki.example/wiki/Home", "https://wiki.example/wiki/"),
        ("https://wiki.example/index.php?title=Other", "https://wiki.example/index.php?title="),
    ],
)
def test_a_given_address_replaces_the_dumps(with_base, given, expected):
    dump = with_base("http://localhost/w/index.php?title=Home")
    assert read_site(dump, given).article_url == expected


def test_a_title_stays_within_its_address():
    assert title_in_url("AC/DC? A&B #1") == "AC/DC%3F_A%26B_%231"
    assert title_in_url("../../w/api.php") == "..%2F..%2Fw%2Fapi.php"


def test_two_wikis_with_one_database_name_are_not_mixed(with_base):
    dumps = [with_base(f"https://{host}.example/wiki/Home", f"{host}.xml") for host in "ab"]
    with pytest.raises(LinkwiseError, match=r"a\.xml is from .*b\.xml from"):
        DumpFiles(dumps).site()


@pytest.mark.parametrize(
    "start",
    [
        '<!DOCTYPE mediawiki [<!ENTITY a "b">]><mediawiki>',
        '<mediawiki xml:lang="wiki.example/">',
        '<mediawiki><siteinfo><namespaces><namespace key="x"/></namespaces></siteinfo>',
        "<mediawiki><page><ns>main</ns></page>",
    ],
)
def test_what_mediawiki_never_writes_is_refused_by_name(tmp_path, start):
    (tmp_path / "odd.xml").write_text(f"{start}</mediawiki>")
    with pytest.raises(LinkwiseError, match=r"odd\.xml"):
        pages_of(tmp_path / "odd.xml")


@pytest.mark.parametrize(
    ("suffix", "pack"), [("", bytes), (".gz", gzip.compress), (".bz2", bz2.compress)]
)
def test_a_dump_cut_anywhere_never_passes_for_a_shorter_one(write_dump, suffix, pack):
    plain = write_dump(dict.fromkeys("ABC", "Some [[text]]."))
    path, whole = plain.with_name("cut.xml" + suffix), pack(plain.read_bytes())
    for size in range(0, len(whole) - 12, 23):
        path.write_bytes(whole[:size])
        with pytest.raises(LinkwiseError, match=r"cut\.xml"):
            pages_of(path)


@pytest.mark.parametrize(("suffix", "module"), [(".gz", gzip), (".bz2", bz2)])
def test_compressed_dumps_read_alike_and_are_refused_when_cut_off(
    write_dump, made_up, suffix, module
):
    plain = write_dump(made_up.pages)
    packed = plain.with_name(plain.name + suffix)
    packed.write_bytes(module.compress(plain.read_bytes()))
    assert pages_of(packed, threads=2) == pages_of(plain)

    packed.write_bytes(packed.read_bytes()[:-2000])
    with pytest.raises(LinkwiseError, match=re.escape(packed.name)):
        pages_of(packed, threads=2)


@pytest.mark.parametrize("name", ["notes.xml", "notes.xml.gz", "notes.xml.bz2"])
@pytest.mark.parametrize("content", [b"", b"plain words", b"<html><p>A page</p></html>"])
def test_a_file_that_is_no_dump_is_refused_by_name(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(LinkwiseError, match=name):
        pages_of(tmp_path / name)


def test_a_history_dump_gives_the_newest_revision(tmp_path):
    revisions = "".join(
        f"<revision><timestamp>{year}-01-01T00:00:00Z</timestamp><text>In {year}</text></revision>"
        for year in (2019, 2024, 2021)
    )
    path = tmp_path / "history.xml"
    path.write_text(f"<mediawiki><page><title>A</title>{revisions}</page></mediawiki>")
    assert [page.wikitext for page in pages_of(path)] == ["In 2024"]


def test_a_folder_gives_its_dumps_once_each(tmp_path):
    for name in ("b.xml.bz2", "a.xml", "._a.xml", "README.md", "a-multistream-index.xml.bz2"):
        (tmp_path / name).touch()
    assert [path.name for path in find_dumps([tmp_path, tmp_path / "a.xml"])] == [
        "a.xml",
        "b.xml.bz2",
    ]


def test_real_dumps_have_the_pages_that_their_readme_counts(shared_material):
    folder = shared_material / "dump-formats"
    rows = re.findall(
        r"^\| `(\S+)` .*?\| (\d+) \| (\d+) \| (\d+) \|", (folder / "README.md").read_text(), re.M
    )
    assert len(rows) > 20
    for name, *expected in rows:
        pages = pages_of(folder / name)
        is_redirect = [page.redirect is not None for page in pages if page.namespace == 0]
        counts = [len(pages), is_redirect.count(False), is_redirect.count(True)]
        assert counts == list(map(int, expected)), name
