"""What someone reads reaches no log and no file, whatever the route and however it fails."""

import os
import socket
from pathlib import Path
from urllib.parse import urlsplit

import httpx

from linkwise import Linker

SECRET = "Xyzzyplugh"
STORY = f"Mercury is the planet that {SECRET} saw from the Panama Canal."
POST = "POST /api/v1/annotate HTTP/1.1\r\nHost: localhost\r\n"
CHUNKS = f"Transfer-Encoding: chunked\r\n\r\n{SECRET}\r\n"
MALFORMED = (
    f"{SECRET}\r\n\r\n",
    f"GET / HTTP/1.1\r\n{SECRET}\r\n\r\n",
    f"GET /rest/annotate?text={SECRET * 1000} HTTP/1.1\r\n\r\n",
    f"{POST}Content-Length: {SECRET}\r\n\r\n",
    f"{POST}{CHUNKS}",
    f"{POST}Origin: https://news.example\r\n{CHUNKS}",  # refused before its body is read
)


def test_a_real_server_keeps_nothing(start_server, contract, tmp_path):
    server = start_server(settings={"TMPDIR": str(tmp_path)})
    with httpx.Client(base_url=server.url, timeout=120) as client:
        for request in contract.requests_with(STORY):
            assert client.post(**request).status_code < 500
            client.post(**request | {"content": request["content"][:-9]})
        upload = {"text": ("story.txt", STORY * 20_000)}  # large uploads are often spooled to disk
        client.post("/rest/annotate", files=upload)
        for path, query in contract.examples("get"):
            client.get(path, params=dict.fromkeys(query, SECRET))
        for path in ("/rest/annotate", "/tag", f"/{SECRET}"):
            client.get(path, params={"text": STORY})
    for request in MALFORMED:
        with socket.create_connection(("127.0.0.1", urlsplit(server.url).port), 20) as connection:
            connection.sendall(request.encode())
            assert connection.makefile("rb").read(10) == b"HTTP/1.1 4"
    server.stop()

    assert server.log.read_text().endswith("Press Ctrl-C to stop.\n")
    folders = (server.log.parent, tmp_path, Path(os.environ["LINKWISE_HOME"]))
    files = [path for folder in folders for path in folder.rglob("*") if path.is_file()]
    assert [file for file in files if SECRET.encode() in file.read_bytes()] == []


def test_a_bug_is_logged_without_the_text(client, monkeypatch, caplog):
    def fail(_, text, **options):
        raise KeyError(text)

    monkeypatch.setattr(Linker, "annotate", fail)
    response = client.post("/api/v1/annotate", query_string={"title": STORY}, json={"text": STORY})
    assert response.status_code == 500
    assert "KeyError" in caplog.text and "in fail" in caplog.text
    assert SECRET not in caplog.text + response.text
