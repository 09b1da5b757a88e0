"""DBpedia's names for Wikipedia's articles, which Spotlight's clients and GERBIL expect."""

import re
from urllib.parse import quote

from linkwise.knowledge.base import KnowledgeBase

WIKIPEDIA = re.compile(r"https?://(?!simple\.)([a-z-]+)\.wikipedia\.org/wiki/")
# What DBpedia escapes, and the private and special characters that no IRI may hold.
ESCAPED = re.compile(
    r'[\x00-\x1f"#%<>?[\\\]^`{|}\x7f-\x9f\ue000-\uf8ff\ufdd0-\ufdef\ufff0-\uffff'
    r"\U000e0000-\U0010ffff]"
)


def resource_name(title: str) -> str:
    return ESCAPED.sub(lambda match: quote(match[0]), title.replace(" ", "_"))


def resource_uri(knowledge: KnowledgeBase, title: str) -> str:
    """A wiki that DBpedia does not cover keeps its own addresses."""
    wikipedia = WIKIPEDIA.fullmatch(knowledge.about.article_url)
    if wikipedia is None:
        return knowledge.url(title)
    chapter = "" if wikipedia[1] == "en" else f"{wikipedia[1]}."
    return f"http://{chapter}dbpedia.org/resource/{resource_name(title)}"
