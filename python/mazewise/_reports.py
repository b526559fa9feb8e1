"""What `verify` and `check` return. Fields are named as in the program's JSON."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from . import _native
from ._pictures import Drawable, Subject
from ._rules import Cell

if TYPE_CHECKING:
    from ._maze import Maze
    from ._solutions import Solution


@dataclass(frozen=True)
class Event:
    """Something that happens along a route."""

    kind: str
    time: float
    cell: Cell
    message: str


@dataclass(frozen=True)
class Violation:
    """The first rule that a route breaks."""

    rule: str
    time: float
    cell: Cell
    message: str


@dataclass(frozen=True)
class Step:
    """The walker at the start, or after a move, a rest or a run of waits."""

    #: None at the start.
    action: str | None
    time: float
    cell: Cell
    #: Each cell that it stepped onto: none in a wait, and several in a slide.
    path: list[Cell]
    #: None unless turning takes time.
    facing: str | None
    size: int
    shield: int
    #: None if it is unlimited.
    energy: int | None
    climbs: int
    keys: dict[str, int]
    counters: dict[str, int]


@dataclass(frozen=True)
class Trace(Drawable):
    """A route, replayed. It is true if the route is valid."""

    valid: bool
    #: The route's time, if it is valid.
    time: float | None
    violation: Violation | None
    events: list[Event] = field(repr=False)
    route: str = field(repr=False)
    _maze: Maze = field(repr=False, compare=False)

    @cached_property
    def steps(self) -> list[Step]:
        """The walker's state along the route, as far as it is allowed."""
        return [Step(**fields) for fields in self._maze._engine.steps(self.route)]

    def __bool__(self) -> bool:
        return self.valid

    def _subject(self) -> Subject:
        return self._maze._engine, self.route


@dataclass(frozen=True)
class SoftLock(Drawable):
    """A way to get stuck. The last action of its route can't be undone."""

    route: str
    time: float
    cell: Cell
    message: str
    #: Where the route begins.
    start: Cell = field(repr=False)
    _maze: Maze = field(repr=False, compare=False)
    #: Its report, which knows what else to draw. A pickle has none, and checks again.
    _report: _native.Checked | None = field(default=None, repr=False, compare=False)
    #: How strict that was, and its place there.
    _place: tuple[str, int] = field(default=("hard", 0), repr=False, compare=False)

    def _subject(self) -> Subject:
        engine, (strictness, nth) = self._maze._engine, self._place
        return engine, (self._report or engine.check(strictness, (None, None)), nth)

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "_report": None}


@dataclass(frozen=True)
class Finding(Drawable):
    """An expectation that a level doesn't meet, or a warning."""

    #: `"entrance"`, `"time"`, `"must_visit"` or `"reach_all"`; or, for a warning, `"no_walls"`, `"no_goal"`,
    #: `"keyless_door"` or `"edge_room"`.
    kind: str
    cell: Cell | None
    #: A best route that shows it.
    route: str | None
    message: str
    #: The entrance that it is about.
    start: Cell | None = field(repr=False)
    _maze: Maze = field(repr=False, compare=False)

    def _subject(self) -> Subject:
        return self._maze._engine, (self.route, self.start) if self.route is not None and self.start else self.route


@dataclass(frozen=True)
class Unreached:
    """A goal, a pickup, a door, an object or a room that the walker can never get to."""

    kind: str
    cell: Cell
    message: str
    #: What a map from an editor calls it.
    name: str | None = None


@dataclass(frozen=True)
class Reason:
    """Why there is no route."""

    #: One change that opens the way, if one was found.
    message: str
    #: The reachable cell that is nearest to the goal, and the route to it. None if a limit came first.
    nearest: Cell | None
    route: str | None
    #: The least time after that change.
    mended_time: float | None


@dataclass(frozen=True)
class Report(Drawable):
    """The result of `Maze.check`. It is true if the level is proved to pass."""

    #: None if a search stopped at a limit.
    solvable: bool | None
    time: float | None
    softlock: SoftLock | None
    #: None if it would take too long to prove.
    unreached: list[Unreached] | None
    reason: Reason | None
    limit: str | None
    solution: Solution = field(repr=False, compare=False)
    #: Whether the easier question was asked for.
    eased: bool = field(default=False, repr=False)
    #: A way for each cell and action that can't be undone. `softlock` is the first.
    softlocks: list[SoftLock] = field(default_factory=list, repr=False)
    #: Whether it is proved that none is quicker than the first, and that there are no others.
    has_quickest_softlock: bool = field(default=True, repr=False)
    has_every_softlock: bool = field(default=True, repr=False)
    #: What the level's `[expect]` table asks for in vain.
    unmet: list[Finding] = field(default_factory=list, repr=False)
    warnings: list[Finding] = field(default_factory=list, repr=False)

    @property
    def passed(self) -> bool:
        return bool(self.solvable) and self.limit is None and self.softlock is None and not self.unmet

    def __bool__(self) -> bool:
        return self.passed

    def _subject(self) -> Subject:
        return (self.softlock or (self.unmet[0] if self.unmet else self.solution))._subject()
