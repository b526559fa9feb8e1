"""Rules written as scripts: the whole `mazewise solve --rules` process, beside C++ written for each family alone."""

import argparse
import math
import random
import subprocess
import sys
from functools import partial
from pathlib import Path

from harness import (
    HERE,
    MAZEWISE,
    SCRATCH,
    Command,
    agree,
    build,
    cached,
    heading,
    measure,
    megabytes,
    ms,
    row,
    side_by_side,
    summary,
    times,
)
from script_maps import FAMILIES

BASELINE = SCRATCH / "scripts"
SCRIPTS = HERE.parent / "examples" / "scripts"
REFERENCE = HERE.parent / "crates" / "mazewise-script" / "tests" / "reference.py"
SAMPLE = "S....\n.##.#\n..#..\n#..#.\n...#T\n"


def peak_bytes(command: Command, level: Path) -> int:
    """From GNU time, since a child of Python inherits a peak that is above the rival's own."""
    with level.open() as source:
        timed = subprocess.run(["time", "-f", "%M", *map(str, command)], stdin=source, capture_output=True, check=True)
    return 1024 * int(timed.stderr.split()[-1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("families", nargs="*", default=list(FAMILIES))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=11)
    parser.add_argument(
        "--cpython", type=int, default=0, metavar="SECONDS", help="also run CPython, for at most this long"
    )
    options = parser.parse_args()
    build("mazewise-cli")
    subprocess.run(
        ["g++", "-O3", "-march=native", "-std=c++17", "-o", BASELINE, HERE / "baseline_scripts.cpp"], check=True
    )

    columns = ["Family", "C++, ms", "mazewise, ms", "Speed-up", "With route, ms", "C++, MB", "mazewise, MB"]
    heading("Scripts", columns + ["CPython ÷ us"] * bool(options.cpython))
    ratios = []
    for family in options.families:
        level = cached(f"script-{family}-{options.seed}.txt", partial(FAMILIES[family], random.Random(options.seed)))
        solve: Command = [MAZEWISE, "solve", "--rules", SCRIPTS / f"{family}.py"]
        rival, ours, routed = side_by_side([[BASELINE, family], solve, [*solve, "--json"]], level, options.rounds)
        agree(family, True, math.isclose(float(rival.output or "nan"), float(ours.output or "nan"), rel_tol=1e-9))
        ratios.append(rival.seconds / ours.seconds)
        cells = [family, ms(rival.seconds), ms(ours.seconds), times(ratios[-1]), ms(routed.seconds)]
        cells += [megabytes(peak_bytes(command, level)) for command in ([BASELINE, family], solve)]
        if options.cpython:
            plain = measure([sys.executable, REFERENCE, SCRIPTS / f"{family}.py"], level, options.cpython)
            if plain.status == 0:
                agree(family, True, math.isclose(float(plain.output), float(ours.output or "nan"), rel_tol=1e-9))
            cells.append("over " * (plain.status != 0) + times(plain.seconds / ours.seconds))
        row(cells)
    summary(ratios)
    sample = cached("script-sample.txt", lambda: SAMPLE)
    (small,) = side_by_side([[MAZEWISE, "solve", "--rules", SCRIPTS / "knight.py"]], sample, options.rounds)
    print(f"A 5×5 sample takes {ms(small.seconds)} ms.")


if __name__ == "__main__":
    main()
