"""Adapts the model in use to judgments and feedback."""

from pathlib import Path

from linkwise.cli.bars import progress_bars
from linkwise.cli.printing import say
from linkwise.cli.train.training import print_comparison, save
from linkwise.evaluation.judging.votes import read_judged
from linkwise.evaluation.retraining import judged_text
from linkwise.knowledge.base import KnowledgeBase
from linkwise.learning.adapt import Adaptation, adapt
from linkwise.learning.feedback.store import FeedbackStore
from linkwise.learning.judged import Judged, JudgedFeedback
from linkwise.learning.own_model import OwnModel
from linkwise.linking.model import Taste


def adapt_to_answers(
    knowledge: KnowledgeBase, own: OwnModel, files: list[Path], feedback: bool, taste: Taste | None
) -> None:
    start, in_use = own.before_judgments(), own.in_use()
    judged: list[Judged] = [
        judged_text(knowledge, start, each)
        for file in files
        for each in read_judged(file, knowledge)
    ]
    sources = [file.name for file in files]
    if feedback:
        judged += [
            JudgedFeedback(start, *each) for each in FeedbackStore().examples(knowledge.about.wiki)
        ]
        sources.append("the reader's feedback")
    # Feedback comes from the extension, which usually links for readers.
    tastes: list[Taste] = ["news", "readers"] if files else ["readers", "news"]
    with progress_bars() as report:
        result = adapt(
            start, in_use, judged, ", ".join(sources), [taste] if taste else tastes, report
        )

    _print_adaptation(result)
    if result.model:
        save(own, result.model, in_use)
        return
    say(f"Kept the old model: the new one {result.fault}.")
    if in_use.judged:
        say("It still has what earlier judgments taught it, which --forget undoes.")


def _print_adaptation(result: Adaptation) -> None:
    both = before, after = result.before, result.after
    rows = {"Rejected links made": [f"{each.unwanted_links:,}" for each in both]}
    if before.wanted:
        rows[f"Wanted links made, of {before.wanted:,}"] = [
            f"{each.wanted_links:,}" for each in both
        ]
        rows["F1 on those"] = [f"{each.f1:.1f}" for each in both]
    rows["Unjudged links made"] = [f"{each.unjudged_links:,}" for each in both]
    if before.targets:
        rows[f"Right targets, of {before.targets:,}"] = [f"{each.right_targets:,}" for each in both]
    if before.moved_targets or after.moved_targets:
        rows["Unjudged targets changed"] = [f"{each.moved_targets:,}" for each in both]
    test = f"by {result.folds}-fold cross-validation" if result.folds > 1 else "a fifth held out"
    print_comparison(f"On {result.judgments:,} judgments, {test}", rows)
