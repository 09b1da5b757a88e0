"""Find the name in a tagger's span: "the Bank of England", "Norway's", "Sen. Sanders".

Only words that leave the meaning alone are dropped. An unknown "Bank of Atlantis" or "Hotel Lisbon"
stays unknown, since any name inside it is another thing's.
"""

from collections.abc import Iterator

import numpy as np

from linkwise.linking.names import SpottedText
from linkwise.linking.short_forms import IS_A_NAME
from linkwise.linking.words import ORDINARY_WORD
from linkwise.text.characters import word_hash
from linkwise.text.tokens import CAPITAL, NUMBER, SMALL, WORD

LONGEST_PREFIX = 8  # tokens
LONGEST_ABBREVIATION = 4  # letters

_ARTICLES = set(map(word_hash, ("the", "a", "an")))
_TITLES_WITHOUT_STOP = set(map(word_hash, ("mr", "mrs", "ms", "dr")))
_LEGAL_FORMS = set(map(word_hash, ("inc", "corp", "co", "ltd", "plc", "llc", "gmbh")))
_POSSESSIVE = [ord("'"), ord("s")]


class Narrower:
    def __init__(self, text: SpottedText) -> None:
        self._tokens, self._words = text.tokens, text.words
        self._short_forms = set(text.mentions["first"][text.mentions["is_short_form"]].tolist())

    def readings(self, first: int, last: int) -> Iterator[tuple[int, int]]:
        """The runs of tokens that may be the span's name, from the whole span inwards."""
        for end in self._ends(first, last) if first <= last else ():
            yield first, end
            for start in range(first + 1, min(first + LONGEST_PREFIX, end) + 1):
                if self._is_word(start) and self._may_drop(first, start, end):
                    yield start, end

    def _ends(self, first: int, last: int) -> Iterator[int]:
        yield last
        hashes, last = self._tokens.hashes, self._last_word(first, last)
        if last - first >= 2 and hashes[last - 1 : last + 1].tolist() == _POSSESSIVE:
            yield last - 2
            last = self._last_word(first, last - 2)
        if last > first and hashes.item(last) in _LEGAL_FORMS:
            yield last - 1

    def _may_drop(self, first: int, start: int, end: int) -> bool:
        """Whether the tokens before `start` are small words, or end in a person's title."""
        hashes, flags = self._tokens.hashes, self._tokens.flags
        words = list(filter(self._is_word, range(first, start)))
        others = [word for word in words if hashes.item(word) not in _ARTICLES]
        if not others or not flags[start] & CAPITAL:
            return bool(words) and not others
        if all(flags[word] & (CAPITAL | SMALL) == SMALL for word in others):
            return True
        title = others[-1]
        if self._is_abbreviation(title):
            return True
        is_office = flags[title] & CAPITAL and self._words["lower_share"][title] >= ORDINARY_WORD
        return bool(is_office) and self._is_person(start, self._last_word(start, end))

    def _is_abbreviation(self, word: int) -> bool:
        starts, ends, hashes, flags = self._tokens
        is_short = ends[word] - starts[word] <= LONGEST_ABBREVIATION
        has_stop = hashes[word + 1] == ord(".") and flags[word] & SMALL  # and so is no initial
        return bool(is_short and has_stop) or hashes.item(word) in _TITLES_WITHOUT_STOP

    def _is_person(self, first: int, last: int) -> bool:
        """A surname whose bearer the text has named, or what looks like a full name."""
        if first == last:
            return first in self._short_forms
        word = self._words[first]
        is_given_name = word["lower_share"] < ORDINARY_WORD and word["link_probability"] < IS_A_NAME
        is_capitalised = np.all(self._tokens.flags[[last - 1, last]] & (CAPITAL | SMALL) != SMALL)
        return bool(is_capitalised and (is_given_name or self._words["is_surname"][last]))

    def _is_word(self, token: int) -> bool:
        return bool(self._tokens.flags[token] & (WORD | NUMBER))

    def _last_word(self, first: int, last: int) -> int:
        return next(filter(self._is_word, range(last, first, -1)), first)
