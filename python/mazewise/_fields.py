"""What `to_go` returns."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._pictures import Drawable, Subject
from ._rules import CellLike
from ._solutions import Solution

if TYPE_CHECKING:
    from ._maze import Maze

_ACTIONS = _native.actions()


class ToGo(Drawable):
    """For each cell, what `solve` gives from there, and a best first action. It draws itself as a heat map."""

    #: The word for each number in `actions`.
    ACTIONS: tuple[str, ...] = tuple(word for word, _ in _ACTIONS)

    def __init__(self, maze: Maze, field: _native.Field) -> None:
        self._maze, self._field = maze, field

    @cached_property
    def times(self) -> NDArray[np.float64]:
        """The time to finish from each cell, with `inf` on walls and for no route."""
        return self._field.times()

    @cached_property
    def actions(self) -> NDArray[np.int8]:
        """A best first action from each cell, as its place in `ACTIONS`; or -1 for no route, or no need to move."""
        return self._field.actions()

    @cached_property
    def directions(self) -> NDArray[np.int8]:
        """Rows × columns × 2: the (down, right) that each of those actions heads in, or (0, 0)."""
        return np.array([*(offset for _, offset in _ACTIONS), (0, 0)], np.int8)[self.actions]

    def solve(self, start: CellLike) -> Solution:
        """A quickest route from `start`, read off the field."""
        answer = self._field.solve(start)
        return Solution(self._maze, ((start[0], start[1]), None), answer)

    def _subject(self) -> Subject:
        return self._maze._engine, self._field

    def __reduce__(self) -> tuple[Callable[[Maze], ToGo], tuple[Maze]]:
        return type(self._maze).to_go, (self._maze,)

    def __repr__(self) -> str:
        return f"ToGo(shape={self._maze.shape}, {np.isfinite(self.times).sum()} cells have a route)"
