"""Who may call a server, as its operator chose."""

import re
from collections.abc import Iterable
from ipaddress import ip_address

from linkwise import settings
from linkwise.errors import LinkwiseError

MIN_TOKEN_LENGTH = 16
HOST = r"(?:\[(?P<ipv6>[0-9a-f:.]+)\]|(?P<name>[\w.-]+))"
HOST_AND_PORT = re.compile(rf"{HOST}(?::\d+)?")
ORIGIN = re.compile(rf"https?://{HOST_AND_PORT.pattern}")
TOKEN = re.compile(rf"[\w.~+/=-]{{{MIN_TOKEN_LENGTH},}}", re.ASCII)  # fit for a Bearer header


class Access:
    def __init__(
        self,
        host: str = settings.HOST.default,
        token: str = "",
        origins: Iterable[str] = (),
        names: Iterable[str] = (),
        rate_limit: int = int(settings.RATE_LIMIT.default),
    ) -> None:
        self.host = host.lower()
        self.token = token
        self.origins = {_origin(origin) for origin in origins}
        self.names = {_name(name) for name in names}
        self.rate_limit = rate_limit
        # A name means that a proxy passes others' requests on, even to loopback.
        self.is_shared = not is_loopback(self.host) or bool(self.names)
        if (self.is_shared or token) and not TOKEN.fullmatch(token):
            raise LinkwiseError(
                f"{'Others could reach this server' if self.is_shared else 'The token is unfit'}: "
                f"set {settings.TOKEN.name} to a secret of at least {MIN_TOKEN_LENGTH} letters and "
                "digits. To make one: python3 -c 'import secrets; print(secrets.token_urlsafe())'"
            )

    def answers_to(self, host_header: str) -> bool:
        """A site can point its own name at this machine, which would make it our origin."""
        host = _host_of(host_header)
        if is_loopback(host) or host == self.host or host in self.names:
            return True
        # Unlike a name, no site can repoint one of this machine's other addresses.
        return _is_address(host) and not is_loopback(self.host)


def is_loopback(host: str) -> bool:
    return host == "localhost" or (_is_address(host) and ip_address(host).is_loopback)


def _is_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True


def _host_of(host_and_port: str) -> str:
    match = HOST_AND_PORT.fullmatch(host_and_port.lower())
    return match["ipv6"] or match["name"] if match else ""


def _name(given: str) -> str:
    if name := _host_of(given):
        return name
    raise LinkwiseError(f"{given!r} is not a host's name, such as linkwise.example.org.")


def _origin(given: str) -> str:
    """As a browser would send it."""
    origin = re.sub(r"^(http://.*):80$|^(https://.*):443$", r"\1\2", given.lower().rstrip("/"))
    if ORIGIN.fullmatch(origin):
        return origin
    raise LinkwiseError(f"{given!r} is not one site's origin, such as https://blog.example.org.")
