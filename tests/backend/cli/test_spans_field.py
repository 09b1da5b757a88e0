"""`annotate --spans-field`"""

import json

import pytest

TEXT = "😀 Norway's fund, the Bank of England and Zzyx Qwop met in Oslo."
SPANS = [[17, 36], {"start": 2, "end": 10, "label": "GPE"}, [41, 50]]
LINKS = [("Norway's", "Norway"), ("the Bank of England", "Bank of England")]


@pytest.fixture
def annotate(run, starter_linker):
    def invoke(*arguments, records):
        lines = "".join(json.dumps({"text": TEXT} | record) + "\n" for record in records)
        return run("annotate", "--spans-field", "ents", *arguments, stdin=lines)

    return invoke


def links(line):
    return [(TEXT[a["start"] : a["end"]], a["title"]) for a in json.loads(line)["links"]]


def test_only_the_spans_are_linked(annotate):
    result = annotate(records=[{"ents": SPANS}, {"ents": []}, {"ents": None}])
    assert list(map(links, result.stdout.splitlines())) == [LINKS, [], []]
    assert links(annotate("--exclude", "norway", records=[{"ents": SPANS}]).stdout) == LINKS[1:]


def test_a_cell_holds_them_as_json(run, starter_linker):
    table = f"text\tents\n{TEXT}\t{json.dumps(SPANS)}\n"
    assert links(run("annotate", "--spans-field", "ents", stdin=table).stdout) == LINKS


@pytest.mark.parametrize("spans", [[[0, 999]], [[3]], "Norway", 7, [{"begin": 2, "end": 8}]])
def test_bad_spans_cost_no_other_record_and_lose_no_line(annotate, spans):
    result = annotate("--format", "wikitext", records=[{"ents": spans}, {"ents": SPANS}])
    bad, good = map(json.loads, result.stdout.splitlines())
    assert (bad["text"], "[[Norway|Norway's]]" in good["text"]) == (TEXT, True)
    assert result.exit_code == 1 and "line 1: " in result.stderr


def test_a_wrong_field_is_named_once(annotate):
    result = annotate(records=[{"spans": SPANS}] * 3)
    assert result.stderr.count("\n") == 1 and '"text", "spans"' in result.stderr
