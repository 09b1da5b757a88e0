"""Tell a person that a text got few links because it is in another language."""

from linkwise.knowledge import locations
from linkwise.knowledge.base import KnowledgeBase
from linkwise.knowledge.schema import ANY
from linkwise.knowledge.statistics import USES
from linkwise.text.phrases import tokenize_phrases
from linkwise.text.tokens import WORD

SAMPLE_CHARACTERS = 5000
FEWEST_WORDS = 5
CHARACTERS_A_LINK = 300  # a text with more links than that needs no hint
COMMON_WORD = 0.05  # the share of articles that use one
COMMON_WORDS_IN_A_TEXT = 0.2  # any prose in the wiki's language has more


def language_hint(knowledge: KnowledgeBase, text: str, links: int) -> str | None:
    """A sentence on what to do, if `text` lacks both links and the wiki's commonest words."""
    if links * CHARACTERS_A_LINK > len(text) or not _is_foreign(knowledge, text):
        return None
    about = knowledge.about
    cures = [
        f"For {each.language}, add --kb {locations.name_of(each.path)}."
        for each in locations.installed()
        if each.language != about.language and each.path in locations.served()
    ] or ["`linkwise build` makes one for another language."]
    cause = (
        f"The text does not seem to be in the language of the knowledge base ({about.language})."
    )
    return " ".join([cause, *cures])


def _is_foreign(knowledge: KnowledgeBase, text: str) -> bool:
    statistics = knowledge.statistics
    tokens, _, _ = tokenize_phrases([text[:SAMPLE_CHARACTERS]])
    is_word = tokens.flags & WORD > 0
    firsts, lasts, anchors = statistics.find_anchors(tokens)
    singles = anchors[(firsts == lasts) & is_word[firsts]]
    mentioned = statistics.anchor_counts(singles)[:, USES, ANY]
    common, words = (mentioned >= COMMON_WORD * statistics.articles).sum(), is_word.sum()
    return bool(words >= FEWEST_WORDS and common < COMMON_WORDS_IN_A_TEXT * words)
