"""Keeps a running server on the newest knowledge bases and models."""

import gc
import logging
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from threading import Thread
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from linkwise.api.linker import Linker
from linkwise.web.linkers import Linkers
from linkwise.web.server.loading import Files, load_linker

POLL_SECONDS = 1

log = logging.getLogger(__name__)


class ReloadingApp:
    """A request ends with the app that it began with, and no connection closes for a new one."""

    def __init__(
        self, kbs: Sequence[Path | None], create_app: Callable[[Linkers], WSGIApplication]
    ) -> None:
        self._kbs, self._create_app = kbs, create_app
        self._last_tried = list(map(Files.find, kbs))
        self._serve(list(map(load_linker, self._last_tried)))

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        return self._app(environ, start_response)

    def watch(self) -> None:
        """Call it in each process that answers requests: threads do not survive a fork."""
        Thread(target=self._watch, daemon=True).start()

    def _watch(self) -> None:
        while True:
            reloads = sum(map(self._reload, range(len(self._kbs))))
            time.sleep(POLL_SECONDS)
            if reloads:
                gc.collect()  # the old app is a cycle, and holds the old files open

    def _reload(self, place: int) -> bool:
        try:
            if (files := Files.find(self._kbs[place])) == self._last_tried[place]:
                return False
            self._last_tried[place] = files
            linker = load_linker(files)
            self._serve([*self.linkers.all[:place], linker, *self.linkers.all[place + 1 :]])
        except Exception as error:
            log.error("Still serving what was loaded before. %s", error)
            return False
        log.warning("Now serving %s with %s.", linker.knowledge.path, linker.model_path)
        return True

    def _serve(self, loaded: Sequence[Linker]) -> None:
        linkers = Linkers(loaded)
        self.linkers, self._app = linkers, self._create_app(linkers)
