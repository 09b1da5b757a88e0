"""Several wikis live together."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from linkwise import LinkwiseError
from linkwise.cli import main
from linkwise.knowledge import locations
from linkwise.knowledge.base import KnowledgeBase
from linkwise.knowledge.build.pipeline import build
from linkwise.knowledge.language import language_hint

GREEK = "Η βίδρα ζει στο ποτάμι και τρώει τα ψάρια που βρίσκει εκεί."
ENGLISH = "The otter lives in the river and eats the fish that it finds there."


@pytest.fixture(scope="module")
def built(isolated_settings, write_dump):
    pages = dict.fromkeys(("Βίδρα", "Ψάρι"), f"{GREEK} [[Βίδρα]] [[Ψάρι]]")
    sites = {"elwiki": "el", "elwikibooks": "el", "simplewiki": "en"}
    dumps = {wiki: write_dump(pages, wiki=wiki, language=code) for wiki, code in sites.items()}
    return {wiki: build([dump], dump.with_name("kb.sqlite")) for wiki, dump in dumps.items()}


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("LINKWISE_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)


def test_plain_serve_takes_the_newest_of_each_language(built, home):
    assert locations.served() == [None]
    locations.remember_built(built["elwikibooks"])
    locations.remember_built(built["elwiki"])
    assert locations.served() == [built["elwiki"], None]
    assert "For another language add --kb starter" in locations.describe_default()
    locations.remember_built(built["simplewiki"])
    assert locations.served() == [built["simplewiki"], built["elwiki"]]


def test_a_file_in_the_data_folder_counts_unless_it_cannot_be_read(built, home):
    locations.remember_built(built["simplewiki"])
    greek = locations.default_path("elwiki")
    greek.parent.mkdir()
    greek.write_bytes(built["elwiki"].read_bytes())
    locations.default_path("broken").write_text("not one")
    assert locations.served() == [built["simplewiki"], greek]


def test_a_wiki_goes_by_its_name(built, home, monkeypatch):
    for path in built.values():
        locations.remember_built(path)
    assert KnowledgeBase.load("elwiki").path == built["elwiki"]
    assert locations.chosen("enwiki") is None
    with pytest.raises(LinkwiseError, match="You have: simplewiki, elwikibooks, elwiki, starter"):
        KnowledgeBase.load("dewiki")
    monkeypatch.setenv("LINKWISE_KB", "elwiki")
    assert locations.chosen(None) == built["elwiki"]
    assert (
        "still use LINKWISE_KB. For this one, add --kb simplewiki" in locations.describe_default()
    )
    Path("elwiki").touch()
    assert locations.chosen(None) == Path("elwiki")


def test_info_lists_them_all(built, home):
    locations.remember_built(built["elwikibooks"])
    locations.remember_built(built["elwiki"])
    output = CliRunner().invoke(main, ["info", "--port", "0"]).output
    for line in ("elwiki (el, in use, served)", "elwikibooks (el)", "starter (en, served)"):
        assert line in output


def test_a_text_in_another_language_gets_a_hint(built, starter_linker, home):
    greek, english = KnowledgeBase(built["elwiki"]), starter_linker.knowledge
    assert "`linkwise build` makes one" in language_hint(english, GREEK, 0)
    locations.remember_built(greek.path)
    assert "For en, add --kb starter." in language_hint(greek, ENGLISH, 0)
    assert "For el, add --kb elwiki." in language_hint(english, GREEK, 0)
    for harmless in ((greek, GREEK, 0), (english, ENGLISH, 0), (english, GREEK, 1), (greek, "", 0)):
        assert language_hint(*harmless) is None
