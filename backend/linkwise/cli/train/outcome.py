"""Sets a new model beside the old one, and saves it."""

from linkwise.cli.printing import print_table, say
from linkwise.learning.own_model import OwnModel, is_adapted
from linkwise.linking.model import Model


def print_comparison(title: str, rows: dict[str, list[str]]) -> None:
    print_table(title, ("", "Before", "After"), [(name, *row) for name, row in rows.items()])


def save(own: OwnModel, model: Model, replaced: Model | None = None) -> None:
    own.save(model)
    say(f"Saved {own.path}. {model.origin}.")
    if replaced and is_adapted(replaced) and not set(replaced.gold) <= set(model.gold):
        say("What it had learned from other judgments or feedback is gone.")
