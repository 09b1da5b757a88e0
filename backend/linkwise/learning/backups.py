"""A model that cannot be made again is renamed, and never replaced."""

import glob
from itertools import count
from pathlib import Path

from linkwise.linking.model import model_path


def set_model_aside(knowledge_path: Path) -> Path:
    """Give its model, and the one from before any judgments, a new name. Returns the model's."""
    model = model_path(knowledge_path)
    stem = knowledge_path.stem
    marks = (f"{stem}.backup-{number}" for number in count(1))
    mark = next(mark for mark in marks if not model.with_name(f"{mark}.model.npz").exists())
    for path in sorted(model.parent.glob(f"{glob.escape(stem)}.model.*npz"), reverse=True):
        path.rename(path.with_name(mark + path.name.removeprefix(stem)))
    return model.with_name(f"{mark}.model.npz")
