"""Speed cliffs: ordinary levels and queries that could cost far more than they should."""

import argparse
import json
import math
import random
import signal
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import levels
from harness import (
    MAZEWISE,
    TARGET,
    Measured,
    agree,
    build,
    cached,
    heading,
    measure,
    megabytes,
    ms,
    row,
    run,
    times,
    verify_route,
)
from mixes import KEYS, MIXES, Map

AT_A_LIMIT = 3

#: By mix and side, then by seed. A verified route shows only that an answer isn't too low.
KNOWN_ANSWERS = {
    ("fetch_doors", 200): {1: 655},
    ("fetch_doors_patrols", 200): {1: 655},
    ("fetch_doors_shield", 200): {1: 655},
    ("fetch_shield_patrols", 200): {1: 625},
}


@dataclass
class Limits:
    seconds: int
    megabytes: int

    def flags(self) -> list[str]:
        return ["--time-limit", str(self.seconds), "--memory-limit", str(self.megabytes)]

    def measure(self, command: str, level: Path, *flags: str) -> Measured:
        """A program that ignores its time limit is killed at twice that."""
        return measure([MAZEWISE, command, level, *flags, *self.flags()], stop_after=2 * self.seconds)

    def median(self, command: str, level: Path, *flags: str) -> Measured:
        """Of five runs, or only one if that is long enough to trust."""
        runs = [self.measure(command, level, *flags)]
        if runs[0].seconds < 1:
            runs += [self.measure(command, level, *flags) for _ in range(4)]
        return sorted(runs, key=lambda it: it.seconds)[len(runs) // 2]

    def failure(self, result: Measured) -> str:
        if result.status == AT_A_LIMIT:
            return "time limit" if result.seconds >= self.seconds else "memory limit"
        return "killed" if result.status == -signal.SIGKILL else f"failed with status {result.status}"


def checked_earliest(level: Path, output: str, limits: Limits) -> list[str]:
    """Asks `solve` for a route to the cell that is reached last."""
    grid = [map(int, line.split()) for line in output.splitlines()]
    reached = [(time, r, c) for r, line in enumerate(grid) for c, time in enumerate(line) if time >= 0]
    time, r, c = max(reached)
    is_verified = verify_route(level, str(time), limits.flags(), ["--goal", f"{r},{c}"])
    return [f"{len(reached):,} cells by {time}", "route to the last cell" if is_verified else "nothing"]


def checked(command: str, level: Path, result: Measured, limits: Limits, known: float | None) -> list[str]:
    """The answer and what it was checked by. A wrong one ends the benchmark."""
    if result.status != 0:
        return [limits.failure(result), "–"]
    if command == "earliest":
        return checked_earliest(level, result.output, limits)
    checks = []
    if known is not None:
        agree(level.name, round(known, 6), round(float(result.output), 6))
        checks.append("known answer")
    if verify_route(level, result.output, limits.flags()):
        checks.append("route")
    return [result.output, ", ".join(checks) or "nothing"]


def level_file(name: str, make: Callable[[], object]) -> Path:
    return cached(f"cliff-{'-'.join(name.replace(',', '').split())}.toml", lambda: str(make()))


def mixes(limits: Limits, names: list[str], seeds: list[int], scale: int) -> None:
    title = "Mixes" if scale == 1 else f"Mixes at {scale} times the cells"
    heading(title, ["Level", "Side", "Answer", "Checked by", "Seconds", "Peak MB"])
    for name in names:
        command = "earliest" if name.startswith("earliest") else "solve"
        side = round(MIXES[name].side * math.sqrt(scale))
        for seed in seeds:
            level = level_file(f"{name} {side} {seed}", partial(MIXES[name].text, seed, side))
            result = limits.measure(command, level)
            answer = checked(command, level, result, limits, KNOWN_ANSWERS.get((name, side), {}).get(seed))
            row([f"{name} {seed}", f"{side:,}", *answer, f"{result.seconds:.2f}", megabytes(result.peak_bytes)])


def queries() -> None:
    build("queries")
    columns = ["Far away", "Free way, µs", "÷ bare floor", "Round a wall, µs", "÷ bare floor"]
    heading("A repeated 12-step query on an open 1000×1000 map", columns)
    lines = [line.split("\t") for line in (run([TARGET / "release" / "queries"]).output or "").splitlines()]
    _, _, bare_free, _, bare_walled = lines[0]
    for name, free_answer, free, walled_answer, walled in lines:
        agree(name, "12", free_answer, walled_answer)
        cells = [name]
        for seconds, bare in ((free, bare_free), (walled, bare_walled)):
            cells += [f"{float(seconds) * 1e6:,.1f}", times(float(seconds) / float(bare))]
        row(cells)


def open_map(side: int) -> Map:
    return Map(side, 1, rooms=False)


def many_doors() -> Map:
    level = open_map(20).keys(16)
    for key in KEYS[:16]:
        level.scatter(key.upper(), 1)
    return level


def needless_door() -> Map:
    return open_map(4000).put([(1, -2)], "a").put([(-2, 1)], "A")


def open_maps(limits: Limits) -> None:
    # The ends and the key lie one cell in from the corners, which gives the known answers.
    jobs: list[tuple[str, str, Callable[[], Map], float | None]] = [
        ("4000×4000, bare", "solve", lambda: open_map(4000), 2 * 3997),
        ("4000×4000, a needless door", "solve", needless_door, 2 * 3997),
        ("4000×4000, a key to fetch", "solve", lambda: open_map(4000).fetch(), 3 * 3997),
        ("20×20, 16 keys and doors", "earliest", many_doors, None),
        ("6000×6000, octile", "solve", lambda: open_map(6000).rule('diagonals = "octile"'), math.sqrt(2) * 5997),
    ]
    heading("Open maps", ["Map", "Command", "Answer", "Checked by", "ms", "Peak MB"])
    for name, command, make, known in jobs:
        level = level_file(name, make)
        result = limits.median(command, level)
        answer = checked(command, level, result, limits, known)
        row([name, f"`{command}`", *answer, ms(result.seconds), megabytes(result.peak_bytes)])


def short_shield() -> Map:
    """The goal lies behind nine rows of traps, and a shield lasts eight ticks."""
    level = Map(1000, 1).shields(100)
    return level.put([(~r, ~c) for r in range(13) for c in range(13) if max(r, c) >= 4], "X")


def reasons(limits: Limits) -> None:
    hopeless: dict[str, Callable[[], object]] = {
        "goal walled in": lambda: Map(1000, 1).vault("#"),
        "dungeon 3": lambda: levels.dungeon(random.Random(3)),
        "energy 2": lambda: levels.energy(random.Random(2)),
        "key behind its door": lambda: Map(1000, 1).vault("A").put([(-1, -1)], "a"),
        "too short a shield": short_shield,
        "guarded_goal 1": lambda: MIXES["guarded_goal"].text(1),
    }
    heading("Finding the reason for no route", ["Level", "`solve`, ms", "`solve --json`, ms", "Ratio"])
    for name, make in hopeless.items():
        level = level_file(name, make)
        plain = limits.median("solve", level)
        told = limits.median("solve", level, "--json")
        if plain.status == 0:
            agree(name, "-1", plain.output)
        if told.status == 0:
            agree(name, "unreachable", json.loads(told.output)["status"])
        cells = [ms(it.seconds) if it.status == 0 else limits.failure(it) for it in (plain, told)]
        is_answered = plain.status == 0 and told.status == 0
        row([name, *cells, times(told.seconds / plain.seconds) if is_answered else "–"])


def main() -> None:
    sections: dict[str, Callable[[], None]] = {
        "mixes": lambda: mixes(limits, options.mixes, options.seeds, 1),
        "large-mixes": lambda: mixes(limits, options.mixes, options.seeds, 10),
        "queries": queries,
        "open": lambda: open_maps(limits),
        "reasons": lambda: reasons(limits),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sections", nargs="+", choices=list(sections), default=list(sections))
    names = [name for name in MIXES if not name.startswith("check")]
    parser.add_argument("--mixes", nargs="+", choices=names, default=names, metavar="NAME")
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3], help="of the mixes")
    parser.add_argument("--time-limit", type=int, default=60, metavar="SECONDS")
    parser.add_argument("--memory-limit", type=int, default=4000, metavar="MB")
    options = parser.parse_args()
    limits = Limits(options.time_limit, options.memory_limit)
    build("mazewise-cli")
    for section in options.sections:
        sections[section]()


if __name__ == "__main__":
    main()
