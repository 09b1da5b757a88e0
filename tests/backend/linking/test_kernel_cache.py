"""Compiled kernels on disk, tried in a copy of the package."""

import os
import shutil
import subprocess
import sys

KERNEL = """\
import numpy as np
from linkwise.arrays.kernel import kernel
from linkwise.middle import (
    FACTOR,
)

@kernel
def scaled(values):
    return np.max(values) * FACTOR
"""
SCRIPT = """\
import sys, numpy, linkwise.top as top
try:
    top.scaled(numpy.arange(0))
except ValueError:
    print(top.scaled(numpy.arange(3)), "numba.np.arraymath" in sys.modules)
"""


def test_a_read_only_install_compiles_once_and_again_when_an_import_changes(repository, tmp_path):
    package, home = tmp_path / "linkwise", tmp_path / "home"
    ignored = shutil.ignore_patterns("__pycache__", "starter", "static")
    shutil.copytree(repository / "backend" / "linkwise", package, ignore=ignored)
    sources = {"top": KERNEL, "middle": "\nfrom linkwise.low import FACTOR"}
    for name, source in sources.items():
        (package / f"{name}.py").write_text(source)
    # Permissions would not stop root, but a file in a folder's place does.
    (blocked := package / "__pycache__").touch()
    settings = {"HOME": blocked, "XDG_CACHE_HOME": blocked, "NUMBA_CACHE_DIR": ""}

    def result_and_whether_it_compiled(factor):
        (package / "low.py").write_text(f"FACTOR = {factor}")
        environment = {**os.environ, **settings, "LINKWISE_HOME": home}
        command = [sys.executable, "-c", SCRIPT]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True).split()

    assert result_and_whether_it_compiled(2) == ["4", "True"]
    (package / "unrelated.py").touch()
    assert result_and_whether_it_compiled(2) == ["4", "False"]
    assert result_and_whether_it_compiled(3) == ["6", "True"]
    assert len(list(home.rglob("*.nbc"))) == 1
