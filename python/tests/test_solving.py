import json
import math
import re
from pathlib import Path

import mazewise
import numpy as np
import pytest
from mazewise import Maze, MazeError

ROOT = Path(__file__).parents[2]
WALLS = np.array([[0, 1, 0, 0, 0], [0, 0, 0, 1, 0]])
ENDS = {"start": (0, 0), "goal": (0, 4)}


def test_a_solution_has_the_fields_of_the_json():
    solution = mazewise.loads("S.\n#T").solve()
    assert (solution.status, solution.time, solution.route) == ("solved", 2, "right down")
    assert type(solution.time) is int
    assert solution.path.tolist() == [[0, 0], [0, 1], [1, 1]]
    assert repr(solution) == "Solution(status='solved', time=2, route='right down')"


def test_no_route():
    solution = mazewise.loads("S.AaT").solve()
    assert (solution.status, solution.time, solution.route, solution.path.shape) == ("unreachable", None, None, (0, 2))
    assert solution.reason.message.startswith("key a lies behind door A")


def test_recorded_levels():
    for case in map(json.loads, (ROOT / "tests/cases/levels.jsonl").read_text().splitlines()[::5]):
        report = mazewise.loads(case["level"]).check(strict=True)
        assert (-1 if report.time is None else report.time) == pytest.approx(case["time"])
        assert (report.softlock is not None) == case["softlock"]


@pytest.mark.parametrize("dtype", [bool, np.uint8, np.int8, ">i4", np.int64, np.uint64])
def test_any_order_stride_and_type_gives_one_answer(dtype):
    walls = WALLS.astype(dtype)
    strided = np.repeat(np.repeat(walls, 2, 0), 3, 1)[::2, ::3]
    backwards = walls[::-1, ::-1].copy()[::-1, ::-1]
    for array in (walls, np.asfortranarray(walls), strided, backwards, walls.tolist(), WALLS * 256):
        assert Maze.from_array(array, **ENDS).solve().route == "down right*2 up right*2"


def test_rules_as_keywords():
    assert mazewise.loads("S#T", climbs=1).solve().time == 2
    assert mazewise.loads("S%XT", shield_ticks=1).solve().time == 3
    assert mazewise.loads("S.T", energy_capacity=1).solve().status == "unreachable"
    assert mazewise.loads("S.\n.T", diagonals="octile", deadline=1.5).solve().time == pytest.approx(math.sqrt(2))
    assert mazewise.loads("S.T\n...", patrols=np.array([[[0, 1]]])).solve().time == 4
    assert mazewise.loads("ST", sizes=[3, 1], every=5, shrinks="rest", finish_size=1).solve().route == "rest right"
    assert mazewise.loads("aST", collect_keys=True).solve().time == 3
    assert mazewise.loads("S...", goals=[(0, 3), (0, 2)]).replace(start=np.array([0, 1])).solve().time == 1


def test_costs_and_tile_codes():
    costs = np.asfortranarray([[1, 9.0, 1], [1, 1, 1], [math.inf] * 3])
    assert Maze.from_array(np.isinf(costs), costs=costs, start=(0, 0), goal=(0, 2)).solve().time == 4
    legend = {0: "floor", 1: "start", 2: "goal", 3: {"key": "red"}, 4: {"door": "red"}}
    assert Maze.from_array([[3, 0, 1, 0, 4, 2]], legend=legend).solve().time == 7


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: mazewise.loads("2 1\n..\n.?"), "line 3, column 2"),
        (lambda: mazewise.loads(""), "empty"),
        (lambda: mazewise.loads(5), "can't read"),
        (lambda: mazewise.load("missing.toml"), "missing.toml"),
        (lambda: mazewise.loads("S.T", climb=1), "did you mean `climbs`"),
        (lambda: mazewise.loads("S.T", climbs=-1), "`climbs` can't be -1"),
        (lambda: mazewise.loads("S.T", deadline=math.nan), "deadline"),
        (lambda: mazewise.loads("S.T", diagonals="octal"), "octile"),
        (lambda: mazewise.loads("S.T").solve(time_limit=-1), "time_limit"),
        (lambda: mazewise.loads("S.T").verify("rihgt"), "`right`"),
        (lambda: mazewise.loads("S.T").batch([[0, 0, 5, 5]]), "query 0"),
        (lambda: mazewise.loads("S.T").batch([[0, 0, -1, 1]]), "query 0"),
        (lambda: Maze.from_array(WALLS, start=(0, 1)), "on a wall"),
        (lambda: Maze.from_array(WALLS, start=(-1, 0)), "`start` can't be"),
        (lambda: Maze.from_array(WALLS, goal=(4, 0)), "2 rows and 5 columns"),
        (lambda: Maze.from_array(WALLS).solve(), "no start"),
        (lambda: Maze.from_array(np.zeros((0, 3), bool)), "empty"),
        (lambda: Maze.from_array(np.zeros(3, bool)), "two dimensions"),
        (lambda: Maze.from_array(np.broadcast_to(False, (10**6, 10**6))), "too large"),
        (lambda: mazewise.loads("S..", goal=(0, 1), goals=[(0, 2)]), "both given"),
        (lambda: mazewise.loads("S.T").solve(start={0, 1}), "(row, column)"),
        (lambda: mazewise.loads("S.T").batch([[0, 0, 0, 1]], threads=2.0), "`threads`"),
        (lambda: mazewise.loads("S.T", threshold=300), "from 0 to 255"),
        (lambda: Maze.from_array(WALLS * 0.5), "0.5, at [0, 1]"),
        (lambda: Maze.from_array(WALLS, legend={0: "floor"}), "code 1, at [0, 1]"),
        *[(lambda c=c: Maze.from_array([[0, 0]], costs=[[1, c]]), "at [0, 1]") for c in (-1, math.nan)],
    ],
)
def test_bad_input_is_a_value_error_that_says_why(call, words):
    with pytest.raises(ValueError, match=re.escape(words)) as raised:
        call()
    assert raised.type is MazeError


def test_verify_check_and_earliest():
    maze = mazewise.loads(".AaSAT", consume_keys=True)
    assert maze.verify("LRRR").time == 4
    assert (maze.verify("R").violation.rule, bool(maze.verify("R"))) == ("door", False)
    assert (maze.check().softlock.route, bool(maze.check())) == ("left*2", False)
    assert mazewise.loads("S2..\n#..#", deadline=3).earliest().tolist() == [
        [0, 2, 3, math.inf],
        [math.inf, 3, math.inf, math.inf],
    ]


def test_batches_and_prepared_mazes_agree_with_earliest():
    walls = np.random.default_rng(1).random((40, 60)) < 0.35
    free = np.argwhere(~walls)
    maze = Maze.from_array(walls, start=free[700])
    expected = maze.earliest()[~walls]
    queries = np.asfortranarray(np.hstack([np.broadcast_to(free[700], free.shape), free]))
    batch = maze.batch(queries, threads=2)
    assert np.array_equal(batch.times, expected) and np.isinf(expected).any()
    assert np.array_equal(maze.batch(queries[:5], routes=False).times, expected[:5])
    assert batch[701].path[-1].tolist() == free[701].tolist()
    assert maze.prepare().solve(goal=free[701]).time == expected[701]


def test_generate():
    text = mazewise.generate("traps", seed=3, size=9, ticks=2)
    assert text == mazewise.generate("traps", seed=3, size=9, ticks=2) != mazewise.generate("traps", seed=4, size=9)
    assert mazewise.loads(text).shape == (9, 9)


def test_infinity_lifts_a_limit():
    maze = mazewise.loads("S..T", energy_capacity=1, deadline=2)
    assert maze.replace(energy_capacity=math.inf).solve().status == "unreachable"
    assert maze.replace(energy_capacity=math.inf, deadline=math.inf).solve().time == 3
