"""The names that a script is given. Importing them lets an editor complete and check a script."""

from __future__ import annotations

import math
from collections.abc import Container
from typing import Any, NamedTuple

from ._errors import MazeError

State = tuple[Any, ...]


class Move(NamedTuple):
    """What `move` makes."""

    state: State
    cost: float
    name: str | None
    earliest: float
    latest: float


def move(
    state: State, cost: float = 1, name: str | None = None, earliest: float = -math.inf, latest: float = math.inf
) -> Move:
    """A move to `state`. It arrives at `max(time + cost, earliest)`, and isn't allowed if that is after `latest`."""
    return Move(state, cost, name, earliest, latest)


class _NoRows(tuple[str, ...]):
    """An empty map that can be told from a user's own."""


class _NoSide(int):
    """The same for a side."""


#: Up, down, left and right.
SIDES: tuple[tuple[int, int], ...] = ((-1, 0), (1, 0), (0, -1), (0, 1))
#: In a script, the map's lines.
grid: tuple[str, ...] = _NoRows()
#: In a script, the map's height.
rows: int = _NoSide()
#: In a script, the map's width.
columns: int = _NoSide()


def no_map(name: str) -> MazeError:
    return MazeError(
        f"`{name}` needs a map, which only a script has; use your own array or list of rows, "
        "or give the script to `Puzzle.from_script` or to `mazewise solve --rules`"
    )


def inside(r: int, c: int) -> bool:
    """In a script, whether the cell is on the map."""
    raise no_map("inside")


def at(r: int, c: int) -> str:
    """In a script, the cell's symbol, or `"#"` off the map."""
    raise no_map("at")


def find(symbols: Container[str]) -> tuple[int, int]:
    """In a script, the first cell that has one of these symbols."""
    raise no_map("find")


def find_all(symbols: Container[str]) -> tuple[tuple[int, int], ...]:
    """In a script, every cell that has one of these symbols, in reading order."""
    raise no_map("find_all")
