"""`linkwise feedback`"""

import json

import click

from linkwise.cli.printing import note, say
from linkwise.errors import LinkwiseError


@click.command("feedback")
@click.option("--json", "as_json", is_flag=True, help="List as JSON Lines.")
@click.option(
    "--erase",
    metavar="ID",
    multiple=True,
    type=click.IntRange(1, 2**63 - 1),
    help="Erase this entry. Repeatable.",
)
@click.option("--erase-all", is_flag=True, help="Erase every entry.")
def command(as_json: bool, erase: tuple[int, ...], erase_all: bool) -> None:
    """List or erase the feedback that you gave in the extension.

    `linkwise train --feedback` learns from it.

    \b
    Examples:
      linkwise feedback
      linkwise feedback --erase 3 --erase 4
      linkwise feedback --erase-all && linkwise train --forget
    """
    from linkwise.learning.feedback.store import FeedbackStore

    store = FeedbackStore()
    entries = store.entries()
    if unknown := set(erase) - entries.keys():
        raise LinkwiseError(f"No feedback has the id {min(unknown)}, so nothing was erased.")
    if erase or erase_all:
        erased = store.erase() if erase_all else sum(map(store.erase, erase))
        click.echo(
            f"Erased {erased:,}. If a model has learned from it, run `linkwise train --forget`."
        )
        return

    if not entries:
        note("There is no feedback. The extension sends it only if you opt in.")
    for identifier, each in entries.items():
        if as_json:
            click.echo(json.dumps({"id": identifier, **each._asdict()}))
        else:
            correction = f" -> {each.correct_title}" if each.correct_title else ""
            say(f"{identifier:4}  {each.wiki}  {each.verdict}  {each.title}{correction}")
