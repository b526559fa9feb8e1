"""Maps that change between queries, and the ends that users of other libraries expect."""

import math
import pickle

import mazewise
import numpy as np
import pytest
from mazewise import Maze, MazeError


def test_edits_answer_as_a_fresh_array_does_and_leave_the_first_maze_alone():
    rng = np.random.default_rng(1)
    costs = rng.integers(1, 10, (200, 200)).astype(float)
    first = maze = Maze.from_array(costs=costs).prepare()
    before = first.earliest((50, 50))
    for _ in range(60):
        cell, cost = tuple(rng.integers(51, 54, 2).tolist()), rng.choice([0, 0.5, 1, 30, math.inf])
        costs[cell] = cost
        maze = maze.edit(costs={cell: cost})
        expected = Maze.from_array(costs=costs).earliest((50, 50))
        assert maze.solve((50, 50), (54, 54)).time == expected[54, 54]
        assert maze.reachable((50, 50), deadline=12.5) == {
            (r, c): expected[r, c] for r, c in np.argwhere(expected <= 12.5)
        }
    assert np.array_equal(maze.earliest((50, 50)), expected)
    assert np.array_equal(pickle.loads(pickle.dumps(maze)).earliest((50, 50)), expected)
    assert np.array_equal(first.earliest((50, 50)), before)


def test_walls_and_tiles_are_edited_too():
    maze = mazewise.loads("S#T\n...")
    assert maze.edit(walls={(0, 1): False}).solve().time == 2
    assert not maze.edit(walls={(1, 1): np.int64(1)}).solve()
    assert maze.edit(tiles={(0, 1): {"door": "red"}, (1, 0): {"key": "red"}, (1, 1): "wall"}).solve().time == 4
    contest = mazewise.loads("2 1\n.#\n#.").edit(tiles={(0, 1): "floor"})
    assert pickle.loads(pickle.dumps(contest)).solve().time == 2


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        ({"costs": {(0, 9): 1}}, "off the map"),
        ({"costs": {(0, 1): -1}}, r"a cost is -1, at \[0, 1\]"),
        ({"costs": [1, 2]}, "a dictionary"),
        ({"walls": {(0, 0): True}}, "the start .* is on a wall"),
        ({"tiles": {(0, 1): "goal"}}, "not a tile"),
        ({"tiles": {(0, 1): {"link": "stairs"}}}, "only one cell"),
    ],
)
def test_a_bad_edit_is_refused_at_once(edit, message):
    with pytest.raises(MazeError, match=message):
        mazewise.loads("S.T").edit(**edit)


def test_starts_may_be_many_or_timed_or_blocked():
    maze = Maze.from_array(costs=[[1, 0, 1, 1, 1]])
    assert maze.solve(starts=[(0, 0), (0, 4)], goal=(0, 2)).path.tolist() == [[0, 0], [0, 1], [0, 2]]
    assert maze.earliest({(0, 0): 0.5, (0, 4): 1}).tolist() == [[0.5, 0.5, 1.5, 2, 1]]
    assert maze.reachable({(0, 0): 0.5, (0, 4): 1}, deadline=0.5) == {(0, 0): 0.5, (0, 1): 0.5}
    units = Maze.from_array([[1, 0, 1, 0]], blocked_start=True)
    assert units.solve((0, 0), (0, 1)).time == 1
    assert units.solve((0, 0), beside=(0, 1)).time == 0
    assert units.solve((0, 0), toward=(0, 3)).path.tolist() == [[0, 0], [0, 1]]
    assert Maze.from_array([[1, 1, 0]], blocked_start=True).solve((0, 0), toward=(0, 2)).time == 0
    assert pickle.loads(pickle.dumps(units)).reachable((0, 0)) == {(0, 0): 0, (0, 1): 1}


def test_every_cell_may_be_a_goal_with_a_value():
    values = -1.25 * np.arange(6.0)
    field = Maze.from_array([[0] * 6]).to_go({(0, column): value for column, value in enumerate(values)})
    assert field.times.tolist() == [[-1.25, -2.25, -3.25, -4.25, -5.25, -6.25]]
    assert (field.solve((0, 0)).route, field.solve((0, 0)).time) == ("right*5", -1.25)
