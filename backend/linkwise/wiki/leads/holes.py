"""A mark for what could not be rendered, and how to cut a paragraph so that it never shows."""

import re

HOLE = "\x02"  # words are missing; XML cannot hold this character

# What follows a stop with no space is a footnote of some kind.
_NOTES = re.compile(rf"(?:(?<=[^\W\d][.,;!?])|(?<=[.,][\"”)])|(?<=\d\d\.)|(?<=。)){HOLE}++(?!\w)")
_BRACKETS = re.compile(r"([(（])((?:[^()（）]++|\([^()]*+\))*+)([)）])")
_CLAUSE = re.compile(r"(?:[^;；()]++|\([^()]*+\))++[;；]?")
# Few paragraphs have one, and it is far quicker to look for than the two below.
_STRAY_MARK = re.compile(r"[,;.()（）、，；](?:(?<=[ (（,;:、，；].)|(?<=[(（])[ :])")
_BARE_LABEL = re.compile(r"(?<=[(;,])[^();,:]{1,30}: ?(?=[,;)])")
_LEFT_OVER = re.compile(
    r" ?[(（][\s,;:、，；]*+[)）]|(?<=[(（])[\s,;:、，；]++|[ ,;、，；]{1,6}(?=[)）])"
    r"| (?=[,.;](?: |$))|[,;] ?(?=[,;] )| (?= )"
)
# A short word before the stop may be an initial or an abbreviation.
_SENTENCE = re.compile(
    r".*(?:(?:[^\W_A-Z]{3}|[A-Z]{3}|[)\"”])(?<!Prof|Capt|Corp|Bros)[.!?][\"”)]?"
    r"(?= [^a-z\d(]| ?$)|[。！？।])"
)


def whole_sentences(paragraph: str, longest: int) -> str:
    """Those before the first hole, and within the length. A clause in brackets can go alone."""
    text = paragraph[: 2 * longest]
    if HOLE in text:
        text = _BRACKETS.sub(_whole_clauses, _NOTES.sub("", text))
    if _STRAY_MARK.search(text) or "  " in text:
        text = _LEFT_OVER.sub("", _BARE_LABEL.sub("", text) if ":" in text else text)
    text, hole, _ = text.strip().partition(HOLE)
    if not hole and len(text) <= longest and not text.endswith(":"):
        return text
    if sentences := _SENTENCE.match(text[:longest]):
        return sentences[0]
    return "" if hole else text if len(text) <= longest else text[:longest] + "…"


def _whole_clauses(brackets: re.Match[str]) -> str:
    opening, inside, closing = brackets.groups()
    if HOLE in inside:
        inside = "".join(clause for clause in _CLAUSE.findall(inside) if HOLE not in clause)
    return opening + inside + closing
