"""The files that a build reads, and whether they are all of one wiki."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import urlsplit

from linkwise.errors import LinkwiseError
from linkwise.system.files import version_of
from linkwise.wiki.checksums import listed_beside
from linkwise.wiki.dump import find_dumps, read_site
from linkwise.wiki.page_props import is_page_props
from linkwise.wiki.site import Site

_PAGE_RANGE = re.compile(r"p\d+p\d+")


class DumpFiles:
    """Those that lie on the disk. `ArrivingFiles` stands in for them while they arrive."""

    def __init__(self, paths: Sequence[Path], page_props: Path | None = None) -> None:
        self.paths, self.page_props = list(paths), page_props

    @staticmethod
    def find(sources: Sequence[Path]) -> "DumpFiles":
        """In the files and folders named. Of several tables of page_props, the last counts."""
        named = [path for path in sources if is_page_props(path) and path.is_file()]
        inside = [path for folder in sources if folder.is_dir() for path in folder.iterdir()]
        paths = find_dumps([path for path in sources if path not in named])
        if not paths:
            raise LinkwiseError(f"{named[0]} holds no pages. Name the wiki's XML dumps too.")
        tables = named or sorted(filter(is_page_props, inside))
        return DumpFiles(paths, tables[-1] if tables else None)

    def site(self, site_url: str | None = None) -> Site:
        """Many private wikis keep the default name of their database, so the host counts too."""
        sites = [read_site(path, site_url) for path in self.paths]
        names = [f"{site.wiki} ({urlsplit(site.article_url).hostname})" for site in sites]
        for path, name in zip(self.paths, names, strict=True):
            if name != names[0]:
                raise LinkwiseError(
                    f"{self.paths[0]} is from {names[0]} and {path} from {name}. "
                    "Build one wiki at a time."
                )
        return sites[0]

    def lacks_parts(self) -> bool:
        """Wikimedia names each file of an export after its page ids, and lists them beside them."""
        return self._listed() > {path.name for path in self.paths}

    def may_lack_parts(self) -> bool:
        names = {path.name for path in self.paths}
        return any(map(_PAGE_RANGE.search, names)) and self._listed() != names

    def _listed(self) -> set[str]:
        return set(filter(_PAGE_RANGE.search, listed_beside(self.paths[0])))

    def size(self, path: Path) -> int:
        return path.stat().st_size

    def version(self, path: Path) -> object:
        """What changes with a file's content."""
        return version_of(path)

    def in_turn(self, paths: Sequence[Path]) -> Iterator[Path]:
        """Each of them, once it can be read."""
        return iter(paths)

    def release(self, path: Path) -> None:
        """It has been parsed, and will not be read again."""
