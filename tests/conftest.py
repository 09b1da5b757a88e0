"""What all tests share: a private data folder, real servers, and a stand-in for Wikipedia."""

import io
import json
import math
import os
import re
import shutil
import subprocess
import sysconfig
import threading
import time
from collections import defaultdict, namedtuple
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import quote, unquote

import pytest
from PIL import Image

from linkwise.knowledge.base import KnowledgeBase
from linkwise.settings import SETTINGS

LINKWISE = Path(sysconfig.get_path("scripts"), "linkwise")


@pytest.fixture(scope="session", autouse=True)
def isolated_settings(tmp_path_factory, pytestconfig):
    """No test sees the developer's own knowledge base, and none reaches Wikimedia."""
    with pytest.MonkeyPatch.context() as patch:
        for setting in SETTINGS:
            patch.delenv(setting.name, raising=False)
        patch.setenv("LINKWISE_OFFLINE", "1")
        patch.setenv("LINKWISE_PORT", "0")  # nor the developer's own server
        # The starter is unpacked once for all runs, and each run gets links to it.
        kept, home = pytestconfig.cache.mkdir("home"), tmp_path_factory.mktemp("home")
        patch.setenv("LINKWISE_HOME", str(kept))
        KnowledgeBase.load()
        locks = shutil.ignore_patterns("locks")
        shutil.copytree(kept, home, ignore=locks, copy_function=os.symlink, dirs_exist_ok=True)
        patch.setenv("LINKWISE_HOME", str(home))
        yield


@pytest.fixture(scope="session")
def repository():
    return Path(__file__).parents[1]


@pytest.fixture(scope="session")
def shared_material(repository):
    """Dumps, gold files and saved pages, which are too large or not ours to commit."""
    folder = repository.parent / "shared"
    if not (folder / "gold").is_dir():
        pytest.skip("needs the test material in ../shared, which is not part of the repository")
    return folder


Request = namedtuple("Request", "path headers")


class Wikipedia(ThreadingHTTPServer):
    """Wikipedia on loopback. Every title has a summary, a picture, and a page at /wiki/TITLE.

    A summary's extract is `extract(title)`. For anything else, put `(status, headers, body)`, or a
    function that returns them, in `replies[path]`. `requests` lists what was asked.

    The API has Wikimedia's limits: each kind of client may make `limits[kind]` requests in `window`
    seconds. Past that it gets 429 with Retry-After, and `refused` counts those replies.
    """

    SUMMARIES = "/api/rest_v1/page/summary/"

    def __init__(self):
        super().__init__(("127.0.0.1", 0), WikipediaHandler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.settings = {
            "LINKWISE_OFFLINE": "0",
            "LINKWISE_CONTACT": "reader@example.org",
            "LINKWISE_SUMMARY_URL": self.url + self.SUMMARIES,
            "LINKWISE_PICTURE_HOSTS": self.url,
        }
        self.replies = {}
        self.requests = []
        self.limits, self.window = {"anonymous": 10, "contact": 200, "browser": 200}, 60
        self._counting = threading.Lock()
        self.forget()
        picture = io.BytesIO()
        Image.new("RGB", (320, 200), "steelblue").save(picture, "PNG")
        self.picture = picture.getvalue()

    def forget(self):
        """Forget every request so far, so that none counts towards a limit."""
        self.requests.clear()
        self.refused = 0
        self._admitted = defaultdict(list)  # times, by counter

    def refusal(self, path, user_agent):
        """The 429 for a client that is past its limit, else None."""
        if not path.startswith(("/api/", "/w/")):
            return None
        contact = re.search(r"[\w.+-]+@[\w.-]+|https?://[^\s;)]+", user_agent)
        is_browser = user_agent.startswith("Mozilla/")
        kind = "browser" if is_browser else "contact" if contact else "anonymous"
        with self._counting:
            now, times = time.monotonic(), self._admitted[contact[0] if contact else kind]
            times[:] = [each for each in times if each > now - self.window]
            if len(times) < self.limits[kind]:
                times.append(now)
                return None
            self.refused += 1
            wait = math.ceil(min(times, default=now) + self.window - now)
        return 429, {"Retry-After": wait}, b"Too many requests"

    @staticmethod
    def extract(title):
        return f"{title} is the subject of this summary, which stands in for a first paragraph."

    def summary_path(self, title):
        return self.SUMMARIES + quote(title.replace(" ", "_"), safe="")

    def summary(self, title, **changes):
        """The reply that has a title's summary."""
        summary = {
            "type": "standard",
            "titles": {"normalized": title},
            "description": "Topic of an encyclopedia",
            "extract": self.extract(title),
            "thumbnail": {"source": f"{self.url}/picture.png", "width": 320, "height": 200},
        }
        return 200, {"Content-Type": "application/json"}, json.dumps(summary | changes).encode()

    def reply(self, path):
        if reply := self.replies.get(path):
            return reply() if callable(reply) else reply
        if path.startswith(self.SUMMARIES):
            return self.summary(unquote(path.removeprefix(self.SUMMARIES)).replace("_", " "))
        if path == "/picture.png":
            return 200, {"Content-Type": "image/png"}, self.picture
        if path.startswith("/wiki/"):
            return 200, {"Content-Type": "text/html"}, b"<!doctype html><title>Wikipedia</title>"
        return 404, {}, b""


class WikipediaHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(Request(self.path, self.headers))
        refusal = self.server.refusal(self.path, self.headers.get("User-Agent", ""))
        self.answer(*(refusal or self.server.reply(self.path)))

    def do_OPTIONS(self):
        self.answer(204, {"Access-Control-Allow-Headers": "Api-User-Agent"}, b"")

    def answer(self, status, headers, body):
        headers = {
            "Access-Control-Allow-Origin": "*",
            "Access-Control-Expose-Headers": "Retry-After",
            "Content-Length": len(body),
            **headers,
        }
        with suppress(ConnectionError):  # the client may have stopped waiting
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def wikipedia():
    with Wikipedia() as stand_in:
        threading.Thread(target=stand_in.serve_forever, daemon=True).start()
        yield stand_in
        stand_in.shutdown()


@dataclass
class Server:
    process: subprocess.Popen
    log: Path  # all that it has printed
    url: str = ""  # such as http://127.0.0.1:40123

    def wait_until_ready(self):
        deadline = time.monotonic() + 300  # a first run compiles the kernels
        while not (address := re.search(r"running at (http://[^/\s]+)", self.log.read_text())):
            if self.process.poll() is not None or time.monotonic() > deadline:
                pytest.fail(f"The server did not start:\n{self.log.read_text()}")
            time.sleep(0.05)
        self.url = address[1]

    def stop(self):
        self.process.terminate()
        self.process.wait(30)


@pytest.fixture(scope="session")
def start_server(isolated_settings, tmp_path_factory):
    """Runs `linkwise serve ARGUMENTS`, on a free port unless they name one, and gives a Server.

    It is offline unless `settings` says otherwise, and it is stopped when the tests end.
    """
    with ExitStack() as cleanup:

        def start(*arguments, settings=None, program=(LINKWISE,)):
            log = tmp_path_factory.mktemp("server") / "log"
            with log.open("w") as output:
                process = subprocess.Popen(
                    [*program, "serve", "--port", "0", "--workers", "1", *map(str, arguments)],
                    env=os.environ | (settings or {}),
                    cwd=log.parent,
                    stdout=output,
                    stderr=output,
                )
            server = Server(process, log)
            cleanup.callback(server.stop)
            server.wait_until_ready()
            return server

        yield start


@pytest.fixture(scope="session")
def server(start_server, wikipedia):
    """A real server with the starter, whose summaries come from the stand-in."""
    return start_server(settings=wikipedia.settings)


@pytest.fixture(scope="session")
def wait_for():
    """Gives the first true value of a condition, and fails if there is none in two minutes."""

    def wait(condition):
        deadline = time.monotonic() + 120
        while not (value := condition()):
            assert time.monotonic() < deadline, "It never happened."
            time.sleep(0.05)
        return value

    return wait
