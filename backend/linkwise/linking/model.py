"""A model: the method's settings, a disambiguator, a detector for each taste, and their file."""

import json
import zipfile
from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args

import numpy as np
from numpy.lib.npyio import NpzFile

from linkwise.errors import FileError, LinkwiseError
from linkwise.linking.forest import Classifier, Forest, Trees, no_trees
from linkwise.linking.method import Method
from linkwise.linking.relatedness import MOST_COLUMNS
from linkwise.system import files

FORMAT_VERSION = 2
LARGEST_MODEL = 64 * 2**20  # bytes, unpacked; the package's has under 2 MiB
MOST_FEATURES = 1000
SHORTEST_PASSAGE = 100

Taste = Literal["readers", "news", "editors"]
TASTES: tuple[Taste, ...] = get_args(Taste)
# With no labels to go by, link what the wiki's editors are likelier to link than not.
USUAL_THRESHOLDS = {"fewer": 0.7, "normal": 0.5, "more": 0.3}


class Scorer(NamedTuple):
    """What the pipeline needs of a model. Training leaves out what it has yet to learn."""

    method: Method
    disambiguator: Classifier = no_trees()
    detector: Classifier = no_trees()


@dataclass(frozen=True)
class Detector:
    """Its trees are in three runs: those it started with, those from gold, and corrections."""

    trees: Trees
    thresholds: dict[str, float]  # by density
    gold: Sequence[str] = ()  # a fingerprint of each gold story, which takes cross-validation
    trees_before_gold: int = 0
    corrections: int = 0  # how many trees came from judgments and feedback

    @property
    def before_gold(self) -> Trees:
        return self.trees[: self.trees_before_gold] if self.gold else self.trees

    def corrected(self, corrections: Trees) -> "Detector":
        count = self.corrections + len(corrections)
        return replace(self, trees=self.trees + corrections, corrections=count)


@dataclass(frozen=True)
class Model:
    method: Method
    origin: str  # what it was trained on
    disambiguator: Trees
    detectors: dict[Taste, Detector]  # always that of `editors`
    judged: Sequence[str] = ()  # a fingerprint of each judged text and entry of feedback

    def detector(self, taste: Taste = "news") -> Detector:
        """A taste that it has not learned falls back to the next of `TASTES`."""
        later = TASTES[TASTES.index(taste) :]
        return next(self.detectors[each] for each in later if each in self.detectors)

    def scorer(self, taste: Taste = "news") -> Scorer:
        return Scorer(self.method, self.disambiguator, self.detector(taste).trees)

    def with_detector(self, taste: Taste, detector: Detector) -> "Model":
        return replace(self, detectors={**self.detectors, taste: detector})


def model_path(knowledge_path: Path) -> Path:
    """A knowledge base's own model lies beside it."""
    return knowledge_path.with_suffix(".model.npz")


def save_model(model: Model, path: Path) -> None:
    classifiers = _classifiers(model)
    header = {
        "version": FORMAT_VERSION,
        "method": asdict(model.method),
        "origin": model.origin,
        "judged": model.judged,
        "detectors": {
            taste: {name: value for name, value in vars(detector).items() if name != "trees"}
            for taste, detector in model.detectors.items()
        },
        "classifiers": {
            name: {"features": trees.features, "is_boosted": trees.is_boosted}
            for name, trees in classifiers.items()
        },
    }
    arrays: dict[str, Any] = {
        f"{name}.{column}": array
        for name, trees in classifiers.items()
        for column, array in {**vars(trees.forest), "word_weights": trees.word_weights}.items()
        if array is not None
    }
    with files.replacing(path) as draft:
        np.savez_compressed(draft, header=json.dumps(header), **arrays)


def load_model(path: Path) -> Model:
    with path.open("rb") as file:
        try:
            with NpzFile(file, allow_pickle=False) as arrays:
                assert arrays.zip
                _check_size(arrays.zip.infolist())
                header = json.loads(arrays["header"].item())
                if header["version"] <= FORMAT_VERSION:
                    return _checked(_READERS[header["version"]](header, arrays))
        except Exception as error:  # zipfile, zlib, numpy and json each fail in ways of their own
            raise FileError(
                f"{path} is damaged or not a model ({error}). Delete it, or run `linkwise train`."
            ) from error
    raise LinkwiseError(f"{path} is from a newer Linkwise. Upgrade, or train again.")


def _read_version_2(header: dict[str, Any], arrays: NpzFile) -> Model:
    trees = {name: _trees(name, each, arrays) for name, each in header["classifiers"].items()}
    detectors = {
        taste: Detector(trees[taste], **each) for taste, each in header["detectors"].items()
    }
    method = Method(**header["method"])
    return Model(method, header["origin"], trees["disambiguator"], detectors, header["judged"])


def _read_version_1(header: dict[str, Any], arrays: NpzFile) -> Model:
    """It had one detector, and a copy from before the 60 trees that gold stories added."""
    disambiguator, news, editors = (
        _trees(name, header[name], arrays)
        for name in ("disambiguator", "detector", "detector_before_gold")
    )
    gold = [mark for mark in header["gold"] if not mark.startswith("judged:")]
    judged = [mark.removeprefix("judged:") for mark in header["gold"] if mark not in gold]
    corrections = max(0, len(news) - len(editors) - 60 * bool(gold))
    detectors: dict[Taste, Detector] = {
        "news": Detector(news, header["thresholds"], gold, len(editors), corrections),
        "editors": Detector(editors, USUAL_THRESHOLDS),
    }
    return Model(Method(**header["method"]), header["origin"], disambiguator, detectors, judged)


# A feature that changes its meaning takes a new version. The older versions' readers then set
# `Method` so that their models get the feature as they learned it.
_READERS = {1: _read_version_1, 2: _read_version_2}


def _trees(name: str, header: dict[str, Any], arrays: NpzFile) -> Trees:
    forest = Forest(*(arrays[f"{name}.{field.name}"] for field in fields(Forest)))
    return Trees(**header, forest=forest, word_weights=arrays.get(f"{name}.word_weights"))


def _classifiers(model: Model) -> dict[str, Trees]:
    detectors = {str(taste): each.trees for taste, each in model.detectors.items()}
    return {"disambiguator": model.disambiguator, **detectors}


def _check_size(members: list[zipfile.ZipInfo]) -> None:
    # With any other compression, zipfile unpacks more than the size that a member declares.
    is_plain = {each.compress_type for each in members} <= {
        zipfile.ZIP_STORED,
        zipfile.ZIP_DEFLATED,
    }
    if not is_plain or sum(member.file_size for member in members) > LARGEST_MODEL:
        raise ValueError(f"it may unpack to more than {LARGEST_MODEL >> 20} MiB")


def _checked(model: Model) -> Model:
    """The file may be a stranger's, and all of it reaches numpy or a kernel."""
    classifiers, detectors = _classifiers(model).values(), model.detectors.values()
    settings = [(getattr(model.method, field.name), field.type) for field in fields(Method)]
    shares = [value for value, kind in settings if kind is float]
    shares += [value for each in detectors for value in each.thresholds.values()]
    texts = [[model.origin], model.judged, *(each.gold for each in detectors)]
    texts += [trees.features for trees in classifiers]
    is_sound = (
        all(type(value) is kind for value, kind in settings)
        and SHORTEST_PASSAGE <= model.method.longest_passage <= 2**31
        and 1 <= model.method.context_size <= MOST_COLUMNS
        and {"editors"} <= model.detectors.keys() <= set(TASTES)
        and all(each.thresholds.keys() == USUAL_THRESHOLDS.keys() for each in detectors)
        and all(
            type(count) is int and 0 <= count <= len(each.trees)
            for each in detectors
            for count in (each.trees_before_gold, each.corrections)
        )
        and all(0 <= share <= 1 for share in shares)
        and all(isinstance(each, list | tuple) and set(map(type, each)) <= {str} for each in texts)
        and all(0 < len(trees.features) <= MOST_FEATURES for trees in classifiers)
    )
    if not is_sound:
        raise ValueError("its settings are out of range")
    for trees in classifiers:
        trees.check()
    return model
