"""The browser extension's files: where they are, and copies of them to load or to publish."""

import json
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from linkwise.errors import LinkwiseError
from linkwise.system import bundle, files

MANIFEST = "manifest.json"


def folder() -> Path:
    return bundle.folder("extension")


def how_to_load(location: Path) -> str:
    return (
        "  Chrome, Edge, Brave  Open chrome://extensions, switch on Developer mode, press\n"
        f"                       Load unpacked, and choose {location}\n"
        "  Firefox              Open about:debugging#/runtime/this-firefox, press\n"
        f"                       Load Temporary Add-on, and choose {location / MANIFEST}"
    )


def copy_to(target: Path) -> None:
    """Write the extension to a new or empty folder, or over an earlier copy."""
    if target.resolve().is_relative_to(folder().resolve()):
        raise LinkwiseError(f"{target} is the extension's source. Choose another folder.")
    if target.exists() and any(target.iterdir()) and not _holds_a_copy(target):
        raise LinkwiseError(f"{target} holds other files. Choose a new or empty folder.")
    for name, path in _files().items():
        files.write(target / name, path.read_bytes())


def zip_to(target: Path) -> list[Path]:
    """Write a package for each store. Its manifest leaves out what only the other one reads."""
    chromium, firefox = _manifest(folder()), _manifest(folder())
    del chromium["background"]["scripts"], chromium["browser_specific_settings"]
    del firefox["background"]["service_worker"]
    firefox.pop("minimum_chrome_version", None)

    packages = []
    for browser, manifest in {"chromium": chromium, "firefox": firefox}.items():
        contents = {name: path.read_bytes() for name, path in _files().items()}
        contents[MANIFEST] = json.dumps(manifest, indent=2).encode()
        packages.append(target / f"linkwise-{manifest['version']}-{browser}.zip")
        with files.replacing(packages[-1]) as draft, ZipFile(draft, "w") as package:
            for name, content in contents.items():
                # A bare ZipInfo has a fixed date, so the same source gives the same bytes.
                package.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    return packages


def _files() -> dict[str, Path]:
    source = folder()
    return {
        path.relative_to(source).as_posix(): path
        for path in sorted(source.rglob("[!.]*"))
        if path.is_file() and not path.name.endswith(".d.ts")
    }


def _manifest(location: Path) -> dict[str, Any]:
    manifest: dict[str, Any] = json.loads((location / MANIFEST).read_bytes())
    return manifest


def _holds_a_copy(target: Path) -> bool:
    own_id = _manifest(folder())["browser_specific_settings"]["gecko"]["id"]
    return (target / MANIFEST).is_file() and own_id.encode() in (target / MANIFEST).read_bytes()
