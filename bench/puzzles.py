"""Tiles that move, count and change: the whole `mazewise solve` process beside C++ written for each family."""

import argparse
import inspect
import math
import random
import subprocess
from functools import partial
from pathlib import Path

from harness import (
    HERE,
    MAZEWISE,
    SCRATCH,
    agree,
    build,
    cached,
    heading,
    megabytes,
    ms,
    peak_bytes,
    row,
    side_by_side,
    summary,
    times,
    verify_route,
)
from puzzle_levels import FAMILIES

BASELINE = SCRATCH / "puzzles"
COLUMNS = ["Level", "Answer", "C++, ms", "mazewise, ms", "Speed-up", "With route, ms", "Peak MB"]


def level_file(family: str, seed: int, *sizes: int) -> Path:
    name = "-".join(map(str, ["puzzle", family, seed, *sizes]))
    return cached(f"{name}.toml", partial(FAMILIES[family], random.Random(seed), *sizes))


def compare(name: str, solver: str, level: Path, rounds: int) -> float:
    """Prints a row, and returns its speed-up."""
    baseline, ours, routed = side_by_side(
        [[BASELINE, solver], [MAZEWISE, "solve"], [MAZEWISE, "solve", "--json"]], level, rounds
    )
    agree(level.name, baseline.output, ours.output)
    verify_route(level, str(ours.output))
    ratio = baseline.seconds / ours.seconds
    figures = [ms(baseline.seconds), ms(ours.seconds), times(ratio), ms(routed.seconds)]
    row([name, str(ours.output), *figures, megabytes(peak_bytes([MAZEWISE, "solve"], level))])
    return ratio


def usual(families: list[str], seeds: list[int]) -> None:
    heading("Nine families", COLUMNS)
    summary([compare(f"{it} {seed}", it, level_file(it, seed), 9) for it in families for seed in seeds])


def larger(families: list[str], seeds: list[int]) -> None:
    heading("Ten times the cells, or more blocks", COLUMNS)
    ratios = []
    for family in families:
        side = inspect.signature(FAMILIES[family]).parameters["n"].default
        if family == "blocks":
            for count, seed in ((count, seed) for count in (5, 6) for seed in seeds):
                level = level_file(family, seed, side, count)
                ratios.append(compare(f"{count} blocks {seed}", f"blocks{count}", level, 1))
        else:
            level = level_file(family, seeds[0], round(side * math.sqrt(10)) | 1)
            ratios.append(compare(f"{family} {seeds[0]}", family, level, 3))
    summary(ratios)


def main() -> None:
    sections = {"usual": usual, "larger": larger}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sections", nargs="+", choices=list(sections), default=list(sections))
    parser.add_argument("--families", nargs="+", choices=list(FAMILIES), default=list(FAMILIES))
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3])
    options = parser.parse_args()
    build("mazewise-cli")
    subprocess.run(["g++", "-O3", "-march=native", HERE / "baseline_puzzles.cpp", "-o", BASELINE], check=True)
    for section in options.sections:
        sections[section](options.families, options.seeds)


if __name__ == "__main__":
    main()
