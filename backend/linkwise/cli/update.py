"""`linkwise update`"""

from pathlib import Path

import click

from linkwise.cli.options import kb_option
from linkwise.cli.printing import counted, note, say


@click.command("update")
@kb_option
def command(kb: Path | None) -> None:
    """Learn the names in recent news.

    It fetches the days of Wikipedia's "Current events" that the knowledge base lacks. The requests
    name days, and nothing that you read. A running server picks up the result.
    """
    from linkwise.cli.bars import progress_bars
    from linkwise.knowledge.updates.updating import update

    with progress_bars() as report:
        before, after = update(kb, note, report)
    if days := len(after.digest_days) - len(before.digest_days):
        topics = after.topics - before.topics - days  # a digest is a topic too
        say(f"Added {counted(days, 'day')} of news, with {counted(max(topics, 0), 'new topic')}.")
    else:
        say("There is no new day to add.")
    say(f"It knows names until {after.names_until}.")
