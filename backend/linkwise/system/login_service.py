"""The backend as a service of the user's own, which starts at login: by systemd or launchd."""

import os
import plistlib
import shlex
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import platformdirs

from linkwise import settings
from linkwise.errors import LinkwiseError
from linkwise.system import files

SERVE = (sys.executable, "-P", "-m", "linkwise", "serve")
RESTART_SECONDS = 30

Command = Sequence[str]


class Systemd:
    UNIT = "linkwise.service"
    CONTROL = ("systemctl", "--user")

    def __init__(self) -> None:
        self.path = platformdirs.user_config_path() / "systemd" / "user" / self.UNIT
        self.output = f"journalctl --user --unit {self.UNIT}"
        self.start = [
            (*self.CONTROL, "daemon-reload"),
            (*self.CONTROL, "enable", "--now", self.UNIT),
        ]
        self.stop = (*self.CONTROL, "disable", "--now", self.UNIT)

    def definition(self, environment: Mapping[str, str]) -> bytes:
        lines = (
            "[Unit]",
            "Description=Linkwise, which adds Wikipedia links to what you read",
            "[Service]",
            f"ExecStart={' '.join(map(self._quoted, SERVE))}",
            *(f"Environment={self._quoted('='.join(pair))}" for pair in environment.items()),
            "Restart=on-failure",
            f"RestartSec={RESTART_SECONDS}",
            "[Install]",
            "WantedBy=default.target",
        )
        return os.fsencode("\n".join(lines) + "\n")

    @staticmethod
    def _quoted(word: str) -> str:
        escapes = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r", "%": "%%"}
        return f'"{word.translate(str.maketrans(escapes))}"'


class Launchd:
    LABEL = "local.linkwise"

    def __init__(self) -> None:
        domain = f"gui/{os.getuid()}"
        self._log = settings.home().absolute() / "service.log"
        self.path = Path.home() / "Library" / "LaunchAgents" / f"{self.LABEL}.plist"
        self.output = shlex.join(["cat", str(self._log)])
        self.start = [("launchctl", "bootstrap", domain, str(self.path))]
        self.stop = ("launchctl", "bootout", f"{domain}/{self.LABEL}")

    def definition(self, environment: Mapping[str, str]) -> bytes:
        return plistlib.dumps(
            {
                "Label": self.LABEL,
                "ProgramArguments": SERVE,
                "EnvironmentVariables": dict(environment),
                "RunAtLoad": True,
                "KeepAlive": {"SuccessfulExit": False},
                "ThrottleInterval": RESTART_SECONDS,
                "ProcessType": "Interactive",  # or macOS would throttle it, while a reader waits
                "StandardErrorPath": str(self._log),
            }
        )


Manager = Systemd | Launchd
MANAGERS: dict[str, type[Manager]] = {"linux": Systemd, "darwin": Launchd}


def own_manager() -> Manager:
    if sys.platform not in MANAGERS:
        raise LinkwiseError(
            "A login service needs systemd or launchd. On Windows, put a shortcut to "
            "`linkwise serve` in the Startup folder."
        )
    return MANAGERS[sys.platform]()


def install(manager: Manager, environment: Mapping[str, str]) -> None:
    """Replaces an earlier service. If this one cannot be started, none is left."""
    remove(manager)
    manager.path.parent.mkdir(parents=True, exist_ok=True)
    manager.path.touch(0o600)  # it may hold the token
    try:
        files.write(manager.path, manager.definition(environment))
        for command in manager.start:
            _run(command)
    except BaseException:
        remove(manager)
        raise


def remove(manager: Manager) -> bool:
    """Whether there was a service."""
    if not manager.path.exists():
        return False
    with suppress(LinkwiseError):  # it was not loaded
        _run(manager.stop)
    manager.path.unlink()
    return True


def _run(command: Command) -> None:
    try:
        subprocess.run(command, check=True, capture_output=True, text=True, errors="replace")
    except FileNotFoundError as error:
        raise LinkwiseError(f"This system has no {command[0]}. Run `linkwise serve`.") from error
    except subprocess.CalledProcessError as error:
        raise LinkwiseError(f"`{shlex.join(command)}` failed: {error.stderr.strip()}") from error
