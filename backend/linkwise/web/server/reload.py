"""Keeps a running server on the newest knowledge bases and models."""

import gc
import logging
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from threading import Thread
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from linkwise.api.linker import Linker
from linkwise.errors import LinkwiseError
from linkwise.knowledge import locations
from linkwise.web.linkers import Linkers
from linkwise.web.server.loading import Files, load_linker

POLL_SECONDS = 1

log = logging.getLogger(__name__)


class ReloadingApp:
    """A request ends with the app that it began with, and no connection closes for a new one.

    With no `kbs`, it serves one knowledge base for each language that the user has.
    """

    def __init__(
        self, kbs: Sequence[Path], create_app: Callable[[Linkers], WSGIApplication]
    ) -> None:
        self._kbs, self._create_app = kbs, create_app
        self._faulty: set[Files] = set()  # not tried again until they change
        loaded: dict[Files, Linker] = {}
        for files in self._wanted():
            try:
                files, linker = load_linker(files)
                Linkers([*loaded.values(), linker])  # refuses two of one wiki
                loaded[files] = linker
            except LinkwiseError as error:
                if kbs or not loaded:
                    raise
                self._faulty.add(files)
                log.error("One of your wikis is left out. %s", error)
        self._serve(loaded)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        return self._app(environ, start_response)

    def watch(self) -> None:
        """Call it in each process that answers requests: threads do not survive a fork."""
        Thread(target=self._watch, daemon=True).start()

    def _watch(self) -> None:
        while True:
            try:
                has_changed = self._reload()
            except OSError:  # the data folder cannot be listed just now
                has_changed = False
            time.sleep(POLL_SECONDS)
            if has_changed:
                gc.collect()  # the old app is a cycle, and holds the old files open

    def _wanted(self) -> list[Files]:
        return list(map(Files.find, self._kbs or locations.served()))

    def _reload(self) -> bool:
        wanted, loaded = self._wanted(), {}
        for files in wanted:
            if files in self._loaded:
                loaded[files] = self._loaded[files]
            elif new := self._try(files):
                loaded |= new
            elif earlier := self._stand_in_for(files, wanted):
                loaded[earlier] = self._loaded[earlier]
        if not loaded or list(loaded) == list(self._loaded):
            return False
        added = [linker for files, linker in loaded.items() if files not in self._loaded]
        try:
            self._serve(loaded)
        except LinkwiseError as error:
            self._faulty |= loaded.keys() - self._loaded.keys()
            log.error("Still serving what was loaded before. %s", error)
            return False
        for linker in added:
            log.warning("Now serving %s with %s.", linker.knowledge.path, linker.model_path)
        return True

    def _try(self, files: Files) -> dict[Files, Linker]:
        if files not in self._faulty:
            try:
                return dict([load_linker(files)])
            except Exception as error:
                self._faulty.add(files)
                log.error("Still serving what was loaded before. %s", error)
        return {}

    def _stand_in_for(self, faulty: Files, wanted: list[Files]) -> Files | None:
        """What was loaded from the same file, or else what it was to take the place of."""
        others = {files.kb for files in wanted} - {faulty.kb}
        spare = [files for files in self._loaded if files.kb not in others]
        return min(spare, key=lambda files: files.kb != faulty.kb, default=None)

    def _serve(self, loaded: dict[Files, Linker]) -> None:
        linkers = Linkers(list(loaded.values()))
        self._loaded, self.linkers, self._app = loaded, linkers, self._create_app(linkers)
