"""A model: the method's settings and its two classifiers, and the file that holds them."""

import json
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from numpy.lib.npyio import NpzFile
from numpy.typing import NDArray

from linkwise.arrays.kernel import Floats
from linkwise.errors import FileError, LinkwiseError
from linkwise.linking.forest import Forest
from linkwise.linking.method import Method
from linkwise.system import files

FORMAT_VERSION = 1
STAGES = ("disambiguator", "detector", "detector_before_gold")
LARGEST_MODEL = 64 * 2**20  # bytes, unpacked; the package's has under 1 MiB
MOST_FEATURES = 1000
SHORTEST_PASSAGE = 100

Features = dict[str, NDArray[Any]]


def feature_matrix(features: Mapping[str, NDArray[Any]], names: Sequence[str]) -> Floats:
    """[feature, example]"""
    try:
        return np.array([features[name] for name in names], np.float32)
    except KeyError as missing:
        raise LinkwiseError(
            f"The model needs the unknown feature {missing}. Upgrade Linkwise, or train again."
        ) from None


class Classifier(Protocol):
    @property
    def features(self) -> Sequence[str]: ...

    def probabilities(self, features: Features) -> Floats: ...


@dataclass(frozen=True)
class Trees:
    """Boosted trees add up to log-odds; bagged trees add up to the probability itself."""

    features: Sequence[str]
    is_boosted: bool
    forest: Forest

    def probabilities(self, features: Features) -> Floats:
        total = self.forest.add_leaves(feature_matrix(features, self.features))
        return 1 / (1 + np.exp(-total)) if self.is_boosted else total.clip(0, 1)


@dataclass(frozen=True)
class Model:
    method: Method
    thresholds: dict[str, float]  # by density
    origin: str  # what it was trained on
    disambiguator: Trees
    detector: Trees
    # With these two, stories that it was trained on can be scored by cross-validation.
    detector_before_gold: Trees
    gold: Sequence[str] = ()  # a fingerprint of each story


def model_path(knowledge_path: Path) -> Path:
    """A knowledge base's own model lies beside it."""
    return knowledge_path.with_suffix(".model.npz")


def save_model(model: Model, path: Path) -> None:
    header = {
        "version": FORMAT_VERSION,
        "method": asdict(model.method),
        "thresholds": model.thresholds,
        "origin": model.origin,
        "gold": model.gold,
    }
    arrays: dict[str, Any] = {}
    for stage in STAGES:
        trees: Trees = getattr(model, stage)
        header[stage] = {"features": trees.features, "is_boosted": trees.is_boosted}
        arrays |= {f"{stage}.{name}": array for name, array in asdict(trees.forest).items()}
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
                    return _checked(_read_model(header, arrays))
        except Exception as error:  # zipfile, zlib, numpy and json each fail in ways of their own
            raise FileError(
                f"{path} is damaged or not a model ({error}). Delete it, or run `linkwise train`."
            ) from error
    raise LinkwiseError(f"{path} is from a newer Linkwise. Upgrade, or train again.")


def _check_size(members: list[zipfile.ZipInfo]) -> None:
    # With any other compression, zipfile unpacks more than the size that a member declares.
    is_plain = {each.compress_type for each in members} <= {
        zipfile.ZIP_STORED,
        zipfile.ZIP_DEFLATED,
    }
    if not is_plain or sum(member.file_size for member in members) > LARGEST_MODEL:
        raise ValueError(f"it may unpack to more than {LARGEST_MODEL >> 20} MiB")


def _read_model(header: dict[str, Any], arrays: NpzFile) -> Model:
    stages = {
        stage: Trees(
            **header[stage],
            forest=Forest(*(arrays[f"{stage}.{field.name}"] for field in fields(Forest))),
        )
        for stage in STAGES
    }
    method = Method(**header["method"])
    return Model(method, header["thresholds"], header["origin"], gold=header["gold"], **stages)


def _checked(model: Model) -> Model:
    """The file may be a stranger's, and all of it reaches numpy or a kernel."""
    stages: list[Trees] = [getattr(model, stage) for stage in STAGES]
    settings = [(getattr(model.method, field.name), field.type) for field in fields(Method)]
    shares = [*(value for value, kind in settings if kind is float), *model.thresholds.values()]
    texts = [[model.origin], model.gold, *(trees.features for trees in stages)]
    is_sound = (
        all(type(value) is kind for value, kind in settings)
        and SHORTEST_PASSAGE <= model.method.longest_passage <= 2**31
        and model.thresholds.keys() == {"fewer", "normal", "more"}
        and all(0 <= share <= 1 for share in shares)
        and all(isinstance(each, list) and set(map(type, each)) <= {str} for each in texts)
        and all(0 < len(trees.features) <= MOST_FEATURES for trees in stages)
    )
    if not is_sound:
        raise ValueError("its settings are out of range")
    for trees in stages:
        trees.forest.check(len(trees.features))
    return model
