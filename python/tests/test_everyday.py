"""Everyday uses of the Python package that are easy to get wrong."""

import pathlib
import pickle

import mazewise
import numpy as np
import pytest
from mazewise import Maze, MazeError


def right_or_refused(job, right, hint):
    try:
        assert job() == right
    except MazeError as error:
        assert hint in str(error)


def test_two_goals_from_np_where():
    marks = np.zeros((5, 5), bool)
    marks[0, 4] = marks[1, 3] = True
    assert Maze.from_array(np.zeros((5, 5), bool), start=(0, 0), goals=np.where(marks)).solve().time == 4


def test_one_start_from_argwhere():
    assert Maze.from_array([[0, 0]], start=np.argwhere([[1, 0]]), goal=(0, 1)).solve().time == 1


def test_a_mask_that_comes_through_dunder_array():
    class Variable:
        def __array__(self, dtype=None, copy=None):
            return np.ma.array(np.ones((3, 3)), mask=[[0, 1, 0], [0, 1, 0], [0, 0, 0]])

    assert Maze.from_array(costs=Variable(), start=(0, 0), goal=(0, 2)).solve().time == 6


def test_a_pickle_keeps_what_check_judges():
    maze = mazewise.load(pathlib.Path(__file__).parents[2] / "tests/cases/verdicts/reach.toml")
    assert not maze.check().passed
    assert not pickle.loads(pickle.dumps(maze)).check().passed


def test_goals_with_values():
    assert Maze.from_array(np.zeros((6, 6))).to_go({(0, 0): 0, (5, 5): 100}).times[5, 5] == 10


@pytest.mark.parametrize("ground", [0.999, 1.001, 2])
def test_ground_doesnt_erase_a_tiles_cost(ground):
    def job():
        return (
            Maze.from_array([[0, 1]], legend={0: "floor", 1: {"cost": 5}}, costs=[[1, ground]])
            .solve((0, 0), (0, 1))
            .time
        )

    right_or_refused(job, pytest.approx(5 * ground), "cost")


def test_no_route_is_false():
    assert mazewise.loads("S.T").solve() and not mazewise.loads("S#T").solve()


def test_directions_lead_to_the_goal():
    def job():
        field, cell = mazewise.loads("a.S.AT").to_go(), np.array([0, 2])
        for _ in range(20):
            cell += field.directions[tuple(cell)]
        return tuple(cell)

    right_or_refused(job, (0, 5), "solve")


def test_ties_go_straight():
    costs = np.ones((60, 60))
    costs[59, 0] = 2
    assert Maze.from_array(costs=costs, diagonals="tick").solve((30, 5), (30, 45)).route == "right*40"
