"""What `solve` and `batch` return."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Literal

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._pictures import Drawable, Subject
from ._reports import Reason, Step
from ._rules import Cell

if TYPE_CHECKING:
    from ._maze import Maze


class Solution(Drawable):
    """The answer to a maze. It is true if a route was found."""

    #: `"unreachable"` is proved. `"limit"` proves nothing. Only a row of a batch can be `"invalid"`.
    status: Literal["solved", "unreachable", "limit", "invalid"]
    #: The least time, if solved: an `int` if it is a whole number, and else a `float`.
    time: float | None
    #: What stopped the search: `"time"`, `"memory"` or `"range"`.
    limit: str | None
    #: What is wrong with an invalid query.
    error: str | None = None

    def __init__(
        self,
        maze: Maze,
        ends: tuple[Cell, Cell | None] | None,
        answer: _native.Answer | None,
        unanswered: tuple[Literal["limit", "invalid"], str | None] = ("limit", None),
    ) -> None:
        self._maze, self._ends, self._answer = maze, ends, answer
        if answer is not None:
            self.status, self.time, self.limit = answer.summary()
        else:
            self.status, cause = unanswered
            self.time = None
            self.limit, self.error = (cause, None) if self.status == "limit" else (None, cause)

    @cached_property
    def route(self) -> str | None:
        """A quickest route, such as `"right*2 down"`."""
        return self._answer.route() if self._answer else None

    @cached_property
    def lurd(self) -> str | None:
        """The route in Sokoban's letters, with capitals for pushes. None if it has a wait or a diagonal."""
        return None if self.route is None else self._asked()._engine.lurd(self.route)

    @cached_property
    def path(self) -> NDArray[np.int64]:
        """N×2: the start, then one (row, column) for each step. It has no rows if there is no route."""
        return self._answer.path() if self._answer else np.empty((0, 2), np.int64)

    @cached_property
    def path_xy(self) -> NDArray[np.float64]:
        """N×2: the x and y of the middle of each cell of `path`, in the map's own units, such as metres."""
        corner, right, down = np.array(self._maze._axes)
        points: NDArray[np.float64] = corner + (self.path + 0.5) @ np.array([down, right])
        return points

    @cached_property
    def steps(self) -> list[Step]:
        """The walker's state at the start and after each action. Unlike `path`, it has the waits."""
        return [] if self.route is None else [Step(**fields) for fields in self._asked()._engine.steps(self.route)]

    @cached_property
    def reason(self) -> Reason | None:
        """Why there is no route, if that is proved. Finding out takes more searches."""
        return self._asked()._reason((None, None)) if self.status == "unreachable" else None

    def _asked(self) -> Maze:
        return self._maze.replace(start=self._ends[0], goal=self._ends[1]) if self._ends else self._maze

    def _subject(self) -> Subject:
        engine = self._asked()._engine
        is_whole = self._answer is not None and (self.status != "solved" or self.route is not None)
        if not is_whole and self.status in ("solved", "unreachable"):
            return engine, engine.solve(None, (None, None))
        return engine, self._answer

    def __bool__(self) -> bool:
        return self.status == "solved"

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "route": self.route, "path": self.path, "_answer": None}

    def __repr__(self) -> str:
        if self.status != "solved":
            causes = [f", {name}={cause!r}" for name, cause in (("limit", self.limit), ("error", self.error)) if cause]
            return f"Solution(status={self.status!r}{''.join(causes)})"
        route = self.route if self.route is None or len(self.route) < 60 else self.route[:56].rpartition(" ")[0] + " …"
        return f"Solution(status='solved', time={self.time!r}, route={route!r})"


class Batch:
    """The answers to many queries, in their order. Index it or loop over it for each `Solution`."""

    #: Each least time, with `inf` for no route and `nan` for an invalid query or a search that stopped.
    times: NDArray[np.float64]

    def __init__(self, solutions: list[Solution]) -> None:
        self._solutions = solutions
        missing = {"unreachable": np.inf, "limit": np.nan, "invalid": np.nan}
        self.times = np.array([missing.get(it.status, it.time) for it in solutions], np.float64)

    def __len__(self) -> int:
        return len(self._solutions)

    def __getitem__(self, index: int) -> Solution:
        return self._solutions[index]

    def __iter__(self) -> Iterator[Solution]:
        return iter(self._solutions)

    def __repr__(self) -> str:
        return f"Batch({len(self)} queries, {np.isfinite(self.times).sum()} solved)"
