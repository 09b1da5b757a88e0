"""Loopback servers: made-up news sites, and a relay that watches the way to the real backend."""

import json
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from email.message import Message
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import yaml
from jsonschema import Draft202012Validator
from werkzeug.serving import make_server

REPOSITORY = Path(__file__).parents[3]
TOKEN = "a-secret-of-the-team"
CONTRACT = yaml.load((REPOSITORY / "shared/openapi.yaml").read_bytes(), yaml.CSafeLoader)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        reply = self.server.reply(self.command, self.path, self.headers, body)
        if reply is None:
            return
        status, headers, body = reply
        with suppress(ConnectionError):  # the browser may have stopped waiting
            self.send_response(status)
            for name, value in {**headers, "Content-Length": len(body)}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

    def do_POST(self):
        self.do_GET()

    def do_DELETE(self):
        self.do_GET()

    def log_message(self, *_):
        pass


class LoopbackServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class Sites(LoopbackServer):
    """Serves every host under `.test`, which the browsers are told to find on loopback."""

    def __init__(self):
        self.files = {}
        self.numbers = count()
        super().__init__()

    def publish(self, body, host="news.test", path=None, headers=None):
        path = path or f"/story-{next(self.numbers)}"
        kind = "text/javascript" if path.endswith(".js") else "text/html"
        headers = {"Content-Type": f"{kind}; charset=utf-8", **(headers or {})}
        self.files[path] = 200, headers, body.encode()
        return f"http://{host}:{self.server_port}{path}"

    def reply(self, method, path, headers, body):
        return self.files.get(path, (404, {}, b""))


@dataclass
class Call:
    method: str
    name: str  # such as "annotate"
    headers: Message
    query: dict
    body: dict | None


class Relay(LoopbackServer):
    """Passes calls on to a real backend, and holds both directions to the contract.

    For faults, `edits[name]` may change or delay a JSON reply, `refusals[name]` is the status and
    headers to answer with instead, and `is_down` hangs up on all.
    """

    def __init__(self, backend):
        self.backend = urlsplit(backend).netloc
        self.calls = []
        self.breaches = []
        self.edits = {}
        self.refusals = {}
        self.is_down = False
        super().__init__()

    def called(self, name):
        return [call for call in self.calls if call.name == name]

    def sent_blocks(self):
        return [block for call in self.called("annotate") for block in call.body["blocks"]]

    def reply(self, method, path, headers, body):
        if self.is_down:
            return None
        url = urlsplit(path)
        call = Call(
            method,
            url.path.split("/")[-1],
            headers,
            parse_qs(url.query),
            json.loads(body or "null"),
        )
        self.calls.append(call)
        operation = CONTRACT["paths"].get(url.path, {}).get(method.lower())
        if not operation:
            self.breaches.append(f"{method} {url.path} is not in the contract")
            return 404, {}, b""
        self.check(call.body, operation.get("requestBody"))
        if refusal := self.refusals.get(call.name):
            return *refusal, b""

        connection = HTTPConnection(self.backend)
        connection.request(method, path, body, {**headers, "Host": self.backend})
        with connection.getresponse() as response:
            content, kind = response.read(), response.headers["Content-Type"]
        connection.close()
        if response.status not in (200, 401):
            self.breaches.append(f"{call.name} got {response.status}: {content}")
        elif response.status == 200 and "json" in kind:
            reply = self.edits.get(call.name, lambda reply: reply)(json.loads(content))
            self.check(reply, operation["responses"]["200"])
            content = json.dumps(reply).encode()
        return response.status, {"Content-Type": kind}, content

    def check(self, value, message):
        if message:
            schema = message["content"]["application/json"]["schema"]
            validator = Draft202012Validator({**schema, "components": CONTRACT["components"]})
            self.breaches += [error.message for error in validator.iter_errors(value)]


@contextmanager
def serve_app(app):
    """Gives the address of a Flask app. A thread starts much sooner than `linkwise serve`."""
    server = make_server("127.0.0.1", 0, app, threaded=True)
    threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.port}"
    finally:
        server.shutdown()
