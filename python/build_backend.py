"""Maturin's build backend, with the native program added to the wheel.

Maturin builds one crate, and Cargo can't yet depend on a binary. So this builds the program first, in the same target
folder and with the same features, and maturin finds nearly all of its own work done.
"""

import json
import os
import subprocess
from collections.abc import Mapping
from typing import Any

import maturin
from maturin import build_editable, build_sdist, get_requires_for_build_sdist, get_requires_for_build_wheel

__all__ = [
    "build_editable",
    "build_sdist",
    "build_wheel",
    "get_requires_for_build_sdist",
    "get_requires_for_build_wheel",
]


def build_wheel(
    wheel_directory: str, config_settings: Mapping[str, Any] | None = None, metadata_directory: str | None = None
) -> str:
    command = "cargo build --release --locked --package mazewise-cli --package mazewise-python --bin mazewise"
    messages = subprocess.check_output([*command.split(), "--message-format=json-render-diagnostics"])
    (program,) = filter(None, (json.loads(line).get("executable") for line in messages.splitlines()))
    os.environ["MAZEWISE_PROGRAM"] = program
    return str(maturin.build_wheel(wheel_directory, config_settings, metadata_directory))
