"""`linkwise info`"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from linkwise import __version__, settings
from linkwise.cli.options import PORT_NUMBER, kb_option, setting_option
from linkwise.cli.printing import note, say
from linkwise.errors import LinkwiseError

if TYPE_CHECKING:
    from linkwise.knowledge.base import KnowledgeBase

MAX_SOURCES = 3


@click.command("info")
@kb_option
@setting_option(settings.HOST)
@setting_option(settings.PORT, type=PORT_NUMBER)
def command(kb: Path | None, host: str, port: int) -> None:
    """Show what is in use, and look for common faults.

    It says how to cure each one, and exits with 1 if it finds any.
    """
    from linkwise import Linker
    from linkwise.cli import diagnosis
    from linkwise.knowledge import locations, soundness
    from linkwise.knowledge.base import KnowledgeBase
    from linkwise.learning.feedback.store import FeedbackStore
    from linkwise.wiki.summaries import summary_url

    faults: list[str] = []
    advice: list[str] = []

    @contextmanager
    def noting_faults() -> Iterator[None]:
        try:
            yield
        except (LinkwiseError, OSError) as error:
            faults.append(str(error))

    _show("Version", __version__)
    with noting_faults():
        _show("Data folder", diagnosis.check_data_folder())
    with noting_faults():
        _show("Server", diagnosis.check_server(host, port))
    with noting_faults():
        _show("Your feedback", f"{len(FeedbackStore().entries()):,} entries")
    with noting_faults():
        knowledge = KnowledgeBase.load(kb)
        _describe(knowledge)
        advice += diagnosis.advice(knowledge)
        with noting_faults():
            soundness.check_pages(knowledge.path)
        with noting_faults():
            _show("Online summaries", summary_url(knowledge.about.article_url) or "none")
        linker = Linker(knowledge)
        _show("Model", linker.model_path)
        _show("  Origin", linker.model.origin)
    with noting_faults():
        _list_installed(locations.chosen(kb))

    for line in advice:
        _show("Advice", line)
    for fault in faults:
        note(f"Error: {fault}")
    if faults:
        sys.exit(1)
    _show("Faults", "none found")


def _describe(knowledge: "KnowledgeBase") -> None:
    about = knowledge.about
    sources = ", ".join(about.sources[:MAX_SOURCES])
    if len(about.sources) > MAX_SOURCES:
        sources += f" and {len(about.sources) - MAX_SOURCES} more"
    _show("Knowledge base", f"{knowledge.path}{' (the starter)' if knowledge.is_starter else ''}")
    _show("  Wiki", f"{about.name} ({about.wiki}), {about.article_url}")
    _show("  Language", about.language)
    _show("  Date", about.date)
    _show("  Names until", about.names_until)
    _show("  Articles", f"{about.articles:,}")
    _show("  Topics", f"{about.topics:,}")
    _show("  Anchors", f"{about.anchors:,}")
    _show("  Built from", sources)


def _list_installed(in_use: Path | None) -> None:
    from linkwise.knowledge import locations

    served = locations.served()
    for place, each in enumerate(locations.installed()):
        facts = [
            each.language or "cannot be read",
            *(["in use"] if each.path == (in_use and in_use.resolve()) else []),
            *(["served"] if each.path in served else []),
        ]
        name = locations.name_of(each.path)
        where = f": {each.path}" if each.path and name != str(each.path) else ""
        _show("" if place else "You have", f"{name} ({', '.join(facts)}){where}")


def _show(label: str, fact: object) -> None:
    say(f"{label:<18}{fact}")
