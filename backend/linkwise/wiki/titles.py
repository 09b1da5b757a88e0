"""How a title is spelled on any wiki. `site.py` has the rules that differ from wiki to wiki."""

import unicodedata

# MediaWiki drops direction marks, and counts these two as spaces, which Python does not.
_REPLACED = str.maketrans("_\u180e", "  ", "\u200e\u200f\u202a\u202b\u202c\u202d\u202e")


def normalize_title(title: str) -> str:
    """As MediaWiki stores it: in Unicode's form NFC, with one space for any spaces or underscores.

    The first letter stays as it is, since some wikis tell "polish" from "Polish".
    """
    if title.isascii():
        return " ".join(title.replace("_", " ").split())
    return unicodedata.normalize("NFC", " ".join(title.translate(_REPLACED).split()))


def capitalized(title: str) -> str:
    """MediaWiki leaves a first letter alone if its capital is two letters, as with "ß"."""
    capital = title[:1].title()
    return capital + title[1:] if len(capital) == 1 else title
