"""A knowledge base's own model file, and the way back to it as it was before any judgments."""

from linkwise.api.models import model_for
from linkwise.errors import FileError
from linkwise.knowledge.base import KnowledgeBase
from linkwise.linking.model import Model, load_model, model_path, save_model


def learned_from(model: Model) -> set[str]:
    """The fingerprints of its gold stories, judged texts and feedback."""
    return {*model.judged, *(story for each in model.detectors.values() for story in each.gold)}


class OwnModel:
    """While the model is adapted, the one that it came from lies beside it, or in the package."""

    def __init__(self, knowledge: KnowledgeBase) -> None:
        self.path, self._about = model_path(knowledge.path), knowledge.about
        self._earlier = self.path.with_suffix(".before-judgments.npz")

    def in_use(self) -> Model:
        return model_for(self._about, self.path)

    def before_judgments(self) -> Model:
        model = self.in_use()
        return model_for(self._about, self._earlier) if model.judged else model

    def learned_from_people(self) -> set[str]:
        try:
            return learned_from(load_model(self.path))
        except (FileNotFoundError, FileError):  # training again is the cure for a damaged one
            return set()

    def save(self, model: Model) -> None:
        """In an order that leaves the way back open, wherever it is interrupted."""
        if model.judged and not (in_use := self.in_use()).judged:
            if self.path.exists():
                save_model(in_use, self._earlier)
            else:
                self._earlier.unlink(missing_ok=True)
        save_model(model, self.path)
        if not model.judged:
            self._earlier.unlink(missing_ok=True)

    def forget_judgments(self) -> bool:
        """Says whether there were any."""
        if not self.in_use().judged:
            return False
        if self._earlier.exists():
            self.save(load_model(self._earlier))
        else:
            self.path.unlink()
        return True
