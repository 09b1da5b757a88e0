"""A real backend with the starter, in a data folder of its own."""

import os
import re
import subprocess
import sysconfig
import tempfile
from contextlib import contextmanager
from pathlib import Path


def address_in(output):
    lines = []
    for line in output:
        if address := re.search(r"running at (http://[^/\s]+)", line):
            return address[1]
        lines.append(line)
    raise SystemExit(f"The backend did not start:\n{''.join(lines)}")


@contextmanager
def serve(checkout=None, **settings):
    """`checkout` is the folder of another version, to run in place of this one."""
    if checkout:
        settings["PYTHONPATH"] = str(checkout / "backend")
    command = [Path(sysconfig.get_path("scripts"), "linkwise"), "serve", "--port", "0"]
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"LINKWISE_HOME": home, "LINKWISE_OFFLINE": "1"} | settings
        output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        with subprocess.Popen(command, env=environment, **output) as server:
            try:
                yield address_in(server.stdout)
            finally:
                server.terminate()
