"""Cost maps and fields from Python, with a fresh array each time, four moves and one thread.

Needs: pip install . pyastar2d tcod scikit-image dijkstra3d
"""

import argparse
import math
import random
import statistics
import time
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import dijkstra3d
import mazewise
import numpy as np
import puzzle_levels
import pyastar2d
import tcod.path
from harness import agree, heading, ms, row, summary, times
from numpy.typing import NDArray
from skimage.graph import MCP

Cell = tuple[int, int]
#: With `inf` for a wall. It is the one type that pyastar2d takes.
Costs = NDArray[np.float32]
T = TypeVar("T")


def hills(rng: np.random.Generator, side: int) -> Costs:
    """Smooth, from 1 to 10."""
    rows, columns = np.indices((side, side)) / 1000
    waves = rng.uniform(-40, 40, (12, 3))
    height = np.sum([np.sin(a * rows + b * columns + c) for a, b, c in waves], axis=0)
    return np.asarray(1 + 9 * (height - height.min()) / np.ptp(height), np.float32)


def with_walls(rng: np.random.Generator, costs: Costs) -> Costs:
    """A fifth of the cells, but none near the two corners."""
    walls = rng.random(costs.shape) < 0.2
    walls[:3, :3] = walls[-3:, -3:] = False
    return np.where(walls, np.float32(np.inf), costs)


def cost_maps(seed: int, side: int) -> dict[str, Costs]:
    rng = np.random.default_rng(seed)
    return {
        "random digits": rng.integers(1, 10, (side, side)).astype(np.float32),
        "random to 10^6": rng.integers(1, 10**6 + 1, (side, side)).astype(np.float32),
        "hills": hills(rng, side),
        "hills with walls": with_walls(rng, hills(rng, side)),
    }


def in_turns(jobs: Sequence[Callable[[], T]], rounds: int) -> tuple[list[float], list[T]]:
    """The median seconds and the result of each. They take turns, so that a noisy moment hits them all."""
    seconds: list[list[float]] = [[] for _ in jobs]
    results = [job() for job in jobs]
    for _ in range(rounds):
        for job, own in zip(jobs, seconds, strict=True):
            began = time.perf_counter()
            job()
            own.append(time.perf_counter() - began)
    return [statistics.median(own) for own in seconds], results


def by_mcp(costs: Costs, start: Cell, goal: Cell) -> Any:
    search = MCP(costs, fully_connected=False)
    search.find_costs([start], [goal])
    return search.traceback(goal)


def routes(costs: Costs, start: Cell, goal: Cell) -> list[Callable[[], Any]]:
    """dijkstra3d reads columns first, so it gets the map turned over, which spares it a copy."""
    turned = costs.T, start[::-1], goal[::-1]
    return [
        lambda: pyastar2d.astar_path(costs, start, goal, allow_diagonal=False),
        lambda: by_mcp(costs, start, goal),
        lambda: dijkstra3d.dijkstra(*turned, connectivity=4)[:, 1::-1],
        lambda: dijkstra3d.dijkstra(*turned, connectivity=4, compass=True)[:, 1::-1],
        lambda: dijkstra3d.dijkstra(*turned, connectivity=4, bidirectional=True)[:, 1::-1],
        lambda: mazewise.Maze.from_array(costs=costs).solve(start, goal).path,
    ]


def check_paths(name: str, costs: Costs, paths: Sequence[Any]) -> None:
    """The rivals sum in 32 bits, so theirs may be a little longer than ours, but never shorter."""
    *others, ours = (math.fsum(costs[tuple(np.array(path)[1:].T)].tolist()) for path in paths)
    agree(name, True, *(ours * (1 - 1e-12) <= other <= ours * 1.001 for other in others))


def queries(title: str, seed: int, start: Cell, goal: Cell, rounds: int) -> None:
    heading(title, ["Map, ms", "pyastar2d", "MCP", "dijkstra3d", "mazewise", "pyastar2d ÷ us", "The best ÷ us"])
    ratios = []
    for name, costs in cost_maps(seed, 1000).items():
        costs[start], costs[goal] = 1, 1
        seconds, paths = in_turns(routes(costs, start, goal), rounds)
        check_paths(name, costs, paths)
        *rivals, ours = seconds[0], seconds[1], min(seconds[2:5]), seconds[5]
        ratios.append(rivals[0] / ours)
        row([name, *map(ms, (*rivals, ours)), times(ratios[-1]), times(min(rivals) / ours)])
    summary(ratios, "Beside pyastar2d")


def field_jobs(costs: Costs, goals: list[Cell], is_even: bool) -> list[Callable[[], Any]]:
    """Each gives the times. Ours gives the best moves too."""
    walls = np.isinf(costs)
    whole = np.where(walls, 0, costs).astype(np.int8)

    def by_tcod() -> Any:
        distances = tcod.path.maxarray(costs.shape, np.int32)
        distances[tuple(np.array(goals).T)] = 0
        return tcod.path.dijkstra2d(distances, whole, 1, None, out=distances)

    def by_mazewise() -> Any:
        field = (mazewise.Maze.from_array(walls) if is_even else mazewise.Maze.from_array(costs=costs)).to_go(goals)
        return field.times, field.actions

    return [
        by_tcod,
        lambda: MCP(costs, fully_connected=False).find_costs(goals)[0],
        lambda: dijkstra3d.distance_field(costs.T, [(column, row) for row, column in goals], connectivity=4).T,
        by_mazewise,
    ]


def fields(seed: int) -> None:
    heading("A field from 50 goals, 512×512", ["Map, ms", "tcod", "MCP", "dijkstra3d", "mazewise", "tcod ÷ us"])
    rng = np.random.default_rng(seed)
    even = np.ones((512, 512), np.float32)
    digits = rng.integers(1, 10, even.shape).astype(np.float32)
    maps = {
        "open": even,
        "walls": with_walls(rng, even),
        "digits": digits,
        "digits with walls": with_walls(rng, digits),
    }
    for name, costs in maps.items():
        goals = [(row, column) for row, column in rng.integers(0, 512, (50, 2)).tolist()]
        costs[tuple(np.array(goals).T)] = 1
        seconds, (*others, (ours, _)) = in_turns(field_jobs(costs, goals, "digits" not in name), 9)
        # A rival pays for the cell that a route begins on, and MCP for its goal as well.
        reached = np.isfinite(ours)
        for other, for_the_goal in zip(others, (0, 1, 0), strict=True):
            agree(name, True, np.array_equal(np.squeeze(other)[reached], (ours + costs - 1 + for_the_goal)[reached]))
        row([name, *map(ms, seconds), times(seconds[0] / seconds[-1])])


def ice(seed: int) -> None:
    heading("Ice, 1000×1000", ["Level, ms", "`solve`", "`earliest`", "`to_go`", "`to_go` ÷ `solve`"])
    maze = mazewise.loads(puzzle_levels.ice(random.Random(seed)))
    jobs: list[Callable[[], Any]] = [lambda: maze.solve().time, maze.earliest, lambda: maze.to_go().times]
    seconds, (best, _, to_go) = in_turns(jobs, 9)
    agree("ice", best or math.inf, to_go[maze.start])
    row(["scattered rocks", *map(ms, seconds), times(seconds[2] / seconds[0])])


def small(name: str, arrays: NDArray[Any]) -> None:
    start, goal = (0, 0), (15, 15)
    weights = arrays if name == "costs" else np.where(arrays, np.float32(np.inf), np.float32(1))
    from_array = mazewise.Maze.from_array

    def by_mazewise() -> list[Any]:
        if name == "costs":
            return [from_array(costs=costs).solve(start, goal).path for costs in arrays]
        return [from_array(walls).solve(start, goal).path for walls in arrays]

    seconds, paths = in_turns([lambda: [pyastar2d.astar_path(own, start, goal) for own in weights], by_mazewise], 3)
    for own, theirs, ours in zip(weights, *paths, strict=True):
        agree(name, 0 if theirs is None else own[tuple(theirs.T)].sum(), own[tuple(ours.T)].sum())
    row([name, *(f"{each / len(arrays) * 1e6:.1f}" for each in seconds), times(seconds[0] / seconds[1])])


def many_small(seed: int, count: int) -> None:
    heading(f"{count:,} mazes of 16×16", ["Mazes, µs each", "pyastar2d", "mazewise", "Speed-up"])
    rng = np.random.default_rng(seed)
    walls = rng.random((count, 16, 16)) < 0.2
    walls[:, 0, 0] = walls[:, -1, -1] = False
    small("walls", walls)
    small("costs", rng.integers(1, 10, walls.shape).astype(np.float32))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--mazes", type=int, default=100_000, help="how many small ones")
    parser.add_argument("--only", choices=["far", "near", "fields", "ice", "small"], nargs="+")
    options = parser.parse_args()
    parts = {
        "far": lambda: queries("Corner to corner, 1000×1000", options.seed, (0, 0), (999, 999), 3),
        "near": lambda: queries("20 steps on the same arrays", options.seed, (500, 500), (510, 510), 9),
        "fields": lambda: fields(options.seed),
        "ice": lambda: ice(options.seed),
        "small": lambda: many_small(options.seed, options.mazes),
    }
    for name in options.only or parts:
        parts[name]()


if __name__ == "__main__":
    main()
