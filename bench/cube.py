"""`Puzzle.earliest` through a cube of real costs, beside SciPy's `dijkstra` on a graph that is already built."""

import statistics
import time
from collections.abc import Iterator

import numpy as np
from mazewise import Puzzle, move
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra

SIDE = 100
STEPS = [(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)]


def ours(costs: NDArray[np.float64]) -> NDArray[np.float64]:
    def moves(x: int, y: int, z: int) -> Iterator[object]:
        for dx, dy, dz in STEPS:
            if 0 <= x + dx < SIDE and 0 <= y + dy < SIDE and 0 <= z + dz < SIDE:
                yield move((x + dx, y + dy, z + dz), costs[x + dx, y + dy, z + dz])

    return Puzzle(moves, start=(0, 0, 0)).earliest(costs.shape)


def main() -> None:
    costs = np.random.default_rng(1).uniform(1, 10, (SIDE,) * 3)
    cells = np.arange(costs.size).reshape(costs.shape)
    lower, upper = (np.concatenate([np.delete(cells, end, axis).ravel() for axis in range(3)]) for end in (-1, 0))
    tails, heads = np.concatenate([lower, upper]), np.concatenate([upper, lower])
    graph = coo_array((costs.ravel()[heads], (tails, heads))).tocsr()
    rounds = []
    for _ in range(5):
        began = time.perf_counter()
        expected = dijkstra(graph, indices=0)
        between = time.perf_counter()
        found = ours(costs)
        rounds.append((between - began, time.perf_counter() - between))
        if not np.array_equal(found.ravel(), expected):
            raise SystemExit("the answers differ")
    rival, own = (statistics.median(column) for column in zip(*rounds, strict=True))
    print(
        f"SciPy takes {rival * 1000:.0f} ms and mazewise {own * 1000:.0f} ms, which is {rival / own:.1f} times as fast."
    )


if __name__ == "__main__":
    main()
