"""A surname or abbreviation means the full name that the text gave.

If the knowledge base knows that name, the short form becomes one more mention of it. If not, the
short form is no mention at all, whoever else is famous under it.
"""

import numpy as np

from linkwise.arrays.kernel import Hashes, Ints, helper, kernel
from linkwise.arrays.records import NO_ROW, Records, record
from linkwise.linking.words import ORDINARY_WORD
from linkwise.text.characters import UPPER, code_points, table_for
from linkwise.text.tokens import ADDRESS, BOUND, CAPITAL, CASE_UNKNOWN, SMALL, STARTS_PARAGRAPH

IS_A_NAME = 0.1  # the link probability from which a capitalised phrase is a name in its own right
LONGEST_ABBREVIATION, FEWEST_INITIALS = 7, 3
_OPENING, _CLOSING = ord("("), ord(")")

# What is found out about each token
_NOTE = record(
    name_ending=int,  # the mention of the longest name that ends here, or NO_ROW
    meaning=np.int32,  # the mention that it is short for, or NO_ROW
    is_in_name=bool,
    is_replaced=bool,  # it has lost its own meaning
)
# A slot of a hash table. Where several names have one short form, the first that is found has it.
_SHORT_FORM = record(
    hash=np.uint64,  # 0 in a free slot
    token=np.int32,  # one that is written so
    first=np.int32,  # token of the full name
    mention=np.int32,  # of the full name, or NO_ROW if the knowledge base lacks it
    is_claimed=bool,
)


def tie_short_forms(text: str, words: Records, mentions: Records) -> Records:
    notes, codes = np.zeros(len(words), _NOTE), code_points(text)
    short_forms = np.zeros(len(words) * 5 // 4 + 1, _SHORT_FORM)
    uses = _tie(short_forms, notes, words, mentions, codes, *table_for(codes))
    merged = np.empty(len(mentions) + uses, mentions.dtype)
    return merged[: _merge(merged, mentions, notes)]


@kernel
def _tie(
    short_forms: Records,
    notes: Records,
    words: Records,
    mentions: Records,
    codes: Ints,
    classes: Ints,
    multipliers: Hashes,
    addends: Hashes,
) -> int:
    _find_names(notes, words, mentions)
    if _find_abbreviations(short_forms, notes, words, codes, addends):
        _find_initials(short_forms, notes, words, mentions, codes, classes, multipliers, addends)
    _find_surnames(short_forms, notes, words, mentions)
    return _find_uses(short_forms, notes, words)


@helper
def _slot(short_forms: Records, word: np.uint64) -> int:
    slot = np.int64(word % np.uint64(len(short_forms)))
    while short_forms[slot].hash and short_forms[slot].hash != word:
        slot = (slot + 1) % len(short_forms)
    return int(slot)


@helper
def _claim(short_forms: Records, words: Records, token: int, first: int, mention: int) -> None:
    form = short_forms[_slot(short_forms, words[token].hash)]
    if not form.is_claimed:
        form.hash, form.token, form.first, form.mention = words[token].hash, token, first, mention
        form.is_claimed = True


@helper
def _find_names(notes: Records, words: Records, mentions: Records) -> None:
    for token in range(len(notes)):
        notes[token].name_ending = notes[token].meaning = NO_ROW
    for row in range(len(mentions) - 1, -1, -1):
        first, last = mentions[row].first, mentions[row].last
        is_capitalised = words[first].flags & words[last].flags & CAPITAL
        if last > first and is_capitalised and mentions[row].link_probability >= IS_A_NAME:
            notes[last].name_ending = row
            for token in range(first, last + 1):
                notes[token].is_in_name = True


@helper
def _find_abbreviations(
    short_forms: Records, notes: Records, words: Records, codes: Ints, addends: Hashes
) -> bool:
    """Tie one in brackets to the words before it. Returns whether any other might be initials."""
    last_row, has_others = len(addends) - 1, False
    for token in range(len(words)):
        word = words[token]
        letters = word.end - word.start
        if word.flags & (CAPITAL | SMALL) != CAPITAL or letters < 2:
            continue
        is_inside = 2 <= token < len(words) - 1 and letters <= LONGEST_ABBREVIATION
        if is_inside and words[token - 1].hash == _OPENING and words[token + 1].hash == _CLOSING:
            left = letters
            for before in range(token - 2, max(-1, token - 2 - 2 * letters), -1):
                initial, letter = codes[words[before].start], codes[word.start + max(left, 1) - 1]
                # The two cases of a letter add the same to a hash.
                left -= addends[min(initial, last_row)] == addends[min(letter, last_row)]
            if left <= 0:
                _claim(short_forms, words, token, token, notes[token - 2].name_ending)
        if letters >= FEWEST_INITIALS and not word.flags & CASE_UNKNOWN:
            form = short_forms[_slot(short_forms, word.hash)]
            if not form.is_claimed:
                form.hash, form.token, has_others = word.hash, token, True
    return has_others


@helper
def _find_initials(
    short_forms: Records,
    notes: Records,
    words: Records,
    mentions: Records,
    codes: Ints,
    classes: Ints,
    multipliers: Hashes,
    addends: Hashes,
) -> None:
    """An abbreviation may be the initials of a known name in the text, or all but its first."""
    for last in range(len(words)):
        row = notes[last].name_ending
        for skipped in range(0 if row == NO_ROW else 2):
            initials, count = np.uint64(0), 0
            for token in range(mentions[row].first, last + 1):
                code = min(codes[words[token].start], len(classes) - 1)
                count += classes[code] == UPPER
                if classes[code] == UPPER and count > skipped:
                    initials = initials * multipliers[code] + addends[code]
            slot = _slot(short_forms, initials)
            if short_forms[slot].hash and not short_forms[slot].is_claimed:
                short_forms[slot].mention, short_forms[slot].is_claimed = row, True


@helper
def _is_name_word(words: Records, token: int) -> bool:
    word = words[token]
    is_capitalised = word.flags & (CAPITAL | SMALL | CASE_UNKNOWN) == CAPITAL | SMALL
    return bool(is_capitalised and word.lower_share < ORDINARY_WORD and not word.is_date)


@helper
def _find_surnames(short_forms: Records, notes: Records, words: Records, mentions: Records) -> None:
    """First those of the names that the knowledge base knows."""
    # Jack London claims "London", as "Jack" names nothing alone. Air France leaves "France" be.
    for last in range(len(words)):
        row, surname = notes[last].name_ending, words[last]
        if row != NO_ROW and surname.flags & SMALL:
            first = mentions[row].first
            is_given = _is_name_word(words, first) and words[first].link_probability < IS_A_NAME
            follows_small_word = words[last - 1].flags & (CAPITAL | SMALL) == SMALL  # "Bank of X"
            looks_personal = (is_given or surname.is_surname) and not follows_small_word
            if surname.link_probability < IS_A_NAME or looks_personal:
                _claim(short_forms, words, last, first, row)
    # Two name words in a row: the first like a given name, or the second like a surname.
    for last in range(1, len(words)):
        first, surname = last - 1, words[last]
        if not (_is_name_word(words, first) and _is_name_word(words, last)):
            continue
        is_taken = notes[first].is_in_name or notes[last].is_in_name
        looks_personal = words[first].link_probability < IS_A_NAME or surname.is_surname
        if looks_personal and not is_taken and not surname.flags & STARTS_PARAGRAPH:
            _claim(short_forms, words, last, first, NO_ROW)


@helper
def _find_uses(short_forms: Records, notes: Records, words: Records) -> int:
    """Returns the number of tokens that are short for a mention."""
    count = 0
    for token in range(len(words)):
        word, note = words[token], notes[token]
        if not word.flags & CAPITAL or note.is_in_name:
            continue
        # A host, a path or a file name holds no short form.
        if word.flags & (ADDRESS | BOUND) or words[min(token + 1, len(words) - 1)].flags & BOUND:
            continue
        form = short_forms[_slot(short_forms, word.hash)]
        if not form.is_claimed or word.flags & ~words[form.token].flags & SMALL:
            continue  # "Who" is not short for what "WHO" is
        if form.mention != NO_ROW:  # a headline gives the short form first
            note.meaning, note.is_replaced = form.mention, True
            count += 1
        elif token >= form.token:
            for part in range(form.first if token == form.token else token, token + 1):
                notes[part].is_replaced = True
    return count


@kernel
def _merge(merged: Records, mentions: Records, notes: Records) -> int:
    """Write the mentions with the short forms among them, and return their number."""
    count, row = 0, 0
    for token in range(len(notes)):
        if notes[token].meaning != NO_ROW:
            merged[count] = mentions[notes[token].meaning]
            merged[count].first, merged[count].last, merged[count].is_short_form = (
                token,
                token,
                True,
            )
            count += 1
        while row < len(mentions) and mentions[row].first == token:
            if mentions[row].last > token or not notes[token].is_replaced:
                merged[count] = mentions[row]
                count += 1
            row += 1
    return count
