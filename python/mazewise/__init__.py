"""Exact shortest routes through grid mazes where the walker changes.

>>> import mazewise
>>> mazewise.loads("S#..T\\n...#.").solve().time
6
"""

from ._errors import LimitError, MazeError
from ._fields import ToGo
from ._maze import Maze, generate, load, loads
from ._native import __version__
from ._reports import Event, Finding, Reason, Report, SoftLock, Step, Trace, Unreached, Violation
from ._solutions import Batch, Solution

__all__ = [
    "Batch",
    "Event",
    "Finding",
    "LimitError",
    "Maze",
    "MazeError",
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
    "generate",
    "load",
    "loads",
]

# So that pickles and tracebacks name the package, and not where a class happens to be defined.
for _name in __all__:
    if _name != "__version__":
        globals()[_name].__module__ = __name__
