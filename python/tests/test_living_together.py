"""Threads, processes, Ctrl-C, pictures, the bundled program, and the docs' examples."""

import doctest
import pickle
import signal
import subprocess
import sysconfig
import threading
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import mazewise
import numpy as np
import pytest

ROOT = Path(__file__).parents[2]


def endless():
    """Coins of 2 never make 41, but only trying every set of them proves it."""
    tiles = np.ones((8, 8), int)
    tiles[0, 0], tiles[7, 6:] = 0, (2, 0)
    tiles[6, 7] = 2
    legend = {0: "floor", 1: {"add": {"gold": 2}, "once": True}, 2: {"needs": {"gold": [41, 41]}}}
    return mazewise.Maze.from_array(tiles, legend=legend, counters={"gold": 0}, start=(0, 0), goal=(7, 7))


def test_limits():
    assert endless().solve(time_limit=0).status == "limit"
    assert endless().check(memory_limit=2).solvable is None
    with pytest.raises(mazewise.LimitError):
        endless().earliest(memory_limit=2)


@pytest.mark.parametrize("search", [lambda maze: maze.solve(), lambda maze: maze.batch([[0, 0, 7, 7]] * 50)])
def test_ctrl_c_stops_a_search(search):
    # A job in the background starts with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer's thread can run only if the search has let go of the GIL.
    maze, timer = endless(), threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        search(maze)


@pytest.mark.parametrize("name", ["traps.txt", "rest.txt", "gauntlet.toml", "cellar.toml", "office.png"])
def test_mazes_and_results_pickle(name):
    maze = mazewise.load(ROOT / "examples" / name)
    solution = maze.solve()
    maze_copy, copy = pickle.loads(pickle.dumps((maze, solution)))
    assert (copy.status, copy.time, copy.route) == (solution.status, solution.time, solution.route)
    assert np.array_equal(copy.path, solution.path)
    assert maze_copy.solve().time == solution.time
    assert "best route" in copy.text()


def test_a_contest_maze_keeps_its_oddities_through_a_pickle():
    maze = mazewise.loads("2 1\n#.\n..").replace(diagonals="tick", corners="squeeze")
    assert pickle.loads(pickle.dumps(maze)).solve().time == 1
    assert pickle.loads(pickle.dumps(maze.check())).passed


def test_a_process_pool_spreads_a_batch():
    maze = mazewise.Maze.from_array(np.zeros((30, 30), bool), costs=np.arange(900).reshape(30, 30) + 1)
    queries = np.random.default_rng(2).integers(0, 30, (60, 4))
    with ProcessPoolExecutor(2) as pool:
        parts = list(pool.map(maze.batch, np.array_split(queries, 4)))
    assert np.array_equal(np.concatenate([part.times for part in parts]), maze.batch(queries).times)
    assert parts[0][0].path[0].tolist() == queries[0, :2].tolist()


def test_pictures(tmp_path):
    maze = mazewise.load(ROOT / "examples/spent-key.toml")
    for result in (maze, maze.solve(), maze.solve((1, 3), (1, 5)), maze.verify("UU"), maze.check()):
        result.save(tmp_path / "route.png")
        assert (tmp_path / "route.png").read_bytes() == result._repr_png_()
        assert result._repr_png_().startswith(b"\x89PNG") and "<svg" in result._repr_svg_()
    with pytest.raises(mazewise.MazeError, match=r"\.svg"):
        maze.save(tmp_path / "route.bmp")
    assert [path.name for path in tmp_path.iterdir()] == ["route.png"]


def test_the_native_program_comes_with_the_package():
    [program] = Path(sysconfig.get_path("scripts")).glob("mazewise*")
    assert not program.read_bytes().startswith(b"#!")
    assert subprocess.check_output([program, "--version"], text=True).split() == ["mazewise", mazewise.__version__]
    generated = subprocess.check_output([program, "gen", "traps", "--seed", "5", "--size", "8"], text=True)
    assert generated == mazewise.generate("traps", seed=5, size=8)


@pytest.mark.parametrize("page", ["README.md", "README.zh-CN.md", "docs/python.md", "docs/scripts.md"])
def test_the_docs_examples(page, tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    text = (ROOT / page).read_text().replace("```", "")
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, page, page, 0))
    assert result.attempted > 0 and result.failed == 0


def test_a_pickled_maze_keeps_its_own_copy_of_the_rules():
    goal = [0, 1]
    mazes = [mazewise.loads("3 1\n...\n...\n...", **rules) for rules in ({"goal": goal}, {"goals": iter([goal])})]
    goal[1] = 2
    assert [pickle.loads(pickle.dumps(maze)).solve().time for maze in mazes] == [1, 1]
    titled = mazewise.loads("My level\nS.T")
    assert pickle.loads(pickle.dumps(titled)).notes == titled.notes != ()
