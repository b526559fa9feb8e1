"""The contest problems: the whole `mazewise solve` process beside C++ solutions."""

import argparse
import json
import subprocess
from pathlib import Path

import mazes
from harness import (
    HERE,
    MAZEWISE,
    SCRATCH,
    Command,
    add_beside,
    agree,
    build,
    cached,
    heading,
    ms,
    peak_bytes,
    row,
    side_by_side,
    summary,
    times,
)

Case = tuple[str, str, int]


def text(problem: str, family: str, n: int, k: int, seed: int) -> str:
    if problem != "rest":
        return mazes.maze(problem, family, n, k, seed)
    header, *rows = mazes.maze("shrink", family, n, k, seed).translate(str.maketrans("+*", ".#")).split("\n")
    rows[2] = rows[2][:2] + "S" + rows[2][3:]
    rows[n - 3] = rows[n - 3][:-3] + "T" + rows[n - 3][-2:]
    return "\n".join([header, *rows])


def maze_file(case: Case, n: int, seed: int) -> Path:
    problem, family, k = case
    return cached(f"{problem}-{family}-{n}-{k}-{seed}.txt", lambda: text(problem, family, n, k, seed))


def cases(problem: str, k: int) -> list[Case]:
    return [(problem, family, k) for family in mazes.FAMILIES["traps" if problem == "traps" else "shrink"]]


def table(title: str, chosen: list[Case], n: int, seed: int, beside: Path | None) -> None:
    is_large = n >= 5000
    columns = ["Maze", "C++, ms", "mazewise, ms", "Speed-up", "With route, ms"]
    if is_large:
        columns.append("Bytes a cell")
    commands: list[Command] = [[MAZEWISE, "solve"], [MAZEWISE, "solve", "--json"]]
    if beside:
        columns += ["Other build, ms", "Other ÷ this"]
        commands.append([beside, "solve"])
    heading(title, columns)
    ratios = []
    beside_ratios = []
    for case in chosen:
        maze = maze_file(case, n, seed)
        baseline, ours, routed, *others = side_by_side([[SCRATCH / case[0]], *commands], maze, 1 if is_large else 21)
        time = json.loads(routed.output or "")["time"]
        agree(maze.name, baseline.output, ours.output, str(-1 if time is None else time))
        ratios.append(baseline.seconds / ours.seconds)
        cells = [" ".join(case[:2]), ms(baseline.seconds), ms(ours.seconds), times(ratios[-1]), ms(routed.seconds)]
        if is_large:
            cells.append(f"{peak_bytes(commands[0], maze) / n**2:.2f}")
        for other in others:
            agree(maze.name, ours.output, other.output)
            beside_ratios.append(other.seconds / ours.seconds)
            cells += [ms(other.seconds), times(beside_ratios[-1])]
        row(cells)
    summary(ratios)
    if beside:
        summary(beside_ratios, "Beside the other build")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[300, 1000, 10_000])
    parser.add_argument("--seed", type=int, default=1)
    add_beside(parser)
    options = parser.parse_args()
    build("mazewise-cli")
    for problem in ("traps", "shrink", "rest"):
        source = HERE / f"baseline_{problem}.cpp"
        subprocess.run(["g++", "-O3", "-march=native", source, "-o", SCRATCH / problem], check=True)
    for n in options.sizes:
        table(f"n = {n:,}", cases("traps", 10) + cases("shrink", 1000), n, options.seed, options.beside)
    if 1000 in options.sizes:
        table("`rest`, n = 1,000, beside Dijkstra", cases("rest", 1000), 1000, options.seed, options.beside)
        table("`traps`, n = 1,000, K = 1,000", cases("traps", 1000), 1000, options.seed, options.beside)


if __name__ == "__main__":
    main()
