"""What kind of page an article is."""

import re
from enum import IntEnum
from typing import TYPE_CHECKING

from linkwise.wiki.digests import day_of
from linkwise.wiki.wikitext import BULLET, Prose, without_opaque_tags

if TYPE_CHECKING:  # linking needs `Kind`, and starts sooner without lxml
    from linkwise.wiki.dump import Page


class Kind(IntEnum):
    """Stored in knowledge bases by number."""

    ARTICLE = 0
    DISAMBIGUATION = 1
    LIST = 2
    DIGEST = 3  # one day of "Current events"
    DATE = 4  # also years, and other numbers
    UNIT = 5
    UNTITLED = 6  # its links count, but its title was lost, so no address leads to it


QUALIFIER = re.compile(r" \([^()]*\)$")

# English Wikipedia's marks of a page that only leads on to others, set indexes and names included.
_SUBJECTS = (
    "airport|biology|call sign|caselaw|chinese title|genus|hospital|human name|mathematical|music"
    "|letter[-–]number combination|military unit|molecular formula|number|opus number|phonetics"
    "|place name|road|school|species latin name(?: abbreviation)?|station|synagogue|taxonomy"
    "|taxonomic authority"
)
_DISAMBIGUATION_NAMES = (
    rf"(?:(?:{_SUBJECTS}) )?disambig(?:uation)?|disamb|(?:math)?dab"
    r"|(?:callsign|geo|hn|hospital|mil-unit-|number|road|school)dis"
    r"|(?:letter-numbercomb|molform)disambig|sia|(?:animal|fungus|plant) common name"
    r"|(?:chemistry|lake|molecular formula|molform|mountain|river|road|set|ship|sport) ?index"
    r"|surname|given name|nickname"
).replace(" ", "[ _]")
_DISAMBIGUATION_TEMPLATE = re.compile(
    rf"\{{\{{\s*+(?i:(?:template:)?(?:{_DISAMBIGUATION_NAMES})(?:[-_ ](?:article|cleanup|page))?)"
    r"\s*+[|}]"
)
_STATEMENT = re.compile(rf"[^{BULLET[0]}]*[.。]\s*+{BULLET}")
_LIST_ITEM = re.compile(BULLET + r"[^\n]*+\n*+")


def is_digest(page: "Page") -> bool:
    return day_of(page.title) is not None


def digest_items(wikitext: str) -> str:
    """A digest is a list, which real dumps wrap in a template or a table."""
    return "\n".join(line for line in wikitext.split("\n") if line.startswith("*"))


def kind_of(page: "Page", prose: Prose) -> Kind:
    """Judge by the page's marks, then by its shape, which holds in any language.

    A stub with a long discography looks like a list too, so `Kind.LIST` is only evidence here.
    """
    if is_digest(page):
        return Kind.DIGEST
    if _has_mark(page.wikitext) and _has_mark(without_opaque_tags(page.wikitext)):
        return Kind.DISAMBIGUATION
    items = _LIST_ITEM.findall(prose.text)
    running_length = len(prose.text) - sum(map(len, items))
    name = QUALIFIER.sub("", page.title).casefold()
    # A stub may list its districts, which are named after it, but it states something first.
    says_something = running_length >= 200 or _STATEMENT.match(prose.text)
    if not says_something and not prose.categories:
        namesakes = sum(name in item[: len(name) + 30].casefold() for item in items)
        if namesakes >= max(2, len(items) / 2):
            return Kind.DISAMBIGUATION
    # An item that held only a template, such as a travel guide's listing, may well be prose.
    rows = sum(item.strip() != BULLET[0] for item in items) + page.wikitext.count("\n|-")
    return Kind.LIST if rows >= 8 and running_length < 40 * rows else Kind.ARTICLE


def _has_mark(wikitext: str) -> bool:
    has_template = "{" in wikitext and _DISAMBIGUATION_TEMPLATE.search(wikitext)
    return bool(has_template) or ("_" in wikitext and "__DISAMBIG__" in wikitext)
