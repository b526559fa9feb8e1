"""Writes one ordinary level on which a general search blows up, to standard output.

usage: mixes.py NAME SEED [SIDE]

A name that begins with `check` or `earliest` is for that command, and the others are for `solve`. With seed 1, the
three `fetch_doors` levels take 655 and `fetch_shield_patrols` 625. `guarded_goal` has a guard who never leaves the
only gap.
"""

from __future__ import annotations

import random
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass

Cell = tuple[int, int]

KEYS = "abcdefghijklmnopqruvwyzαβγ"


class Map:
    """9×9 rooms with two-cell doorways in 85% of the walls, or no walls at all."""

    def __init__(self, side: int, seed: int, *, rooms: bool = True) -> None:
        self.side = side
        self.rng = random.Random(seed)
        self.grid = [["."] * side for _ in range(side)]
        self.top_lines: list[str] = []
        self.tables: list[str] = []
        self.legend: dict[str, str] = {}
        self.doorways: list[list[Cell]] = []
        if rooms:
            self.build_rooms()
        corner = [(r, c) for r in range(4) for c in range(4)]
        self.put(corner + [(~r, ~c) for r, c in corner], ".")
        self.put([(1, 1)], "S")
        self.put([(-2, -2)], "T")

    def build_rooms(self) -> None:
        lines = range(9, self.side - 1, 10)
        for line in lines:
            self.put([(line, along) for along in range(self.side)], "#")
            self.put([(along, line) for along in range(self.side)], "#")
        for line in lines:
            for low in range(0, self.side - 8, 10):
                is_near_an_end = min(line, low) < 10 or min(line, low) > self.side - 22
                for across in (True, False):
                    if self.rng.random() < 0.85 or is_near_an_end:
                        first = low + self.rng.randrange(1, 7)
                        self.doorways.append([(line, at) if across else (at, line) for at in (first, first + 1)])
                        self.put(self.doorways[-1], ".")

    def put(self, cells: Iterable[Cell], symbol: str) -> Map:
        for r, c in cells:
            self.grid[r][c] = symbol
        return self

    def random_floor(self) -> Cell:
        while True:
            r = self.rng.randrange(self.side)
            c = self.rng.randrange(self.side)
            if self.grid[r][c] == "." and r + c > 8:
                return r, c

    def scatter(self, symbols: str, count: float) -> Map:
        for _ in range(int(count)):
            self.put([self.random_floor()], self.rng.choice(symbols))
        return self

    def rule(self, text: str) -> Map:
        (self.tables if text.startswith("[") else self.top_lines).append(text)
        return self

    def hang_door(self, symbol: str) -> None:
        self.put(self.doorways.pop(self.rng.randrange(4, len(self.doorways))), symbol)

    def keys(self, count: int, doors: int = 0) -> Map:
        for key in KEYS[:count]:
            self.legend[key] = f'{{ key = "{key}" }}'
            self.legend[key.upper()] = f'{{ door = "{key}" }}'
            self.scatter(key, 1)
            for _ in range(doors):
                self.hang_door(key.upper())
        return self

    def spent_keys(self, count: int) -> Map:
        for _ in range(count):
            self.scatter("a", 1)
            self.hang_door("A")
        return self.rule("consume_keys = true")

    def shields(self, count: int, traps: float = 0.03) -> Map:
        self.scatter("X", traps * self.side**2).scatter("%", count)
        return self.rule("[shield]\nticks = 8\nrespawn = false")

    def costs(self) -> Map:
        return self.scatter("2359", 0.3 * self.side**2)

    def patrols(self, count: int) -> Map:
        """Each paces to and fro along 3 to 8 cells of floor."""
        while count:
            r, c = self.random_floor()
            down, right = self.rng.choice([(0, 1), (1, 0)])
            path = [[r + down * step, c + right * step] for step in range(3 + count % 6)]
            if all(max(row, column) < self.side and self.grid[row][column] != "#" for row, column in path):
                count -= 1
                self.rule(f"[[patrol]]\npath = {path + path[-2:0:-1]}")
        return self

    def vault(self, symbol: str) -> Map:
        """Puts a ring of `symbol` round the goal."""
        return self.put([(~r, ~c) for r in range(5) for c in range(5) if max(r, c) == 4], symbol)

    def guard(self) -> Map:
        gap = (self.side - 5, self.side - 2)
        self.vault("#").put([gap, (gap[0] - 1, gap[1])], ".")
        return self.rule(f"[[patrol]]\npath = [{list(gap)}]")

    def fetch(self) -> Map:
        """Locks the goal in the bottom left corner and moves its key to the top right, for a real detour."""
        self.grid = [["." if tile == "a" else tile for tile in row] for row in self.grid]
        self.put([(1, self.side - 2)], "a").vault("A")
        self.grid[-5:] = [row[-5:][::-1] + row[5:-5] + ["."] * 5 for row in self.grid[-5:]]
        return self

    def __str__(self) -> str:
        legend = [f'"{symbol}" = {tile}' for symbol, tile in self.legend.items()]
        rows = map("".join, self.grid)
        return "\n".join(["map = '''", *rows, "'''", *self.top_lines, *self.tables, "[legend]", *legend, ""])


@dataclass
class Mix:
    side: int
    furnish: Callable[[Map], Map]
    rooms: bool = True

    def text(self, seed: int, side: int | None = None) -> str:
        return str(self.furnish(Map(side or self.side, seed, rooms=self.rooms)))


MIXES = {
    "fetch_doors": Mix(200, lambda it: it.keys(26, 1).fetch()),
    "fetch_doors_patrols": Mix(200, lambda it: it.keys(10, 1).fetch().patrols(it.side**2 // 400)),
    "fetch_doors_shield": Mix(200, lambda it: it.keys(10, 1).shields(it.side // 10).fetch()),
    "fetch_shield_patrols": Mix(200, lambda it: it.keys(1).shields(4).fetch().patrols(6)),
    "guarded_goal": Mix(200, lambda it: it.shields(4).patrols(6).guard()),
    "climbs_costs": Mix(630, lambda it: it.costs().rule("climbs = 20")),
    "open_keys": Mix(1000, lambda it: it.keys(6).rule("collect_keys = true"), rooms=False),
    "earliest_doors": Mix(200, lambda it: it.keys(10, 3)),
    "earliest_shield_patrols": Mix(200, lambda it: it.shields(4).patrols(it.side**2 // 400)),
    "check_shields_doors": Mix(60, lambda it: it.keys(10, 1).shields(4)),
    "check_shields_body": Mix(60, lambda it: it.shields(12, 0.01).rule("[body]\nsizes = [2, 1]\nevery = 20")),
    "check_doors_climbs": Mix(60, lambda it: it.keys(10, 1).vault("A").rule("climbs = 2")),
    "check_spent_keys": Mix(60, lambda it: it.spent_keys(12).vault("A")),
    "check_spent_keys_patrols": Mix(60, lambda it: it.spent_keys(8).vault("A").patrols(6)),
}

if __name__ == "__main__":
    if len(sys.argv) not in (3, 4) or sys.argv[1] not in MIXES:
        sys.exit(f"{__doc__}\nnames: {', '.join(MIXES)}")
    sys.stdout.write(MIXES[sys.argv[1]].text(*map(int, sys.argv[2:])))
