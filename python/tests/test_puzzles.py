"""Puzzles whose rules are Python functions."""

import _thread
import math
import pickle
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from pathlib import Path

import mazewise
import numpy as np
import pytest
from mazewise import SIDES, Puzzle, move
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra

SCRIPTS = Path(__file__).parents[2] / "examples" / "scripts"
STEPS = [(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)]


def through(costs):
    def moves(x, y, z):
        for dx, dy, dz in STEPS:
            cell = x + dx, y + dy, z + dz
            if all(0 <= place < side for place, side in zip(cell, costs.shape)):  # noqa: B905
                yield move(cell, costs[cell])

    return Puzzle(moves, start=(0, 0, 0), goal=lambda x, y, z: (x, y, z) == (3, 4, 5))


def test_a_cube_of_real_costs_agrees_with_scipy():
    costs = np.random.default_rng(1).uniform(0.5, 3, (9, 14, 12))
    cells = [(cell, tuple(np.add(cell, step))) for cell in product(*map(range, costs.shape)) for step in STEPS]
    edges = [(one, other) for one, other in cells if all(0 <= other[nth] < costs.shape[nth] for nth in range(3))]
    ends = [[np.ravel_multi_index(edge[end], costs.shape) for edge in edges] for end in (0, 1)]
    graph = coo_array(([costs[other] for _, other in edges], ends), shape=(costs.size, costs.size))
    expected = dijkstra(graph, indices=0).reshape(costs.shape)
    puzzle = through(costs)
    costs[:] = 0
    assert np.array_equal(puzzle.earliest(expected.shape), expected)
    assert puzzle.solve().time == expected[3, 4, 5]


def test_methods_partial_functions_and_defaults_are_read():
    class Board:
        def __init__(self):
            self.walls = np.array([[0, 1, 0], [0, 1, 0], [0, 0, 0]], dtype=bool)

        def moves(self, r, c):
            for dr, dc in SIDES:
                if 0 <= r + dr < 3 and 0 <= c + dc < 3 and not self.walls[r + dr][c + dc]:
                    yield move((r + dr, c + dc), math.sqrt(4))

    def is_at(cell, r, c):
        return (r, c) == cell

    solution = Puzzle(Board().moves, start=(0, 0), goal=partial(is_at, (0, 2))).solve()
    assert (solution.status, solution.time, solution.states[-2:]) == ("solved", 12, [(1, 2), (0, 2)])
    assert Puzzle(Board().moves, starts={(0, 0): -3}, goal=partial(is_at, (0, 1))).solve().status == "unreachable"


def solved(puzzle):
    return puzzle.solve().time


def test_a_puzzle_with_closures_goes_to_a_process_pool():
    puzzle = through(np.full((6, 6, 6), 2))
    assert solved(pickle.loads(pickle.dumps(puzzle))) == 24
    with ProcessPoolExecutor(1) as pool:
        assert pool.submit(solved, puzzle).result() == 24


def test_a_script_is_read_from_a_file_or_from_text():
    puzzle = Puzzle.load(SCRIPTS / "jump.txt", rules=SCRIPTS / "jump.py")
    assert (puzzle.fields, solved(puzzle), puzzle.earliest()[0].tolist()) == (
        ("r", "c", "jumps"),
        5,
        [0, 1, np.inf, 3, 4],
    )
    assert solved(Puzzle.from_script((SCRIPTS / "jump.py").read_text(), ["S#T"])) == 2


def counts_up(r, c, steps):
    yield r, c, steps + 1


def test_a_state_that_grows_without_end_is_named():
    solution = Puzzle(counts_up, start=(0, 0, 0), goal=lambda r, c, steps: steps < 0).solve(memory_limit=30)
    assert (solution.status, solution.limit, solution.growing) == ("limit", "memory", "steps")


def test_another_thread_can_interrupt_a_loop_that_never_ends():
    def moves(r, c):
        while r >= 0:
            c ^= 1
        yield r, c

    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        Puzzle(moves, start=(0, 0), goal=lambda r, c: False).solve(time_limit=60)


def test_a_fault_names_the_line_and_the_state():
    sizes = [1, 2]

    def moves(r, c):
        yield r + sizes[r], c

    with pytest.raises(mazewise.MazeError, match=r"(?s)r=3, c=0.*sizes\[r\]"):
        Puzzle(moves, start=(0, 0), goal=lambda r, c: False).solve()


@pytest.mark.parametrize("way", ["-c", "-i"])
def test_functions_need_no_file(way):
    program = "import mazewise\ndef moves(r, c):\n    yield r + 1, c\n\n"
    program += "print(mazewise.Puzzle(moves, start=(0, 0), goal=lambda r, c: r == 7).solve().time)\n"
    command = [sys.executable, way, *[program] * (way == "-c")]
    assert subprocess.run(command, input=program, capture_output=True, text=True, check=True).stdout == "7\n"
