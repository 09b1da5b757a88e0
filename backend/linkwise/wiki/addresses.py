"""Where a wiki's articles are on the web. An article's address is a prefix and then its title."""

import re
from urllib.parse import unquote, urlsplit

from linkwise.errors import LinkwiseError
from linkwise.wiki.titles import normalize_title

# For a wiki whose export names no site. It must not pass for another, so this host cannot exist.
NO_ADDRESS = "https://wiki.invalid/wiki/"

_SERVER = r"https?://(?:[\w.-]+|\[[0-9a-fA-F:]+\])(?::\d{1,5})?"
# It reaches into the path, so that no title can lengthen the name of the host.
_ARTICLE_URL = re.compile(_SERVER + r"/[^\s\"'`<>\\#\[\]{}|]{0,1000}")
_WIKIMEDIA = re.compile(
    r"https?://([a-z0-9-]+\.wik(?:ipedia|ibooks|inews|iquote|isource|iversity|ivoyage|tionary)\.org)"
    r"(?:/|\Z)"
)
# In this order, since a wiki may be installed as /wiki/index.php.
_BEFORE_TITLE = [
    re.compile(pattern) for pattern in (r".*?[?&]title=", r".*?/index\.php/", r"[^?]*/")
]
_LOOPBACK = re.compile(r"(.*\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|::1")


def is_article_url(url: str) -> bool:
    return url.isprintable() and bool(_ARTICLE_URL.fullmatch(url))


def wikimedia_host(url: str) -> str | None:
    match = _WIKIMEDIA.match(url)
    return match[1] if match else None


def is_local(article_url: str) -> bool:
    return bool(_LOOPBACK.fullmatch(urlsplit(article_url).hostname or ""))


def split_page_url(url: str) -> tuple[str, str]:
    """The prefix and the title in the address of a page."""
    prefix = next((match[0] for form in _BEFORE_TITLE if (match := form.match(url))), "")
    return prefix, normalize_title(unquote(url[len(prefix) :]))


def article_url_from(given: str, in_dump: str = "", main_page: str = "") -> str:
    """Read a prefix, the main page's address, or a server alone, which keeps the dump's path."""
    url = given.removesuffix("$1")  # as in MediaWiki's own settings
    if host := wikimedia_host(url):
        return f"https://{host}/wiki/"
    if re.fullmatch(_SERVER, url):
        url += re.sub(_SERVER, "", in_dump, count=1) if is_article_url(in_dump) else "/wiki/"
    elif not url.endswith(("/", "=")):
        prefix, title = split_page_url(url)
        is_page = title == main_page or prefix.endswith(("title=", "/index.php/"))
        url = prefix if is_page else f"{url}/"
    if not is_article_url(url):
        raise LinkwiseError(
            "--site-url must be an http or https address that a title can be added to, such as "
            f"https://wiki.example/wiki/ or https://wiki.example/index.php?title=, not {given!r}."
        )
    return url


def target_at(url: str, article_url: str) -> str:
    """What follows the prefix, still encoded. Empty if it is not one of that wiki's articles."""
    address, articles = _plain(url), _plain(article_url)
    return address.removeprefix(articles).partition("?")[0] if address.startswith(articles) else ""


def _plain(url: str) -> str:
    """The same for http and https, and for a wiki's mobile site."""
    host, slash, path = url.strip().split("//", 1)[-1].partition("/")
    return host.lower().replace(".m.", ".") + slash + path
