"""Exact shortest routes through grid mazes where the walker changes.

>>> import mazewise
>>> mazewise.loads("S#..T\\n...#.").solve().time
6
"""

from ._errors import LimitError, MazeError
from ._fields import ToGo
from ._maze import Maze, generate, load, loads
from ._native import __version__
from ._puzzles import Puzzle, PuzzleSolution
from ._reports import Event, Finding, Reason, Report, SoftLock, Step, Trace, Unreached, Violation
from ._script import SIDES, at, columns, find, find_all, grid, inside, move, rows
from ._solutions import Batch, Solution

__all__ = [
    "SIDES",
    "Batch",
    "Event",
    "Finding",
    "LimitError",
    "Maze",
    "MazeError",
    "Puzzle",
    "PuzzleSolution",
    "Reason",
    "Report",
    "SoftLock",
    "Solution",
    "Step",
    "ToGo",
    "Trace",
    "Unreached",
    "Violation",
    "__version__",
    "at",
    "columns",
    "find",
    "find_all",
    "generate",
    "grid",
    "inside",
    "load",
    "loads",
    "move",
    "rows",
]

# So that pickles and tracebacks name the package, and not where a class happens to be defined.
for _name in __all__:
    if callable(globals()[_name]):
        globals()[_name].__module__ = __name__
