"""Tiles that move, count and change, from legends, keywords and arrays."""

import pickle

import mazewise
import numpy as np
import pytest
from mazewise import Maze, MazeError

ENDS = {".": "floor", "#": "wall", "S": "start", "T": "goal"}


def drawn(rows, legend=(), **rules):
    return Maze.from_array([list(row) for row in rows.split("/")], legend=ENDS | dict(legend), **rules)


@pytest.mark.parametrize(
    ("rows", "legend", "rules", "time"),
    [
        ("S___T", {"_": {"ice": True}}, {"slides": "instant"}, 1),
        ("S@#@T", {"@": {"link": 'a "well"\x7f'}}, {}, 2),
        ("S@#.T", {"@": {"to": (0, np.int64(3))}}, {}, 2),
        ("SvT", {"v": {"enter": ["down"]}}, {}, None),
        ("oS.T", {"o": {"add": {"金": 1}, "once": True}}, {"counters": {"金": 0}, "needs": {"金": "all"}}, 4),
        ("LSGT", {"L": {"toggle": "on"}, "G": {"needs": {"on": (1, 1)}}}, {"counters": {"on": 0}}, 4),
        ("S!!T", {"!": {"add": {"hp": -1}}}, {"counters": {"hp": {"start": 2, "min": 1}}}, None),
        ("SB.p", {"B": {"block": True}, "p": {"plate": "load"}}, {"needs": {"load": 1}}, 2),
        ("S./.T", {}, {"turning_ticks": 3, "facing": "up", "pace": 2}, 10),
        ("*.S.T", {"*": {"fire": True}}, {"fire_every": 2}, 2),
        ("S^T", {"^": {"pulse": np.array([0, 1])}}, {"waiting": False}, None),
        ("SaA.AT", {"a": {"key": "a"}, "A": {"door": "a"}}, {"consume_keys": ["a"]}, None),
        ("S.E", {"E": {"is": "goal", "cost": 5}}, {}, 6),
    ],
)
def test_legends_and_keywords(rows, legend, rules, time):
    maze = drawn(rows, legend, **rules)
    assert maze.solve().time == time
    assert pickle.loads(pickle.dumps(maze)).solve().time == time


def test_times_of_traps_and_costs_are_arrays():
    walls = np.zeros((1, 4), bool)
    ends = {"start": (0, 0), "goal": (0, 3)}
    assert Maze.from_array(walls, trap_until=[[0, 0, 10**12, 0]], **ends).solve().time == 10**12 + 1
    assert Maze.from_array(walls, trap_from=[[1, np.inf, 3, np.inf]], **ends).solve().time == 3
    assert Maze.from_array(walls, trap_from=[[1, np.inf, 2, np.inf]], **ends).solve().time is None
    assert drawn("SaAT", {"a": {"key": "a"}, "A": {"door": "a"}}, costs=[[1, 4, 2, 1]]).solve().time == 7


def test_steps_have_waits_slides_and_counters():
    legend = {"^": {"pulse": [0, 1]}, "_": {"ice": True, "add": {"coins": 1}, "once": True}}
    maze = drawn("S^__T", legend, counters={"coins": 0})
    solution = maze.solve()
    assert [(it.action, it.time, it.path, it.counters["coins"]) for it in solution.steps] == [
        (None, 0, [(0, 0)], 0),
        ("wait", 1, [], 0),
        ("right", 2, [(0, 1)], 0),
        ("right", 5, [(0, 2), (0, 3), (0, 4)], 2),
    ]
    assert maze.verify(solution.route).steps == solution.steps
    assert mazewise.loads("SaAT").solve().steps[1].keys == {"a": 1}


@pytest.mark.parametrize(
    ("legend", "rules", "says"),
    [
        ({"o": {"icy": True}}, {}, "legend at 'o': unknown key `icy`; did you mean `ice`"),
        ({"o": {"add": {"coin": 1}, "once": True}}, {"counters": {"coins": 0}}, "did you mean `coins`"),
        ({"o": {"enter": ["north"]}}, {}, "north"),
        ({"o": {"to": object()}}, {}, "can't hold"),
        ({"o": "floor"}, {"counters": {"hp": {"most": 3}}}, "`start`, `min`"),
        ({"o": "floor"}, {"needs": {"hp": (2, 1)}}, "low, high"),
        ({"o": "floor"}, {"facing": "up"}, "turning_ticks"),
        ({"o": "floor"}, {"trap_from": [[0, -1, 0]]}, r"-1, at \[0, 1\]"),
    ],
)
def test_errors_name_the_cause(legend, rules, says):
    with pytest.raises(MazeError, match=says):
        drawn("SoT", legend, **rules)
