"""The experiment of INEX's Link-the-Wiki track: the documents, and the runs over them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from linkwise.api.linker import Linker
from linkwise.api.suggesting.incoming import MOST_SOURCES, WOULD_LINK, Evidence, gather_evidence
from linkwise.api.suggesting.outgoing import Anchor
from linkwise.arrays.kernel import Floats
from linkwise.arrays.ragged import top
from linkwise.errors import LinkwiseError
from linkwise.evaluation.orphans import OrphanedKnowledge
from linkwise.evaluation.runs import METHODS, OURS, OWN_LINKS, Run, own_links, unplaced
from linkwise.evaluation.topics import FOLDS, cross_validated, seen_in_training
from linkwise.evaluation.trec import Qrels
from linkwise.knowledge.base import Article
from linkwise.learning.examples import Labelled
from linkwise.learning.gold import Story
from linkwise.learning.splits import checked_split
from linkwise.wiki.articles import Kind


@dataclass(frozen=True)
class ExperimentDocument:
    """A text, with a linker that has learned nothing from it."""

    id: str
    text: str
    linker: Linker
    # Only an orphan has these: its title, and the start, end and title of the links that it had.
    title: str | None = None
    links: Sequence[tuple[int, int, str]] = ()


@dataclass(frozen=True)
class Experiment:
    documents: list[ExperimentDocument]
    runs: list[Run]
    judgments: dict[str, Qrels]  # those that came with the documents, if any, by their name
    note: str  # what a reader of its figures should know

    def check_documents(self, source: str, ids: Iterable[str]) -> None:
        """A wrong id would pass for a run that found nothing."""
        known = {document.id for document in self.documents}
        if strangers := [name for name in ids if name not in known]:
            raise LinkwiseError(
                f"{source} names the document {strangers[0]!r}, which is not in this experiment. "
                f"Its ids are like {self.documents[0].id!r}."
            )


def on_orphans(linker: Linker, incoming: bool = False) -> Experiment:
    """The test articles, which no model trains on, each orphaned in its turn."""
    split = checked_split(linker.knowledge)
    orphans = [orphan(linker, article) for article in split.test]
    if incoming:
        judgments = {"Links to orphans": incoming_qrels(linker, orphans)}
        return Experiment(orphans, _incoming_runs(orphans), judgments, split.note)
    automatic = {each.id: {title: 1 for _, _, title in each.links} for each in orphans}
    return Experiment(orphans, _outgoing_runs(orphans), {"Automatic set": automatic}, split.note)


def on_stories(linker: Linker, stories: Sequence[Story], labels: str | None = None) -> Experiment:
    """`labels` names their labels, if they have any. A story that is an article is orphaned."""
    ids = [
        str(number if story.id in (None, "") else story.id)
        for number, story in enumerate(stories, 1)
    ]
    [(commonest, count)] = Counter(ids).most_common(1)
    if count > 1:
        raise LinkwiseError(f"{count} documents have the id {commonest!r}. Each needs its own.")
    knowledge, models, note = linker.knowledge, [linker.model] * len(stories), ""
    if seen := seen_in_training(linker.model, "news", (story.text for story in stories)):
        note = f"The model was trained on {seen} of these documents, so "
        if labels:
            note += f"its run is made by {FOLDS}-fold cross-validation."
            texts = [Labelled.of_story(knowledge, story) for story in stories]
            models = cross_validated(linker.model, "news", texts)
        else:
            note += "its run is made as it was before it learned from any story."
            models = [linker.model.with_detector("news", linker.model.detector("editors"))] * len(
                ids
            )

    articles = {article.text: article for article in knowledge.articles()}
    documents = [
        orphan(Linker(knowledge, model), articles[story.text], name)
        if story.text in articles
        else ExperimentDocument(name, story.text, Linker(knowledge, model))
        for story, name, model in zip(stories, ids, models, strict=True)
    ]
    qrels = {name: dict.fromkeys(story.titles, 1) for name, story in zip(ids, stories, strict=True)}
    return Experiment(documents, _outgoing_runs(documents), {labels: qrels} if labels else {}, note)


def orphan(linker: Linker, article: Article, name: str | None = None) -> ExperimentDocument:
    knowledge, title = linker.knowledge, linker.knowledge.title(article.topic)
    targets = knowledge.titles([topic for _, _, topic in article.links])
    links = [
        (start, end, target)
        for (start, end, _), target in zip(article.links, targets, strict=True)
        if target != title and start < end
    ]
    orphaned = Linker(OrphanedKnowledge(knowledge, article), linker.model)
    return ExperimentDocument(name or title.replace(" ", "_"), article.text, orphaned, title, links)


def incoming_qrels(linker: Linker, orphans: Sequence[ExperimentDocument]) -> Qrels:
    """The articles that linked to each orphan. A day's news digest is not an article."""
    knowledge, qrels = linker.knowledge, {}
    for each in orphans:
        topic = knowledge.require(each.title or "")
        sources = knowledge.in_links(topic)
        is_article = knowledge.statistics.kinds(sources) != Kind.DIGEST
        titles = knowledge.titles(sources[is_article & (sources != topic)].tolist())
        qrels[each.id] = dict.fromkeys(titles, 1)
    return qrels


def _outgoing_runs(documents: Sequence[ExperimentDocument]) -> list[Run]:
    def anchors(method: str, document: ExperimentDocument) -> list[Anchor]:
        if method == OURS:
            return document.linker.suggest(document.text, title=document.title)
        if method == OWN_LINKS:
            return own_links(document.linker.knowledge, document.text, document.links)
        return METHODS[method](document.linker, document.text)

    methods = [*METHODS, *([OWN_LINKS] if all(each.title for each in documents) else [])]
    return [Run(name, {each.id: anchors(name, each) for each in documents}) for name in methods]


def _incoming_runs(orphans: Sequence[ExperimentDocument]) -> list[Run]:
    """Ours, ours as it is with no stored text, and two baselines."""
    runs: dict[str, dict[str, list[Anchor]]] = {}
    for each in orphans:
        evidence = gather_evidence(
            each.linker.knowledge, each.linker.model, each.text, each.title or ""
        )
        for name, scores in _incoming_scores(evidence).items():
            best = top(scores, min(MOST_SOURCES, (scores > 0).sum()))
            titles = each.linker.knowledge.titles(evidence.articles[best].tolist())
            runs.setdefault(name, {})[each.id] = list(map(unplaced, titles, scores[best].tolist()))
    return [Run(name, anchors) for name, anchors in runs.items()]


def _incoming_scores(evidence: Evidence) -> dict[str, Floats]:
    without_text = evidence._replace(mentions={})
    return {
        OURS: WOULD_LINK.probabilities(evidence.features),
        f"{OURS}-no-text": WOULD_LINK.probabilities(without_text.features)
        * (evidence.coupling > 0),
        "title-search": evidence.names_it * (1 + evidence.linked_back) / 2,
        "links-back": evidence.linked_back,
    }
