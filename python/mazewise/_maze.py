"""Mazes: making them, and asking them questions."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from numbers import Integral, Real
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _native
from ._errors import MazeError, check_ended
from ._fields import ToGo
from ._legend import Legend, Meaning, as_tile
from ._pictures import Drawable, Subject
from ._reports import Event, Finding, Reason, Report, SoftLock, Trace, Unreached, Violation
from ._rules import Bounds, Cell, CellLike, Options, Point, Rules, as_cells, checked, frozen
from ._solutions import Batch, Solution

if TYPE_CHECKING:
    from typing_extensions import Unpack

Starts = CellLike | Iterable[CellLike] | Mapping[Cell, float]
#: A contest maze's text and the rules set on it in turn, since a level can't say all that it does.
Recipe = tuple[bytes, list[dict[str, object]]]
_READING = Options.__optional_keys__ - Rules.__optional_keys__


def _bounds(time_limit: float | None, memory_limit: float | None) -> Bounds:
    for limit in (time_limit, memory_limit):
        if limit is not None and not isinstance(limit, Real):
            raise MazeError(f"a limit can't be {limit!r}; use a number of seconds or megabytes")
    return time_limit, memory_limit


class Maze(Drawable):
    """A map, its rules, and where the walker starts and finishes. It never changes, so threads can share it.

    Get one from `load`, `loads` or `Maze.from_array`. Every search takes a `time_limit` in seconds, by default
    none, and a `memory_limit` in megabytes, by default half of what is free.
    """

    #: Choices that the file's reader made and that a person should know of.
    notes: tuple[str, ...] = ()
    #: The map's top left corner in its own units, and the steps from a cell to the next one right and down.
    _axes: list[list[float]] = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]]  # noqa: RUF012

    def __init__(self, engine: _native.Engine, recipe: Recipe | None = None) -> None:
        if not isinstance(engine, _native.Engine):
            raise MazeError("a Maze isn't made directly; use `load`, `loads` or `Maze.from_array`")
        self._engine, self._recipe = engine, recipe

    @staticmethod
    def from_array(
        walls: ArrayLike | None = None,
        *,
        legend: Legend | None = None,
        costs: ArrayLike | None = None,
        trap_until: ArrayLike | None = None,
        trap_from: ArrayLike | None = None,
        **rules: Unpack[Rules],
    ) -> Maze:
        """A maze from a two-dimensional array, in which a true or a masked cell is a wall.

        With a `legend`, such as `{0: "floor", 1: "wall", 2: {"key": "red"}}`, the array holds tile codes instead.
        `costs` gives the time that it takes to enter each cell: any number from 0, or `inf` for a wall. It needs no
        `walls`. `trap_until` and `trap_from` give the times before which and from which each cell is a trap, with 0
        and `inf` for no trap. All three are ignored on walls.
        """
        return Maze(_arrays.engine(walls, legend, costs, trap_until, trap_from, checked(rules)))

    def replace(self, **rules: Unpack[Rules]) -> Maze:
        """The same map with other ends or rules. `math.inf` lifts a deadline or a limit on energy."""
        return self._changed(frozen(rules))

    def edit(
        self,
        *,
        costs: Mapping[Cell, float] | None = None,
        walls: Mapping[Cell, bool] | None = None,
        tiles: Mapping[Cell, Meaning] | None = None,
    ) -> Maze:
        """A maze with some cells changed. This one stays as it is.

        `costs` gives a cell its cost: `inf` makes a wall, and any other opens one. `walls` makes a wall with `True`,
        and opens one with `False`. `tiles` puts a tile with its own cost, as in a legend. They apply in the order `tiles`,
        `costs`, `walls`. It takes time for those cells alone, and so does a short query afterwards.
        """
        written = {cell: as_tile(it) for cell, it in tiles.items()} if isinstance(tiles, Mapping) else tiles
        changes = [{} if it is None else it for it in (written, costs, walls)]
        return self._changed({"edit": [dict(it) if isinstance(it, Mapping) else it for it in changes]})

    def _changed(self, changes: dict[str, object]) -> Maze:
        edit: Any = changes.get("edit")
        engine = self._engine.edit(*edit) if edit else self._engine.replace(changes)
        return self._like(engine, self._recipe and (self._recipe[0], [*self._recipe[1], changes]))

    def _like(self, engine: _native.Engine, recipe: Recipe | None = None) -> Maze:
        maze = Maze(engine, recipe)
        maze._axes = self._axes
        return maze

    def cell_at(self, xy: Point) -> Cell:
        """The cell that holds a point in the map's own units: metres for ROS, pixels for Tiled and LDtk."""
        cell = _native.cell_at(self._axes, xy)
        if cell is None or cell[0] >= self.shape[0] or cell[1] >= self.shape[1]:
            raise MazeError(f"the point {xy!r} is off the map; give x and then y, in the map's own units")
        return cell

    @cached_property
    def _outline(self) -> tuple[Cell, list[Cell], list[Cell]]:
        return self._engine.outline()

    @property
    def shape(self) -> tuple[int, int]:
        """The rows and columns."""
        return self._outline[0]

    @property
    def start(self) -> Cell | None:
        """The start, if there is just one."""
        return self._outline[1][0] if len(self._outline[1]) == 1 else None

    @property
    def starts(self) -> tuple[Cell, ...]:
        return tuple(self._outline[1])

    @property
    def goals(self) -> tuple[Cell, ...]:
        return tuple(self._outline[2])

    def to_level(self) -> str:
        """The text of a level file that says the same."""
        return self._engine.to_level()

    def prepare(self) -> Maze:
        """Builds tables that make each later query many times faster, and returns this maze.

        They repay after about 100 queries, and only if the walker doesn't change on its way.
        """
        self._engine.prepare_for(2**31, (None, None))
        return self

    def solve(
        self,
        start: CellLike | None = None,
        goal: CellLike | None = None,
        *,
        starts: CellLike | Iterable[CellLike] | None = None,
        beside: CellLike | None = None,
        toward: CellLike | None = None,
        time_limit: float | None = None,
        memory_limit: float | None = None,
    ) -> Solution:
        """The least time and a route, between the maze's own ends or those given.

        In place of a goal, `beside` ends on the best cell next to one, which may be a wall. `toward` ends on its cell
        or, if the walker can't get there, on the nearest that it can. With `starts`, the route is the best from any.
        """
        bounds = _bounds(time_limit, memory_limit)
        if starts is not None:
            return self.replace(start=start, starts=starts).solve(
                None, goal, beside=beside, toward=toward, time_limit=time_limit, memory_limit=memory_limit
            )
        if start is not None or goal is not None:
            start, goal = as_cells(start, "start"), as_cells(goal, "goal")
        if beside is not None or toward is not None:
            if sum(end is not None for end in (goal, beside, toward)) > 1:
                raise MazeError("`goal`, `beside` and `toward` each say where to finish; keep only one")
            engine = (self if start is None else self.replace(start=start))._engine
            near, limit = (
                engine.toward(as_cells(toward, "toward"), bounds)
                if beside is None
                else (engine.beside(as_cells(beside, "beside")), None)
            )
            if near is None:
                return Solution(self, None, None, ("limit", limit))
            return self._like(near).solve(time_limit=time_limit, memory_limit=memory_limit)
        if start is None and goal is None:
            return Solution(self, None, self._engine.solve(None, bounds))
        start = self.start if start is None else start
        goal = self.goals[0] if goal is None and len(self.goals) == 1 else goal
        if start is None or goal is None:
            return self.replace(start=start, goal=goal).solve(time_limit=time_limit, memory_limit=memory_limit)
        answer = self._engine.solve((start, goal), bounds)
        return Solution(self, ((start[0], start[1]), (goal[0], goal[1])), answer)

    def batch(
        self,
        queries: ArrayLike,
        *,
        routes: bool = True,
        threads: int | None = None,
        time_limit: float | None = None,
        memory_limit: float | None = None,
    ) -> Batch:
        """Solves each row of an N×4 array: start row, start column, goal row, goal column.

        It uses every core unless `threads` says otherwise, and prepares the maze if that repays.
        Without `routes`, only the times are kept. A row with an end on a wall or off the map is `"invalid"`, with a
        warning; if every row is, that is an error.
        """
        table, wrong = _arrays.queries(queries)
        bounds = _bounds(time_limit, memory_limit)
        count: object = 1 if threads is None else threads
        if not (isinstance(count, Integral) and 0 < int(count) < 2**16):
            raise MazeError(f"`threads` can't be {threads!r}; use a small whole number from 1, or None for one a core")
        self._engine.prepare_for(len(table), bounds)
        answers = self._engine.batch(table, bool(routes), threads or 0, bounds)
        wrong = {row: wrong.get(row, answer) for row, answer in enumerate(answers) if isinstance(answer, str)}
        for row, error in list(wrong.items())[:1]:
            if len(wrong) == len(table):
                raise MazeError(f"query {row}: {error}")
            warnings.warn(f"{len(wrong)} of {len(table)} queries are invalid, such as {row}: {error}", stacklevel=2)
        solutions = []
        for row, ((a, b, c, d), answer) in enumerate(zip(table.tolist(), answers, strict=True)):
            if isinstance(answer, str):
                solutions.append(Solution(self, None, None, ("invalid", wrong[row])))
            else:
                solutions.append(Solution(self, ((a, b), (c, d)), answer))
        return Batch(solutions)

    def earliest(
        self,
        start: Starts | None = None,
        *,
        deadline: float | None = None,
        time_limit: float | None = None,
        memory_limit: float | None = None,
    ) -> NDArray[np.float64]:
        """The earliest time at each cell, with `inf` for never, or for later than the deadline.

        With several starts, it is the earliest from any of them. A dictionary gives each the time at which it sets out.
        """
        return self._arrivals(start, deadline, _bounds(time_limit, memory_limit)).times()

    def reachable(
        self,
        start: Starts | None = None,
        *,
        deadline: float | None = None,
        time_limit: float | None = None,
        memory_limit: float | None = None,
    ) -> dict[Cell, float]:
        """The same as `earliest`, but only the cells that have a time, in reading order.

        With a deadline, that is a unit's range of movement, and costs only what it explores.
        """
        return dict(self._arrivals(start, deadline, _bounds(time_limit, memory_limit)).cells())

    def _arrivals(self, start: Starts | None, deadline: float | None, bounds: Bounds) -> _native.Arrivals:
        if deadline is not None and not isinstance(deadline, Real):
            raise MazeError(f"`deadline` can't be {deadline!r}; use a number from 0")
        starts = dict(start) if isinstance(start, Mapping) else as_cells(start, "start")
        arrivals = self._engine.earliest(starts, deadline, bounds)
        check_ended(arrivals.limit())
        return arrivals

    def to_go(
        self,
        goals: CellLike | Iterable[CellLike] | Mapping[Cell, float] | None = None,
        *,
        time_limit: float | None = None,
        memory_limit: float | None = None,
    ) -> ToGo:
        """The time to finish from every cell and the way, to the maze's own goals or to those given.

        A dictionary gives each goal a value, which is added to the time on finishing there.
        """
        bounds = _bounds(time_limit, memory_limit)
        if not isinstance(goals, Mapping):
            return ToGo(self if goals is None else self.replace(goals=goals), None, bounds)
        if not goals or not all(isinstance(it, Real) and np.isfinite(float(it)) for it in goals.values()):
            raise MazeError("`goals` needs a finite number for each of at least one cell")
        return ToGo(self.replace(goals=list(goals)), dict(goals), bounds)

    def verify(self, route: str) -> Trace:
        """Replays a route, written as `"right*2 down wait"` or in the letters `UDLRW`."""
        time, broken, events = self._engine.verify(route)
        violation = broken and Violation(*broken)
        return Trace(violation is None, time, violation, [Event(*event) for event in events], route, self)

    def check(
        self,
        *,
        strict: bool = False,
        eased: bool = False,
        time_limit: float | None = None,
        memory_limit: float | None = None,
    ) -> Report:
        """Whether the level can be finished, whether a player can get stuck, and whether it is what it expects.

        With `strict`, running out of energy and being cornered count as stuck too. With `eased`, soft-locks are judged
        as if there were no pulses, patrols, timed traps, fire or limit on energy, which proves nothing about the level.
        """
        if strict and eased:
            raise MazeError("`strict` and `eased` ask different questions; give only one")
        strictness = "strict" if strict else "eased" if eased else "hard"
        bounds = _bounds(time_limit, memory_limit)
        found = self._engine.check(strictness, bounds)
        answer, time, limit = found.summary()
        failed, eased, has_quickest, has_every = found.flags()
        solution = Solution(self, None, answer)
        softlocks = [SoftLock(*way, self, found, (strictness, nth)) for nth, way in enumerate(found.softlocks())]
        unmet, warned = ([Finding(*finding, self) for finding in findings] for findings in found.findings())
        unreached = found.unreached()
        return Report(
            solvable=None if limit and not failed else solution.status == "solved",
            time=time,
            softlock=softlocks[0] if softlocks else None,
            unreached=None if unreached is None else [Unreached(*thing) for thing in unreached],
            reason=self._reason(bounds) if solution.status == "unreachable" else None,
            limit=limit,
            solution=solution,
            eased=eased,
            softlocks=softlocks,
            has_quickest_softlock=has_quickest,
            has_every_softlock=has_every,
            unmet=unmet,
            warnings=warned,
        )

    def _reason(self, bounds: Bounds) -> Reason | None:
        found = self._engine.reason(bounds)
        return found and Reason(*found)

    def _subject(self) -> Subject:
        return self._engine, None

    def __reduce__(self) -> tuple[Callable[..., Maze], tuple[Any, ...], dict[str, object]]:
        recipe = self._recipe or (self.to_level().encode(), [{"format": "level"}])
        return _restore, recipe, {"notes": self.notes, "_axes": self._axes}

    def __repr__(self) -> str:
        goals = list(self.goals) if len(self.goals) < 5 else f"<{len(self.goals)} cells>"
        return f"Maze(shape={self.shape}, start={self.start}, goals={goals})"


def _read(path: Path | None, content: bytes, settings: dict[str, object]) -> Maze:
    engine, is_contest, notes, axes = _native.load(path, content, settings)
    maze = Maze(engine, (path.read_bytes() if path else content, [settings]) if is_contest else None)
    maze.notes, maze._axes = tuple(notes), axes
    return maze


def _restore(content: bytes, steps: list[dict[str, Any]]) -> Maze:
    maze = _read(None, content, steps[0])
    for changes in steps[1:]:
        maze = maze._changed(changes)
    return maze


def _settings(options: Mapping[str, object]) -> dict[str, object]:
    """Splits off what only a reader knows, and checks the rest as rules."""
    rules = dict(options)
    reading = {name: rules.pop(name) for name in _READING if name in rules}
    for end in ("start", "goal"):
        if reading.get(f"{end}_xy") is not None and any(rules.get(name) is not None for name in (end, f"{end}s")):
            raise MazeError(f"`{end}` and `{end}_xy` are both given; keep only one")
        if isinstance(rules.get(end), str):
            reading[f"{end}_name"] = rules.pop(end)
    return {**reading, **frozen(rules)}


def load(
    path: str | os.PathLike[str],
    *,
    format: str | None = None,
    threshold: int | None = None,
    pixels_per_cell: int | None = None,
    **rules: Unpack[Options],
) -> Maze:
    """Reads a file in any supported format. Keyword arguments say how, and override its rules."""
    reading = {"format": format, "threshold": threshold, "pixels_per_cell": pixels_per_cell}
    return _read(Path(path), b"", {**reading, **_settings(rules)})


def loads(
    text: str | bytes,
    *,
    format: str | None = None,
    threshold: int | None = None,
    pixels_per_cell: int | None = None,
    **rules: Unpack[Options],
) -> Maze:
    """Reads a file's text, or its bytes. Keyword arguments say how, and override its rules."""
    if not isinstance(text, str | bytes | bytearray):
        raise MazeError(f"`loads` can't read a {type(text).__name__}; give it text, or give `load` a path")
    # A lone surrogate stays invalid, for the reader to refuse.
    content = text.encode(errors="surrogatepass") if isinstance(text, str) else bytes(text)
    reading = {"format": format, "threshold": threshold, "pixels_per_cell": pixels_per_cell}
    return _read(None, content, {**reading, **_settings(rules)})


def generate(
    format: str, *, seed: int = 0, size: int | None = None, ticks: int | None = None, family: str | None = None
) -> str:
    """The text of a `shrink`, `traps` or `rest` maze, as `mazewise gen` prints it. `loads` reads it."""
    return _native.generate(format, {"seed": seed, "size": size, "ticks": ticks, "family": family})
