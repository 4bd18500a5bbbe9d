"""Starting the site and Chromium, for the benchmark and for the tests in browser/."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

NO_CHROMIUM = (
    "Chromium was not found. Install it (on Debian: apt-get install chromium), "
    "or set CHROMIUM to its path."
)
# The browser itself must ask nothing of the network, and can find no host but this one.
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-sync",
    "--no-pings",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
_NAMES = "chromium", "chromium-browser", "google-chrome"


def find_chromium() -> str | None:
    """The program that `CHROMIUM` names, or else one on the PATH."""
    given = os.environ.get("CHROMIUM")
    return next(filter(None, map(shutil.which, [given] if given else _NAMES)), None)


@contextmanager
def serving(*options: str | Path) -> Iterator[str]:
    """The address of `boardspace serve` on a free port, once it is ready."""
    command = [sys.executable, "-m", "boardspace", "serve", "--no-browser", "--port", "0", *options]
    with (
        tempfile.TemporaryFile("w+") as log,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True) as server,
    ):
        try:
            assert server.stdout
            address = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())
            if not address:
                log.seek(0)
                raise RuntimeError(f"The site did not start:\n{log.read()}")
            yield address[0]
        finally:
            server.kill()
