"""`serve --update`: learn the names in recent news, once a day."""

import logging
import subprocess
import sys
import time
from collections.abc import Iterable
from datetime import date
from pathlib import Path
from typing import NoReturn

from linkwise.knowledge.base import KnowledgeBase
from linkwise.knowledge.locations import STARTER_NAME
from linkwise.web.server.reload import ReloadingApp

# Not a whole day: a sleeping laptop's timers stand still, and at login there may be no network yet.
POLL_SECONDS = 3600

log = logging.getLogger(__name__)


def update_daily(app: ReloadingApp) -> NoReturn:
    """The app loads each new file as it does any other. Workers that call this take turns."""
    updated: dict[Path, date] = {}
    while True:
        update_due((linker.knowledge for linker in app.linkers.all), updated, date.today())
        time.sleep(POLL_SECONDS)


def update_due(served: Iterable[KnowledgeBase], updated: dict[Path, date], today: date) -> None:
    """`updated` keeps the day of each one's last success."""
    for knowledge in served:
        if not knowledge.about.can_be_updated or updated.get(knowledge.path) == today:
            continue
        if fault := _update(STARTER_NAME if knowledge.is_starter else str(knowledge.path)):
            log.error("The update failed, and will be tried again in an hour. %s", fault)
        else:
            updated[knowledge.path] = today


def _update(kb: str) -> str:
    """Gives any fault. It runs in a process of its own, since it takes hundreds of megabytes."""
    command = [sys.executable, "-P", "-m", "linkwise", "update", f"--kb={kb}"]
    try:
        subprocess.run(command, check=True, capture_output=True, text=True, errors="replace")
    except subprocess.CalledProcessError as error:
        return str(error.stderr.strip().rpartition("\n")[2] or error)
    except OSError as error:
        return str(error)
    return ""
