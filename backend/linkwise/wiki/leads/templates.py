"""The text of the templates that first paragraphs use most. Dumps hold no rendered page.

The names are English Wikipedia's, which many wikis copy. Any other template is a hole.
"""

import re
from contextlib import suppress

from linkwise.wiki.digests import MONTHS
from linkwise.wiki.leads import foreign, formulas, measures, places
from linkwise.wiki.leads.calls import Call, Renderer, read_call
from linkwise.wiki.leads.holes import HOLE
from linkwise.wiki.site import Site
from linkwise.wiki.wikitext import escaped

LONGEST_TEMPLATE = 2000
DEEPEST_NESTING = 5


_NAME = re.compile(r"\{\{\s*+(?:[Tt]emplate:)?([^|{}:]{0,60})")
_INNERMOST = re.compile(r"\{\{([^{}]*+)\}\}")
_FAMILY = re.compile(r"(lang-|ipa-|infobox |cite |use |pp-|efn-).*")
# A sentence reads well without these: boxes, footnotes, editors' remarks and recordings.
_ASIDE = re.compile(
    r"infobox ?|use |pp-?|short description|anchor|coord|clear|-|cite |efn-?|sfn[pm]?|refn?|rp?"
    r"|notetag|#tag|cn|facts?|.* needed|needs .*|clarify|dubious|when|who|which|why|by whom"
    r"|.*[ -]inline|ipac-.*|audio(?:-ipa|-nohelp)?|pronunciation|listen"
)


def render(template: str, title: str, site: Site) -> str:
    """Wikitext for one template, with those inside it."""

    def render_innermost(match: re.Match[str]) -> str:
        name = _name_of(match[0])
        if name not in RENDERERS:
            return _unknown(name, match[0])
        with suppress(LookupError, ValueError):
            call = read_call(match[1], title, site.language)
            return RENDERERS[name](call).replace("=", escaped("="))
        return HOLE

    name = _name_of(template)
    if name not in RENDERERS or len(template) > LONGEST_TEMPLATE:
        return _unknown(name, template)
    for _ in range(DEEPEST_NESTING):
        template = _INNERMOST.sub(render_innermost, template)
    return HOLE if "{{" in template else template


def _name_of(template: str) -> str:
    found = _NAME.match(template)
    name = found[1].replace("_", " ").strip().lower() if found else ""
    return family[1] if (family := _FAMILY.fullmatch(name)) else name


def _unknown(name: str, template: str) -> str:
    """Editors date their remarks, such as "citation needed", and these are not part of the text."""
    is_remark = re.match(r"[^|]*+\| *+(?:date|reason) *+=", template)
    return "" if is_remark or _ASIDE.fullmatch(name) else HOLE


def _fixed(text: str) -> Renderer:
    return lambda _: text


def _form(pattern: str) -> Renderer:
    return lambda call: pattern.format(*call.given)


def _before(word: str) -> Renderer:
    return lambda call: " ".join([word, *call.given[:1]])


def _in_english(renderer: Renderer) -> Renderer:
    """Another wiki's template of this name writes that wiki's words."""
    return lambda call: renderer(call) if call.language.split("-")[0] in ("en", "simple") else HOLE


def _date(call: Call) -> str:
    numbers = [each for each in call.given[:3] if each]
    if len(numbers) == 1:
        return numbers[0]
    year, month, *day = map(int, numbers)
    name = dict(enumerate(MONTHS, start=1))[month]
    # {{as of}} puts the day first unless it is told not to, and the others put it second.
    order = call.named.get("df", "").lower()
    is_day_first = order != "us" if call.name.lower().startswith("as") else order.startswith("y")
    if not day:
        return f"{name} {year}"
    return f"{day[0]} {name} {year}" if is_day_first else f"{name} {day[0]}, {year}"


def _as_of(call: Call) -> str:
    words = "Since" if call.named.get("since") else "As of"
    words = "" if call.named.get("bare") else words.lower() if call.named.get("lc") else words
    parts = [words, call.named.get("pre", ""), _date(call)]
    return call.named.get("alt") or " ".join(filter(None, parts)) + call.named.get("post", "")


def _chemical(call: Call) -> str:
    """Its parameters are elements, their counts and a charge."""
    charge = [formulas.raised(call.given.pop())] if call.given[-1].endswith(tuple("+-−")) else []
    return formulas.from_chemistry("".join(call.given)) + "".join(charge)


def _ship(call: Call) -> str:
    """A prefix, a name and a number. A last parameter chooses among them."""
    parts = call.given if call.name.lower() == "ship" else [call.name, *call.given]
    prefix, name, number, style = [*parts, "", ""][:4]
    if style:
        return {"2": name, "6": f"{prefix} {name}"}[style]
    return f"{prefix} {name} ({number})" if number else f"{prefix} {name}"


def _money(sign: str) -> Renderer:
    return lambda call: sign + "".join(call.given[:1])


_BY_NAMES: dict[str, Renderer] = {
    "nbsp|space|spaces|thinsp|nnbsp": _fixed(" "),
    "ndash|en dash|endash|--": _fixed("–"),
    "mdash|em dash|emdash": _fixed("—"),
    "snd|snds|spnd|sndash|spaced ndash|spaced en dash|dash": _fixed(" – "),
    "dot|·|middot": _fixed(" · "),
    "wbr|shy|zwj|lrm|rlm|hsp|hair space": _fixed(""),
    "okina": _fixed("ʻ"),
    "pi": _fixed("π"),
    "'|`": _fixed(escaped("'")),
    "'s": _fixed(escaped("'s")),
    '-"': _fixed('"'),
    "'\"": _fixed(escaped("'\"")),
    "\"'": _fixed(escaped("\"'")),
    "=": _fixed("="),
    "!": _fixed(escaped("|")),
    "pagename": lambda call: escaped(call.title),
    "formatnum": lambda call: call.name.partition(":")[2].strip(),
    "nowrap|nobr|nobold|noitalic|small|smaller|big|large|em|strong|var|mvar|math|code|mono|kbd|samp"
    "|smallcaps|small caps|sc|abbr|tooltip|proper name|not a typo|as written|unicode|nq|nastaliq"
    "|linktext|nihongo2|keypress|vanchor|visible anchor": _form("{}"),
    "lang|script|wikt-lang|color": lambda call: call.named.get("text") or call.given[1],
    "transl|transliteration|tlit|w": lambda call: call.given[-1],
    "ill|interlanguage link": lambda call: call.named.get("lt") or call.given[0],
    "sic": lambda call: "".join(call.given),
    "gloss|gls": _form("‘{}’"),
    "angbr|angle bracket": _form("⟨{}⟩"),
    "isbn": _form("ISBN {}"),
    "langx|lang-": foreign.with_language,
    "zh|chinese": foreign.named_forms("zh", "c", "s", "t", "p"),
    "korean": foreign.named_forms("ko", "hangul", "hanja", "rr"),
    "nihongo": foreign.japanese,
    "ipa|ipa-": foreign.transcription,
    "ipac-en": foreign.english_sounds,
    "respell": lambda call: "-".join(call.given).replace("-_-", " ").replace("_", " "),
    "sup": lambda call: formulas.raised(call.given[0]),
    "sub": lambda call: formulas.lowered(call.given[0]),
    "e|x10^": lambda call: f"×10{formulas.raised(call.given[0])}",
    "frac|sfrac|fraction": measures.fraction,
    "val": measures.value,
    "chem": _chemical,
    "chem2": lambda call: formulas.from_chemistry(call.given[0]),
    "co2": _fixed("CO₂"),
    "h2o": _fixed("H₂O"),
    "ship|hms|uss|ss|mv|rms|sms|hmas|hmcs": _ship,
    "us$|usd": _money("US$"),
    "gbp|£": _money("£"),
    "euro|€": _money("€"),
    "circa|c.": _before("c."),
    "floruit|fl.": _before("fl."),
    "convert|cvt": _in_english(measures.convert),
    "ushr": _in_english(places.congressional_district),
    "née|nee": _before("née"),
    "né": _before("né"),
    "aka|a.k.a.": _before("a.k.a."),
    "lit|lit.|literally|literal translation": _in_english(
        lambda call: " ".join(["lit.", *(f"‘{each}’" for each in call.given[:1])])
    ),
    "etymology|ety": _in_english(foreign.etymology),
    "post-nominals|postnominals|postnom|post-nom": lambda call: " ".join(call.given),
    "start date|end date|birth date|death date|start date and age|birth date and age"
    "|death date and age|film date": _in_english(_date),
    "oldstyledate": _in_english(_form("{0} &#91;O.S. {2}&#93; {1}")),
    "as of|asof": _in_english(_as_of),
}
RENDERERS = {name: render for names, render in _BY_NAMES.items() for name in names.split("|")}
