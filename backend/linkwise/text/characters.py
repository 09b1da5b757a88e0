"""What each character means to the tokenizer: its class, and its share of a token's hash."""

import re
import unicodedata
from functools import cache
from typing import NamedTuple

import numpy as np

from linkwise.arrays.kernel import Hashes, Ints

SPACE, NEWLINE, HYPHEN, SYMBOL, MARK = range(5)
UNSPACED, LEADING_VOWEL, KATAKANA = range(5, 8)  # the letters of scripts without spaces
DIGIT, CASELESS, LOWER, UPPER = range(8, 12)  # any run of these is one word

# Characters beyond the table share its last row: they are nearly all rare ideographs.
TABLE_SIZE = 0x20000
# Making the whole table would take a fifth of a short command's time, so a text gets the smallest
# that holds it: of Western Europe's letters, of most alphabets and their punctuation, or the whole.
_TABLE_SIZES = (0x180, 0x2200)
HASH_BASE = 0x9E3779B97F4A7C15

# Thai and Lao, Tibetan, Myanmar, Khmer, kana and ideographs: no spaces part their words.
_UNSPACED = re.compile(
    "[\u0e00-\u0fff\u1000-\u109f\u1780-\u17ff\u3005-\u30ff\u3400-\u9fff\uf900-\ufaff]"
)
_KATAKANA = [*range(0x30A1, 0x30FB), *range(0x30FC, 0x30FF), *range(0xFF66, 0xFFA0)]
_DIRECTION_MARKS = [0x61C, 0x200E, 0x200F, *range(0x202A, 0x202F), *range(0x2066, 0x206A)]
_CLASS_OF_CATEGORY = {
    **dict.fromkeys(["Zs", "Zl", "Cc"], SPACE),
    **dict.fromkeys(["Mn", "Mc", "Me", "Cf"], MARK),
    **dict.fromkeys(["Lo", "Lm"], CASELESS),
    **{"Lu": UPPER, "Lt": UPPER, "Ll": LOWER, "Nd": DIGIT},
}
_CLASS_OF_CHARACTER = {
    **dict.fromkeys("-\u2010\u2011\u2013\u05be", HYPHEN),
    # Thai and Lao write these vowels before or after their consonant, and never alone.
    **dict.fromkeys("เแโใไເແໂໃໄ", LEADING_VOWEL),
    **dict.fromkeys("ะาำๅະາຳ", MARK),
    **dict.fromkeys(map(chr, _KATAKANA), KATAKANA),
    # A link that held only one of a pair of these would turn the text after it around.
    **dict.fromkeys(map(chr, _DIRECTION_MARKS), SPACE),
    **{"\n": NEWLINE, "\u200b": SPACE, "\u02bc": SYMBOL, "\u0640": MARK},
}
_PLAIN = {
    **dict.fromkeys(map(ord, "‘’ʼ`´\u05f3"), "'"),
    **dict.fromkeys(map(ord, "“”„«»\u05f4"), '"'),
    **dict.fromkeys(map(ord, "\u2010\u2011\u2012–—―−\u05be"), "-"),
    **str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"}),
    # Persian's forms of two Arabic letters, and the stroke that only stretches a word.
    **str.maketrans({"\u06cc": "\u064a", "\u06a9": "\u0643", "\u0640": ""}),
}
# With the vowel points of Hebrew and Arabic, which writers mostly leave out.
_ACCENTS = dict.fromkeys(
    code
    for code in [*range(0x300, 0x370), *range(0x591, 0x671), *range(0xFE00, 0xFE10)]
    if unicodedata.category(chr(code)) == "Mn"
)


class CharacterTable(NamedTuple):
    """A token's hash takes in a character as `hash * multiplier + addend`.

    That equals taking in the characters of its normal form one by one, so "ß" hashes as "ss" and
    a soft hyphen as nothing, while offsets still count the text as it was given.
    """

    classes: Ints
    multipliers: Hashes
    addends: Hashes


def normal_form(character: str) -> str:
    """Fold case, accents, ligatures and typographic punctuation; drop what is invisible."""
    if unicodedata.category(character) == "Cf":
        return ""
    decomposed = unicodedata.normalize("NFKD", character.translate(_PLAIN))
    return decomposed.casefold().translate(_ACCENTS).translate(_PLAIN)


def word_hash(normal: str) -> int:
    """The hash of a token with this normal form."""
    value = 0
    for character in normal:
        value = (value * HASH_BASE + ord(character)) % 2**64
    return value


def code_points(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def table_for(codes: Ints) -> CharacterTable:
    highest = codes.item(codes.argmax()) if len(codes) else 0
    return character_table(next((size for size in _TABLE_SIZES if highest < size - 1), TABLE_SIZE))


@cache
def character_table(size: int) -> CharacterTable:
    characters = list(map(chr, range(size)))
    classes = np.array(
        [
            _CLASS_OF_CATEGORY.get(category, SYMBOL)
            for category in map(unicodedata.category, characters)
        ],
        np.uint8,
    )
    unspaced = np.array(list(map(ord, _UNSPACED.findall("".join(characters)))), int)
    classes[unspaced[classes[unspaced] == CASELESS]] = UNSPACED
    for character, kind in _CLASS_OF_CHARACTER.items():
        classes[min(ord(character), size - 1)] = kind
    classes[-1] = UNSPACED

    multipliers = np.full(size, HASH_BASE, np.uint64)
    addends = np.arange(size, dtype=np.uint64)
    for code, character in enumerate(characters):
        if (
            classes.data[code] in (MARK, LOWER, UPPER)
            or code in _PLAIN
            or not unicodedata.is_normalized("NFKD", character)
        ):
            normal = normal_form(character)
            multipliers[code] = pow(HASH_BASE, len(normal), 2**64)
            addends[code] = word_hash(normal)
    return CharacterTable(classes, multipliers, addends)
