import pickle
import subprocess
import sys

import pytest
import spacy
from spacy.tokens import DocBin

import linkwise.spacy_component  # noqa: F401 (as its entry point does)
from linkwise import LinkwiseError

TEXT = "😀 In 1974 NASA flew past Venus to Mercury, the planet nearest the Sun, said Zzyx Qwop."


def pipeline(**config):
    nlp = spacy.blank("xx")
    nlp.add_pipe("linkwise", config=config)
    return nlp


def found(doc):
    return [
        (span.start_char, span.end_char, span.kb_id_, span._.linkwise_url, span._.linkwise_score)
        for span in doc.spans["linkwise"]
    ]


def test_spans_are_the_links_of_annotate(starter_linker):
    doc, empty = pipeline(density="more", taste="editors").pipe([TEXT, ""])
    links = starter_linker.annotate(TEXT, density="more", taste="editors")
    assert found(doc) == [(a.start, a.end, a.title, a.url, a.score) for a in links] != []
    assert found(empty) == []


def test_a_link_inside_a_token_takes_the_whole_token():
    nlp = pipeline()
    doc = nlp(spacy.tokens.Doc(nlp.vocab, ["They", "saw", "(Ouagadougou)"]))
    assert [(span.text, span.kb_id_) for span in doc.spans["linkwise"]] == [
        ("(Ouagadougou)", "Ouagadougou")
    ]


def test_entities_are_disambiguated_and_keep_their_labels():
    nlp = pipeline(mode="ents")
    labels = {"1974": "DATE", "Mercury": "LOC", "Zzyx Qwop": "PERSON"}
    ruler = nlp.add_pipe("entity_ruler", first=True)
    ruler.add_patterns([{"label": label, "pattern": text} for text, label in labels.items()])
    doc = nlp(TEXT)
    assert {entity.text: entity.label_ for entity in doc.ents} == labels
    assert [entity.kb_id_ for entity in doc.ents] == ["", "Mercury (planet)", ""]
    assert doc.ents[1]._.linkwise_url == "https://en.wikipedia.org/wiki/Mercury_(planet)"
    assert [span.text for span in doc.spans["linkwise"]] == ["Mercury"]


def test_an_entity_may_hold_more_than_its_name():
    nlp = pipeline(mode="ents")
    ruler = nlp.add_pipe("entity_ruler", first=True)
    ruler.add_patterns([{"label": "ORG", "pattern": "the Bank of England"}])
    assert nlp("Rates rose at the Bank of England.").ents[0].kb_id_ == "Bank of England"


def test_pipelines_and_documents_can_be_saved(tmp_path, knowledge_path, made_up):
    nlp = pipeline(kb=str(knowledge_path), threshold=0.01)
    doc = nlp(" and ".join(made_up.topics["Music"]))
    nlp.to_disk(tmp_path)
    assert found(spacy.load(tmp_path)(doc.text)) == found(doc) != []
    copy = pickle.loads(pickle.dumps(nlp.get_pipe("linkwise")))
    assert found(copy(nlp.make_doc(doc.text))) == found(doc)
    stored = DocBin(docs=[doc], store_user_data=True).to_bytes()
    assert found(next(DocBin().from_bytes(stored).get_docs(nlp.vocab))) == found(doc)


@pytest.mark.parametrize("config", [{"mode": "all"}, {"density": "many"}, {"threshold": 2.0}])
def test_a_bad_setting_fails_when_the_component_is_added(config):
    with pytest.raises(LinkwiseError, match=next(iter(config))):
        pipeline(**config)


@pytest.mark.slow
def test_spacy_finds_the_component_and_runs_it_in_several_processes():
    script = """import spacy, sys
nlp = spacy.blank("en")
assert "numba" not in sys.modules
nlp.add_pipe("linkwise")
docs = nlp.pipe(["They saw Ouagadougou."] * 4, n_process=2, batch_size=1)
print(*(doc.spans["linkwise"][0].kb_id_ for doc in docs))"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True, timeout=300)
    assert printed.split() == ["Ouagadougou"] * 4
