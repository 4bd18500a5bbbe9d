"""Where derived data lives, and the keys that say when it is out of date."""

import hashlib
import json
import os
import re
from functools import cache
from pathlib import Path

from boardspace.runtime.disk.loaded_source import PACKAGE, source_of

# A wheel carries the data inside the package; a checkout keeps it at the top.
DATA = PACKAGE / "data" if (PACKAGE / "data").is_dir() else PACKAGE.parents[1] / "data"
# These say how work is going, or where it runs. They decide no result, so no key follows them.
_BYSTANDERS = {
    "boardspace.runtime.kernels.rehearsal",
    "boardspace.runtime.notices",
    "boardspace.runtime.tasks.cluster",
    "boardspace.runtime.tasks.progress",
}


def cache_folder() -> Path:
    if folder := os.environ.get("BOARDSPACE_CACHE"):
        return Path(folder).expanduser()
    import platformdirs

    return platformdirs.user_cache_path("boardspace")


def digest(*parts: object) -> str:
    """The SHA-256 of values that JSON can hold."""
    return hashlib.sha256(json.dumps(parts, separators=(",", ":")).encode()).hexdigest()


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@cache
def code_digest(module: str) -> str:
    """A hash of the source of the `modules_behind` one, as this process runs it."""
    return digest([(name, _read_module(name)[0]) for name in modules_behind(module)])


def modules_behind(module: str) -> list[str]:
    """A module and those of the package that it imports, at any depth, but for the bystanders.

    It follows `from ... import` with a full module name, the only form that the package uses.
    """
    found, waiting = set(), [module]
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            waiting += _read_module(name)[1] - _BYSTANDERS
    return sorted(found)


@cache
def _read_module(module: str) -> tuple[str, set[str]]:
    source = source_of(module)
    imports = re.findall(rb"from (boardspace\.[\w.]+) import", source)
    return hashlib.sha256(source).hexdigest(), {name.decode() for name in imports}
