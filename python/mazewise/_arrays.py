"""Turns arrays of any order, stride and type into the few forms that the engine reads."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._errors import MazeError
from ._legend import Legend, split

MOST_SIDE = 100_000
MOST_CELLS = 2_500_000_000
MOST_TIME = 10**18
#: The engine reads costs of these types where they lie.
COST_TYPES = frozenset(
    map(np.dtype, (np.float32, np.float64, np.int64, np.int32, np.uint8, np.int8, np.int16, np.uint16))
)

Walls = NDArray[np.bool_]


def _table(values: ArrayLike, name: str, kinds: str, wanted: str) -> NDArray[Any]:
    try:
        table = np.asarray(values)
    except ValueError:
        raise MazeError(f"`{name}` is ragged; give each row the same length") from None
    if table.ndim != 2:
        raise MazeError(f"`{name}` has the shape {table.shape}; give it two dimensions")
    if table.dtype.kind in "OS":
        with suppress(TypeError, ValueError):
            is_text = "U" in kinds and all(isinstance(item, str | bytes) for item in table.flat)
            table = table.astype(str if is_text else np.float64)
    if table.dtype.kind not in kinds and table.size > 0:
        raise MazeError(f"`{name}` holds {table.dtype}; use {wanted}")
    return table


def _first(mask: NDArray[np.bool_]) -> list[int]:
    return [int(at) for at in np.unravel_index(np.argmax(mask), mask.shape)]


def _layer(values: ArrayLike, name: str, shape: tuple[int, ...] | None) -> NDArray[Any]:
    layer = _table(values, name, "biuf", "numbers")
    if shape is not None and layer.shape != shape:
        raise MazeError(f"`{name}` has the shape {layer.shape}; give it the map's, {shape}")
    return layer


def _masked(values: object) -> Walls | None:
    """The cells that a masked array hides, or a list of masked rows."""
    if type(values) is np.ndarray:
        return None
    if isinstance(values, list | tuple) and any(map(np.ma.isMaskedArray, values)):
        values = np.ma.array(values)
    elif hasattr(values, "__array__"):
        values = np.asanyarray(values)
    return np.ma.getmaskarray(values) if np.ma.isMaskedArray(values) else None


def _either(walls: Walls | None, more: Walls | None) -> Walls | None:
    return walls if more is None else more if walls is None else walls | more


def _times(
    values: ArrayLike, name: str, shape: tuple[int, ...], walls: Walls | None, no_trap: float
) -> tuple[NDArray[np.uintp], NDArray[np.uint64]]:
    """The places of the cells that are timed traps, and the time of each. A masked cell is no trap."""
    times = _layer(values, name, shape)
    is_timed = times != no_trap
    if (ignored := _either(walls, _masked(values))) is not None:
        is_timed &= ~ignored
    if (bad := is_timed & ~((times >= 0) & (times <= np.uint64(MOST_TIME)) & (times == np.floor(times)))).any():
        cell = _first(bad)
        wanted = f"a whole number up to 10^18, or {no_trap} for no trap"
        raise MazeError(f"`{name}` is {times[tuple(cell)]}, at {cell}; use {wanted}")
    return np.flatnonzero(is_timed).astype(np.uintp), times[is_timed].astype(np.uint64)


def _walls(table: NDArray[Any], masked: Walls | None) -> Walls:
    walls = table.astype(bool, copy=False)
    if table.dtype.kind == "f":
        odd = walls & (table != 1) if masked is None else walls & (table != 1) & ~masked
        if odd.any():
            cell = _first(odd)
            raise MazeError(f"`walls` is {table[tuple(cell)]}, at {cell}; use 0 and 1, and give costs as `costs`")
    return walls if masked is None else walls | masked


def _check_size(table: NDArray[Any]) -> None:
    rows, columns = table.shape
    if rows > MOST_SIDE or columns > MOST_SIDE or rows * columns > MOST_CELLS:
        limit = f"{MOST_SIDE} a side and {MOST_CELLS} cells"
        raise MazeError(f"a map of {rows}×{columns} is too large; the limit is {limit}")


def engine(
    values: ArrayLike | None,
    legend: Legend | None,
    costs: ArrayLike | None,
    trap_until: ArrayLike | None,
    trap_from: ArrayLike | None,
    rules: dict[str, object],
) -> _native.Engine:
    shape: tuple[int, ...] | None = None
    walls: Walls | None = None
    placed = []
    if values is not None:
        tiles = _table(
            values, "walls", "biuf" if legend is None else "biufU", "bools or numbers, or characters with a `legend`"
        )
        _check_size(tiles)
        shape = tiles.shape
        if legend is None:
            walls = _walls(tiles, _masked(values))
        else:
            masked = _masked(values)
            walls = np.zeros(shape, bool) if masked is None else masked.copy()
            placed = _place(tiles, legend, walls, rules)
    elif legend is not None:
        raise MazeError("`legend` has no array of tile codes; give one as the first argument")

    dear = None
    if costs is not None:
        dear = _layer(costs, "costs", shape)
        _check_size(dear)
        shape = dear.shape
        walls = _either(walls, _masked(costs))
        # `np.require` would do this, but adds a microsecond to each small query.
        is_readable = dear.dtype in COST_TYPES and dear.flags.aligned
        dear = np.ascontiguousarray(dear) if is_readable else dear.astype(np.float64, order="C")
        if trap_until is not None or trap_from is not None:
            walls = _either(walls, dear == np.inf)
        # Costs that happen to be whole make whole times, which meet a deadline when they meet its floor.
        deadline, has_own_costs = rules.get("deadline"), legend is not None or rules.get("diagonals") == "octile"
        if isinstance(deadline, float) and 0 < deadline < MOST_TIME and not has_own_costs:
            rules["deadline"] = int(deadline) if ((dear == np.floor(dear)) & (dear != 0)).all() else deadline
    if shape is None:
        raise MazeError("the maze has no map; give `walls`, `costs` or both")

    ends = None if trap_until is None else _times(trap_until, "trap_until", shape, walls, 0)
    beginnings = None if trap_from is None else _times(trap_from, "trap_from", shape, walls, np.inf)
    as_bytes = None if walls is None else np.ascontiguousarray(walls).view(np.uint8)
    return _native.from_arrays(shape, as_bytes, dear, placed, (ends, beginnings), rules)


def _place(
    tiles: NDArray[Any], legend: Legend, walls: NDArray[np.bool_], rules: dict[str, object]
) -> list[tuple[str, str, NDArray[np.uintp]]]:
    """Adds to `walls`, adds the ends to `rules` unless it has them, and lists every other tile of the legend."""
    if not isinstance(legend, Mapping):
        raise MazeError('`legend` is not a mapping; use one such as {0: "floor", 1: "wall"}')
    for code in np.unique(tiles[~walls]).tolist():
        if code not in legend:
            raise MazeError(f"unknown tile code {code!r}, at {_first((tiles == code) & ~walls)}; add it to `legend`")
    placed = []
    is_shown = ~walls
    ends: dict[str | None, list[list[int]]] = {"start": [], "goal": []}
    for code, meaning in legend.items():
        role, tile = split(meaning)
        cells = tiles == code if isinstance(code, str) == (tiles.dtype.kind == "U") else np.zeros(tiles.shape, bool)
        cells &= is_shown
        if role in ends:
            ends[role] += np.argwhere(cells).tolist()
        elif role == "wall":
            walls |= cells
        if tile:
            placed.append((repr(code), tile, np.flatnonzero(cells).astype(np.uintp)))
    if rules.get("start") is None and rules.get("starts") is None and ends["start"]:
        if len(ends["start"]) > 1:
            raise MazeError(
                f"the map has two starts, {ends['start'][0]} and {ends['start'][1]}; keep one, or give `starts`"
            )
        rules["start"] = ends["start"][0]
    if rules.get("goal") is None and rules.get("goals") is None:
        rules["goals"] = ends["goal"]
    return placed


def queries(values: ArrayLike) -> tuple[NDArray[np.uint32], dict[int, str]]:
    """The rows, and what is wrong with each that no map has room for."""
    table = _table(values, "queries", "iuf", "integers") if not isinstance(values, list) or values else np.empty((0, 4))
    if table.shape[1] != 4:
        raise MazeError(f"`queries` has the shape {table.shape}; give N rows of start row, column, goal row, column")
    is_missing = table != np.floor(table)
    if (masked := _masked(values)) is not None:
        is_missing |= masked
    is_bad = (is_missing | (table < 0) | (table > np.uint32(MOST_SIDE))).any(axis=1, keepdims=True)

    def fault(row: int) -> str:
        cause = "has a value that is missing or not whole" if is_missing[row].any() else "is off the map"
        return f"{table[row].tolist()} {cause}; cells are [row, column], from 0"

    wrong = {row: fault(row) for row in np.flatnonzero(is_bad).tolist()}
    return np.ascontiguousarray(np.where(is_bad, np.uint32(MOST_SIDE), table), np.uint32), wrong
