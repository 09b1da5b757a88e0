from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linkwise.evaluation.judging.records import Answer, Judgment, Question, StudyRecord, Subject
from linkwise.evaluation.judging.votes import DocumentVotes, read_judged


def verdicts(study):
    return {Subject(*link[:3]): link.verdict for d in read_judged(study.path) for link in d.links}


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        (["yes"], "good"),
        (["yes", "yes", "wrong-target"], "good"),
        (["wrong-target", "yes", "wrong-target"], "wrong-target"),
        (["implausible", "unhelpful", "yes"], "not-worth"),
        (["yes", "wrong-target", "unhelpful"], None),
        (["yes", "unhelpful"], None),
    ],
)
def test_the_majority_decides(study, answers, expected):
    study.vote(study.planet, *answers)
    assert verdicts(study).get(study.planet) == expected
    assert read_judged(study.path)[0].topics == {"Mercury (planet)": expected == "good"}


def test_marks_settle_a_link_once_they_are_enough(study):
    study.answer("a", "target", study.planet, "yes")
    assert verdicts(study) == {}
    study.answer("a", "anchor", study.planet.anchor, "yes")
    study.answer("a", "target", study.band, "no")
    assert verdicts(study) == {study.planet: "good", study.band: "wrong-target"}
    study.answer("a", "anchor", study.planet.anchor, "no")
    assert verdicts(study) == {study.planet: "not-worth", study.band: "not-worth"}


def test_a_judge_has_one_vote_however_often_they_answer(study):
    study.answer("a", "anchor", study.music.anchor, "no")
    study.vote(study.music, "unhelpful")
    study.vote(study.music, "yes")
    assert verdicts(study) == {study.music: "good"}


def test_an_added_link_needs_most_of_those_who_finished(study):
    elsewhere = study.sailing._replace(start=10, end=12)
    study.add("a", study.sailing)
    study.add("b")
    study.answer("c", "missing", elsewhere, "yes")
    assert verdicts(study) == {}
    assert read_judged(study.path)[0].topics == {"Sailing": False}
    study.add("c")
    study.add("d", study.sailing)
    assert verdicts(study) == {study.sailing: "good"}
    study.answer("d", "missing", study.sailing, "no")
    assert verdicts(study) == {}


def test_a_document_is_complete_when_all_its_pool_is_judged(study):
    assert read_judged(study.path) == []
    for link in (study.planet, study.band, study.astronomy):
        study.vote(link, "yes")
    assert not read_judged(study.path)[0].is_complete
    study.answer("trec", "topic", Subject(title="Music"), "no")
    [document] = read_judged(study.path)
    assert (document.name, document.text, document.is_complete) == (study.name, study.text, True)
    assert not DocumentVotes(study.store.record(study.name)).count(min_judges=2).topics


@given(st.lists(st.sampled_from(["yes", "wrong-target", "implausible", "unhelpful"]), min_size=1))
def test_a_link_is_good_exactly_when_most_say_yes(answers):
    link = Subject(0, 1, "A")
    judgments = {
        str(judge): [Judgment(Question.VERDICT, link, Answer(answer))]
        for judge, answer in enumerate(answers)
    }
    counted = DocumentVotes(StudyRecord("d", "a", [link], judgments)).count()
    is_good = 2 * Counter(answers)["yes"] > len(answers)
    assert any(link.verdict == "good" for link in counted.links) == is_good
    assert counted.topics == {"A": is_good}
