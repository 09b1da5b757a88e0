"""Simulated judges and readers, to measure what learning from real ones could gain."""

from collections.abc import Callable, Iterable, Iterator

from linkwise.api.linker import Linker
from linkwise.evaluation.judging.votes import JudgedDocument, JudgedLink, Verdict
from linkwise.learning.feedback.describe import Objection, describe
from linkwise.learning.gold import Story
from linkwise.learning.judged import JudgedFeedback


def replay_labels(linker: Linker, stories: Iterable[Story], count: int) -> Iterator[JudgedDocument]:
    """So many judgments, one a topic, as from a judge who goes by the stories' own labels.

    It gives a verdict on each link at the density `more`, then adds the topics that are missing.
    A link has the wrong target if its phrase has another sense among the labels.
    """
    knowledge = linker.knowledge
    for story in stories:
        found = [topic for topic in knowledge.find_all(story.titles) if topic is not None]
        wanted = knowledge.titles(found)
        pool = linker.annotate(story.text, density="more")[:count]
        senses = linker.disambiguate(story.text, [(link.start, link.end) for link in pool])
        links = []
        for link, rivals in zip(pool, senses, strict=True):
            verdict = Verdict.NOT_WORTH
            if link.title in wanted:
                verdict = Verdict.GOOD
            elif any(sense.title in wanted for sense in rivals):
                verdict = Verdict.WRONG_TARGET
            links.append(JudgedLink(link.start, link.end, link.title, verdict))
        titles = list(dict.fromkeys([*(link.title for link in pool), *wanted]))[:count]
        topics = {title: title in wanted for title in titles}
        yield JudgedDocument(str(story.id), story.text, links, topics, is_complete=False)
        count -= len(topics)
        if not count:
            return


def replay_reader(
    linker: Linker, texts: Iterable[str], knows: Callable[[str], bool]
) -> Iterator[JudgedFeedback]:
    """The feedback of a reader who presses "I know this" once for each title that they know."""
    muted: list[int] = []
    for text in texts:
        for link in linker.annotate(text):
            topic = linker.knowledge.require(link.title)
            if topic not in muted and knows(link.title):
                objection = Objection((link.start, link.end), topic, is_wrong=False)
                examples = describe(linker, text, objection, muted)
                muted.append(topic)
                yield JudgedFeedback(linker.model, len(muted), link.title, *examples)
