"""The keyword arguments that set a maze's rules."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal, TypedDict

import numpy as np

from ._errors import MazeError, unknown

Cell = tuple[int, int]
CellLike = Sequence[int]
Point = Sequence[float]


class Rules(TypedDict, total=False):
    """Each is named after its key in a level file. `None` is the same as leaving it out."""

    #: When a file is read, also the name of an object or a symbol.
    start: CellLike | str | None
    goal: CellLike | str | None
    goals: CellLike | Iterable[CellLike] | None
    diagonals: Literal["none", "tick", "octile"] | None
    corners: Literal["avoid", "brush", "squeeze"] | None
    deadline: float | None
    collect_keys: bool | None
    consume_keys: bool | Iterable[str] | None
    climbs: int | None
    sizes: int | Iterable[int] | None
    every: int | None
    shrinks: Literal["clock", "rest"] | None
    finish_size: int | None
    shield_ticks: int | None
    shield_respawn: bool | None
    energy_capacity: float | None
    patrols: Iterable[Iterable[CellLike]] | None
    waiting: bool | None
    slides: Literal["tick", "instant"] | None
    pace: int | None
    fire_every: int | None
    turning_ticks: int | None
    facing: Literal["up", "down", "left", "right"] | None
    counters: Mapping[str, int | Mapping[str, int]] | None
    needs: Mapping[str, int | Sequence[int] | Literal["all"]] | None


class Options(Rules, total=False):
    """The rules, and how to read a file. Each is named after its flag."""

    #: In the map's own units: metres for ROS, pixels for Tiled and LDtk, and else cells.
    start_xy: Point | None
    goal_xy: Point | None
    radius: float | None
    invert: bool | None
    level: str | None
    rules: str | os.PathLike[str] | None
    art: bool | None


_NAMES = Rules.__optional_keys__


def checked(rules: Mapping[str, object]) -> dict[str, object]:
    if not _NAMES.issuperset(rules):
        raise unknown(min(rules.keys() - _NAMES), "a rule", list(Rules.__annotations__))
    if rules.get("goals") is not None and rules.get("goal") is not None:
        raise MazeError("`goal` and `goals` are both given; keep only one")
    return dict(rules)


def frozen(rules: Mapping[str, object]) -> dict[str, object]:
    """The same, for rules that are kept."""
    return {name: _frozen(value) for name, value in checked(rules).items()}


def _frozen(value: object, depth: int = 3) -> object:
    """A copy that pickles, and that the caller can't change later. A patrol's cells lie deepest."""
    if isinstance(value, np.ndarray):
        return value.copy()
    if depth > 0 and isinstance(value, Mapping):
        return {key: _frozen(item, depth - 1) for key, item in value.items()}
    if depth > 0 and isinstance(value, list | tuple | Iterator):
        return tuple(_frozen(item, depth - 1) for item in value)
    return value.copy() if isinstance(value, set) else value
