"""Print each requirement in pyproject.toml that has a lower bound, pinned to that bound."""

import re
import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
for requirement in project["dependencies"] + project["optional-dependencies"]["cluster"]:
    bound = re.match(r"([\w-]+)(?:\[\w+\])?>=([\d.]+)", requirement)
    if not bound:
        raise SystemExit(f"pyproject.toml states no lowest version for {requirement}.")
    print(f"{bound[1]}=={bound[2]}")
