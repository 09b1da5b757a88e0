"""Installed outside the checkout, as users install it."""

import subprocess
import sys
import sysconfig
import tomllib
import venv

import httpx
import pytest


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", "--quiet", *arguments], check=True)


def from_wheel(repository, environment):
    pip("wheel", "--no-deps", "--wheel-dir", environment, repository)
    [wheel] = environment.glob("*.whl")
    pip("--python", environment, "install", "--no-deps", wheel)
    # Borrow the dependencies, which are large. The slow test installs them for real.
    [packages] = environment.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))


def from_git(repository, environment):
    pip("--python", environment, "install", f"git+{repository.as_uri()}")


@pytest.mark.parametrize("install", [from_wheel, pytest.param(from_git, marks=pytest.mark.slow)])
def test_an_installed_copy_serves_and_writes_the_extension(
    install, repository, start_server, tmp_path
):
    environment = tmp_path / "environment"
    venv.create(environment, symlinks=True)
    install(repository, environment)
    linkwise = environment / "bin" / "linkwise"

    [packages] = environment.glob("lib/*/site-packages")
    modules = [
        file.relative_to(repository / "backend") for file in repository.glob("backend/**/*.py")
    ]
    assert [module for module in modules if not (packages / module).exists()] == []

    subprocess.run([linkwise, "extension", "copy"], cwd=tmp_path, check=True)
    source = repository / "extension"
    for file in [*source.rglob("*.js"), *source.rglob("*.png"), source / "manifest.json"]:
        assert (tmp_path / "copy" / file.relative_to(source)).read_bytes() == file.read_bytes()

    server = start_server(program=[linkwise], settings={"LINKWISE_HOME": str(tmp_path / "home")})
    assert str(environment) in server.log.read_text()
    with httpx.Client(base_url=server.url, timeout=60) as client:
        reply = client.post("/api/v1/annotate", json={"text": "Ships use the Panama Canal."})
        assert "Panama Canal" in [link["title"] for link in reply.json()["links"]]
        for path in (
            "/",
            "/static/sample.txt",
            "/extension/common/popup.js",
            "/api/v1/openapi.json",
        ):
            assert client.get(path).status_code == 200
    server.stop()


# One test or more of each main job: building, training, linking, documents, serving and judging.
MAIN_JOBS = [
    "cli/test_annotate.py",
    "cli/test_packs.py",
    "cli/test_update.py",
    "knowledge/test_faults.py",
    "learning/test_training.py",
    "judging/test_store.py",
    "text/test_documents.py",
    "web/test_api.py",
    "web/test_peers.py",
    "web/test_reload.py",
]


@pytest.mark.slow
def test_the_main_jobs_work_on_the_lowest_declared_versions(repository, tmp_path):
    project = tomllib.loads((repository / "pyproject.toml").read_text("utf-8"))["project"]
    lowest = [requirement.replace(">=", "==") for requirement in project["dependencies"]]
    # A copy, since numba keeps its compiled code beside the sources.
    copy, environment = tmp_path / "copy", tmp_path / "environment"
    subprocess.run(["git", "clone", "--quiet", repository, copy], check=True)
    venv.create(environment, symlinks=True)
    tools = ["hypothesis", "mwparserfromhell", "pillow", "psutil", "pytest", "rdflib", "jsonschema"]
    pip("--python", environment, "install", "--no-compile", *lowest, *tools, "--editable", copy)
    jobs = [f"tests/backend/{name}" for name in MAIN_JOBS]
    subprocess.run([environment / "bin" / "pytest", "--tb=short", *jobs], cwd=copy, check=True)
