"""What `to_go` returns."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._errors import MazeError, check_ended
from ._pictures import Drawable, Subject
from ._rules import Bounds, Cell, CellLike, as_cells
from ._solutions import Solution

if TYPE_CHECKING:
    from ._maze import Maze

_ACTIONS = _native.actions()


class ToGo(Drawable):
    """For each cell, what `solve` gives from there, and a best first action. It draws itself as a heat map."""

    #: The word for each number in `actions`.
    ACTIONS: tuple[str, ...] = tuple(word for word, _ in _ACTIONS)

    def __init__(self, maze: Maze, values: dict[Cell, float] | None, bounds: Bounds = (None, None)) -> None:
        # The engine takes no negative value, so all are raised alike.
        self._offset = min(0, *values.values()) if values else 0
        raised = values and {goal: value - self._offset for goal, value in values.items()}
        self._maze, self._values, self._field = maze, values, maze._engine.to_go(raised, bounds)
        check_ended(self._field.limit())

    @cached_property
    def times(self) -> NDArray[np.float64]:
        """The time to finish from each cell, with `inf` on walls and for no route."""
        times = self._field.times()
        return times + self._offset if self._offset else times

    @cached_property
    def actions(self) -> NDArray[np.int8]:
        """A best first action from each cell, as its place in `ACTIONS`; or -1 for no route, or no need to move."""
        return self._field.actions()

    @cached_property
    def directions(self) -> NDArray[np.int8]:
        """Rows × columns × 2: the (down, right) that each of those actions heads in, or (0, 0).

        It is an error if the walker or the map changes on the way, since to follow them could then lead in a circle.
        """
        if not self._field.can_be_followed():
            raise MazeError("the best move depends on more than the cell here; use `solve(start)` for each route")
        return np.array([*(offset for _, offset in _ACTIONS), (0, 0)], np.int8)[self.actions]

    def solve(self, start: CellLike) -> Solution:
        """A quickest route from `start`, read off the field. Its time includes the value of its goal."""
        start = as_cells(start, "start")
        answer = self._field.solve(start)
        solution = Solution(self._maze, ((start[0], start[1]), None), answer)
        solution.time = None if solution.time is None else solution.time + self._offset
        return solution

    def _subject(self) -> Subject:
        if self._values:
            raise MazeError("a field whose goals have values can't be drawn; draw its `times`, or one of its routes")
        return self._maze._engine, self._field

    def __reduce__(self) -> tuple[Callable[..., ToGo], tuple[object, object]]:
        return type(self._maze).to_go, (self._maze, self._values)

    def __repr__(self) -> str:
        return f"ToGo(shape={self._maze.shape}, {np.isfinite(self.times).sum()} cells have a route)"
