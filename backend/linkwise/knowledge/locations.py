"""Where knowledge bases live, and which ones a command uses. None stands for the starter."""

import os
from contextlib import closing, suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from linkwise import settings
from linkwise.errors import LinkwiseError
from linkwise.knowledge import schema
from linkwise.knowledge.about import read_about
from linkwise.system import files

STARTER_NAME = "starter"


class Installed(NamedTuple):
    path: Path | None
    wiki: str  # empty, like the language, if the file cannot be read
    language: str


STARTER = Installed(None, "enwiki", "en")


def default_path(wiki: str) -> Path:
    """Where `linkwise build` and `unpack` write when they are given no --kb."""
    safe_name = "".join(letter if letter.isalnum() else "_" for letter in wiki)
    return _folder() / f"{safe_name}.sqlite"


def chosen(kb: Path | str | None) -> Path | None:
    """`kb`, else LINKWISE_KB, else the last one built. Either may be a file or a wiki's name."""
    given = Path(kb) if kb else next(iter(settings.chosen_kbs()), None)
    if given is None:
        return next(iter(_recorded()), None)
    if given.is_file():
        return given
    if str(given) == STARTER_NAME:
        return None
    return next((each.path for each in installed() if each.wiki == str(given)), given)


def installed() -> list[Installed]:
    """All that the user has, the last one built first and the starter last."""
    return [*(_described(path, files.version_of(path)) for path in _paths()), STARTER]


def served() -> list[Path | None]:
    """What plain `serve` takes: the default, then the newest of each other language."""
    others = installed()
    default = others[0] if _recorded() else STARTER
    by_language = {default.language: default.path}
    for each in others:
        if each.language:
            by_language.setdefault(each.language, each.path)
    return list(by_language.values())


def name_of(path: Path | None) -> str:
    """What to give --kb for it."""
    if path is None:
        return STARTER_NAME
    wiki = _described(path, files.version_of(path)).wiki
    return wiki if wiki and chosen(wiki) == path else str(path)


def remember_built(path: Path) -> None:
    """Make it the default."""
    paths = dict.fromkeys([path.resolve(), *_recorded()])
    files.write(_record(), b"\0".join(map(bytes, paths)))


def describe_default() -> str:
    """For the end of a command that installs a knowledge base."""
    default, *others = served()
    if chosen(None) != default:
        return f"Commands still use {settings.KB.name}. For this one, add --kb {name_of(default)}."
    sentence = "It is now the default."
    if others:
        options = " or ".join(f"--kb {name_of(path)}" for path in others)
        sentence += f" For another language add {options}; `linkwise serve` takes them all."
    return sentence


def _folder() -> Path:
    return settings.home() / "knowledge"


def _record() -> Path:
    return settings.home() / "last-built"


def _recorded() -> list[Path]:
    """Those that were built, newest first, unless they have since been deleted."""
    names = _record().read_bytes().split(b"\0") if _record().exists() else []
    return [path for name in names if (path := Path(os.fsdecode(name))).is_file()]


def _paths() -> list[Path]:
    in_folder = [path.resolve() for path in sorted(_folder().glob("*.sqlite")) if path.is_file()]
    return list(dict.fromkeys([*_recorded(), *in_folder]))


@lru_cache(maxsize=100)  # a server asks every second
def _described(path: Path, version: files.Version | None) -> Installed:
    with (
        suppress(LinkwiseError, OSError),
        closing(schema.connect(path)) as database,
        schema.reporting_damage(path),
    ):
        about = read_about(database)
        return Installed(path, about.wiki, about.language)
    return Installed(path, "", "")
