import json
from dataclasses import replace

import numpy as np
import pytest
from sklearn.ensemble import BaggingClassifier, HistGradientBoostingClassifier
from sklearn.metrics import log_loss

from linkwise import Linker, LinkwiseError
from linkwise.arrays.records import as_matrix
from linkwise.learning import trees
from linkwise.learning.examples import Examples, TooFewExamplesError
from linkwise.learning.gold import Story, read_gold
from linkwise.learning.held_out import WithoutArticle
from linkwise.learning.refine import train_on_gold
from linkwise.learning.splits import split_articles, training_articles
from linkwise.learning.train import RECIPES, train
from linkwise.linking import pipeline
from linkwise.linking.forest import WORD_FEATURES, no_trees
from linkwise.linking.method import DEFAULT
from linkwise.linking.model import Scorer, load_model, save_model


@pytest.fixture(scope="module")
def models(knowledge):
    return {name: train(knowledge, recipe) for name, recipe in RECIPES.items()}


@pytest.mark.parametrize("method", RECIPES)
def test_a_model_learns_senses_and_which_topics_editors_link(knowledge, made_up, models, method):
    linker = Linker(knowledge, models[method])
    own = stray = 0
    for field, sense in (("Astronomy", "planet"), ("Sailing", "ship"), ("Music", "band")):
        titles = {link.title for link in linker.annotate(made_up.wikitext(field, linked=False))}
        assert f"Mercury ({sense})" in titles
        own += len(titles & set(made_up.topics[field]))
        stray += len(titles - set(made_up.topics[field])) - 1
    assert own >= 33  # of 36
    assert stray <= 2  # of 9, which link probability alone would link as well


def test_a_held_out_article_reads_as_if_it_had_never_been_written(build_wiki, made_up):
    extra = " A [[Rare Bird|rare Mercury]] met [[Mercury (ship)|mercury]] and [[Music]]."
    title = "Current events 2026 May 4"
    pages = made_up.pages | {title: "* " + made_up.wikitext("Astronomy") + extra}
    with_it, without_it = build_wiki(pages), build_wiki(made_up.pages)
    (article,) = (each for each in with_it.articles() if each.topic == with_it.find(title))
    held_out = WithoutArticle(with_it.statistics, article)
    held_out.articles -= 1

    def described(knowledge, statistics):
        scored = pipeline.score(statistics, Scorer(DEFAULT), article.text, keep_features=True)
        meanings = scored.passages[0].meanings
        features = as_matrix(meanings.features)
        # Anchors are numbered anew in each build, so a sense is known by its title and casing.
        titles = knowledge.titles(meanings.senses["topic"].tolist())
        keys = zip(titles, meanings.features["casing"], meanings.features["naming"], strict=True)
        return dict(zip(keys, features, strict=True))

    ours, expected = described(with_it, held_out), described(without_it, without_it.statistics)
    assert ours.keys() == expected.keys() != described(with_it, with_it.statistics).keys()
    for key, features in expected.items():
        assert ours[key] == pytest.approx(features, abs=1e-4), key


def test_test_articles_are_never_trained_on(knowledge):
    split = split_articles(knowledge)
    trained = training_articles(knowledge, {"long": 999, "short": 999})
    assert "scaled down to 75, 15 and 14" in split.note
    assert not {article.topic for article in split.test} & {article.topic for article in trained}


@pytest.fixture(scope="module")
def puzzle():
    """Examples to learn from, and as many to test on."""
    matrix = np.random.default_rng(1).normal(size=(3, 4000)).astype(np.float32).round(1)
    examples = Examples.of(dict(zip("abc", matrix, strict=True)), matrix[0] * matrix[1] > matrix[2])
    return examples.select(np.arange(2000)), examples.select(np.arange(2000, 4000))


def matrix_of(examples):
    return np.array(list(examples.features.values())).T


def test_bagged_trees_predict_what_scikit_learn_does(puzzle):
    taught, tested = puzzle
    original = BaggingClassifier(trees.c45_like(), n_estimators=10, random_state=trees.SEED)
    expected = original.fit(matrix_of(taught), taught.labels).predict_proba(matrix_of(tested))
    ours = trees.bagged_trees(taught, "abc").probabilities(tested.features)
    assert ours == pytest.approx(expected[:, 1], abs=1e-5)


def test_boosted_trees_learn_about_as_well_as_scikit_learns(puzzle):
    taught, tested = puzzle
    peer = HistGradientBoostingClassifier(l2_regularization=10, max_features=0.3, random_state=0)
    theirs = peer.fit(matrix_of(taught), taught.labels).predict_proba(matrix_of(tested))
    ours = trees.boosted_trees(taught, "abc").probabilities(tested.features)
    assert log_loss(tested.labels, ours) < 1.5 * log_loss(tested.labels, theirs)


def test_a_leaf_is_one_step_of_newtons_method():
    examples = Examples.of({"a": np.arange(6.0)}, np.array([0, 0, 1, 1, 0.5, 1]))
    settings = trees.Boosting(trees=1, depth=1, learning_rate=0.5, smallest_leaf=1, caution=2)
    tree = trees.boost(no_trees("a"), examples, settings)
    # From an even chance, each example has the slope of its label less 1/2, and the curvature 1/4.
    low, high = 0.5 * -1 / (2 / 4 + 2), 0.5 * 1.5 / (4 / 4 + 2)
    assert tree.add_leaves({"a": np.array([1.4, 1.6])}) == pytest.approx([low, high])


def test_boosting_goes_on_from_the_trees_that_it_is_given(puzzle):
    taught, tested = puzzle
    start = trees.boosted_trees(taught, "abc")
    contrary = taught._replace(labels=1 - taught.labels)
    both = start + trees.boost(start, contrary, trees.FROM_NOTHING)
    assert ((both.probabilities(tested.features) > 0.5) != tested.labels).mean() > 0.9
    assert np.array_equal(
        both[: len(start)].add_leaves(tested.features), start.add_leaves(tested.features)
    )


def test_words_get_the_weight_that_trees_cannot_give_them():
    """Word 1 is always wanted, word 2 never, and word 3 as often as the trees say."""
    words, labels = np.repeat([1, 2, 3], 20), np.r_[np.ones(20), np.zeros(20), np.arange(20) % 2]
    examples = Examples.of(dict.fromkeys(("a", *WORD_FEATURES), words), labels)
    weighted = trees.with_word_weights(no_trees("a"), examples)
    wanted, unwanted, even = weighted.probabilities(examples.features)[::20]
    assert (wanted > 0.9, unwanted < 0.1, even) == (True, True, 0.5)
    assert weighted.probabilities({"a": np.zeros(1)}) == 0.5  # as feedback, which has no words


def test_gold_stories_teach_another_taste(knowledge, made_up, models):
    """These readers want only what the wiki's editors do not: topics from other fields."""

    def story(field):
        text = made_up.wikitext(field, linked=False)
        others = [
            topic for name, topics in made_up.topics.items() if name != field for topic in topics
        ]
        return Story(text=text, topics=[topic for topic in others if topic in text])

    stories = [story(field) for field in [*made_up.topics] * 30]
    linker = Linker(knowledge, train_on_gold(knowledge, models["default"], stories, "gold", "news"))
    unseen = story("Music")
    assert {link.title for link in linker.annotate(unseen.text)} == set(unseen.topics)


def test_a_wiki_too_small_to_learn_from_says_so(build_wiki):
    with pytest.raises(TooFewExamplesError):
        train(build_wiki({"A": "An [[otter]], a [[heron]] and a [[pike]]."}))


@pytest.mark.parametrize("method", RECIPES)
def test_a_saved_model_links_alike(knowledge, made_up, models, method, tmp_path):
    save_model(models[method], tmp_path / "model.npz")
    text = made_up.wikitext("Music", linked=False)
    loaded = Linker(knowledge, load_model(tmp_path / "model.npz"))
    assert loaded.annotate(text) == Linker(knowledge, models[method]).annotate(text) != []


def test_a_damaged_model_is_refused_before_any_kernel_sees_it(models, tmp_path):
    model, path = models["default"], tmp_path / "model.npz"
    trees = model.disambiguator
    forest = replace(trees.forest, children=trees.forest.children + 10**6)
    save_model(replace(model, disambiguator=replace(trees, forest=forest)), path)
    for content in (path.read_bytes(), path.read_bytes()[:500], b"", b"words"):
        path.write_bytes(content)
        with pytest.raises(LinkwiseError, match="damaged or not a model"):
            load_model(path)


def test_gold_files_as_people_save_them(tmp_path):
    line = json.dumps(
        {"text": "In Oslo\u2028", "links": [{"start": 3, "end": 7, "title": "Oslo"}]},
        ensure_ascii=False,
    )
    path = tmp_path / "gold.jsonl"
    path.write_bytes(f"\ufeff{line}\r\n\r\n{line}".encode())
    assert [story.titles for story in read_gold(path)] == [["Oslo"], ["Oslo"]]

    path.write_text(f'{line}\n{{"text": 1\n{line.replace("7", "70")}\n{{"text": "a"}}', "utf-8")
    with pytest.raises(LinkwiseError, match=r"(?s)line 2.*line 3.*not within.*line 4.*neither"):
        read_gold(path)
