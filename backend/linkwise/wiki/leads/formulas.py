"""Superscripts, subscripts and simple formulas, as plain text."""

import re
from html.entities import html5

from linkwise.wiki.leads.holes import HOLE
from linkwise.wiki.site import decode_entities

_RAISED = dict(zip("0123456789+-−–=()inxk", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁱⁿˣᵏ", strict=True))
_LOWERED = dict(zip("0123456789+-−–=()ijkmnx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎ᵢⱼₖₘₙₓ", strict=True))
_SCRIPT_TAG = re.compile(r"<(su[bp])\b[^<>]*+>([^<>]*+)</\1>", re.IGNORECASE)
_ENDING = re.compile(r"st|nd|rd|th|[eè](?:r|re|me)?|[®™°*†]")  # as in "19th", raised only for show

# HTML names most of TeX's symbols as TeX does. These it lacks, or gives another meaning.
_SYMBOLS = {"infty": "∞", "cdot": "·", "to": "→", "neq": "≠", "ldots": "…", "dots": "…"}
_SYMBOLS |= {"cdots": "⋯", "circ": "∘", "partial": "∂", "quad": " ", "%": "%"}
_SYMBOLS |= dict.fromkeys(["left", "right", "displaystyle", "textstyle", "scriptstyle", "!"], "")
_SYMBOLS |= dict.fromkeys(",;: ", " ")
_SYMBOLS |= {name: f"{name} " for name in ("sin", "cos", "tan", "log", "ln", "exp", "max", "min")}
_STYLED = re.compile(r"\\(?:math(?:rm|bf|it|sf|cal)|text\w*+|operatorname) *+\{([^{}]*+)\}")
_DOUBLE_STRUCK = re.compile(r"\\mathbb *+\{?([A-Z])(?:(?<=\{.)\})?")
_COMMAND = re.compile(r"\\([A-Za-z]++|.)(?!\{)")
_TEX_SCRIPT = re.compile(r"([_^]) *+(?:\{([^{}]*+)\}|([^{\\]))")
_ATOMS = re.compile(r"(?<=[A-Za-z)\]])\d++")


def raised(text: str) -> str:
    return text if _ENDING.fullmatch(text) else _in_script(text, _RAISED, "^")


def lowered(text: str) -> str:
    return _in_script(text, _LOWERED, "_")


def _in_script(text: str, letters: dict[str, str], mark: str) -> str:
    text = decode_entities(text.replace("''", "")).strip()
    if all(letter in letters for letter in text):
        return "".join(letters[letter] for letter in text)
    return mark + text if text.isalnum() else f"{mark}({text})"


def with_scripts(wikitext: str) -> str:
    """Without its tags, 10<sup>8</sup> would read as 108."""

    def in_script(tag: re.Match[str]) -> str:
        if tag[2].startswith("["):  # a footnote's mark
            return ""
        return raised(tag[2]) if tag[1].lower() == "sup" else lowered(tag[2])

    if "<" not in wikitext:
        return wikitext
    return re.sub(r"(?i)<su[bp]\b", HOLE + r"\g<0>", _SCRIPT_TAG.sub(in_script, wikitext))


def from_tex(tex: str) -> str:
    """A formula that fits on a line. One with a fraction, a root or a matrix is a hole."""

    def symbol(command: re.Match[str]) -> str:
        return _SYMBOLS.get(command[1], html5.get(f"{command[1]};", HOLE))

    def in_script(script: re.Match[str]) -> str:
        return (raised if script[1] == "^" else lowered)(script[2] or script[3] or "")

    text = _DOUBLE_STRUCK.sub(lambda letter: html5[f"{letter[1]}opf;"], _STYLED.sub(r"\1", tex))
    text = _TEX_SCRIPT.sub(in_script, _COMMAND.sub(symbol, text))
    return HOLE if re.search(rf"[\\{{}}{HOLE}]", text) else " ".join(text.split())


def from_chemistry(formula: str) -> str:
    """Only a plain formula, such as Ca(OH)2: each notation writes bonds and charges its own way."""
    if not re.fullmatch(r"[A-Za-z\d()\[\]]++", formula := formula.strip()):
        return HOLE
    return _ATOMS.sub(lambda count: lowered(count[0]), formula)
