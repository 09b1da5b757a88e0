"""`linkwise train`"""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from linkwise.cli.options import EXISTING_FILE, kb_option, method_option, taste_option
from linkwise.cli.printing import say
from linkwise.errors import LinkwiseError

if TYPE_CHECKING:
    from linkwise.linking.model import Taste


@click.command("train")
@kb_option
@click.option(
    "--gold", multiple=True, type=EXISTING_FILE, help="Also learn from these labelled stories."
)
@click.option(
    "--judgments",
    multiple=True,
    type=EXISTING_FILE,
    help="Adapt the model in use to these files of `linkwise judge`.",
)
@click.option("--feedback", is_flag=True, help="Adapt it to your feedback from the extension.")
@click.option("--forget", is_flag=True, help="Undo all that judgments and feedback taught it.")
@click.argument("more", metavar="[FILE...]", nargs=-1, type=EXISTING_FILE)
@taste_option(
    "The taste to teach.  [default: readers for graded gold, news for other gold, "
    "and both for judgments and feedback]"
)
@method_option("default")
@click.option(
    "--force", is_flag=True, help="Train on the wiki alone, though the model learned from people."
)
def command(
    kb: Path | None,
    gold: tuple[Path, ...],
    judgments: tuple[Path, ...],
    feedback: bool,
    forget: bool,
    more: tuple[Path, ...],
    taste: "Taste | None",
    method: str,
    force: bool,
) -> None:
    """Train a model on the wiki, or adapt it to people's judgments.

    It is saved beside the knowledge base, and used from then on. What learns from people is
    tested on held-out answers first, and the old model stays if the new one is worse.

    Any FILE is one more for --gold or --judgments. The starter holds no articles, so there --gold
    refines the model in the package.

    \b
    Examples:
      linkwise train
      linkwise train --gold stories.jsonl
      linkwise train --judgments study.sqlite --feedback
      linkwise train --forget
    """
    from linkwise.cli.train.adapting import adapt_to_answers
    from linkwise.cli.train.training import (
        read_stories,
        refine,
        save_in_place_of,
        train_on_articles,
    )
    from linkwise.knowledge.base import KnowledgeBase
    from linkwise.learning.gold import taste_of
    from linkwise.learning.own_model import OwnModel

    if more and not (gold or judgments):
        raise click.UsageError("Put --gold or --judgments before the files.")
    if sum(map(bool, (gold, judgments or feedback, forget))) > 1:
        raise click.UsageError(
            "Give only one of --gold, --forget, and --judgments or --feedback. "
            "To learn from both kinds, train with --gold first."
        )
    if taste and not (gold or judgments or feedback):
        raise click.UsageError("--taste goes with --gold, --judgments or --feedback.")
    if method == "paper" and (gold or judgments or feedback or forget):
        raise click.UsageError(
            "The paper's method learns from Wikipedia alone, so it takes no --gold, --judgments, "
            "--feedback or --forget."
        )
    files = list({file.resolve(): file for file in gold + judgments + more}.values())
    stories = read_stories(files) if gold else []
    knowledge = KnowledgeBase.load(kb)
    own = OwnModel(knowledge)

    if forget:
        news = "Forgot the judgments" if own.forget_judgments() else "There is nothing to forget"
        say(f"{news}. {own.in_use().origin}.")
    elif judgments or feedback:
        adapt_to_answers(knowledge, own, files, feedback, taste)
    elif gold:
        source = ", ".join(file.name for file in files)
        refine(knowledge, own, stories, source, taste or taste_of(stories))
    elif own.learned_from_people() and not force:
        raise LinkwiseError(
            f"{own.path} has learned from gold stories or judgments, and training on the wiki "
            "alone would lose that. Give them again, or add --force."
        )
    else:
        save_in_place_of(own, train_on_articles(knowledge, method), knowledge.path)
