"""Builds from dumps, provides a model, and says what came of it."""

from pathlib import Path
from typing import Any

from linkwise.cli.bars import progress_bars
from linkwise.cli.printing import note, say
from linkwise.knowledge.base import KnowledgeBase
from linkwise.knowledge.build.pipeline import build
from linkwise.knowledge.build.shards import resume_folder
from linkwise.knowledge.locations import default_path, remember_built
from linkwise.linking.model import model_path, save_model
from linkwise.system.progress import Report
from linkwise.wiki.site import Site

SHIPPED_MODEL_WIKI = "enwiki"


def build_and_train(
    dumps: list[Path], site: Site, kb: Path | None, trains: bool | None, **options: Any
) -> None:
    path, outcome = kb or default_path(site.wiki), list[str]()

    def finish(knowledge: KnowledgeBase) -> None:
        about = knowledge.about
        outcome.append(
            f"Built {path} from {'part' if about.is_partial else 'all'} of {about.wiki}: "
            f"{about.articles:,} articles with links, {about.topics:,} topics, "
            f"{about.anchors:,} anchors."
        )
        outcome.append(f"Its links go to {knowledge.url('TITLE')}.")
        outcome.append(_provide_model(knowledge, model_path(path), trains, report))

    try:
        with progress_bars() as report:
            build(dumps, path, site=site, report=report, finish=finish, **options)
    finally:
        if resume_folder(path).exists():
            note(
                f"What was read so far is kept in {resume_folder(path)}. Run the same command "
                "to go on from there, or delete that folder."
            )
    remember_built(path)
    for line in outcome:
        say(line)


def _provide_model(knowledge: KnowledgeBase, own: Path, trains: bool | None, report: Report) -> str:
    """Train one if that is called for, and say which is used."""
    kept = f"It keeps its model, {own}." if own.exists() else "It uses the model in the package."
    if trains is None:
        # A model that is already there may have learned from someone's labels.
        trains = knowledge.about.wiki != SHIPPED_MODEL_WIKI and not own.exists()
    if not trains:
        return kept

    from linkwise.learning.examples import TooFewExamplesError
    from linkwise.learning.train import train

    try:
        save_model(train(knowledge, report=report), own)
    except TooFewExamplesError as error:
        return f"This wiki is too small to train on. {error} {kept}"
    return f"Its model is {own}."
