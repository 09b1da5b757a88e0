"""Stream the pages of MediaWiki XML exports: plain, gzip or bzip2, of any schema version."""

import gzip
import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NamedTuple, cast
from urllib.parse import urlsplit

import indexed_bzip2
from lxml import etree

from linkwise.errors import LinkwiseError
from linkwise.wiki.addresses import NO_ADDRESS, article_url_from, is_article_url, split_page_url
from linkwise.wiki.site import ARTICLE, CATEGORY, Site

ELEMENTS_A_POSITION = 100  # to ask for a file's position is a system call

_DUMP_NAME = re.compile(r"[^.].*\.xml(-p\d+p\d+)?(\.gz|\.bz2)?")
_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_LANGUAGE_TAG = re.compile(r"[a-zA-Z]{2,8}(-[a-zA-Z0-9]{1,12}){0,5}")


class Page(NamedTuple):
    title: str  # with its namespace's prefix
    namespace: int
    redirect: str | None
    timestamp: str
    wikitext: str
    id: int = 0  # where the dump gives none


def find_dumps(sources: Sequence[Path]) -> list[Path]:
    """The files named, and the dumps in the folders named, each once."""
    files: list[Path] = []
    for source in sources:
        if source.is_dir():
            inside = [
                path
                for path in source.iterdir()
                if _DUMP_NAME.fullmatch(path.name) and "multistream-index" not in path.name
            ]
            if not inside:
                raise LinkwiseError(f"{source} holds no .xml, .xml.gz or .xml.bz2 file.")
            files += inside
        elif source.exists():
            files.append(source)
        else:
            raise LinkwiseError(f"There is no file or folder {source}.")
    # A link keeps its own name, which tells how it is compressed.
    return sorted({path.resolve(): path.absolute() for path in sorted(files)}.values())


def read_site(path: Path, site_url: str | None = None) -> Site:
    """`site_url` stands in for the address in the header."""
    root = _read_header(path)

    def field(name: str) -> str:
        return root.findtext(f"{{*}}siteinfo/{{*}}{name}", "").strip()

    language = root.get(_LANGUAGE) or "en"
    if not _LANGUAGE_TAG.fullmatch(language):
        raise LinkwiseError(f"{path} gives {language!r} as its language, which is no language tag.")
    base = field("base") or f"{NO_ADDRESS}Main_Page"
    article_url, main_page = split_page_url(base)
    if site_url:
        article_url = article_url_from(site_url, article_url, main_page)
    elif not is_article_url(article_url):
        raise LinkwiseError(
            f"{path} gives {base!r} as its wiki's address, which is no http or https address of a "
            "page. Give the right one with --site-url."
        )

    names, cases = {}, dict.fromkeys([ARTICLE, CATEGORY], field("case"))
    for element in root.iterfind("{*}siteinfo/{*}namespaces/{*}namespace"):
        with _reporting_faults(path):
            number = int(element.get("key", ""))
        cases[number] = element.get("case") or field("case")
        if element.text:
            names[number] = element.text
    host = urlsplit(article_url).hostname or ""
    return Site(
        wiki=field("dbname") or re.sub(r"\.wikipedia\.org$", "wiki", host),
        name=field("sitename") or ("Wikipedia" if host.endswith(".wikipedia.org") else host),
        language=language,
        article_url=article_url,
        main_page=main_page,
        namespaces=names,
        case_sensitive=tuple(number for number, case in cases.items() if case == "case-sensitive"),
    )


def header_of(path: Path) -> bytes:
    """An export with the same header, and no pages."""
    root = _read_header(path)
    etree.strip_elements(root, "{*}page")
    return etree.tostring(root)


def _read_header(path: Path) -> etree._Element:
    with _open(path, threads=1) as (_, stream):
        events = etree.iterparse(stream, events=("start", "end"), resolve_entities=False)
        root: etree._Element = next(events)[1]
        if etree.QName(root).localname != "mediawiki":
            raise LinkwiseError(f"{path} is not a MediaWiki export: it has no <mediawiki> element.")
        if root.getroottree().docinfo.doctype:  # whose entities could swell, or hide text
            raise LinkwiseError(f"{path} is not a MediaWiki export: it has a <!DOCTYPE>.")
        for event, element in events:
            name = etree.QName(element).localname
            if name == "page" or (event, name) == ("end", "siteinfo"):
                break
    return root


def read_pages(path: Path, site: Site, threads: int = 1) -> Iterator[tuple[Page, int]]:
    """Each page's newest revision, with about how many of the file's bytes have been read."""
    with _open(path, threads) as (file, stream):
        timestamp, wikitext, position, names = "", "", 0, _LocalNames()
        events = etree.iterparse(
            stream, tag=("{*}page", "{*}revision"), resolve_entities=False, huge_tree=True
        )
        for count, (_, element) in enumerate(events):
            fields = {names[child.tag]: child for child in element}
            if names[element.tag] == "revision":
                if (saved := _text(fields, "timestamp")) >= timestamp:
                    timestamp, wikitext = saved, _text(fields, "text")
            else:
                title = _text(fields, "title")
                namespace = int(_text(fields, "ns") or _namespace_of(title, site))
                redirect = fields["redirect"].get("title", "") if "redirect" in fields else None
                number = _text(fields, "id").strip()
                page_id = int(number) if number.isdecimal() and len(number) < 19 else 0
                yield Page(title, namespace, redirect, timestamp, wikitext, page_id), position
                timestamp, wikitext = "", ""
                if (root := element.getparent()) is not None:
                    del root[: root.index(element)]
            if count % ELEMENTS_A_POSITION == 0:
                position = file.tell()
            fields.clear()  # lxml frees an element sooner if Python does not refer to it
            element.clear()


class _LocalNames(dict[object, str]):
    """Tags without their namespace, which differs from schema to schema."""

    def __missing__(self, tag: object) -> str:
        return self.setdefault(tag, str(tag).rpartition("}")[2])


def _text(fields: dict[str, etree._Element], name: str) -> str:
    return (fields[name].text or "") if name in fields else ""


def _namespace_of(title: str, site: Site) -> int:
    """Schemas before 0.6 have no <ns>."""
    prefix, colon, _ = title.partition(":")
    return (site.namespace_named(prefix) if colon else None) or ARTICLE


@contextmanager
def _open(path: Path, threads: int) -> Iterator[tuple[IO[bytes], IO[bytes]]]:
    """The file as stored, and its XML."""
    with path.open("rb") as file, _reporting_faults(path):
        if path.suffix == ".bz2":
            stream = indexed_bzip2.open(file, parallelization=threads)
        else:
            stream = gzip.open(file) if path.suffix == ".gz" else file  # noqa: SIM115
        with stream:
            yield file, cast(IO[bytes], stream)


@contextmanager
def _reporting_faults(path: Path) -> Iterator[None]:
    try:
        yield
    except (etree.XMLSyntaxError, EOFError, OSError, RuntimeError, ValueError, zlib.error) as error:
        raise LinkwiseError(
            f"{path} is cut off, damaged or not a MediaWiki export: {error}"
        ) from error
