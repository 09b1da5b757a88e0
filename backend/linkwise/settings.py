"""Every setting, in one table, which feeds the environment, the flags, `--help` and the docs."""

import os
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from linkwise.errors import LinkwiseError


@dataclass(frozen=True)
class Setting:
    name: str  # of its environment variable, which is read when it is used
    help: str
    default: str = ""
    flag: str = ""  # which overrides the variable
    if_unset: str = ""  # what happens without it, where `default` cannot say

    def read(self) -> str:
        return os.environ.get(self.name) or self.default


SETTINGS = (
    KB := Setting(
        "LINKWISE_KB",
        "The knowledge base: a file, a wiki's name, or the word starter.",
        flag="--kb",
        if_unset="the last one built, else the starter",
    ),
    HOME := Setting(
        "LINKWISE_HOME",
        "The folder for knowledge bases, models and their arrays.",
        if_unset="the system's data folder for linkwise",
    ),
    OFFLINE := Setting("LINKWISE_OFFLINE", "1 stops every request to Wikimedia.", "0"),
    CONTACT := Setting(
        "LINKWISE_CONTACT",
        "Your e-mail or web address, for Wikimedia, which then allows 200 requests a minute.",
        if_unset="none is sent, and 10 are allowed",
    ),
    HOST := Setting("LINKWISE_HOST", "The address to listen on.", "127.0.0.1", "--host"),
    PORT := Setting("LINKWISE_PORT", "The port; 0 takes any free one.", "8573", "--port"),
    SERVER_WORKERS := Setting(
        "LINKWISE_SERVER_WORKERS", "Processes that answer requests.", "1", "--workers"
    ),
    # No flag, since other users of a machine can read its command lines.
    TOKEN := Setting(
        "LINKWISE_TOKEN", "The secret that callers must send. Needed beyond loopback."
    ),
    ALLOW_ORIGINS := Setting(
        "LINKWISE_ALLOW_ORIGINS", "Sites whose pages may call the server.", flag="--allow-origin"
    ),
    ALLOW_HOSTS := Setting(
        "LINKWISE_ALLOW_HOSTS", "Names by which others reach the server.", flag="--allow-host"
    ),
    RATE_LIMIT := Setting(
        "LINKWISE_RATE_LIMIT",
        "Requests a minute from one address to one worker, beyond loopback.",
        "1200",
        "--rate-limit",
    ),
    UPDATE := Setting(
        "LINKWISE_UPDATE",
        "Learn the names in recent news every day. The variable takes 1 or 0.",
        "0",
        "--update",
    ),
    API_URL := Setting(
        "LINKWISE_API_URL",
        "The Action API that `update` asks.",
        "https://en.wikipedia.org/w/api.php",
    ),
    MIRROR := Setting(
        "LINKWISE_MIRROR",
        "Where to download wikis from.",
        "https://dumps.wikimedia.org",
        "--mirror",
    ),
    SUMMARY_URL := Setting(
        "LINKWISE_SUMMARY_URL",
        "The address that a title is added to, to fetch its summary.",
        if_unset="the wiki's own, if it is Wikimedia's",
    ),
    PICTURE_HOSTS := Setting(
        "LINKWISE_PICTURE_HOSTS",
        "The only hosts that pictures are fetched from.",
        "https://thumb.wikimedia.org https://upload.wikimedia.org",
    ),
)


def home() -> Path:
    """The data folder. It may not exist yet."""
    return Path(HOME.read() or platformdirs.user_data_dir("linkwise", False)).expanduser()


def chosen_kbs() -> list[Path]:
    """A server takes several, listed as in PATH. Other commands take the first."""
    return [Path(name).expanduser() for name in KB.read().split(os.pathsep) if name]


def offline() -> bool:
    # A typo must not leave a reader online who asked not to be.
    value = OFFLINE.read()
    if value not in ("0", "1"):
        raise LinkwiseError(f"{OFFLINE.name} must be 0 or 1, not {value!r}.")
    return value == "1"
