"""`linkwise train`"""

from pathlib import Path

import click

from linkwise.cli.options import EXISTING_FILE, kb_option, method_option
from linkwise.cli.printing import say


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
@method_option("default")
def command(
    kb: Path | None,
    gold: tuple[Path, ...],
    judgments: tuple[Path, ...],
    feedback: bool,
    forget: bool,
    more: tuple[Path, ...],
    method: str,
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
    from linkwise.cli.train.outcome import save
    from linkwise.cli.train.training import read_stories, refine, train_on_articles
    from linkwise.knowledge.base import KnowledgeBase
    from linkwise.learning.own_model import OwnModel

    if more and not (gold or judgments):
        raise click.UsageError("Put --gold or --judgments before the files.")
    if sum(map(bool, (gold, judgments or feedback, forget))) > 1:
        raise click.UsageError(
            "Give only one of --gold, --forget, and --judgments or --feedback. "
            "To learn from both kinds, train with --gold first."
        )
    if method == "paper" and (gold or judgments or feedback or forget):
        raise click.UsageError(
            "The paper's method learns from Wikipedia alone, so it takes no --gold, --judgments, "
            "--feedback or --forget."
        )
    files = list({file.resolve(): file for file in gold + judgments + more}.values())
    stories = read_stories(files) if gold else []
    knowledge = KnowledgeBase.load(kb)
    own = OwnModel(knowledge.path)

    if forget:
        news = "Forgot the judgments" if own.forget_judgments() else "There is nothing to forget"
        say(f"{news}. {own.in_use().origin}.")
    elif judgments or feedback:
        adapt_to_answers(knowledge, own, files, feedback)
    elif gold:
        refine(knowledge, own, stories, ", ".join(file.name for file in files))
    else:
        save(own, train_on_articles(knowledge, method))
