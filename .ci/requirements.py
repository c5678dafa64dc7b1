"""Prints what a plain install needs, one requirement to a line."""

import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
print(*project["project"]["dependencies"], sep="\n")
