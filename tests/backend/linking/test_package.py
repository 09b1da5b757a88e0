import pickle
import subprocess
import sys
from itertools import count, islice

import numpy as np
import pytest
from lxml import html

import linkwise
from linkwise import Linker, LinkwiseError

TEXT = "Ships from South Korea wait at the Panama Canal."


def test_every_public_name_is_there_and_documented(repository):
    manual = (repository / "docs" / "python.md").read_text("utf-8")
    for name in linkwise.__all__:
        assert getattr(linkwise, name).__name__ == name
        assert f"`{name}" in manual
    for name in vars(Linker):
        assert name.startswith("_") or f"inker.{name}(" in manual


def test_a_batch_is_lazy_and_equals_single_calls(starter_linker):
    numbers = count()
    texts = (f"{'So. ' * number}{TEXT}" for number in numbers)
    batch = list(islice(starter_linker.annotate_many(texts, exclude=iter(["South Korea"])), 3))
    assert next(numbers) == 3
    assert batch[2] == starter_linker.annotate(f"So. So. {TEXT}", exclude=["South Korea"]) != []


def test_a_notebook_shows_linked_text_that_stays_text(starter_linker):
    blocks = ["<script>alert(1)</script> & so on", TEXT]
    links = starter_linker.annotate(blocks)
    page = html.fromstring(links._repr_html_())
    assert [paragraph.text_content() for paragraph in page] == blocks
    assert [(a.text, a.get("href")) for a in page.iter("a")] == [(a.text, a.url) for a in links]
    assert isinstance(links, list) and links
    assert pickle.loads(pickle.dumps(links))._repr_html_() == links._repr_html_()


def test_a_linker_can_be_sent_to_another_process(starter_linker):
    annotate = pickle.loads(pickle.dumps(starter_linker.annotate))
    assert annotate(TEXT) == starter_linker.annotate(TEXT) != []


def test_documents_and_suggestions(starter_linker):
    linked = starter_linker.annotate_document(f"# Panama Canal\n\n{TEXT}\n", "markdown")
    assert linked.startswith("# Panama Canal\n\nShips") and "[Panama Canal](https://" in linked
    assert "[[Panama Canal]]" in starter_linker.annotate_document(TEXT, output="wikitext")
    [anchor] = starter_linker.suggest(TEXT, title="Panama Canal", limit=1)
    assert anchor.title == "South Korea"
    assert len(starter_linker.suggest_incoming(TEXT, "Canal queue", limit=2)) == 2


def test_a_parsed_document_is_linked_where_it_has_room(starter_linker):
    document = linkwise.parse(f"[[Panama Canal]]. {TEXT}", "wikitext")
    assert [link.title for link in starter_linker.annotate(document, threshold=0.2)] == [
        "South Korea"
    ]
    assert starter_linker.topics(document) == starter_linker.topics(document.blocks)


def test_linking_imports_no_library_that_only_other_work_needs():
    script = "import linkwise, sys; linkwise.Linker; print(*sys.modules)"
    modules = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    heavy = {"bs4", "markdown_it", "sklearn", "duckdb", "flask", "pydantic", "click", "httpx"}
    assert modules & {"numba", *heavy} == {"numba"}


def test_spans_may_come_from_numpy_or_a_generator(starter_linker):
    expected = [starter_linker.senses(TEXT, 11, 22)]
    assert starter_linker.disambiguate(TEXT, np.array([[11, 22]])) == expected != [[]]
    assert starter_linker.disambiguate(TEXT, iter([[11, 22]])) == expected


@pytest.mark.parametrize(
    ("method", "arguments", "message"),
    [
        ("annotate", [b"NASA"], "text to be a str or a list of str, not bytes. Decode"),
        ("annotate", [None], "not None"),
        ("annotate", [float("nan")], "not float"),
        ("annotate", [["NASA", None]], r"text\[1\] to be a str"),
        ("annotate", [{"text": "NASA"}], "not dict"),
        ("annotate_many", ["NASA"], "texts to be an iterable of texts, not str"),
        ("annotate_document", [b"<p>", "html"], "source"),
        ("annotate_document", ["<p>", "pdf"], "format"),
        ("disambiguate", ["NASA", (0, 4)], "each span"),
        ("disambiguate", [["NASA"], []], "text to be a str, not list"),
        ("senses", ["NASA", 0.0, 4.0], "whole numbers"),
        ("topics", [None], "text"),
        ("topics", ["NASA", 0], "limit"),
        ("suggest", [b"NASA"], "text"),
        ("search", [None], "phrase"),
        ("topic", ["NASA", "5"], "limit"),
        ("related", [7], "title"),
        ("compare", ["NASA", b"ESA"], "second"),
        ("relatedness", [None, "ESA"], "first"),
        ("load", [7], "kb to be a path"),
    ],
)
def test_a_wrong_argument_is_named(starter_linker, method, arguments, message):
    with pytest.raises(LinkwiseError, match=message):
        getattr(starter_linker, method)(*arguments)


@pytest.mark.parametrize("missing", [None, float("nan")])
def test_a_missing_text_among_many_is_named_by_its_position(starter_linker, missing):
    results = starter_linker.annotate_many([TEXT, "", missing])
    assert next(results) and not next(results)
    with pytest.raises(LinkwiseError, match=r"texts\[2\]"):
        next(results)
