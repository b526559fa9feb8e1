"""Puzzles whose rules are your own functions."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _capture, _native
from ._errors import LimitError, MazeError
from ._maze import _bounds
from ._script import State


def _growth(growing: tuple[str, int] | None) -> str:
    return f"; `{growing[0]}` kept growing, and had reached {growing[1]}" if growing else ""


@dataclass(frozen=True)
class PuzzleSolution:
    """The answer to a puzzle. It is true if a route was found."""

    #: `"unreachable"` is proved. `"limit"` proves nothing.
    status: Literal["solved", "unreachable", "limit"]
    #: The least time, if solved: an `int` if it is a whole number, and else a `float`.
    time: float | None = None
    #: The moves of a best route, such as `"right*2 jump"`.
    route: str | None = field(default=None, repr=False)
    #: The start, and then the state after each move.
    states: list[State] = field(default_factory=list, repr=False)
    #: What stopped the search: `"time"`, `"memory"` or `"range"`.
    limit: str | None = None
    #: The field of the state that kept growing until then, if one did.
    growing: str | None = None

    def __bool__(self) -> bool:
        return self.status == "solved"


class Puzzle:
    """A puzzle whose rules are Python functions. They are compiled, and so may use only the Python that a script may.

    `moves` yields the next states, and `goal` says whether a state finishes. Both take a state's fields. `starts` is several
    states, or a dict from each to its starting time. What the functions refer to is read once, now.

    >>> def moves(r, c):
    ...     yield r + 1, c + 2
    ...     yield r + 2, c + 1
    >>> Puzzle(moves, start=(0, 0), goal=lambda r, c: r == c == 3).solve().states
    [(0, 0), (1, 2), (3, 3)]
    """

    #: The name of each field of a state.
    fields: tuple[str, ...]

    def __init__(
        self,
        moves: Callable[..., Iterable[Any]],
        *,
        start: State | None = None,
        starts: Iterable[State] | Mapping[State, float] | None = None,
        goal: Callable[..., object] | None = None,
    ) -> None:
        if (start is None) == (starts is None):
            raise MazeError("a puzzle needs `start` or `starts`; give just one of them")
        if isinstance(starts, np.ndarray):
            starts = map(tuple, starts.tolist())
        parts: dict[str, Any] = {"start": start}
        if starts is not None:
            parts = {"starts": dict(starts) if isinstance(starts, Mapping) else list(starts)}
        capture = _capture.Capture()
        for name, function in (("moves", moves), ("goal", goal)):
            if function is not None:
                if not callable(function):
                    raise MazeError(f"`{name}` is {function!r:.60}; give a function of a state's fields")
                parts[name] = capture.value(function)
        self.__setstate__((None, parts, capture.definitions))

    @classmethod
    def from_script(cls, script: str, map: str | Sequence[str], **header: Any) -> Puzzle:
        """From the text of a script, on a map's text or its rows. The script is given each keyword by its name."""
        return cls._of_script((script, "<script>", map if isinstance(map, str) else "\n".join(map)), header)

    @classmethod
    def load(cls, path: str | os.PathLike[str], *, rules: str | os.PathLike[str] | None = None) -> Puzzle:
        """From a level that has a `script`, or from a map under the script in the file `rules`."""
        script, file, text = _native.Rulebook.read(path, rules)
        return cls._of_script((script, os.fspath(file), text), {})

    @classmethod
    def _of_script(cls, script: tuple[str, str, str], header: dict[str, Any]) -> Puzzle:
        puzzle = cls.__new__(cls)
        puzzle.__setstate__((script, header, []))
        return puzzle

    def solve(self, *, time_limit: float | None = None, memory_limit: float | None = None) -> PuzzleSolution:
        """The least time and a route. The limits are in seconds and megabytes."""
        found, stopped = self._rules.solve(_bounds(time_limit, memory_limit))
        if stopped:
            return PuzzleSolution("limit", limit=stopped[0], growing=stopped[1] and stopped[1][0])
        return PuzzleSolution("solved", *found) if found else PuzzleSolution("unreachable")

    def earliest(
        self,
        shape: int | Sequence[int] | None = None,
        *,
        time_limit: float | None = None,
        memory_limit: float | None = None,
    ) -> NDArray[np.float64]:
        """The earliest time at each place of an array over a state's first fields, with `inf` for never.

        For a script, `shape` is by default the map's. Goals play no part. It raises `LimitError` at a limit.
        """
        sides = self._size if shape is None else tuple(np.atleast_1d(shape).tolist())
        if not sides or not all(isinstance(side, int) and side >= 0 for side in sides):
            raise MazeError(
                f"`shape` can't be {shape!r}; give the length of each leading field, such as (rows, columns)"
            )
        times, stopped = self._rules.earliest(list(sides), _bounds(time_limit, memory_limit))
        if stopped:
            raise LimitError(f"the search stopped at its {stopped[0]} limit, so nothing is proved{_growth(stopped[1])}")
        return times.reshape(sides)

    def __getstate__(self) -> tuple[Any, ...]:
        parts, names = self._rules.values()
        return self._script, parts, [(*source, own) for source, own in zip(self._sources, names, strict=True)]

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._script, parts, definitions = state
        self._sources = [(source, file) for source, file, _ in definitions]
        if self._script:
            source, file, text = self._script
            self._rules = _native.Rulebook.of_script(source, file, text, parts, _capture.reduce)
        else:
            self._rules = _native.Rulebook.of_functions(parts, definitions, _capture.reduce)
        # This reports wrong rules at once. A top level that takes long is left for the search, which has limits.
        names, size = self._rules.outline() or ([], [0, 0])
        self.fields = tuple(names)
        self._size: tuple[int, ...] = tuple(size) if any(size) else ()

    def __repr__(self) -> str:
        return f"Puzzle(fields={self.fields})"
