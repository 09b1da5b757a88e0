"""What `linkwise train` needs of evaluation: judged texts, and a test on gold stories."""

from collections.abc import Sequence
from typing import NamedTuple

from linkwise.evaluation.judging.votes import JudgedDocument, Verdict
from linkwise.evaluation.metrics import Scores
from linkwise.evaluation.topics import cross_validated, score_topics
from linkwise.knowledge.base import KnowledgeBase
from linkwise.learning.examples import Labelled
from linkwise.learning.gold import Story, fingerprint
from linkwise.learning.judged import JudgedText
from linkwise.linking.model import Model, Taste


class BeforeAndAfter(NamedTuple):
    before: Scores
    after: Scores

    @property
    def is_worse(self) -> bool:
        return self.after.f1.value < self.before.f1.value


def judged_text(knowledge: KnowledgeBase, model: Model, judged: JudgedDocument) -> JudgedText:
    """A link that is not worth making says nothing of its target."""
    meant = [
        (start, end, title, verdict is Verdict.GOOD)
        for start, end, title, verdict in judged.links
        if verdict is not Verdict.NOT_WORTH
    ]
    return JudgedText(knowledge, model, judged.text, judged.topics, meant)


def compare_on_gold(
    knowledge: KnowledgeBase, in_use: Model, new: Model, stories: Sequence[Story], taste: Taste
) -> BeforeAndAfter:
    """`new` has learned from the stories, so it is cross-validated.

    Only those that are new to the model in use are scored, if there are any.
    """
    texts = [Labelled.of_story(knowledge, story) for story in stories]
    seen = set(in_use.detector(taste).gold)
    is_repeat = seen == set(new.detector(taste).gold)
    old_models = cross_validated(in_use, taste, texts) if is_repeat else [in_use] * len(texts)
    unseen = [place for place, text in enumerate(texts) if fingerprint(text.text) not in seen]
    places = unseen or range(len(texts))

    def score(models: Sequence[Model]) -> Scores:
        tested = [texts[each] for each in places]
        return score_topics(tested, [models[each] for each in places], taste).scores

    return BeforeAndAfter(score(old_models), score(cross_validated(new, taste, texts)))
