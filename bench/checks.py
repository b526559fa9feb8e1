"""`check` on ordinary mixes of rules, on a dungeon of three floors and on a room with blocks."""

import argparse
import json
import random
from collections.abc import Callable
from functools import partial
from pathlib import Path

from harness import MAZEWISE, SCRATCH, agree, build, cached, heading, measure, megabytes, row, run
from mixes import MIXES

Cell = tuple[int, int]

DUNGEON_RULES = """consume_keys = ["small"]
[counters]
coins = 0
x = 0
y = 0
z = 0
[legend]
k = { key = "small" }
K = { door = "small" }
o = { add = { coins = 1 }, once = true }
v = { enter = ["down"] }
"<" = { link = "first" }
">" = { link = "second" }
x = { toggle = "x" }
y = { toggle = "y" }
z = { toggle = "z" }
U = { needs = { x = 1 } }
V = { needs = { y = 1 } }
W = { needs = { z = 1 } }
"""


def drawn(grid: list[list[str]]) -> str:
    return "map = '''\n" + "\n".join(map("".join, grid)) + "\n'''\n"


def dungeon(seed: int) -> str:
    """Three floors of 3×9 rooms, one above another on a 100×100 map. Each lock's key lies in an earlier room."""
    rng = random.Random(seed)
    grid = [["#"] * 100 for _ in range(100)]

    def put(room: Cell, symbol: str) -> None:
        cells = [(11 * room[0] + r, 11 * room[1] + c) for r in range(2, 10) for c in range(2, 10)]
        r, c = rng.choice([(r, c) for r, c in cells if grid[r][c] == "."])
        grid[r][c] = symbol

    def gap(one: Cell, other: Cell) -> Cell:
        """The middle of the wall between two rooms."""
        r, c = (11 * max(a, b) + 5 * (a == b) for a, b in zip(one, other, strict=True))
        return r, c

    order: list[Cell] = []
    doorways: list[tuple[int, Cell]] = []
    for floor in range(3):
        rooms = [(3 * floor + r, c) for r in range(3) for c in range(9)]
        for r, c in rooms:
            for line in grid[11 * r + 1 : 11 * r + 11]:
                line[11 * c + 1 : 11 * c + 11] = "." * 10
        joined = [rng.choice(rooms)]
        if floor:
            put(order[-1], "<>"[floor - 1])
            put(joined[0], "<>"[floor - 1])
        while len(joined) < len(rooms):
            pairs = [
                (a, b) for a in joined for b in rooms if b not in joined and abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1
            ]
            old, new = rng.choice(pairs)
            r, c = gap(old, new)
            grid[r][c] = "."
            doorways.append((len(order) + len(joined), (r, c)))
            joined.append(new)
        for upper in rng.sample(rooms[:18], 3):
            r, c = gap(upper, (upper[0] + 1, upper[1]))
            grid[r][c + 2] = "v"
        order += joined
    locks = [*zip("k" * 8, "K" * 8, strict=True), *zip("abcdxyz", "ABCDUVW", strict=True)]
    for (key, door), (rooms_before, (r, c)) in zip(locks, rng.sample(doorways, len(locks)), strict=True):
        grid[r][c] = door
        put(rng.choice(order[:rooms_before]), key)
    for _ in range(20):
        put(rng.choice(order), "o")
    put(order[0], "S")
    put(order[-1], "T")
    return drawn(grid) + DUNGEON_RULES


def blocks(seed: int) -> str:
    """An open 10×10 room, with blocks and plates away from its edges."""
    grid = [["."] * 10 for _ in range(10)]
    cells = random.Random(seed).sample([(r, c) for r in range(2, 8) for c in range(2, 8)], 7)
    for (r, c), symbol in zip(cells, "SKKKppp", strict=True):
        grid[r][c] = symbol
    return drawn(grid) + 'needs = { on = "all" }\n[legend]\nK = { block = true }\np = { plate = "on" }\n'


def confirm(level: Path, report: dict[str, dict[str, object]]) -> None:
    """The way into a soft-lock must break no rule, and end where the report says."""
    route = SCRATCH / "softlock.txt"
    route.write_text(str(report["softlock"]["route"]))
    replay = run([MAZEWISE, "verify", level, "--json", "--route-file", route]).output or ""
    violation = json.loads(replay)["violation"]
    agree(
        level.name,
        (violation["rule"] in ("goal", "needs", "keys"), violation["cell"]),
        (True, report["softlock"]["cell"]),
    )


def report(name: str, make: Callable[[], str], seconds: int) -> None:
    level = cached(f"check-{'-'.join(name.replace(',', '').split())}.toml", make)
    result = measure([MAZEWISE, "check", level, "--json", "--time-limit", str(seconds)], stop_after=2 * seconds)
    found = json.loads(result.output)
    verdict = f"{found['limit']} limit" if found["passed"] is None else "passed" if found["passed"] else "no route"
    if found["softlock"]:
        confirm(level, found)
        verdict = f"{len(found['softlocks'])}{'' if found['has_every_softlock'] else '+'} ways to get stuck"
    caveats = ["first not proved quickest"] * (not found["has_quickest_softlock"])
    row([name, ", ".join([verdict, *caveats]), f"{result.seconds:.2f}", megabytes(result.peak_bytes)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3])
    parser.add_argument("--sides", type=int, nargs="*", default=[60, 190], help="of the mixes")
    parser.add_argument("--time-limit", type=int, default=60, metavar="SECONDS")
    options = parser.parse_args()
    build("mazewise-cli")
    heading("Checking", ["Level", "Verdict", "Seconds", "Peak MB"])
    for seed in options.seeds:
        report(f"dungeon {seed}", partial(dungeon, seed), options.time_limit)
        report(f"3 blocks {seed}", partial(blocks, seed), options.time_limit)
    for side in options.sides:
        for name in (name for name in MIXES if name.startswith("check")):
            for seed in options.seeds:
                report(f"{name} {seed}, side {side}", partial(MIXES[name].text, seed, side), options.time_limit)


if __name__ == "__main__":
    main()
