"""First paragraphs read as they do on the wiki, or stop before they would not."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linkwise.wiki.leads import LONGEST_PARAGRAPH, first_paragraph, templates
from linkwise.wiki.site import Site


def lead(wikitext, language="en"):
    return first_paragraph(wikitext, "Tarn", Site("w", "W", language, "https://wiki.example/"))


@pytest.mark.parametrize(
    ("markup", "shown"),
    [
        ("{{convert|2381741|km2|sqmi}}", "2,381,741 square kilometres (919,595 sq mi)"),
        ("{{convert|1|mi}} {{cvt|1345|m|ft}}", "1 mile (1.6 km) 1,345 m (4,413 ft)"),
        ("{{convert|-5|to|30|C|F}}", "−5 to 30 °C (23 to 86 °F)"),
        ("{{Convert|72|km|mi|1|adj=on|sp=us}}", "72-kilometer (44.7 mi)"),
        ("{{convert|5|ft|11|in|m}}", "5 ft 11 in"),
        ("{{val|6.02|e=23|u=mol-1}} {{frac|1|3|4}}", "6.02×10²³ mol⁻¹ 1 3/4"),
        ("{{birth date|df=y|1950|2|3}} {{as of|2020|6|lc=y}}", "3 February 1950 as of June 2020"),
        ("10<sup>&minus;8</sup> H<sub>2</sub> 4<sup>th</sup>", "10⁻⁸ H₂ 4th"),
        ("R<sub>eff</sub> 2<sup>a+b</sup>", "R_eff 2^(a+b)"),
        (r"<math>\pi r^2 \le x_{1} \in \mathbb{R}</math>", "π r² ≤ x₁ ∈ ℝ"),
        ("<chem>Ca(OH)2</chem> {{chem|SO|4|2-}}", "Ca(OH)₂ SO₄²⁻"),
        ("<syntaxhighlight lang=c inline>a[[0]]</syntaxhighlight>", "a[[0]]"),
        ("{{nowrap|1=''E'' = {{lang|la|[[mass|massa]]}}}}", "E = massa"),
        ("{{langx|el|λίμνη|limni}} {{IPA|fr|lak}}", "Greek: λίμνη, limni [lak]"),
        ("{{nihongo|Lake|湖|mizuumi}}", "Lake (湖, mizuumi)"),
        ("{{ety|la|lacus|basin}}", "from Latin lacus ‘basin’"),
        ("{{USS|Tern|AM-31}} {{PAGENAME}}{{'s}}", "USS Tern (AM-31) Tarn's"),
        ("{{ushr|OH|12}}", "Ohio's 12th congressional district"),
        ("[https://a.example/ the trust] [https://b.example/]", "the trust"),
        ("''Time'''s", "Time's"),
        ("l''''eau'''", "l'eau"),
        ("deep{{efn|Very.}}{{Says whom|date=May 2020}}<ref>A</ref>", "deep"),
        ("Tarn (English: {{IPAc-en|t|A:|n}}; born {{Who knows}}; died 1900)", "Tarn (died 1900)"),
        ("{{IPAc-en|UK|'|t|ɑː|n}} {{respell|TAR|nə}}", "UK: /ˈtɑːn/ TAR-nə"),
        ("Tarn ({{audio|Tarn.ogg}}, {{Vol-lv|Ezers}})", "Tarn"),
    ],
)
def test_what_carries_text_is_rendered(markup, shown):
    assert lead(f"The guide says {markup} on its cover.") == f"The guide says {shown} on its cover."


@pytest.mark.parametrize(
    "hole",
    [
        "{{Area of|Tarn}}",
        "{{convert|3|furlong}}",
        "{{start date|1900|13}}",
        r"<math>\frac{1}{2}</math>",
    ],
)
def test_no_sentence_with_a_hole_is_kept(hole):
    holed, whole = f"By Dr. J. Smith's count it has {hole} in all.", "Tarn is a lake in the hills."
    assert lead(f"{whole} {holed} It is cold.") == whole
    assert lead(f"{holed} {whole}\n\nThe second paragraph is no stand-in.") == ""
    assert lead(f"{hole} is the name of a lake in the hills.") == ""


def test_boxes_notes_and_pictures_are_passed_over():
    wikitext = (
        "{{Lake\n|depth={{convert|3|m}}<!--\n== x -->\n}}\n:''For the river, see [[Aare]].''\n\n"
        "{{Map}}[[File:A.png|thumb|A view of the lake]]Tarn is a [[lake]]\nin the Alps.{{Note|a}} "
        "It is cold. Its fish are:\n* Char"
    )
    assert lead(wikitext) == "Tarn is a lake in the Alps. It is cold."
    assert lead("{{Banner}}\n== See ==\nThe lake is under a heading.").startswith("The lake")


def test_other_languages_get_no_english_words():
    wikitext = (
        "'''Tarn''' {{Ton|a.ogg}} ({{lang-fr|Lac}}) ist ein Weiher. Er misst {{convert|3|km}}."
    )
    assert lead(wikitext, "de") == "Tarn (Französisch: Lac) ist ein Weiher."
    wikitext = (
        "柏林（{{德语|Berlin}}）是德国十六个-{zh-hans:联邦州; zh-hant:邦}-之一，也是-{首都}-。"
    )
    assert lead(wikitext, "zh") == "柏林是德国十六个联邦州之一，也是首都。"


PIECES = [
    "|",
    "||",
    "=",
    "1",
    "0",
    "-2.5",
    "9" * 30,
    "km",
    "C",
    "to",
    "fr",
    "a b. ",
    "(",
    ")",
    "\n",
]
PIECES += ["{{x}}", "{{audio}}", "[[", "]]", "<math>", "</math>", "^", "\\", "<sup>", "'''", "&#9;"]


@given(st.lists(st.sampled_from(PIECES), max_size=8).map("|".join))
def test_any_use_of_any_template_gives_a_clean_line(parameters):
    for name in templates.RENDERERS:
        paragraph = lead(f"It is a lake with {{{{{name}|{parameters}}}}} in the hills.")
        assert paragraph.isprintable()


@pytest.mark.parametrize(
    "repeated",
    ["{{nowrap|", "{{nowrap|a}}", "{{x}} ", "(", "<sup>", "<math>", "[//a ", "a, ", "\n:"],
)
def test_endless_markup_costs_only_itself(repeated):
    """In quadratic time, this would run for many minutes."""
    assert len(lead("Tarn is a lake, " + repeated * 50_000 + "}}")) <= LONGEST_PARAGRAPH + 1
