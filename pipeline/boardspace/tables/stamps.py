"""What every stored file says of itself: its format version, and what it was made from."""

import json
from pathlib import Path
from typing import Any

from boardspace.errors import BoardspaceError

FORMAT = 1
STAMP_KEY = "boardspace"
Stamp = dict[str, Any]


def parse_stamp(text: bytes, path: Path) -> Stamp:
    """The stamp found in a file; empty if it is not one. A later release's file is refused."""
    try:
        stamp = json.loads(text)
        newer = stamp["format"] > FORMAT
    except (ValueError, TypeError, KeyError):
        return {}
    if newer:
        raise BoardspaceError(
            f"{path} has format version {stamp['format']}, and this release reads up to "
            f"{FORMAT}. Upgrade boardspace."
        )
    return stamp
