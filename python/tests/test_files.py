import pickle

import mazewise
import pytest


def test_a_ros_map_in_metres(tmp_path):
    (tmp_path / "scan.pgm").write_text("P2 5 3 255 " + "254 254 0 254 254 " + "254 " * 10)
    lines = ["image: scan.pgm", "resolution: 0.5", "origin: [-1, 2, 0]", "occupied_thresh: 0.65", "free_thresh: 0.2"]
    (tmp_path / "map.yaml").write_text("\n".join(lines))
    maze = mazewise.load(tmp_path / "map.yaml", start_xy=(-0.9, 3.4), goal_xy=(1.4, 3.4), radius=0.5)
    for same in (maze, maze.replace(deadline=99), pickle.loads(pickle.dumps(maze))):
        assert same.solve().time == 8
        assert same.solve().path_xy[[0, -1]].tolist() == [[-0.75, 3.25], [1.25, 3.25]]
        assert same.cell_at((0, 2)) == (2, 2)
    with pytest.raises(mazewise.MazeError, match="off the map"):
        maze.cell_at((2, 2))


def test_ends_by_name_and_shared_rules(tmp_path):
    (tmp_path / "rules.toml").write_text("pace = 3")
    assert mazewise.loads("a..S.T", goal="a", rules=tmp_path / "rules.toml").solve().time == 9
    with pytest.raises(mazewise.MazeError, match="row, column"):
        mazewise.loads("a..S.T").replace(goal="a")


def test_text_that_is_not_unicode_is_refused():
    with pytest.raises(mazewise.MazeError, match="UTF-8"):
        mazewise.loads("map = 'SkT'\nlegend.k.key = '\udcba'")


def test_a_report_has_every_finding():
    level = "map = '.AaSAT#B'\nconsume_keys = true\n[expect]\ntime = [9, 10]"
    report = mazewise.loads(level).check()
    assert not report
    assert [it.kind for it in report.unmet + report.warnings] == ["time", "keyless_door"]
    assert report.softlocks == [report.softlock]
    assert report.softlock.text().startswith("A soft-lock")
    assert pickle.loads(pickle.dumps(report)).softlock.route == "left*2"


def test_each_finding_says_which_entrance_it_is_from():
    level = "map = '''\n.AaSAT\n######\n..#..T\n'''\nconsume_keys = true\nstarts = [[0, 3], [2, 0], [2, 3]]"
    report = mazewise.loads(level).check()
    assert (report.softlock.start, report.softlock.route) == ((0, 3), "left*2")
    assert [(finding.kind, finding.start) for finding in report.unmet] == [("entrance", (2, 0))]
    assert "stuck" in report.softlock.text()
