"""What kind of page an article is, and what its first paragraph says."""

import re
from enum import IntEnum

from linkwise.wiki.digests import day_of
from linkwise.wiki.dump import Page
from linkwise.wiki.site import decode_entities
from linkwise.wiki.wikitext import BULLET, Prose, without_opaque_tags

LONGEST_FIRST_PARAGRAPH = 1000
LONGEST_DESCRIPTION = 250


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
_DESCRIPTION = re.compile(
    r"\{\{(?: *+[Ss]hort[ _]description\s*+\|(?:\s*+1 *+=)?|SHORTDESC:)([^|{}<\[]*+)[|}]"
)
_LIST_ITEM = re.compile(BULLET + r"[^\n]*+\n*+")
_PARAGRAPH = re.compile(r"(?:[^\n]++\n?)++")
# What a dropped template, such as a pronunciation, leaves in brackets.
_HOLE = re.compile(
    r" ?[(（][\s,;:、，；]*+[)）]|(?<=[(（])[\s,;:、，；]++"
    r"|[ ,;、，；]{1,6}(?=[)）])| (?=[,.](?: |$))"
)


def is_digest(page: Page) -> bool:
    return day_of(page.title) is not None


def digest_items(wikitext: str) -> str:
    """A digest is a list, which real dumps wrap in a template or a table."""
    return "\n".join(line for line in wikitext.split("\n") if line.startswith("*"))


def kind_of(page: Page, prose: Prose) -> Kind:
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
    if running_length < 200 and not prose.categories:
        namesakes = sum(name in item[: len(name) + 30].casefold() for item in items)
        if namesakes >= max(2, len(items) / 2):
            return Kind.DISAMBIGUATION
    # An item that held only a template, such as a travel guide's listing, may well be prose.
    rows = sum(item.strip() != BULLET[0] for item in items) + page.wikitext.count("\n|-")
    return Kind.LIST if rows >= 8 and running_length < 40 * rows else Kind.ARTICLE


def _has_mark(wikitext: str) -> bool:
    return bool(_DISAMBIGUATION_TEMPLATE.search(wikitext)) or "__DISAMBIG__" in wikitext


def short_description(wikitext: str) -> str:
    """The one that the page sets itself. Those that an infobox sets are only in `page_props`."""
    found = _DESCRIPTION.search(wikitext)
    description = " ".join(decode_entities(found[1]).split()) if found else ""
    return "" if description.lower() == "none" else description[:LONGEST_DESCRIPTION]


def first_paragraph(prose: Prose) -> str:
    for match in _PARAGRAPH.finditer(prose.text):
        paragraph = " ".join(match[0][: 2 * LONGEST_FIRST_PARAGRAPH].split())
        if len(paragraph) >= 20 and not paragraph.startswith((BULLET, "|", "{", "}")):
            paragraph = _HOLE.sub("", paragraph)
            if len(paragraph) <= LONGEST_FIRST_PARAGRAPH:
                return paragraph
            head = paragraph[:LONGEST_FIRST_PARAGRAPH]
            return head[: max(head.rfind(". "), head.rfind("。")) + 1] or head + "…"
    return ""
