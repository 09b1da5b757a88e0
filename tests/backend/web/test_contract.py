"""The server does what shared/openapi.yaml says, whatever it is sent."""

import subprocess
import sysconfig
from pathlib import Path

import httpx
import pytest

CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_schema_conformance,negative_data_rejection,unsupported_method"
)


def test_the_routes_are_those_of_the_contract(client, contract):
    served = {
        (rule.rule, method.lower())
        for rule in client.application.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if rule.rule.startswith("/api/")
    }
    paths = contract.spec["paths"]
    assert served == {(path, method) for path in paths for method in paths[path]}


def test_the_examples_work(make_client, contract, tmp_path, monkeypatch):
    monkeypatch.setenv("LINKWISE_HOME", str(tmp_path))  # one of them stores feedback
    client = make_client()
    client.environ_base["HTTP_LINKWISE_KEY"] = "k" * 32
    for path, body in contract.examples("post"):
        assert client.post(path, json=body).status_code == 200, path
    for path, query in contract.examples("get"):
        offline = 404 if path.endswith("/picture") else 200
        assert client.get(path, query_string=query).status_code == offline, path


@pytest.mark.parametrize(
    ("phases", "examples"),
    [("fuzzing", 5), pytest.param("examples,coverage,fuzzing", 200, marks=pytest.mark.slow)],
)
def test_schemathesis_finds_no_fault(server, tmp_path, phases, examples):
    program = Path(sysconfig.get_path("scripts"), "schemathesis")
    options = [
        "--checks",
        CHECKS,
        "--phases",
        phases,
        "--max-examples",
        str(examples),
        "--seed",
        "1",
    ]
    result = subprocess.run(
        [program, "run", f"{server.url}/api/v1/openapi.json", "--url", server.url, *options],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    httpx.delete(f"{server.url}/api/v1/feedback")  # other tests share this server
    assert result.returncode == 0, result.stdout[-8000:]
