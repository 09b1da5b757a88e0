"""The title that a link's target names, written as a person or a page gives it."""

from urllib.parse import urljoin

from linkwise.knowledge.about import About
from linkwise.wiki.addresses import target_at
from linkwise.wiki.site import ARTICLE, Site


def site_of(about: About) -> Site:
    return Site(about.wiki, about.name, about.language, about.article_url)


def title_of(target: str, about: About) -> str:
    """Empty if it names no article."""
    namespace, title = site_of(about).parse_target(target)
    return title if namespace == ARTICLE else ""


def title_at(url: str, about: About) -> str:
    """Empty if it is not the address of one of the wiki's articles."""
    if url.startswith("/") and not url.startswith("//"):  # as in a page saved from the wiki
        url = urljoin(about.article_url, url)
    return title_of(target_at(url, about.article_url), about)
