"""A small made-up wiki, and the knowledge base that it builds."""

import gzip
import random
from itertools import product
from xml.sax.saxutils import escape, quoteattr
from zlib import crc32

import pytest
from hypothesis import settings

from linkwise import Linker
from linkwise.knowledge.base import KnowledgeBase
from linkwise.knowledge.build.pipeline import build

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=80, database=None)
settings.load_profile("seeded")

NAMESPACES = {"Talk": 1, "File": 6, "Template": 10, "Category": 14, "Portal": 100}
FIELDS = {"Astronomy": "planet", "Chemistry": "element", "Sailing": "ship", "Music": "band"}
TEXT_SEED = 1
FILLER = ["the", "of", "and", "a", "was", "with", "near", "after", "during", "often", "many", "it"]


def page_id(title):
    return crc32(title.encode())


def dump_xml(pages, wiki="madeupwiki", language="en"):
    """`pages` maps titles to wikitext. A text that starts with ">" redirects to the rest of it."""
    namespaces = "".join(
        f'<namespace key="{n}">{name}</namespace>' for name, n in NAMESPACES.items()
    )
    parts = [
        f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" xml:lang="{language}">'
        f"<siteinfo><sitename>Madeupedia</sitename><dbname>{wiki}</dbname>"
        "<base>https://wiki.example/wiki/Main_Page</base><case>first-letter</case>"
        f"<namespaces>{namespaces}</namespaces></siteinfo>"
    ]
    for title, text in pages.items():
        redirect = f"<redirect title={quoteattr(text[1:])}/>" if text.startswith(">") else ""
        parts.append(
            f"<page><title>{escape(title)}</title><ns>{NAMESPACES.get(title.split(':')[0], 0)}</ns>"
            f"<id>{page_id(title)}</id>{redirect}<revision><id>1</id>"
            "<timestamp>2026-05-04T00:00:00Z</timestamp>"
            f"<text>{escape(text)}</text></revision></page>"
        )
    return "\n".join([*parts, "</mediawiki>"])


class MadeUpWiki:
    """Four fields, each with topics of its own. "Mercury" means something else in each of them."""

    def __init__(self):
        self.random = random.Random(7)
        words = [
            "".join(parts).title()
            for parts in product(["va", "lo", "mi", "tru", "ke", "zo"], repeat=3)
        ]
        self.random.shuffle(words)
        self.topics = {
            field: [f"{words.pop()} {words.pop()}" for _ in range(24)] for field in FIELDS
        }
        self.pages = {"Main Page": "Welcome to [[Astronomy]].", "Category:Knowledge": "Everything."}
        for field, sense in FIELDS.items():
            self.pages[f"Category:{field}"] = "[[Category:Knowledge]]"
            for title in [field, f"Mercury ({sense})", *self.topics[field]]:
                lead = f"'''{title}''' is a subject of {field.lower()}.{{{{Infobox|size=3}}}}"
                self.pages[title] = f"{lead}\n\n{self.wikitext(field)}\n[[Category:{field}]]"
        self.random.seed(TEXT_SEED)

    def wikitext(self, field, linked=True):
        """Editors link their own field's topics, and hardly ever another's."""
        others = [topic for name in FIELDS if name != field for topic in self.topics[name]]
        phrases = [(topic, topic, 0.95) for topic in self.random.sample(self.topics[field], 12)]
        phrases += [(topic, topic, 0.05) for topic in self.random.sample(others, 3)]
        phrases.append((f"Mercury ({FIELDS[field]})", "Mercury", 1))
        self.random.shuffle(phrases)
        sentences = []
        for title, anchor, chance in phrases:
            phrase = f"[[{title}|{anchor}]]" if linked and self.random.random() < chance else anchor
            before, after = (" ".join(self.random.choices(FILLER, k=4)) for _ in range(2))
            sentences.append(f"{before.capitalize()} {phrase} {after}.")
        return " ".join(sentences)


@pytest.fixture(scope="session")
def made_up():
    return MadeUpWiki()


@pytest.fixture(autouse=True)
def same_made_up_texts(made_up):
    """A test, and the fixtures that the next one sets up, get the same texts in any order."""
    made_up.random.seed(TEXT_SEED)
    yield
    made_up.random.seed(TEXT_SEED)


@pytest.fixture(scope="session")
def write_dump(tmp_path_factory):
    def write(pages, name="dump.xml", **site):
        path = tmp_path_factory.mktemp("dump") / name
        path.write_text(dump_xml(pages, **site), "utf-8")
        return path

    return write


@pytest.fixture(scope="session")
def page_props():
    """The table's dump, from rows of a title, a name and a value that is written as in SQL."""

    def dump_sql(*rows, wiki="madeupwiki", separator=",\n"):
        values = (f"({page_id(title)},'{name}','{value}',NULL)" for title, name, value in rows)
        header = f"-- Host: localhost    Database: {wiki}\nINSERT INTO `page_props` VALUES\n"
        return gzip.compress(f"{header}{separator.join(values)};\n".encode())

    return dump_sql


@pytest.fixture(scope="session")
def build_wiki(isolated_settings, write_dump):
    """Builds pages as part of a wiki, so that every target is a topic, unless told otherwise."""

    def build_pages(pages, is_partial=True, **site):
        dump = write_dump(pages, **site)
        return KnowledgeBase(build([dump], dump.with_name("kb.sqlite"), is_partial=is_partial))

    return build_pages


@pytest.fixture(scope="session")
def knowledge(build_wiki, made_up):
    return build_wiki(made_up.pages, is_partial=None)


@pytest.fixture(scope="session")
def knowledge_path(knowledge):
    return knowledge.path


@pytest.fixture(scope="session")
def starter_linker(isolated_settings):
    from linkwise.knowledge import starter

    return Linker.load(starter.unpack())
