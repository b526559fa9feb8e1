"""What `to_go` returns."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._errors import MazeError
from ._pictures import Drawable, Subject
from ._rules import CellLike, as_cells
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
        """Rows × columns × 2: the (down, right) that each of those actions heads in, or (0, 0).

        It is an error if the walker or the map changes on the way, since to follow them could then lead in a circle.
        """
        if not self._can_be_followed():
            raise MazeError("the best move depends on more than the cell here; use `solve(start)` for each route")
        return np.array([*(offset for _, offset in _ACTIONS), (0, 0)], np.int8)[self.actions]

    def _can_be_followed(self) -> bool:
        return self._field.can_be_followed()

    def solve(self, start: CellLike) -> Solution:
        """A quickest route from `start`, read off the field."""
        start = as_cells(start, "start")
        answer = self._field.solve(start)
        return Solution(self._maze, ((start[0], start[1]), None), answer)

    def _subject(self) -> Subject:
        return self._maze._engine, self._field

    def __reduce__(self) -> tuple[Callable[..., ToGo], tuple[object]]:
        return type(self._maze).to_go, (self._maze,)

    def __repr__(self) -> str:
        return f"ToGo(shape={self._maze.shape}, {np.isfinite(self.times).sum()} cells have a route)"


class ValuedToGo(ToGo):
    """The best of several fields, each for the goals of one value."""

    def __init__(self, fields: list[tuple[float, ToGo]]) -> None:
        super().__init__(fields[0][1]._maze, fields[0][1]._field)
        self._fields = fields
        self.times = np.full(self._maze.shape, np.inf)
        self._best = np.zeros(self._maze.shape, np.intp)
        for nth, (value, field) in enumerate(fields):
            times = field._field.times() + value
            is_better = times < self.times
            self.times[is_better], self._best[is_better] = times[is_better], nth

    @cached_property
    def actions(self) -> NDArray[np.int8]:
        actions = np.full(self._maze.shape, -1, np.int8)
        for nth, (_, field) in enumerate(self._fields):
            np.copyto(actions, field._field.actions(), where=self._best == nth)
        return actions

    def _can_be_followed(self) -> bool:
        return all(field._can_be_followed() for _, field in self._fields)

    def solve(self, start: CellLike) -> Solution:
        """A best route from `start`. Its time includes the value of its goal."""
        start = as_cells(start, "start")
        self._field.solve(start)  # This refuses a start that is off the map.
        value, field = self._fields[int(self._best[start[0], start[1]])]
        solution = field.solve(start)
        solution.time = None if solution.time is None else solution.time + value
        return solution

    def _subject(self) -> Subject:
        raise MazeError("a field whose goals have values can't be drawn; draw its `times`, or one of its routes")

    def __reduce__(self) -> tuple[Callable[..., ToGo], tuple[object]]:
        return ValuedToGo, (self._fields,)
