"""Learning from judgments and feedback. Judges and readers here are simulated."""

import json
import random
from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner

from linkwise import Linker
from linkwise.cli import main
from linkwise.evaluation.judging.records import Answer, Judgment, Question, RunLink, Subject
from linkwise.evaluation.judging.store import Store
from linkwise.evaluation.replay import replay_labels, replay_reader
from linkwise.evaluation.retraining import judged_text
from linkwise.learning import refine
from linkwise.learning.adapt import adapt, corrections
from linkwise.learning.examples import NO, NO_EXAMPLES, UNJUDGED, Examples, join
from linkwise.learning.feedback.describe import Objection, describe
from linkwise.learning.feedback.store import Feedback, FeedbackStore
from linkwise.learning.gold import Story
from linkwise.learning.judged import JudgedFeedback, JudgedText
from linkwise.learning.outcome import Outcome
from linkwise.learning.own_model import OwnModel

# Well-known topics, which the readers here do not want, and lesser-known ones, which they do.
COUNTRIES = [
    *("France", "Germany", "Spain", "Italy", "Japan", "India"),
    *("Brazil", "Canada", "Mexico", "Egypt", "Kenya", "Russia"),
    *("Poland", "Sweden", "Norway", "Turkey", "Iran", "Iraq"),
    *("Israel", "Pakistan", "Australia", "Argentina", "Nigeria", "Ukraine"),
    *("Greece", "Indonesia", "Austria", "Belgium", "Denmark", "Finland"),
    *("Hungary", "Portugal", "Romania", "Switzerland", "Thailand", "Vietnam"),
]
OTHERS = [
    *("Panama Canal", "Hubble Space Telescope", "Greenpeace", "Amnesty International", "Interpol"),
    *("Isaac Newton", "Charles Darwin", "Albert Einstein", "Suez Canal", "Mount Everest"),
    *("Nelson Mandela", "Marie Curie", "Eiffel Tower", "Great Barrier Reef", "Lake Victoria"),
]
TAUGHT, UNSEEN = COUNTRIES[:30], COUNTRIES[30:]


def stories(count, countries=TAUGHT):
    chance = random.Random(count)
    for _ in range(count):
        others = chance.sample(OTHERS, 6)
        names = chance.sample([*others, *chance.sample(countries, 3)], 9)
        yield Story(text=" ".join(f"Then we read of {name}." for name in names), topics=others)


def count_links(linker):
    """To countries that were never judged, and to other topics."""
    titles = [link.title for each in stories(10, UNSEEN) for link in linker.annotate(each.text)]
    countries = sum(title in UNSEEN for title in titles)
    return np.array([countries, len(titles) - countries])


def corrected(model, topics):
    detector = model.detector()
    return model.with_detector("news", detector.corrected(corrections(detector.trees, topics)))


def write_judgments(path, linker, judged_stories):
    store = Store.create(path, linker.knowledge)
    texts = {str(number): story for number, story in enumerate(judged_stories)}
    pools = {
        name: [Subject(link.start, link.end, link.title) for link in linker.annotate(story.text)]
        for name, story in texts.items()
    }
    run = {name: [RunLink(link, True) for link in pool] for name, pool in pools.items()}
    store.add({name: story.text for name, story in texts.items()})
    store.pool({"linkwise": run})
    answers = {True: Answer.YES, False: Answer.UNHELPFUL}
    verdicts = {
        name: [
            Judgment(Question.VERDICT, link, answers[link.title in texts[name].topics])
            for link in pool
        ]
        for name, pool in pools.items()
    }
    store.save("simulated", verdicts)
    return path


@pytest.fixture
def own(starter_linker, tmp_path, monkeypatch):
    """The starter, with its own model and the feedback in this test's folder."""
    knowledge = starter_linker.knowledge
    monkeypatch.setattr(knowledge, "path", tmp_path / "starter.sqlite")
    monkeypatch.setattr(type(knowledge), "load", lambda _: knowledge)
    monkeypatch.setenv("LINKWISE_HOME", str(tmp_path))
    return OwnModel(knowledge)


def train(*arguments, status=0):
    result = CliRunner().invoke(main, ["train", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def test_judgments_are_learned_once_and_can_be_forgotten(starter_linker, own, tmp_path):
    path = write_judgments(tmp_path / "study.sqlite", starter_linker, stories(24))
    report = train("--judgments", path)
    assert "5-fold cross-validation" in report
    assert "judgments of study.sqlite" in report
    countries, others = count_links(Linker(starter_linker.knowledge)) / count_links(starter_linker)
    assert countries < 0.3
    assert others > 0.9

    first = own.in_use().detector().trees.forest.values
    assert train("--judgments", path, path) == report
    assert np.array_equal(own.in_use().detector().trees.forest.values, first)

    assert "Forgot" in train("--forget")
    assert not list(tmp_path.glob("*.npz"))
    assert "nothing to forget" in train("--forget")


def test_a_better_model_in_use_is_kept(starter_linker, own, tmp_path):
    train("--judgments", write_judgments(tmp_path / "many.sqlite", starter_linker, stories(24)))
    saved = own.path.read_bytes()
    few = write_judgments(tmp_path / "few.sqlite", starter_linker, stories(2))
    assert "Kept the old model: the new one has a lower F1" in train("--judgments", few)
    assert own.path.read_bytes() == saved


def test_a_readers_feedback_spreads_to_like_topics_only(starter_linker, own):
    texts = (story.text for story in stories(30))
    for judged in replay_reader(starter_linker, texts, TAUGHT.__contains__):
        topics = judged.topics(starter_linker.model)
        FeedbackStore().add(Feedback("enwiki", judged.group, "known"), NO_EXAMPLES, topics)
    assert "judgments of the reader's feedback" in train("--feedback")
    countries, others = count_links(Linker(starter_linker.knowledge)) / count_links(starter_linker)
    assert countries < 0.7
    assert 0.9 < others < 1.1

    FeedbackStore().erase()
    assert "too few judgments" in train("--feedback", status=1)


def test_a_reader_who_rejects_everything_keeps_their_links(starter_linker):
    model, texts = starter_linker.model, (story.text for story in stories(12))
    examples = list(replay_reader(starter_linker, texts, lambda _: True))
    topics = join(judged.topics(model) for judged in examples)
    unchecked = corrected(model, topics)
    after = count_links(Linker(starter_linker.knowledge, unchecked))
    assert after.sum() > 0.8 * count_links(starter_linker).sum()


def test_wrong_targets_teach_the_disambiguator(knowledge, made_up, starter_linker):
    """To these people, Mercury is the ship even in a text on music, if it speaks of a ship."""
    model, linker = starter_linker.model, Linker(knowledge, starter_linker.model)
    band, ship = "Mercury (band)", "Mercury (ship)"
    documents, feedback = [], []
    for number in range(60):
        text = made_up.wikitext("Music", linked=False) + " So went the ship."
        span = text.index("Mercury"), text.index("Mercury") + 7
        meant = [(*span, band, False), (*span, ship, True)]
        documents.append(JudgedText(knowledge, model, text, {band: False, ship: True}, meant))
        objection = Objection(span, knowledge.find(band), True, knowledge.find(ship))
        cases = describe(linker, text, objection)
        feedback.append(JudgedFeedback(model, number, str(number), *cases))

    text = made_up.wikitext("Music", linked=False) + " So went the ship."
    span = text.index("Mercury"), text.index("Mercury") + 7
    assert linker.senses(text, *span)[0].title == band
    for examples in (documents, feedback):
        result = adapt(model, model, examples, "a test")
        assert result.after.right_targets > result.before.right_targets
        assert Linker(knowledge, result.model).senses(text, *span)[0].title == ship


def test_an_unjudged_link_is_not_a_rejected_one(starter_linker):
    model = starter_linker.model
    topics = join(
        JudgedText(starter_linker.knowledge, model, story.text, {story.topics[0]: True}).topics(
            model
        )
        for story in stories(20)
    )
    assert NO not in topics.labels
    after = Linker(starter_linker.knowledge, corrected(model, topics))
    assert count_links(after) == pytest.approx(count_links(starter_linker), rel=0.15)
    unjudged = topics.select(topics.labels == UNJUDGED)
    assert not len(corrections(model.detector().trees, unjudged))


def test_a_replay_makes_as_many_judgments_as_asked(starter_linker):
    judged = replay_labels(starter_linker, stories(9), 20)
    examples = [
        judged_text(starter_linker.knowledge, starter_linker.model, each) for each in judged
    ]
    verdicts = [verdict for judged in examples for verdict in judged.verdicts]
    assert (len(verdicts), set(verdicts)) == (20, {True, False})


FEEDBACK = Outcome(0, 0, 20, 100, 5, 0, 0)
POOL = Outcome(50, 40, 20, 0, 40, 35, 0)


@pytest.mark.parametrize(
    ("before", "changes", "fault"),
    [
        (FEEDBACK, {"unwanted_links": 0, "unjudged_links": 0}, "nobody judged"),
        (FEEDBACK, {"unwanted_links": 16, "unjudged_links": 80}, "does not tell"),
        (FEEDBACK, {"unwanted_links": 19, "unjudged_links": 120}, "does not tell"),
        (FEEDBACK, {"right_targets": 2, "moved_targets": 3}, "worse targets"),
        (FEEDBACK, {"unwanted_links": 8, "unjudged_links": 90}, None),
        (POOL, {"wanted_links": 0, "unwanted_links": 0}, "lower F1"),
        (POOL, {"wanted_links": 50, "unjudged_links": 200}, "nobody judged"),
        (POOL, {"unwanted_links": 5, "right_targets": 30}, "worse targets"),
        (POOL, {"wanted_links": 38, "unwanted_links": 5, "unjudged_links": 3}, None),
    ],
)
def test_no_model_wins_by_linking_nothing_or_everything(before, changes, fault):
    after = before._replace(**changes)
    assert after.beats(before) == (fault is None)
    assert fault is None or fault in after.fault(before)


def test_feedback_that_is_older_than_a_feature_still_counts(starter_linker):
    topics = Examples.of({"frequency": np.ones(1)}, np.array([NO]))
    feedback = JudgedFeedback(starter_linker.model, 1, "France", NO_EXAMPLES, topics)
    assert feedback.verdicts == [False]
    assert len(corrections(starter_linker.model.detector().trees, feedback.topics(None)))


def test_forgetting_returns_to_a_model_of_ones_own(starter_linker, own, tmp_path):
    mine = replace(starter_linker.model, origin="Mine")
    own.save(mine)
    for mark in ("1", "2"):
        own.save(replace(mine, origin="Adapted", judged=[mark]))
        assert own.before_judgments().origin == "Mine"
    assert own.forget_judgments()
    assert own.in_use().origin == "Mine"
    assert list(tmp_path.glob("*.npz")) == [own.path]


def test_gold_stories_that_teach_less_than_the_model_knows_are_refused(
    starter_linker, own, tmp_path, monkeypatch
):
    """The labels are the links of the model in use, which no other model can match."""
    monkeypatch.setattr(refine, "REFINING", refine.REFINING._replace(trees=3))
    model = starter_linker.model
    editors = model.detector("editors")
    strict = replace(editors, thresholds=dict.fromkeys(editors.thresholds, 0.9))
    own.save(model.with_detector("news", strict))
    saved, linker = own.path.read_bytes(), Linker(starter_linker.knowledge)
    labelled = (
        {"text": each.text, "topics": [link.title for link in linker.annotate(each.text)]}
        for each in stories(20)
    )
    gold = tmp_path / "gold.jsonl"
    gold.write_text("\n".join(map(json.dumps, labelled)))
    assert "Kept the old model" in train("--gold", gold)
    assert own.path.read_bytes() == saved


def test_what_cannot_be_learned_from_is_refused_with_the_cure(starter_linker, own, tmp_path):
    study = write_judgments(tmp_path / "study.sqlite", starter_linker, stories(1))
    gold = tmp_path / "gold.jsonl"
    gold.write_text(json.dumps({"text": "Oslo", "topics": ["Oslo"]}))
    assert "too few judgments" in train("--judgments", study, status=1)
    assert "not a judgments file" in train("--judgments", gold, status=1)
    assert "Give it with --judgments" in train("--gold", study, status=1)
    assert "--gold first" in train("--gold", gold, "--feedback", status=2)
    assert "before the files" in train("--feedback", study, status=2)
    assert not own.path.exists()

    model = starter_linker.model
    own.save(replace(model, disambiguator=replace(model.disambiguator, is_boosted=False)))
    assert "paper's method" in train("--judgments", study, status=1)


def test_three_gold_stories_are_learned_from_scored_and_not_lost(starter_linker, own, tmp_path):
    gold = tmp_path / "gold.jsonl"
    for count in (1, 3):
        gold.write_text("\n".join(each.model_dump_json() for each in stories(count)))
        assert "Saved" in train("--gold", gold)
        result = CliRunner().invoke(main, ["evaluate", str(gold)], catch_exceptions=False)
        assert "cross-validation" in result.output
        assert "F1" in result.output
    assert len(list(tmp_path.glob("*backup*"))) == 1  # of the model that knew the one story
    saved = own.path.read_bytes()
    assert "--force" in train(status=1)
    assert own.path.read_bytes() == saved
