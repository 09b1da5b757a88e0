"""Builds from dumps, provides a model, and says what came of it."""

import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from linkwise.cli.build.destination import Destination
from linkwise.cli.printing import note
from linkwise.errors import LinkwiseError
from linkwise.knowledge.about import About
from linkwise.knowledge.base import KnowledgeBase
from linkwise.knowledge.build.pipeline import build
from linkwise.knowledge.build.shards import resume_folder
from linkwise.knowledge.locations import describe_default, remember_built
from linkwise.learning.backups import set_model_aside
from linkwise.learning.own_model import learned_from
from linkwise.linking.model import Model, load_model, model_path, save_model
from linkwise.system import files
from linkwise.system.progress import Report
from linkwise.wiki.dump_files import DumpFiles
from linkwise.wiki.site import Site

SHIPPED_MODEL_WIKI = "enwiki"


@dataclass(frozen=True)
class Options:
    kb: Path | None
    titles: tuple[Path, ...]
    workers: int
    scheduler: str | None
    trains: bool | None
    is_partial: bool | None
    site_url: str | None
    namespaces: tuple[str, ...]
    force: bool


def build_and_train(
    dumps: DumpFiles, site: Site, destination: Destination, options: Options, report: Report
) -> list[str]:
    """Returns the lines to print once the progress bars are done."""
    path, outcome = destination.path, list[str]()

    def finish(draft: Path) -> None:
        with closing(KnowledgeBase(draft)) as knowledge:
            outcome.extend(_describe(knowledge, path))
            outcome.extend(_provide_model(knowledge, destination, options.trains, report))

    try:
        build(
            dumps,
            path,
            titles=options.titles,
            site=site,
            workers=options.workers,
            scheduler=options.scheduler,
            is_partial=options.is_partial,
            force=options.force,
            report=report,
            approve=destination.approve,
            finish=finish,
        )
    finally:
        if resume_folder(path).exists():
            note(
                f"What was read so far is kept in {resume_folder(path)}. Run the same command "
                "to go on from there, or delete that folder."
            )
    remember_built(path)
    return [*outcome, describe_default()]


def _describe(knowledge: KnowledgeBase, path: Path) -> Iterator[str]:
    about = knowledge.about
    yield (
        f"Built {path} from {'part' if about.is_partial else 'all'} of {about.wiki}: "
        f"{about.articles:,} articles with links, {about.topics:,} topics, "
        f"{about.anchors:,} anchors."
    )
    yield f"Its links go to {knowledge.url('TITLE')}."


def _provide_model(
    knowledge: KnowledgeBase, destination: Destination, trains: bool | None, report: Report
) -> Iterator[str]:
    """Train one if that is called for, and say which is used."""
    own, about = model_path(destination.path), knowledge.about
    old = _readable(own)
    is_foreign = own.exists() and not _is_of_wiki(about, destination.previous, old)
    if trains is None:
        # A model that is already there may have learned from someone's labels.
        trains = about.wiki != SHIPPED_MODEL_WIKI and (is_foreign or not own.exists())
    draft, is_trained = model_path(knowledge.path), False
    if trains:
        from linkwise.learning.examples import TooFewExamplesError
        from linkwise.learning.train import train

        try:
            save_model(train(knowledge, report=report), draft)
            is_trained = True
        except TooFewExamplesError as error:
            yield f"This wiki is too small to train on. {error}"

    if is_foreign:
        yield f"The model of the wiki that was there is now {set_model_aside(destination.path)}."
    elif is_trained and old and learned_from(old):
        yield f"The model that learned from labels is now {set_model_aside(destination.path)}."
    if is_trained:
        files.write(own, draft.read_bytes(), [knowledge.path])
        yield f"Its model is {own}."
    else:
        yield f"It keeps its model, {own}." if own.exists() else "It uses the model in the package."


def _is_of_wiki(about: About, previous: About | None, model: Model | None) -> bool:
    """Many private wikis keep the default name of their database, so the site's name counts too."""
    if previous:
        return all(
            getattr(previous, fact) == getattr(about, fact) for fact in ("wiki", "name", "language")
        )
    return bool(model and re.search(rf"\b{re.escape(about.wiki)}\b", model.origin))


def _readable(path: Path) -> Model | None:
    try:
        return load_model(path)
    except (LinkwiseError, OSError):
        return None
