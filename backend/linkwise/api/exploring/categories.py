"""Put first the category that says what a thing is: "Rivers of Austria", not "Banat"."""

import re
from collections import Counter

from linkwise.knowledge.base import KnowledgeBase

DEFINITION_CHARACTERS = 200  # of a first paragraph, which opens by saying what its subject is

_WORD = re.compile(r"[^\W\d_]{4,}")
# English names a kind in the plural, before any preposition or participle.
_AFTER_HEAD = re.compile(r" (?:of|in|from|by|for|at|to|on|with|[a-z]+(?:ed|ing) (?:in|by|as)) ")
# Dates, honours, schooling and the wiki's own housekeeping say what befell a thing.
_CIRCUMSTANCE = re.compile(
    r"\d{4}|^(?:Articles|Pages|Requests|Burials|Deaths|Fellows|Members?) |"
    r"\b(?:[Ww]inners|[Rr]ecipients|[Aa]lumni|inductees|Members|people|People)\b"
)


def ranked_categories(knowledge: KnowledgeBase, topic: int) -> list[str]:
    [facts] = knowledge.page_facts([topic])
    definition = facts.description or knowledge.first_paragraph(topic) or ""
    return rank(
        knowledge.categories(topic), knowledge.title(topic), definition[:DEFINITION_CHARACTERS]
    )


def rank(categories: list[str], title: str, definition: str) -> list[str]:
    """A thing is what its definition calls it, else its title, else most of its categories."""
    named = _kind_in_title(title)
    defining = _stems(definition) - _stems(title)
    telling = {each for each in categories if each != title and not _CIRCUMSTANCE.search(each)}
    kinds = Counter(kind for each in telling for kind in _kinds(each))
    words = Counter(stem for each in telling for stem in _stems(each))

    def merit(category: str) -> tuple[float, ...]:
        stems = _stems(category)
        return (
            category in telling,
            bool(_kinds(category) & defining),
            bool(_kinds(category) & named),
            len(stems & defining) / max(len(stems), 1),
            max((kinds[kind] for kind in _kinds(category)), default=0),
            sum(words[stem] for stem in stems) / len(category.split() or [""]),
        )

    return sorted(categories, key=merit, reverse=True)


def _kind_in_title(title: str) -> set[str]:
    """As "Agency" of "Space Agency", or "Bank" of "Bank of Spain". A plural may be a surname."""
    head = _AFTER_HEAD.split(title)[0].rpartition(" ")[2]
    return _stems(head) if head != title and not head.endswith("s") else set()


def _kinds(category: str) -> set[str]:
    head = _AFTER_HEAD.split(category)[0]
    return {_stem(word) for word in _WORD.findall(head) if word.endswith("s")}


def _stems(text: str) -> set[str]:
    return set(map(_stem, _WORD.findall(text)))


def _stem(word: str) -> str:
    """Enough to match "cities" with "city", and long words in other languages with their forms."""
    return re.sub(r"(ies|s|y)$", "", word.casefold())[:7]
