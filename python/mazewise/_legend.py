"""A legend's entries, written as a level would write them, so that one reader checks both."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from ._errors import MazeError

Meaning = str | Mapping[str, object]
Legend = Mapping[Any, Meaning]


def split(meaning: object) -> tuple[str | None, str | None]:
    """Whether it is a start, a goal or a plain wall; and the text of its tile, unless that is a wall or floor."""
    if isinstance(meaning, str):
        meaning = {"is": meaning}
    if not isinstance(meaning, Mapping):
        raise MazeError(f'a legend entry can\'t be {meaning!r}; use a word such as "wall", or one like {{"cost": 3}}')
    table = {key: value for key, value in meaning.items() if value is not None}
    word = str(table.get("is", "")).lower()
    if word in ("start", "goal") or (word in ("wall", "floor") and len(table) == 1):
        del table["is"]
    else:
        word = "floor"
    if isinstance(beats := table.get("pulse"), Iterable) and not isinstance(beats, str):
        beats = list(beats)
        # [3, 2] isn't meant as always on, so the reader gets to refuse it.
        table["pulse"] = [int(bool(beat)) if beat == 1 or not all(beats) else beat for beat in beats]
    return None if word == "floor" else word, _toml(table) if table else None


def as_tile(meaning: object) -> str:
    role, tile = split(meaning)
    if role in ("start", "goal"):
        raise MazeError(f"a {role} is not a tile; use `replace({role}=cell)`")
    return tile or _toml(role or "floor")


def _toml(value: object) -> str:
    if isinstance(value, np.generic | np.ndarray):
        value = value.tolist()
    if isinstance(value, bool | int | float):
        return str(value).lower()
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_toml(str(key))} = {_toml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, Iterable):
        return "[" + ", ".join(map(_toml, value)) + "]"
    raise MazeError(f"a legend can't hold {value!r}; use numbers, text, lists and dictionaries")
