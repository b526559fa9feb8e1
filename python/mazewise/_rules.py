"""The keyword arguments that set a maze's rules."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, TypedDict

import numpy as np

from ._errors import MazeError, unknown

Cell = tuple[int, int]
CellLike = Sequence[int]
Point = Sequence[float]
#: A limit in seconds, and one in megabytes.
Bounds = tuple[float | None, float | None]


class Rules(TypedDict, total=False):
    """Each is named after its key in a level file. `None` is the same as leaving it out."""

    #: When a file is read, also the name of an object or a symbol.
    start: CellLike | str | None
    goal: CellLike | str | None
    starts: CellLike | Iterable[CellLike] | None
    blocked_start: bool | None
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
    #: In a text map: the symbols of the walls and of the floor, and the symbol of each end.
    wall: str | None
    floor: str | None
    start_symbol: str | None
    goal_symbol: str | None
    #: In a picture: colours such as `"white"` or `"#2040a0,red"`.
    wall_colour: str | None
    floor_colour: str | None
    level: str | None
    rules: str | os.PathLike[str] | None
    art: bool | None


_NAMES = Rules.__optional_keys__


def checked(rules: Mapping[str, object]) -> dict[str, object]:
    if not _NAMES.issuperset(rules):
        raise unknown(min(rules.keys() - _NAMES), "a rule", list(Rules.__annotations__))
    for end, ends in ("start", "starts"), ("goal", "goals"):
        if rules.get(ends) is not None and rules.get(end) is not None:
            raise MazeError(f"`{end}` and `{ends}` are both given; keep only one")
    plain = dict(rules)
    for name in ("start", "starts", "goal", "goals"):
        if name in plain:
            plain[name] = as_cells(plain[name], name)
    return plain


def as_cells(value: Any, name: str) -> Any:
    """The cells that `np.where` or `np.argwhere` found, as rows; and just the cell if there is one. Any other stays."""
    if type(value) is tuple and value and type(value[0]) is int:
        return value
    if isinstance(value, Mapping):
        raise MazeError(f"`{name}` can't be a dictionary here; only `earliest` and `to_go` take cells with values")
    if (
        isinstance(value, tuple | list)
        and len(value) == 2
        and all(np.ndim(it) == 1 and isinstance(it, np.ndarray) for it in value)
    ):
        rows, columns = value
        # The arrays of `np.where` are views of one table. Without that sign, two pairs could as well be two cells.
        is_where = len(rows) != 2 or (rows.base is not None and rows.base is columns.base and not rows.flags.contiguous)
        if isinstance(value, tuple) and not is_where:
            raise MazeError(f"`{name}` could be two cells, or rows and columns; give a list of (row, column)")
        value = (
            np.transpose(value)
            if isinstance(value, tuple) and len(rows) == len(columns)
            else [it.tolist() for it in value]
        )
    return value[0] if isinstance(value, np.ndarray) and value.shape == (1, 2) else value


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
