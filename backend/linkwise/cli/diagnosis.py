"""The common faults that `linkwise info` looks for. Each comes with its cure."""

import os
import shutil
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path

import httpx

from linkwise import __version__, settings
from linkwise.errors import LinkwiseError
from linkwise.knowledge.base import KnowledgeBase
from linkwise.web.access import Access
from linkwise.web.server import listen
from linkwise.wiki.download_space import nearest_existing

OLD_NEWS = timedelta(days=30)
OLD = timedelta(days=365)
LITTLE_ROOM = 500e6  # bytes; the starter and its arrays take most of that
PATIENCE_SECONDS = 3


def check_data_folder() -> Path:
    home = settings.home()
    nearest = nearest_existing(home)
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise LinkwiseError(
            f"{home} is not a folder that you can write to. Set {settings.HOME.name} to one."
        )
    if (free := shutil.disk_usage(nearest).free) < LITTLE_ROOM:
        raise LinkwiseError(
            f"The disk of {home} has only {free / 1e6:.0f} MB free. Make room, or set "
            f"{settings.HOME.name} to a folder elsewhere."
        )
    return home


def check_server(host: str, port: int) -> str:
    """What is at the backend's address."""
    Access(host, settings.TOKEN.read())
    try:
        listen(host, port).close()
    except LinkwiseError as error:
        if (version := _version_running(host, port)) is None:
            raise LinkwiseError(
                f"Linkwise is not at port {port} of {host}, and cannot start there "
                f"({error.__cause__}). Stop the program that has the port, or give "
                "`linkwise serve` another --port and enter that in the extension's options."
            ) from error
        if version not in (__version__, ""):
            raise LinkwiseError(
                f"The running server is Linkwise {version}, and this is {__version__}. Restart it."
            ) from error
        return f"running on port {port}" + ("" if version else ", with another token")
    return f"not running on port {port}; `linkwise serve` starts it"


def _version_running(host: str, port: int) -> str | None:
    """Empty for a Linkwise that will not say, and None for any other program."""
    url = httpx.URL(scheme="http", host=host, port=port, path="/api/v1/health")
    try:
        reply = httpx.get(url, timeout=PATIENCE_SECONDS, trust_env=False)
        if "realm=Linkwise" in reply.headers.get("WWW-Authenticate", "").replace('"', ""):
            reply = httpx.get(url, auth=("", settings.TOKEN.read()), trust_env=False)
            return str(reply.json().get("version", ""))
        health = reply.json()
        return str(health["version"]) if "knowledge_base" in health else None
    except (httpx.HTTPError, ValueError, KeyError, TypeError):
        return None


def advice(knowledge: KnowledgeBase) -> Iterator[str]:
    """On what works, but could be better."""
    about = knowledge.about
    if about.can_be_updated:
        if about.names_until < (date.today() - OLD_NEWS).isoformat():
            yield f"It has no news since {about.names_until}. Run `linkwise update`."
    elif about.date and about.date < (date.today() - OLD).isoformat():
        yield (
            f"The statistics are from {about.date}, so they lack newer names. Build from a new "
            f"dump; for one of Wikimedia's wikis, run `linkwise build {about.wiki}`."
        )
    for folder in {knowledge.path.parent, settings.home() / "knowledge"}:
        for kept in folder.glob("*.resume"):
            yield f"A build has not finished. Run it again to go on, or delete {kept}."
