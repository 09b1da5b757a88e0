"""What a popup says of an article: its first paragraph, and its short description.

Statistics can do without templates and formulas, but a reader cannot. Those that carry text are
rendered, and no sentence is kept that would have a hole.
"""

import re
from collections.abc import Iterator
from itertools import islice
from operator import itemgetter

from linkwise.wiki.leads import formulas
from linkwise.wiki.leads.holes import HOLE, whole_sentences
from linkwise.wiki.leads.templates import render
from linkwise.wiki.site import Site, decode_entities
from linkwise.wiki.wikitext import (
    BULLET,
    escaped,
    read_wikitext,
    templates_and_tables,
    without_opaque_tags,
)

SHORTEST_PARAGRAPH = 20
LONGEST_PARAGRAPH = 1000
LONGEST_DESCRIPTION = 250
LONGEST_SOURCE = 8000  # characters of a paragraph's markup that are read
MOST_PARAGRAPHS = 100  # that are tried

_DESCRIPTION = re.compile(
    r"\{\{(?: *+[Ss]hort[ _]description\s*+\|(?:\s*+1 *+=)?|SHORTDESC:)([^|{}<\[]*+)[|}]"
)
_PARAGRAPH = re.compile(r"(?:[^\n]++\n?)++")
_LABELLED_ADDRESS = re.compile(r"\[(?<!\[\[)(?:https?:)?//[^\s\[\]]++ ++([^\[\]\n]++)\]")
# A template before the subject's name is a box. One just after it is a pronunciation, or the like.
_BEFORE_SUBJECT = re.compile(rf"^[ {HOLE}]*+(?=$|''')", re.MULTILINE)
_AFTER_SUBJECT = re.compile(rf"^('''[^'\n]++''')(?: *+{HOLE})++", re.MULTILINE)
_PAIRS = (("{{", "}}"), ("<!--", "-->"))
_QUOTES = re.compile("''++")
_FORMULA_ON_ITS_LINE = re.compile(r"\n\n?:++ *+(?=<math)")


def short_description(wikitext: str) -> str:
    """The one that the page sets itself. Those that an infobox sets are only in `page_props`."""
    found = _DESCRIPTION.search(wikitext)
    description = " ".join(decode_entities(found[1]).split()) if found else ""
    return "" if description.lower() == "none" else description[:LONGEST_DESCRIPTION]


def first_paragraph(wikitext: str, title: str, site: Site) -> str:
    """Empty if there is none, or if its first sentence cannot be shown whole."""
    for paragraph in _paragraphs(wikitext, title, site):
        if len(paragraph) >= SHORTEST_PARAGRAPH and not paragraph.startswith((BULLET, *"|{}")):
            return whole_sentences(paragraph, LONGEST_PARAGRAPH)
    return ""


def _paragraphs(wikitext: str, title: str, site: Site) -> Iterator[str]:
    """The text above the first heading nearly always has it, which spares reading the rest."""
    lead, heading, _ = wikitext.partition("\n==")
    is_enough = heading and all(lead.count(start) <= lead.count(end) for start, end in _PAIRS)
    for source in [lead, wikitext] if is_enough else [wikitext]:
        for block in islice(_PARAGRAPH.finditer(_rendered(source, title, site)), MOST_PARAGRAPHS):
            yield from _plain(block[0][:LONGEST_SOURCE], site)


def _plain(markup: str, site: Site) -> Iterator[str]:
    markup = formulas.with_scripts(_with_apostrophes(_LABELLED_ADDRESS.sub(itemgetter(1), markup)))
    for paragraph in _PARAGRAPH.findall(read_wikitext(markup, site).text):
        words = paragraph.lstrip(f"{HOLE} \n")
        yield " ".join((words if words[:1].isupper() else paragraph).split())


def _with_apostrophes(markup: str) -> str:
    """As in L''''eau''' and ''Time'''s, where one of the marks is no emphasis."""
    runs = list(map(len, _QUOTES.findall(markup)))
    bold, italic = runs.count(3) + runs.count(4) + runs.count(5), runs.count(2) + runs.count(5)
    if bold % 2 and italic % 2:
        markup = re.sub(r"(?<=\b\w)'''(?=\w)|(?<=[\w\]])'''(?=s\b)", "&#39;''", markup, count=1)
    return re.sub("(?<!')'{4}(?!')", "&#39;'''", markup) if 4 in runs else markup


def _rendered(wikitext: str, title: str, site: Site) -> str:
    """Wikitext with no template, table or opaque tag."""
    if "{" not in wikitext and "<" not in wikitext:
        return wikitext
    text = "\n" + without_opaque_tags(_FORMULA_ON_ITS_LINE.sub(" ", wikitext), _shown)
    pieces, position = [], 0
    for start, end in templates_and_tables(text):
        shown = render(text[start:end], title, site) if text[start] == "{" else ""
        pieces += [text[position:start], shown]
        position = end
    text = "".join([*pieces, text[position:]])
    return _AFTER_SUBJECT.sub(r"\1", _BEFORE_SUBJECT.sub("", text)) if HOLE in text else text


def _shown(name: str, opening: str, content: str) -> str:
    if name == "math":
        return escaped(formulas.from_tex(content))
    if name in ("chem", "ce"):
        return escaped(formulas.from_chemistry(content))
    return escaped(content) if name == "nowiki" or "inline" in opening else ""
