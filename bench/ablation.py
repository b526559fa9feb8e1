"""What each method gains: the workload that slows most when that one method is turned off."""

import argparse
import json
import os
import random
import statistics
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import checks
import cliffs
import contest
import levels
import maps
import pair_levels
import puzzles
from harness import HERE, SCRATCH, TARGET, Command, Run, agree, cached, heading, ms, row, run, times
from mixes import MIXES, Map
from puzzle_levels import FAMILIES

#: It differs from the users' program only in reading `MAZEWISE_WITHOUT`.
PROGRAM = TARGET / "ablation" / "release" / "mazewise"
MOST_SECONDS = 3
LONG_FADE = """map = 'StGT'
counters = { t = { fades = true } }
legend = { t = { set = { t = 10000000 } }, G = { needs = { t = [0, 0] } } }
"""

#: By the workloads that could use them. Each name is an argument of `is_enabled` in the library.
METHODS = {
    "routes": [
        *["bit_bfs", "dash", "resource", "detours", "restart", "byte_bfs", "cell_astar", "squares"],
        *["mode_astar", "waves", "slide_ends", "relaxation", "short_probe", "probe", "optimistic", "tracking"],
        *["waypoints", "tours", "tolls", "pushes", "jumps", "single_keys", "counted_fields", "bit_fields"],
        *["long_lists", "key_astar", "boost_shortcuts", "countdown", "door_cases", "walked_slides"],
    ],
    "queries": ["dead_ends", "landmarks", "jump_points", "sweeps", "cost_landmarks"],
    "fields": ["slide_field", "state_field"],
    "checks": [
        *["undo_proof", "shield_proof", "region_search", "depth_first", "areas", "collectibles", "local_periods"],
        "time_sets",
    ],
}


@dataclass
class Workload:
    name: str
    arguments: Command
    #: The part of the output that no method may change.
    answer: Callable[[str], object] = str

    def run(self, without: str) -> Run:
        os.environ["MAZEWISE_WITHOUT"] = without
        return run([PROGRAM, *self.arguments, "--time-limit", str(MOST_SECONDS)], quiet=True)


def level(name: str, make: Callable[[], object]) -> Path:
    return cliffs.level_file(name, make)


def mix(name: str, side: int) -> Path:
    return level(f"{name} {side} 1", partial(MIXES[name].text, 1, side))


def idle_crates() -> Map:
    rooms = Map(1000, 1).scatter("K", 3)
    rooms.legend["K"] = "{ block = true }"
    return rooms


def lengths(output: str) -> list[float]:
    return [round(time, 5) for time in json.loads(output)["times"]]


def batch(name: str, source: Path, rows: list[str], flags: list[str]) -> Workload:
    scenario = SCRATCH / f"ablation-{'-'.join(name.split())}.scen"
    scenario.write_text("\n".join(["version 1", *rows]) + "\n")
    arguments: Command = ["batch", source, scenario, *flags, "--json", "--threads", "1"]
    return Workload(f"{len(rows):,} {name}", arguments, lengths)


def short_queries() -> Workload:
    source = level("open with energy", lambda: cliffs.open_map(1000).rule("[energy]\ncapacity = 100"))
    rows = [f"0\tmap\t1000\t1000\t{at}\t{at}\t{at + 6}\t{at + 6}\t12" for at in range(10, 910)]
    return batch("short queries with energy", source, rows, ["--no-compare"])


def routes() -> list[Workload]:
    files = {
        " ".join(case[:2]): contest.maze_file(case, 1000, 1)
        for case in contest.cases("traps", 10) + contest.cases("shrink", 1000) + contest.cases("rest", 1000)
    }
    files |= {family: puzzles.level_file(family, 1) for family in FAMILIES}
    files |= {name: cached(f"{name}-1.toml", partial(make, random.Random(1))) for name, make in levels.FAMILIES.items()}
    files |= {name: mix(name, it.side) for name, it in MIXES.items() if not name.startswith(("check", "earliest"))}
    others: dict[str, Callable[[], object]] = {
        "4000×4000, bare": lambda: cliffs.open_map(4000),
        "4000×4000, a needless door": cliffs.needless_door,
        "4000×4000, a key to fetch": lambda: cliffs.open_map(4000).fetch(),
        "goal walled in": lambda: Map(1000, 1).vault("#"),
        "rooms with costs": lambda: Map(1000, 1).costs(),
        "octile rooms": lambda: Map(1000, 1).rule('diagonals = "octile"'),
        "octile rooms with climbs": lambda: Map(500, 1).rule("climbs = 10").rule('diagonals = "octile"'),
        "three idle crates": idle_crates,
        "coins and speed pads": lambda: pair_levels.level(1000, 1, ["coins", "boost"]),
        "coins behind doors that use keys up": lambda: pair_levels.level(300, 4, ["spent", "timer", "coins"]),
        "crates, belts and a tide": lambda: pair_levels.level(300, 4, ["tide", "blocks", "belts"]),
        "keys, with diagonals": lambda: 'diagonals = "tick"\n' + levels.keys(random.Random(1)),
        "a long fade": lambda: LONG_FADE,
        "ten thousand patrols": lambda: Map(1000, 1).patrols(10_000),
        "a key to collect under guard": lambda: (
            Map(200, 1).keys(12).guard().put([(-3, -3)], "a").rule("collect_keys = true")
        ),
    }
    files |= {name: level(name, make) for name, make in others.items()}
    workloads = [Workload(name, ["solve", path]) for name, path in files.items()]
    earliest = [Workload(name, ["earliest", mix(name, 200)]) for name in MIXES if name.startswith("earliest")]
    return [*workloads, short_queries(), *earliest]


def queries(folder: Path) -> list[Workload]:
    workloads = []
    for name in maps.MAPS:
        for kind, flags in maps.FLAGS.items():
            source = maps.weighted(folder / f"{name}.map") if kind == "weighted" else folder / f"{name}.map"
            rows = maps.chosen_rows(folder, name) * (2 if kind == "weighted" else 10)
            workloads.append(batch(f"queries on {name}, {kind}", source, rows, flags))
    return workloads


def fields() -> list[Workload]:
    sizes = {"ice": 500, "turning": 100}
    return [Workload(f"`to-go`, {it}", ["to-go", puzzles.level_file(it, 1, side)]) for it, side in sizes.items()]


def late_trap() -> Map:
    rooms = Map(30, 1).vault("m")
    rooms.legend["m"] = "{ trap_from = 100000 }"
    return rooms


def verdicts() -> list[Workload]:
    files = {name: mix(name, 60) for name in MIXES if name.startswith("check")}
    others: dict[str, Callable[[], object]] = {
        "check dungeon": partial(checks.dungeon, 1),
        "check 3 blocks": partial(checks.blocks, 1),
        "check doors": lambda: Map(300, 1).keys(10, 1),
        "check doors and patrols": lambda: Map(100, 1).keys(4, 1).patrols(20),
        "check a late trap": late_trap,
    }
    files |= {name: level(name, make) for name, make in others.items()}
    return [
        Workload(name, ["check", path, "--json"], lambda it: json.loads(it)["passed"]) for name, path in files.items()
    ]


def report(method: str, workloads: list[Workload], usual: list[Run]) -> None:
    """One run of each finds the few that slow most. Only those are timed with care, in turns with the usual run."""
    first = [workload.run(method) for workload in workloads]
    for workload, one, other in zip(workloads, usual, first, strict=True):
        if (
            other.output
            and workload.answer(other.output) is not None
            and max(one.seconds, other.seconds) < MOST_SECONDS
        ):
            agree((method, workload.name), workload.answer(one.output or ""), workload.answer(other.output))
    slowest = sorted(range(len(workloads)), key=lambda nth: first[nth].seconds / usual[nth].seconds)[-5:]
    results = []
    for nth in slowest:
        workload, on, off = workloads[nth], usual[nth].seconds, first[nth].seconds
        if off < 1:
            turns = [[workload.run(without).seconds for without in ("", method)] for _ in range(5)]
            on, off = map(statistics.median, zip(*turns, strict=True))
        results.append((off / on, workload.name, on, off))
    ratio, name, on, off = max(results)
    row([f"`{method}`", name, ms(on), ("over " if off >= MOST_SECONDS else "") + times(ratio)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds the Moving AI maps that maps.py uses")
    parser.add_argument("--methods", nargs="+", choices=[it for group in METHODS.values() for it in group])
    options = parser.parse_args()
    build = ["cargo", "build", "--quiet", "--release", "--locked", "-p", "mazewise-cli"]
    subprocess.run(
        [*build, "--features", "mazewise/ablation", "--target-dir", TARGET / "ablation"], cwd=HERE, check=True
    )
    groups: dict[str, Callable[[], list[Workload]]] = {
        "routes": routes,
        "queries": partial(queries, options.folder),
        "fields": fields,
        "checks": verdicts,
    }
    heading("Without each method", ["Method", "The workload that slows most", "With it, ms", "Slower by"])
    for group, make in groups.items():
        if methods := [it for it in METHODS[group] if it in (options.methods or [it])]:
            workloads = make()
            usual = [min((it.run("") for _ in range(2)), key=lambda it: it.seconds) for it in workloads]
            for method in methods:
                report(method, workloads, usual)


if __name__ == "__main__":
    main()
