"""Turns arrays of any order, stride and integer type into the few forms that the engine reads."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._errors import MazeError
from ._legend import Legend, split

MOST_COST = 10**9
MOST_SIDE = 100_000
MOST_CELLS = 2_500_000_000
MOST_TIME = 10**18


def _table(values: ArrayLike, name: str, kinds: str, wanted: str) -> NDArray[Any]:
    try:
        table = np.asarray(values)
    except ValueError:
        raise MazeError(f"`{name}` is ragged; give each row the same length") from None
    if table.ndim != 2:
        raise MazeError(f"`{name}` has the shape {table.shape}; give it two dimensions")
    if table.dtype.kind not in kinds and table.size > 0:
        raise MazeError(f"`{name}` holds {table.dtype}; use {wanted}")
    return table


def _first(mask: NDArray[np.bool_]) -> list[int]:
    return [int(at) for at in np.unravel_index(np.argmax(mask), mask.shape)]


def _layer(values: ArrayLike, name: str, walls: NDArray[np.bool_]) -> NDArray[Any]:
    layer = _table(values, name, "biuf", "whole numbers")
    if layer.shape != walls.shape:
        raise MazeError(f"`{name}` has the shape {layer.shape}; give it the map's, {walls.shape}")
    return layer


def _times(
    values: ArrayLike | None, name: str, walls: NDArray[np.bool_], no_trap: float
) -> tuple[NDArray[np.uintp], NDArray[np.uint64]]:
    """The places of the cells that are timed traps, and the time of each."""
    if values is None:
        return np.empty(0, np.uintp), np.empty(0, np.uint64)
    times = _layer(values, name, walls)
    is_timed = ~walls & (times != no_trap)
    if (bad := is_timed & ~((times >= 0) & (times <= np.uint64(MOST_TIME)) & (times == np.floor(times)))).any():
        cell = _first(bad)
        wanted = f"a whole number up to 10^18, or {no_trap} for no trap"
        raise MazeError(f"`{name}` is {times[tuple(cell)]}, at {cell}; use {wanted}")
    return np.flatnonzero(is_timed).astype(np.uintp), times[is_timed].astype(np.uint64)


def _costs(values: ArrayLike, walls: NDArray[np.bool_]) -> NDArray[np.uint32]:
    costs = _layer(values, "costs", walls)
    exact = np.where(walls, 1.0, costs.astype(np.float64))
    if (bad := ~((exact >= 1) & (exact <= MOST_COST) & (exact == np.floor(exact)))).any():
        cell = _first(bad)
        raise MazeError(f"a cost is {costs[tuple(cell)]}, at {cell}; use a whole number from 1 to {MOST_COST}")
    return np.ascontiguousarray(exact, np.uint32)


def engine(
    values: ArrayLike,
    legend: Legend | None,
    costs: ArrayLike | None,
    trap_until: ArrayLike | None,
    trap_from: ArrayLike | None,
    rules: dict[str, object],
) -> _native.Engine:
    if legend is None:
        tiles = _table(values, "walls", "biu", "bools or integers, and give costs as `costs`")
    else:
        tiles = _table(values, "walls", "biuU", "bools, integers or characters")
    if max(tiles.shape) > MOST_SIDE or tiles.size > MOST_CELLS:
        rows, columns = tiles.shape
        raise MazeError(
            f"a map of {rows}×{columns} is too large; the limit is {MOST_SIDE} a side and {MOST_CELLS} cells"
        )
    walls = tiles.astype(bool, copy=False) if legend is None else np.zeros(tiles.shape, bool)
    placed = [] if legend is None else _place(tiles, legend, walls, rules)
    dear = None if costs is None else _costs(costs, walls)
    ends = _times(trap_until, "trap_until", walls, 0)
    beginnings = _times(trap_from, "trap_from", walls, np.inf)
    return _native.from_arrays(np.ascontiguousarray(walls).view(np.uint8), dear, placed, ends, beginnings, rules)


def _place(
    tiles: NDArray[Any], legend: Legend, walls: NDArray[np.bool_], rules: dict[str, object]
) -> list[tuple[str, str, NDArray[np.uintp]]]:
    """Marks `walls`, adds the ends to `rules` unless it has them, and lists every other tile of the legend."""
    if not isinstance(legend, Mapping):
        raise MazeError('`legend` is not a mapping; use one such as {0: "floor", 1: "wall"}')
    for code in np.unique(tiles).tolist():
        if code not in legend:
            raise MazeError(f"unknown tile code {code!r}, at {_first(tiles == code)}; add it to `legend`")
    placed = []
    ends: dict[str | None, list[list[int]]] = {"start": [], "goal": []}
    for code, meaning in legend.items():
        role, tile = split(meaning)
        cells = tiles == code if isinstance(code, str) == (tiles.dtype.kind == "U") else np.zeros(tiles.shape, bool)
        if role in ends:
            ends[role] += np.argwhere(cells).tolist()
        elif role == "wall":
            walls |= cells
        if tile:
            placed.append((repr(code), tile, np.flatnonzero(cells).astype(np.uintp)))
    if rules.get("start") is None and ends["start"]:
        if len(ends["start"]) > 1:
            raise MazeError(f"the map has two starts, {ends['start'][0]} and {ends['start'][1]}; keep only one")
        rules["start"] = ends["start"][0]
    if rules.get("goal") is None and rules.get("goals") is None:
        rules["goals"] = ends["goal"]
    return placed


def queries(values: ArrayLike) -> NDArray[np.uint32]:
    table = _table(values, "queries", "iu", "integers") if not isinstance(values, list) or values else np.empty((0, 4))
    if table.shape[1] != 4:
        raise MazeError(f"`queries` has the shape {table.shape}; give N rows of start row, column, goal row, column")
    if (bad := (table < 0) | (table > np.uint32(MOST_SIDE))).any():
        row = _first(bad)[0]
        raise MazeError(f"query {row}: {table[row].tolist()} is off the map; cells are [row, column], from 0")
    return np.ascontiguousarray(table, np.uint32)
