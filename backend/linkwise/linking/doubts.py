"""None of these: where a phrase is written like a known topic, but names something else.

Too few training examples show these cases for trees to learn them, so they are rules.
"""

from linkwise.arrays.kernel import Floats, kernel
from linkwise.arrays.records import Records
from linkwise.linking.context import Context
from linkwise.linking.names import GIVEN_NAME
from linkwise.linking.passage import Passage
from linkwise.linking.words import ORDINARY_WORD
from linkwise.text.casing import CAPITALISED, UNKNOWN

TELLING_IN_LINKS = 15  # from so many, it says something that a topic is unrelated to the passage
UNRELATED = 0.2
UNRELATED_PERSON = 0.3  # a text that has to say who somebody is seldom means the famous one
REGION = 5  # a role; see `title_habits`
SOMETIMES_ORDINARY = 0.01  # the share of a word's uses that are in lower case
SELDOM_TOGETHER = 0.05  # the share of a town's in-links that also link the region named after it


def rule_out_doubtful(
    confidences: Floats, passage: Passage, senses: Records, context: Context, features: Records
) -> None:
    """Give no chance to the senses that the passage speaks against."""
    mentions, terms, shared = passage.mentions, passage.terms, context.table.shared
    _rule_out_unsupported(confidences, senses, features, terms, passage.text.words)
    _rule_out_elsewhere(
        confidences, senses, mentions, passage.surroundings, terms, context.columns, shared
    )


@kernel
def _rule_out_unsupported(
    confidences: Floats, senses: Records, features: Records, terms: Records, words: Records
) -> None:
    """Some phrases mean a topic only if the passage is related to it."""
    for row in range(len(senses)):
        sense, found, term = senses[row], features[row], terms[senses[row].term]
        word, is_one_word, least = words[term.first], term.first == term.last, 0.0
        is_person = word.starts_names >= GIVEN_NAME and word.lower_share < ORDINARY_WORD
        is_letter = words[term.last].end - word.start <= (1 if is_one_word else 2)
        ordinary = ORDINARY_WORD if word.is_surname else SOMETIMES_ORDINARY
        may_be_ordinary = term.casing == UNKNOWN and word.lower_share >= ordinary
        if term.is_described and is_person and not is_one_word:
            least = UNRELATED_PERSON  # "James Cook, 34, a dental nurse"
        elif sense.has_context and (is_letter or (is_one_word and may_be_ordinary)):
            least = UNRELATED  # "C# minor", and "Turkey and gravy"
        is_doubtful = found.relatedness_to_nearby < least
        # "Fast Company", whose only sense is a regiment of quite another name
        is_far_fetched = found.rivals == 1 and not found.title_words_present
        if is_far_fetched and sense.has_context and term.casing == CAPITALISED:
            is_doubtful |= found.relatedness_to_closest == 0
        if is_doubtful and sense.in_links >= TELLING_IN_LINKS:
            confidences[row] = 0


@kernel
def _rule_out_elsewhere(
    confidences: Floats,
    senses: Records,
    mentions: Records,
    surroundings: Records,
    terms: Records,
    columns: Records,
    shared: Floats,
) -> None:
    """The "Cairo" of "Cairo, Nebraska" is no Cairo that shares few in-links with Nebraska."""
    for town in range(len(mentions)):
        if surroundings[town].region_after < REGION:
            continue
        term, region_start = terms[mentions[town].term], mentions[town].last + 2
        for row in range(term.first_sense, term.end_sense):
            sense, most, region = senses[row], -1.0, town
            while region < len(mentions) and mentions[region].first <= region_start:
                for place in range(len(columns) if mentions[region].first == region_start else 0):
                    if columns[place].term == mentions[region].term:
                        most = max(most, shared[sense.row, place])
                region += 1
            if 0 <= most < SELDOM_TOGETHER * sense.in_links and sense.in_links >= TELLING_IN_LINKS:
                confidences[row] = 0
