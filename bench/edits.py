"""A map that changes between short queries, a unit's range, and short queries on fresh arrays of each type.

Needs: pip install . pyastar2d tcod
"""

import argparse
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import mazewise
import numpy as np
import pyastar2d
import tcod.path
from harness import agree, heading, ms, row, times
from numpy.typing import NDArray

Cell = tuple[int, int]
#: A cell and its new cost, and then a start and a goal.
Turn = tuple[Cell, int, Cell, Cell]


def timed(job: Callable[[], Any], rounds: int = 5) -> tuple[float, Any]:
    """The median seconds, and the result."""
    seconds = []
    for _ in range(rounds):
        began = time.perf_counter()
        result = job()
        seconds.append(time.perf_counter() - began)
    return float(np.median(seconds)), result


def by_tcod(costs: NDArray[np.int8], turns: list[Turn]) -> list[int]:
    """Its quickest form: one `AStar`, which reads the array in place."""
    costs = costs.copy()
    search, answers = tcod.path.AStar(costs, diagonal=0), []
    for cell, cost, start, goal in turns:
        costs[cell] = cost
        answers.append(sum(int(costs[step]) for step in search.get_path(*start, *goal)))
    return answers


def by_mazewise(maze: mazewise.Maze, turns: list[Turn]) -> list[Any]:
    answers = []
    for cell, cost, start, goal in turns:
        maze = maze.edit(costs={cell: cost})
        solution = maze.solve(start, goal)
        answers.append(solution.time if len(solution.path) else None)
    return answers


def ranges(maze: mazewise.Maze, turns: list[Turn]) -> None:
    for cell, cost, start, _ in turns:
        maze = maze.edit(costs={cell: cost})
        maze.reachable(start, deadline=25)


def edits(rng: np.random.Generator) -> None:
    heading("One edit and an 8-step query", ["Map", "tcod, µs", "mazewise, µs", "Speed-up", "An edit and a range, µs"])
    for side in 250, 1000, 4000:
        costs = rng.integers(1, 10, (side, side)).astype(np.int8)
        spots = rng.integers(0, side - 4, (300, 2)).tolist()
        turns = [((r + 2, c + 2), 1 + (r + c) % 9, (r, c), (r + 4, c + 4)) for r, c in spots]
        maze = mazewise.Maze.from_array(costs=costs)
        theirs, their_answers = timed(partial(by_tcod, costs, turns), 3)
        ours, our_answers = timed(partial(by_mazewise, maze, turns))
        # tcod's search isn't exact, so its route may be the longer.
        agree(side, True, all(own <= other for own, other in zip(our_answers, their_answers, strict=True)))
        for cell, cost, _, _ in turns:
            costs[cell] = cost
        agree(side, our_answers[-1], mazewise.Maze.from_array(costs=costs).earliest(turns[-1][2])[turns[-1][3]])
        micros = [f"{it / len(turns) * 1e6:,.0f}" for it in (theirs, ours, timed(partial(ranges, maze, turns))[0])]
        row([f"{side}×{side}", *micros[:2], times(theirs / ours), micros[2]])


def fresh(rng: np.random.Generator) -> None:
    start, goal = (500, 500), (510, 510)
    digits, reals = rng.integers(1, 10, (1000, 1000)), rng.uniform(1, 10, (1000, 1000))
    arrays = {kind: digits.astype(kind) for kind in ("uint8", "int8", "int16", "int32", "int64")}
    arrays |= {kind: reals.astype(kind) for kind in ("float32", "float64")}

    def by_pyastar2d(costs: NDArray[Any]) -> Any:
        return pyastar2d.astar_path(np.ascontiguousarray(costs, np.float32), start, goal)

    def by_us(costs: NDArray[Any]) -> Any:
        return mazewise.Maze.from_array(costs=costs).solve(start, goal).path

    columns = ["Array", "pyastar2d, ms", "The same, converted beforehand", "mazewise, ms", "We ÷ it", "We ÷ the latter"]
    heading("A 20-step query on a fresh 1000×1000 array", columns)
    for kind, table in arrays.items():
        for order, costs in ("C", table), ("Fortran", np.asfortranarray(table)):
            jobs = partial(by_pyastar2d, costs), partial(by_pyastar2d, table.astype(np.float32)), partial(by_us, costs)
            (theirs, path), (ready, _), (ours, our_path) = (timed(job, 31) for job in jobs)
            agree(kind, *(round(float(costs[tuple(it.T)].sum()), 3) for it in (path, our_path)))
            row([f"{kind}, {order}", ms(theirs), ms(ready), ms(ours), times(ours / theirs), times(ours / ready)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    rng = np.random.default_rng(parser.parse_args().seed)
    edits(rng)
    fresh(rng)


if __name__ == "__main__":
    main()
