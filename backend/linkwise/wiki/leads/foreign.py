"""Templates for a name in another language, and for how it is said."""

import re
from contextlib import suppress
from functools import cache

from babel import Locale, UnknownLocaleError

from linkwise.wiki.leads.calls import Call, Renderer
from linkwise.wiki.leads.holes import HOLE
from linkwise.wiki.wikitext import escaped

_MARKS = {"'": "ˈ", ",": "ˌ", "_": " ", ",_": ", ", "lang": "", "pron": ""}


@cache
def _language_names(language: str) -> dict[str, str]:
    with suppress(UnknownLocaleError, ValueError):
        return dict(Locale.parse(language.replace("simple", "en"), sep="-").languages)
    return {}


def with_language(call: Call) -> str:
    """{{lang-fr|mot}} and {{langx|fr|mot}} name the language, and may give a romanisation."""
    code, *forms = [call.name[5:], *call.given] if "-" in call.name else call.given
    forms = [forms[0] if forms else call.named["text"], *forms[1:2], call.named.get("translit", "")]
    return _labelled(call, code, forms)


def named_forms(code: str, *names: str) -> Renderer:
    return lambda call: _labelled(
        call, code, [*call.given[:1], *(call.named.get(name, "") for name in names)]
    )


def _labelled(call: Call, code: str, forms: list[str]) -> str:
    label = _language_names(call.language).get(code.split("-")[0])
    text = ", ".join(dict.fromkeys(filter(None, forms))) or HOLE
    is_labelled = label and call.named.get("label") != "none" and call.named.get("labels") != "no"
    return f"{label}: {text}" if is_labelled else text


def japanese(call: Call) -> str:
    english, written, romanised, *extra = [*call.given, "", ""]
    others = ", ".join(filter(None, [written, english and romanised, *extra[:1]]))
    return " ".join([english or romanised, f"({others})", *extra[1:2]]).strip()


def transcription(call: Call) -> str:
    """{{IPA|fr|mo}} and {{IPA-fr|mo}} add the brackets, and {{IPA|[mo]}} has its own."""
    if "-" not in call.name and len(call.given) == 1:
        return call.given[0]
    return escaped(f"[{call.given['-' not in call.name]}]")


def english_sounds(call: Call) -> str:
    """One sound a parameter. Those in the template's own ASCII code are not worth decoding."""
    labels = [f"{each}: " for each in call.given[:1] if each in ("US", "UK")]
    sounds = [_MARKS.get(each, each) for each in call.given[len(labels) :]]
    is_coded = any(re.fullmatch(r"[a-z]{2,}|[aeoy]|.*[A-Z@:].*", sound) for sound in sounds)
    return "" if is_coded else "".join([*labels, "/", *sounds, "/"])


def etymology(call: Call) -> str:
    """Each root is a language, a word and its meaning."""
    names, given, roots = _language_names(call.language), [*call.given, "", ""], []
    for code, word, meaning in zip(given[::3], given[1::3], given[2::3], strict=False):
        parts = [names[code] if code else "", word, meaning and f"‘{meaning}’"]
        roots.append(" ".join(filter(None, parts)))
    return "from " + " and ".join(filter(None, roots))
