"""`linkwise pack`"""

from pathlib import Path

import click

from linkwise.cli.options import FILE, force_option, kb_option
from linkwise.cli.printing import say

MEGABYTE = 10**6


@click.command("pack")
@click.argument("target", metavar="FILE", type=FILE)
@kb_option
@click.option(
    "--size",
    metavar="MB",
    type=click.FloatRange(0.001, 10**9),
    help="Leave out the least linked topics, to fit in so many megabytes.",
)
@click.option(
    "--text/--no-text",
    "has_text",
    default=None,
    help="Include first paragraphs, descriptions and the articles kept for training.  "
    "[default: only those of a Wikimedia wiki, and not with --size]",
)
@force_option
def command(
    target: Path, kb: Path | None, size: float | None, has_text: bool | None, force: bool
) -> None:
    """Write a knowledge base and its model as one small file.

    `linkwise unpack` installs it on another machine.

    \b
    Examples:
      linkwise pack simple.pack --kb simplewiki
      linkwise pack small.pack --size 50
    """
    from rich.filesize import decimal

    from linkwise.cli.bars import progress_bars
    from linkwise.knowledge.base import KnowledgeBase
    from linkwise.knowledge.packs import coding
    from linkwise.knowledge.packs.writing import write_pack
    from linkwise.linking.model import load_model, model_path
    from linkwise.system import overwriting
    from linkwise.wiki.checksums import digest_of

    knowledge = KnowledgeBase.load(kb)
    source, model = knowledge.path, model_path(knowledge.path)
    overwriting.check(target, coding.KIND, [source, model], force)
    if model.exists():
        load_model(model)  # refuse a damaged one here, and not on someone else's machine
    if has_text is None:
        has_text = knowledge.about.is_wikimedia and not size
    with progress_bars() as report:
        about = write_pack(
            source,
            target,
            model if model.exists() else None,
            has_text=has_text,
            size=round(size * MEGABYTE) if size else None,
            report=report,
        )
    say(
        f"Packed {about.topics:,} of the {knowledge.about.topics:,} topics of {about.wiki} "
        f"into {target} ({decimal(target.stat().st_size)}), "
        f"{'with its model' if model.exists() else 'for the model in the package'}."
    )
    if not has_text:
        say("It holds titles, phrases and counts, and no text of any article. --text adds that.")
    say(f"Its SHA-256 is {digest_of(target)}.")
