"""Cost maps, times to go, and goals that the walker can't be on."""

import math
import pickle

import mazewise
import numpy as np
import pytest
from mazewise import Maze, MazeError
from scipy.sparse import coo_matrix, csgraph


def by_scipy(costs, start, moves):
    """Diagonals may squeeze between two walls."""
    numbers = np.arange(costs.size).reshape(costs.shape)
    rows, columns = np.indices(costs.shape)
    edges = []
    for down, right in moves:
        on_map = (0 <= rows + down) & (rows + down < costs.shape[0])
        on_map &= (0 <= columns + right) & (columns + right < costs.shape[1])
        entered = rows[on_map] + down, columns[on_map] + right
        edges.append((costs[entered] * math.hypot(down, right), numbers[on_map], numbers[entered]))
    lengths, tails, heads = (np.concatenate(part) for part in zip(*edges, strict=True))
    is_open = np.isfinite(lengths)
    graph = coo_matrix((lengths[is_open], (tails[is_open], heads[is_open])), (costs.size, costs.size)).tocsr()
    return [csgraph.dijkstra(way, indices=numbers[start]).reshape(costs.shape) for way in (graph, graph.T)]


@pytest.mark.parametrize("diagonals", ["none", "octile"])
@pytest.mark.parametrize("digits", [0.01, 1, 6, 40])
def test_real_costs_agree_with_scipy(diagonals, digits):
    rng = np.random.default_rng(1)
    costs = 10 ** rng.uniform(-digits, digits, (90, 131))
    costs[rng.random(costs.shape) < 0.2] = np.inf
    costs[40:43, 60:63] = 1.5
    moves = [(a, b) for a in (-1, 0, 1) for b in (-1, 0, 1) if 0 < abs(a) + abs(b) <= 1 + (diagonals == "octile")]
    outwards, inwards = by_scipy(costs, (41, 61), moves)
    maze = Maze.from_array(costs=costs, diagonals=diagonals, corners="squeeze")
    np.testing.assert_allclose(maze.earliest((41, 61)), outwards, rtol=1e-12)
    np.testing.assert_allclose(maze.to_go((41, 61)).times, np.where(np.isinf(costs), np.inf, inwards), rtol=1e-12)
    goals = np.argwhere(np.isfinite(costs))[::77]
    times = maze.batch(np.hstack([np.full_like(goals, (41, 61)), goals])).times
    np.testing.assert_allclose(times, outwards[tuple(goals.T)], rtol=1e-11)


@pytest.mark.parametrize("kind", [bool, np.uint8, np.int16, np.int32, np.int64, np.uint64, np.float16, ">f4", float])
def test_costs_of_every_type_and_order(kind):
    costs = np.asfortranarray([[1, 9, 1], [2, 3, 2]]).astype(kind)
    time = Maze.from_array(costs=costs).solve((0, 0), (0, 2)).time
    assert time == (2 if kind is bool else 8) and isinstance(time, int)


def test_large_costs_have_a_time():
    row = np.full((1, 1501), 10**6)
    assert Maze.from_array(costs=row, diagonals="octile").solve((0, 0), (0, 1500)).time == 1500 * 10**6
    assert Maze.from_array(costs=row * 1e290).solve((0, 0), (0, 1500)).time == pytest.approx(1.5e299)
    assert Maze.from_array(costs=row * 1e301).solve((0, 0), (0, 1500)).limit == "range"


def test_any_tile_may_lie_on_costly_ground():
    legend = {"S": "start", "T": "goal", "k": {"key": "k"}, "K": {"door": "k", "cost": 0.25}}
    maze = Maze.from_array([list("kSKT")], legend=legend, costs=[[2.5, 0.5, 1, 3]])
    for same in (maze, pickle.loads(pickle.dumps(maze)), mazewise.loads(maze.to_level())):
        assert same.solve().time == same.verify("left right*3").time == 6.25
    assert maze.to_go().times.tolist() == [[3.75, 6.25, 3, 0]]


def test_walls_as_floats_and_masks():
    assert Maze.from_array([[0.0, 1.0, 0.0], [0.0, 0.0, 0.0]]).solve((0, 0), (0, 2)).time == 4
    mask = [[0, 1, 0], [0, 0, 0]]
    hidden = np.ma.array([[1, np.nan, 1], [1, 1, 1]], mask=mask)
    for maze in (
        Maze.from_array(costs=hidden),
        Maze.from_array(hidden - 1),
        Maze.from_array(np.ma.array([[0, 7, 0], [0, 0, 0]], mask=mask), legend={0: "floor"}),
    ):
        assert maze.solve((0, 0), (0, 2)).time == 4


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"costs": [[1, -1]]}, r"a cost is -1, at \[0, 1\].*`inf` for a wall"),
        ({"costs": [[1, 1], [np.nan, 1]]}, r"a cost is NaN, at \[1, 0\]"),
        ({"costs": [[-np.inf]]}, "a cost is -inf"),
        ({"walls": [[0, 0.5]]}, r"`walls` is 0.5, at \[0, 1\].*`costs`"),
        ({"costs": [[1, 0.5]], "patrols": [[(0, 0)]]}, r"real costs \(such as 0.5, at \[0, 1\]\) clash with a patrol"),
        ({}, "no map"),
    ],
)
def test_wrong_arrays(arguments, words):
    with pytest.raises(MazeError, match=words):
        Maze.from_array(**arguments)


def test_one_bad_row_leaves_the_rest_of_a_batch():
    maze = Maze.from_array([[0, 0, 1]])
    with pytest.warns(UserWarning, match="2 of 3 queries are invalid, such as 0: the goal"):
        batch = maze.batch([[0, 0, 0, 2], [0, 0, 0, 1], [-1, 0, 0, 1]])
    np.testing.assert_array_equal(batch.times, [np.nan, 1, np.nan])
    assert [row.status for row in batch] == ["invalid", "solved", "invalid"]
    assert "[-1, 0, 0, 1] is off the map" in batch[2].error and batch[2].path.shape == (0, 2)


def test_a_field_has_the_way_from_every_cell(tmp_path):
    field = mazewise.loads(".#..\n.9.#\n##..").to_go([(0, 3), (2, 3)])
    assert field.times.tolist() == [[13, np.inf, 1, 0], [12, 3, 2, np.inf], [np.inf, np.inf, 1, 0]]
    assert field.ACTIONS[field.actions[0, 0]] == "down" and field.actions[0, 3] == -1
    assert field.directions[[0, 1, 0], [0, 0, 1]].tolist() == [[1, 0], [0, 1], [0, 0]]
    solution = field.solve((0, 0))
    assert solution.time == solution.steps[-1].time == 13 and len(solution.path) == 6
    assert pickle.loads(pickle.dumps(field)).times[0, 0] == 13
    field.save(tmp_path / "field.svg")
    assert "time to go" in (tmp_path / "field.svg").read_text() and "v9" in field.text()
    with pytest.raises(MazeError, match="on a wall"):
        field.solve((0, 1))


def test_the_earliest_from_several_starts():
    assert Maze.from_array(np.zeros((1, 6))).earliest([(0, 0), (0, 4)]).tolist() == [[0, 1, 2, 1, 0, 1]]


def test_beside_and_toward():
    maze = mazewise.loads("S...#.\n..#.#.")
    assert maze.solve(beside=(1, 2)).time == 2
    assert maze.solve((0, 3), beside=(1, 2)).time == 1
    assert maze.solve(toward=(1, 5)).path[-1].tolist() == [1, 3]
    assert maze.solve(toward=(0, 2)).time == 2
    with pytest.raises(MazeError, match="keep only one"):
        maze.solve(goal=(0, 1), beside=(1, 2))


def test_a_missing_value_spoils_only_its_row_of_a_batch():
    maze, good = Maze.from_array(np.zeros((3, 4))), [0, 0, 1, 1]
    masked = np.ma.array([good, good], mask=[[0] * 4, [1, 0, 0, 0]])
    for queries in ([good, [0, 0, np.nan, 2]], [good, [0, None, 1, 1]], [good, [0, 0.5, 1, 1]], masked):
        with pytest.warns(UserWarning, match="missing or not whole"):
            np.testing.assert_array_equal(maze.batch(queries).times, [2, np.nan])


def test_arrays_however_they_come():
    def time(*walls, **rules):
        return Maze.from_array(*walls, start=(0, 0), goal=(0, 2), **rules).solve().time

    assert time([np.ma.array([0, 0, 0], mask=[0, 1, 0]), np.ma.array([0, 0, 0])]) == 4
    assert time(costs=np.frombuffer(b"\0" + np.ones(3).tobytes(), offset=1).reshape(1, 3)) == 2
    assert time(costs=np.array([[1, 2.5, 1]], object)) == 3.5
    assert time(np.array([list("...")], "S1"), legend={".": "floor"}) == 2
    assert time(costs=[[1, np.inf, 1]], trap_from=[[np.inf, np.nan, np.inf]]) is None
    assert [time(costs=[[1, 1, 1]], deadline=deadline) for deadline in (1.5, 2.5)] == [None, 2]
    with pytest.raises(MazeError, match="`pulse` can't be 3"):
        time([[0, 1, 0]], legend={0: "floor", 1: {"pulse": [3, 2]}})


def test_a_data_frame_of_cells_is_read_by_rows():
    class Frame:
        def __iter__(self):
            return iter([0, 1])

        def to_numpy(self):
            return np.array([[2, 2], [2, 3]])

    times = Maze.from_array(np.zeros((3, 4))).to_go(Frame()).times
    assert np.argwhere(times == 0).tolist() == [[2, 2], [2, 3]]


def test_a_climber_may_end_on_a_wall_near_its_goal():
    assert Maze.from_array([[0, 1, 0, 0]], climbs=1).solve((0, 0), beside=(0, 2)).time == 1
    assert Maze.from_array([[0, 1, 1, 1]], climbs=1).solve((0, 0), toward=(0, 3)).route == "right"


def test_a_pickled_soft_lock_draws_the_same():
    report = mazewise.loads(".AaSAT", consume_keys=True).check()
    assert pickle.loads(pickle.dumps(report)).text() == report.text()
