"""Moving AI maps: `mazewise batch` beside the pathfinding crate's A*, on 200 evenly spaced queries each."""

import argparse
import json
import math
import random
import statistics
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from harness import MAZEWISE, PEERS, SCRATCH, Command, add_beside, agree, build, heading, ms, row, run, summary, times

MAPS = ["brc202d", "Aftershock", "Paris_1_512", "maze512-1-0", "random512-10-0", "16room_000"]
QUERIES = 200
FLAGS = {
    "octile": [],
    "four-way": ["--diagonals", "none", "--no-compare"],
    "weighted": ["--diagonals", "octile", "--format", "map", "--no-compare"],
}


def chosen_rows(folder: Path, name: str) -> list[str]:
    rows = [line for line in (folder / f"{name}.map.scen").read_text().splitlines()[1:] if line.strip()]
    return [rows[nth * len(rows) // QUERIES] for nth in range(QUERIES)]


def weighted(source: Path) -> Path:
    """The map with each 8×8 patch of floor given a cost from 1 to 5."""
    rng, rows = random.Random(1), source.read_text().splitlines()[4:]
    costs = [rng.choices("11235", k=len(rows[0])) for _ in rows]
    cells = [[costs[r // 8][c // 8] if t in ".GS" else "#" for c, t in enumerate(line)] for r, line in enumerate(rows)]
    path = SCRATCH / f"{source.stem}-weighted.txt"
    path.write_text("".join("".join(line) + "\n" for line in cells))
    return path


@dataclass
class Batch:
    setup: float
    search: float
    times: list[float]


def batches(commands: Sequence[Command], threads: int) -> list[Batch]:
    """The median seconds of each command. They take turns, so that a noisy moment hits them all."""
    flags = ["--json", "--threads", str(threads)]
    turns = [[json.loads(run([*command, *flags]).output or "") for command in commands] for _ in range(3)]
    medians = []
    for command, reports in zip(commands, zip(*turns, strict=True), strict=True):
        agree(command, [], reports[0]["mismatched_lines"] or [])
        setup = statistics.median(report["setup_seconds"] for report in reports)
        search = statistics.median(report["search_seconds"] for report in reports)
        medians.append(Batch(setup, search, reports[0]["times"]))
    return medians


def each_query(seconds: float) -> str:
    return f"{seconds / QUERIES * 1e6:,.0f}"


def table(folder: Path, kind: str, beside: Path | None) -> None:
    columns = ["Map", "A*, µs a query", "mazewise, µs", "Speed-up", "Set-up, ms", "Speed-up with set-up"]
    columns += ["Set-up, A* queries", "Two threads"]
    programs = [MAZEWISE]
    if beside:
        columns += ["Other build, µs", "Other ÷ this", "Other ÷ this, with set-up"]
        programs.append(beside)
    heading(kind.capitalize(), columns)
    ratios: defaultdict[str, list[float]] = defaultdict(list)

    def noted(label: str, ratio: float) -> str:
        ratios[label].append(ratio)
        return times(ratio)

    for name in MAPS:
        source = weighted(folder / f"{name}.map") if kind == "weighted" else folder / f"{name}.map"
        few = SCRATCH / "few.scen"
        many = SCRATCH / "many.scen"
        for scenario, repeats in ((few, 1), (many, 1 if kind == "weighted" else 50)):
            scenario.write_text("\n".join(["version 1", *chosen_rows(folder, name) * repeats]) + "\n")
        peer, *lengths = map(float, (run([PEERS, kind, source, few]).output or "").split())
        ours, *others = batches([[program, "batch", source, few, *FLAGS[kind]] for program in programs], 1)
        for batch in (ours, *others):
            agree(name, True, all(math.isclose(a, b, abs_tol=1e-5) for a, b in zip(batch.times, lengths, strict=True)))
        one, two = (batches([[MAZEWISE, "batch", source, many, *FLAGS[kind]]], n)[0].search for n in (1, 2))
        whole = ours.setup + ours.search
        cells = [name, each_query(peer), each_query(ours.search), noted("Without set-up", peer / ours.search)]
        cells += [ms(ours.setup), noted(f"With set-up, on these {QUERIES} queries", peer / whole)]
        cells += [f"{ours.setup / peer * QUERIES:.0f}", times(one / two)]
        for other in others:
            cells += [each_query(other.search), noted("Beside the other build", other.search / ours.search)]
            cells.append(noted("Beside the other build, with set-up", (other.setup + other.search) / whole))
        row(cells)
    for label, column in ratios.items():
        summary(column, label)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help=f"holds the .map and .map.scen files of {', '.join(MAPS)}")
    parser.add_argument("--kinds", nargs="+", choices=list(FLAGS), default=list(FLAGS))
    add_beside(parser)
    options = parser.parse_args()
    build("mazewise-cli", "peers")
    for kind in options.kinds:
        table(options.folder, kind, options.beside)


if __name__ == "__main__":
    main()
