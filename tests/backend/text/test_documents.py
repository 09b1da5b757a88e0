"""What counts as prose in each format, and how a link is written."""

import html
import sys
from collections import namedtuple
from itertools import product
from urllib.parse import unquote

import mwparserfromhell
import pytest
import webencodings
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from linkwise import LinkwiseError
from linkwise.text.documents import FORMATS, format_of, parse
from linkwise.text.documents.encoding import decode

Link = namedtuple("Link", "block start end title url", defaults=["T", "u"])
WRITTEN = {
    "html": '<a data-linkwise href="u">{}</a>',
    "markdown": "[{}](u)",
    "wikitext": "[[T|{}]]",
}

# Every "Mars" is offered a link. Those in «» must get one, and no other may.
CASES = {
    "html": [
        "<!DOCTYPE html><TITLE>Mars</TITLE><P CLASS=Mars id='a>Mars'>«Mars»&nbsp;\r\n<b>«Mars»</b>",
        "<h2>Mars</h3>«Mars» <code>Mars</code><pre><b>Mars</b></pre><math><mi>Mars</mi></math>",
        "<p>On <a href=x>Mars</a> «Mars»<p>On <a href=x>Mars<p>Mars, still</a> «Mars»",
        "<script>'</p>Mars'</script><style>Mars</style><textarea><b>Mars</textarea>«Mars»",
        "<!-- Mars --><?php if ($a > 1) Mars ?><![CDATA[ > Mars]]>«Mars»<!-- Mars",
        "<nav>Mars</nav><p hidden>Mars<p>«Mars»<div role=dialog>Mars</div><button>Mars</button>",
        "<div>Mars</div><main>«Mars»<aside>Mars</aside><p class='a no-linkwise'>Mars</main>Mars",
        "<svg/>«Mars»<svg><text>Mars</text></svg><select><option>Mars</select>«Mars»<sup>Mars</sup>",
        "---\ntitle: Mars\n---\n{{ Mars }} {% if Mars %}«Mars»{% endif %} \\(Mars\\) $$\nMars\n$$",
        "<script>{{</script>«Mars» }} M<i>ars</i> «M&#97;rs» <p>$5 on «Mars»</p><p>US$",
    ],
    "markdown": [
        "\ufeff---\r\ntitle: Mars\r\n---\r\n# Mars\r\n\r\nMars\r\n====\r\n\r\n«Mars»\r\n",
        "+++\na = 'Mars'\n+++\n\n> - «Mars»\n>   «Mars»\n\n1.\t«Mars»\n\n---\n\n«Mars»\n\n---",
        "- " * 29 + "«Mars»\n\n«Mars»",
        "`Mars` «Mars»\n\n```\nMars\n```\n\n    Mars\n\n~~~\nMars",
        "[Mars](x) ![Mars](x) [Mars][a] [Mars] <http://a.b/Mars> «Mars»\n\n[a]: Mars 'Mars'",
        "*«Mars»* (**«Mars»**), a*Mars*b !Mars \\Mars @Mars ~~«Mars»~~",
        "«Mars»[^Mars] [[Mars]]\n\n[^Mars]: On Mars.",
        "<div>\nMars\n</div>\n\n<a href=x>Mars</a> <kbd>Mars</kbd> <b title=Mars>«Mars»</b>",
        "$x * Mars$ from $5 on «Mars» to $10\n\n$$\nMars\n\nMars\n$$\n\n«Mars»",
        "{{< figure alt=Mars >}} «Mars»\n\n{% highlight c %}\nMars\n{% endhighlight %}\n\n«Mars»",
        "| Mars |\n| --- |\n| Mars |\n\nimport Mars from 'Mars'\n\n«Mars»",
        '«Mars» ![a](b){title="Mars"} *«Mars»*{.Mars} Mars{#a}\n{: title="on *Mars*"\n #Mars}',
        '=== "Mars"\n    ```\n    Mars\n\n???+ note "Mars"\n\n«Mars»\n!!! Mars\n\n«Mars» {!Mars!}',
        '«Mars»\n--8<-- "Mars"\n\n--8<--\nMars\n--8<--\n\n«Mars»\n*[Mars]: Mars\n«Mars»',
        ":::tip Mars\n:name: Mars\n«Mars»\n:::\n\n::: Mars\n    a: Mars\n\n/// tab | Mars\n«Mars»",
        "Title: Mars\r\nTags: Mars,\r\n    Mars\r\n\r\nNote: «Mars»\r\nAlso: «Mars»",
        "\ufefftitle: Mars\n\n«Mars»",
        "Note: «Mars»\nand «Mars»",
        "% Mars\n% Mars\n\n(Mars)=\nplace:: Mars\n«Mars» %%Mars\n\nMars%% :on-Mars: ++Alt+Mars++",
        '{\n"a": {\n"b": "Mars"\n  },\n\n"c": "Mars"\n}\n\n«Mars»',
        "---\n\ntitle: Mars\n\n---\n«Mars»",
        "---json\nMars\n---\nA: «Mars»\nB: «Mars»",
        "import {\n  Mars\n} from 'a'\n\nexport default Mars\n\n«Mars» {a ? 'Mars' : b} { «Mars»",
        '<Map at={() => go({ a: 1 })}\n  name="Mars" /> «Mars» <Tip a={b + c}>«Mars»</Tip>',
    ],
    "wikitext": [
        "{{Box|a={{{b|{{{c}}}}}} Mars\n\n|d=Mars}}\n'''Mars''' ''«Mars»'' {{ «Mars»",
        "== Mars ==\n«Mars»\n Mars\n; Mars\n* «Mars»\r\n#: «Mars»",
        "«Mars»<ref name=Mars>Mars</ref><ref name=a/> «Mars» <math>Mars</math><own>Mars</own>",
        "<nowiki>Mars</nowiki> <small>«Mars»</small> <ref>«Mars» <!-- Mars",
        "[[Mars]] [[a|on\nMars]] [[File:a.png|[[b]] Mars]] [[Category:Mars]] [[de:Mars]] «Mars»",
        "[http://a.b Mars] http://a.b/Mars «Mars» Marsh [http://a.b Mars\n«Mars»",
        "{|\n| Mars\n{|\n| Mars\n|}\nMars\n|}\n«Mars»\n* «Mars»\n<references/>\n* Mars",
        "#REDIRECT [[a]]\nMars",
    ],
}


def mentions(document, phrase):
    for block, text in enumerate(document.blocks):
        for start in range(len(text)):
            if text.startswith(phrase, start):
                yield Link(block, start, start + len(phrase))


@pytest.mark.parametrize(("format", "case"), [(f, case) for f in CASES for case in CASES[f]])
def test_only_prose_is_linked(format, case):
    opening, closing = WRITTEN[format].split("{}")
    document = parse(case.replace("«", "").replace("»", ""), format)
    assert document.write(mentions(document, "Mars")) == case.replace("«", opening).replace(
        "»", closing
    )


@pytest.mark.parametrize(
    ("format", "source", "anchor"),
    [
        (
            "html",
            "<h1>A</h1>\n<p>\n The {} <a href=x>is</a> <b>op</b>en<br>Go",
            "Caf&eacute;\r\n\r\n  Rouge",
        ),
        ("markdown", "# A\n> The {} [is](x) **op**en\n\nGo", "Caf&#233; \r\n> Rouge"),
        ("wikitext", "=A=\nThe {}<ref>B</ref> [[x|is]] ''op''en\n\nGo", "Caf&#xE9;\r\nRouge"),
    ],
)
def test_blocks_read_as_they_are_shown(format, source, anchor):
    document = parse(source.format(anchor), format)
    assert document.blocks == ["The Café Rouge is open", "Go"]
    written = document.write(mentions(document, "Café Rouge"))
    assert written == source.format(WRITTEN[format].format(anchor))


def test_xhtml_stays_well_formed():
    source = '<?xml version="1.0"?><html><script src="a"/><p>Mars</p></html>'
    document = parse(source, "html")
    written = document.write(mentions(document, "Mars"))
    assert written == source.replace("Mars", '<a data-linkwise="" href="u">Mars</a>')


def test_links_that_overlap_or_are_out_of_range_are_left_out():
    links = [Link(None, 2, 5), Link(None, 0, 3), Link(None, 4, 9)]
    assert parse("a b c").write(links, "markdown") == "[a b](u) c"


@pytest.mark.parametrize(
    ("text", "as_html", "as_markdown"),
    [
        ("a < b\r\n\r\nc\r\n", "<p>a &lt; b</p>\r\n\r\n<p>c</p>\r\n", "a \\< b\r\n\r\nc\r\n"),
        ("a\nb\n\nc", "<p>a\nb</p>\n\n<p>c</p>", "a\nb\n\nc"),
        ("\n\na\r\nb\n\n", "\n\n<p>a</p>\r\n<p>b</p>\n\n", "\n\na\r\n\r\nb\n\n"),
        ("a\n\xa0\nb", "<p>a</p>\n\xa0\n<p>b</p>", "a\n\xa0\n\nb"),
        (" \n", " \n", " \n"),
    ],
)
def test_paragraphs_end_at_blank_lines_or_else_at_line_ends(text, as_html, as_markdown):
    assert parse(text).write([]) == as_html
    assert parse(text).write([], "markdown") == as_markdown


def test_no_paragraph_ends_inside_a_link():
    assert parse("a\nb\nc").write([Link(0, 0, 3)], "wikitext") == "[[T|a\nb]]\n\nc"


def test_a_title_is_not_repeated_in_wikitext():
    assert parse("Mars").write([Link(0, 0, 4, "Mars")], "wikitext") == "[[Mars]]"


def test_an_address_cannot_break_out():
    url = 'https://a.b/"><script>) [x](y) `z` \\ &copy; $é'
    link = Link(0, 0, 4, "T", url)
    for page in (
        parse("Mars").write([link], "html"),
        MarkdownIt().render(parse("Mars").write([link], "markdown")),
    ):
        soup = BeautifulSoup(page, "html.parser")
        assert [tag.name for tag in soup.find_all(True)] == ["p", "a"]
        assert (soup.a.text, unquote(soup.a["href"])) == ("Mars", url)


@pytest.mark.parametrize("title", ["a]] {{b}} [[c|d", "<ref>''a''~~~~&amp;", "Category: A", "/a"])
def test_a_title_cannot_break_out(title):
    written = parse("Mars").write([Link(0, 0, 4, title)], "wikitext")
    [link] = mwparserfromhell.parse(written).nodes
    colon = ":" * title.startswith(("Category", "/"))
    assert (html.unescape(str(link.title)), link.text) == (colon + title, "Mars")
    assert "''" not in written and "~~" not in written


def test_formats_are_known_by_name_and_never_converted():
    names = ["a.HTML", "a b/é.md", "a.wiki", "a.txt", "html", "-"]
    assert list(map(format_of, names)) == ["html", "markdown", "wikitext", *["text"] * 3]
    with pytest.raises(LinkwiseError, match="not 'pdf'"):
        parse("a", "pdf")
    with pytest.raises(LinkwiseError, match="not as html"):
        parse("a", "markdown").write([], "html")


def test_any_declared_encoding_is_read_or_refused():
    kept = 0
    for label in [*webencodings.LABELS, "unheard-of", "hex"]:
        data = f'<meta charset="{label}"><p>Mars'.encode()
        try:
            file = decode(data, "html")
        except LinkwiseError as error:
            assert "save it as UTF-8" in str(error)
        else:
            assert file.encode(file.text) == data == file.text.encode()
            kept += 1
    assert kept > 200


def test_a_file_that_would_change_is_not_written():
    file = decode(b"<meta charset=shift_jis>\x87\x90", "html")
    with pytest.raises(LinkwiseError, match="byte for byte"):
        file.encode(file.text)


UNCLOSED = """<div>a <b><pre>a </b>a <a~b=" <!-- <?php~ <script> &#1 {{a~ {%~raw~%} $a~ [a](
    ![ [[a| {|\\n <ref>a *a~ ` >~ -~ \\( ''' |a|\\n|-|\\n { <A~{ %% ++a+ a:~b\\n :::\\n"""
FAULTS = [each.replace("~", " ").replace("\\n", "\n") for each in UNCLOSED.split()]


def steps_to_read(source, format):
    """Calls of functions, which do not depend on the machine's load as times do."""
    steps = 0

    def count(*_):
        nonlocal steps
        steps += 1

    sys.setprofile(count)
    try:
        parse(source, format).write([])
    finally:
        sys.setprofile(None)
    return steps


@pytest.mark.parametrize("format", FORMATS)
def test_unclosed_markup_takes_linear_work(format):
    parse("", format)
    for fault in FAULTS:
        small, large = (steps_to_read(fault * count, format) for count in (100, 300))
        assert large < 3.6 * small + 100, fault


@pytest.mark.parametrize("depth", [1200, pytest.param(50_000, marks=pytest.mark.slow)])
def test_deep_nesting_loses_nothing_after_it(depth):
    pairs = [("<div>", "</div>"), ("{{a|", "}}"), ("[[a|", "]]"), ("> ", ""), ("*a ", "a* ")]
    for format, (opening, closing) in product(WRITTEN, pairs):
        source = f"{opening * depth}a {closing * depth} &#{'1' * 5000};\n\nOn Mars."
        document = parse(source, format)
        last = Link(
            len(document.blocks) - 1, len(document.blocks[-1]) - 5, len(document.blocks[-1]) - 1
        )
        assert document.write([last]) == source.replace("Mars", WRITTEN[format].format("Mars"))
