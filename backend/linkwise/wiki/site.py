"""A wiki's identity, and its rules for titles."""

import html
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from html.entities import html5
from urllib.parse import quote, unquote

from linkwise.errors import LinkwiseError
from linkwise.wiki.titles import capitalized, normalize_title

ARTICLE, PROJECT, FILE, HELP, CATEGORY, PORTAL = 0, 4, 6, 12, 14, 100
LONGEST_TITLE = 255
LONGEST_FULL_TITLE = 2 * LONGEST_TITLE  # with its namespace
OTHER = -100  # another wiki, or a namespace that is of no use here
# MediaWiki allows no such title, and a URL reads each as a step along the path.
RELATIVE_TITLE = re.compile(r"(^|/)\.\.?(/|$)")

# The English names work on every wiki, whether or not its header lists them.
_CANONICAL = {
    **dict.fromkeys(["media", "special", "talk", "user", "user talk", "wp"], OTHER),
    **dict.fromkeys(["wikipedia", "mediawiki", "template", "module", "draft"], OTHER),
    **{"file": FILE, "image": FILE, "category": CATEGORY, "portal": PORTAL},
    **{"project": PROJECT, "help": HELP},
}
# Dumps do not list the prefixes of other wikis. Editors write language codes in lower case.
_OTHER_WIKI = re.compile(
    r"[a-z]{1,3}(-[a-z-]+)?|simple|(?i:wikt|wiktionary|wiki(books|data|media|news|quote|source"
    r"|species|versity|voyage)|commons|meta|species|https?|[wsqbnvm])"
)
_NEEDS_PARSING = re.compile(r"[:#%&<>\[\]{}|\x00-\x1f]")
_PLAIN_TITLE = re.compile(r"[A-Za-z0-9][A-Za-z0-9().,'-]{0,30}+(?: [A-Za-z0-9().,'-]{1,30}+){0,7}+")
_ILLEGAL = re.compile(r"[#<>\[\]{}|\x00-\x1f]")
_ENTITY = re.compile(r"&(?:#[0-9]{1,10}|#[xX][0-9a-fA-F]{1,8}|(\w{2,32}));")


@dataclass(frozen=True)
class Site:
    wiki: str  # the database's name, such as "enwiki"
    name: str
    language: str
    article_url: str  # an article's address, less its title
    main_page: str = ""
    namespaces: dict[int, str] = field(default_factory=dict)  # the names in the header
    case_sensitive: tuple[int, ...] = ()  # the namespaces whose titles may start in lower case
    content: tuple[int, ...] = ()  # the namespaces besides the main one whose pages are articles

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return _CANONICAL | {name.lower(): number for number, name in self.namespaces.items()}

    def namespace_named(self, name: str) -> int | None:
        return self._numbers.get(normalize_title(name).lower())

    def with_content(self, names: Iterable[str]) -> "Site":
        """Dumps do not say which namespaces hold articles, so a person names them."""
        offered = {
            number: name
            for number, name in self.namespaces.items()
            if number > ARTICLE and number % 2 == 0 and number not in (FILE, CATEGORY)
        }
        content = set()
        for name in names:
            number = self.namespace_named(name.removesuffix(":"))
            if number is None or number not in offered:
                raise LinkwiseError(
                    f"{self.wiki} has no namespace {name!r} that could hold articles. "
                    f"It has: {', '.join(offered.values()) or 'none'}."
                )
            content.add(number)
        return replace(self, content=tuple(sorted(content)))

    def articles_named(self, targets: list[str]) -> list[str]:
        """The article that each target names, or "". Most are already written as its title."""
        keeps_case, titles = ARTICLE in self.case_sensitive, targets.copy()
        for place, plain in enumerate(map(_PLAIN_TITLE.fullmatch, targets)):
            if not plain:
                namespace, title = self.parse_target(targets[place])
                titles[place] = title if namespace == ARTICLE else ""
            elif (title := targets[place]) >= "a" and not keeps_case:
                titles[place] = title[0].upper() + title[1:]
        return titles

    def parse_target(self, target: str) -> tuple[int, str]:
        """The namespace and title that a link's target names. The title is "" if it names none."""
        if len(target) <= LONGEST_TITLE and not _NEEDS_PARSING.search(target):
            return ARTICLE, self.in_case(ARTICLE, normalize_title(target))
        if "%" in target or "&" in target:
            target = decode_entities(unquote(target))
        title = normalize_title(target.partition("#")[0]).lstrip(": ")
        prefix, colon, rest = title.partition(":")
        namespace = ARTICLE
        if colon and (named := self.namespace_named(prefix)) is not None:
            namespace, title = named, rest.strip()
        elif colon and _OTHER_WIKI.fullmatch(prefix) and not (rest[:1] == " " and prefix.istitle()):
            namespace, title = OTHER, rest.strip()
        if not is_legal_title(title):
            return namespace, ""
        title = self.in_case(namespace, title)
        if title and namespace in self.content:
            return ARTICLE, f"{self.namespaces[namespace]}:{title}"
        return namespace, title

    def in_case(self, namespace: int, title: str) -> str:
        """With a capital first letter, unless this wiki lets titles start in lower case."""
        return title if namespace in self.case_sensitive else capitalized(title)


def is_legal_title(title: str) -> bool:
    return len(title) <= LONGEST_TITLE and not _ILLEGAL.search(title)


def decode_entities(text: str) -> str:
    """Whole ones only. `html.unescape` also reads "&not" in "R&notes", and fails on long digits."""

    def decode(entity: re.Match[str]) -> str:
        return html5.get(f"{entity[1]};", entity[0]) if entity[1] else html.unescape(entity[0])

    return _ENTITY.sub(decode, text)


def title_in_url(title: str) -> str:
    """A title as MediaWiki writes it in an address."""
    slash = "" if "/" in title and RELATIVE_TITLE.search(title) else "/"
    return quote(title.replace(" ", "_"), safe=";@$!*(),~:" + slash, errors="replace")
