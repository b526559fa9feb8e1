"""Large levels with tiles that move, count and change. `baseline_puzzles.cpp` has a solver for each family alone."""

import random
from collections.abc import Callable

from levels import toml
from mazes import Grid, clear_corners, corridors, scatter, sprinkle


def ends(grid: Grid) -> Grid:
    clear_corners(grid, 6)
    grid[0][0], grid[-1][-1] = "S", "T"
    return grid


def place(grid: Grid, rng: random.Random, symbol: str, top: int, left: int, side: int) -> None:
    while grid[r := top + rng.randrange(side)][c := left + rng.randrange(side)] != ".":
        pass
    grid[r][c] = symbol


def ice(rng: random.Random, n: int = 1000) -> str:
    return toml(ends(scatter(n, rng, {"#": 0.08, "_": 0.91})), 'slides = "instant"\n[legend]\n"_" = { ice = true }\n')


def stairs(rng: random.Random, n: int = 1000) -> str:
    """Nine floors side by side, with ledges. Stairs lead from each to the next."""
    grid, side = ends(scatter(n, rng, {"#": 0.15, "v": 0.15})), n // 3
    for line in (side, 2 * side):
        for i in range(n):
            grid[line][i] = grid[i][line] = "#"
    for floor, name in enumerate("ghijklmn"):
        for end in (floor, floor + 1):
            place(grid, rng, name, end // 3 * side + 1, end % 3 * side + 1, side - 1)
    links = "".join(f'{name} = {{ link = "{name}" }}\n' for name in "ghijklmn")
    return toml(grid, '[legend]\nv = { enter = ["down"] }\n' + links)


def levers(rng: random.Random, n: int = 700) -> str:
    """Three levers. Each opens the gates of one kind and shuts those of another."""
    grid = scatter(n, rng, {"#": 0.2} | dict.fromkeys("GHIJKL", 0.07) | dict.fromkeys("ghi", 0.004))
    rules = "[counters]\ng = 0\nh = 0\ni = 0\n[legend]\n"
    for name, on, off in zip("ghi", "GHI", "JKL", strict=True):
        rules += f'{name} = {{ toggle = "{name}" }}\n'
        rules += f"{on} = {{ needs = {{ {name} = 1 }} }}\n{off} = {{ needs = {{ {name} = [0, 0] }} }}\n"
    return toml(ends(clear_corners(grid, n // 20)), rules)


def turning(rng: random.Random, n: int = 1000) -> str:
    return toml(ends(scatter(n, rng, {"#": 0.25})), '[turning]\nticks = 3\nfacing = "right"\n')


def fire(rng: random.Random, n: int = 1000) -> str:
    grid = ends(scatter(n, rng, {"#": 0.3}))
    for _ in range(6):
        place(grid, rng, "*", n // 4, n // 4, n // 2)
    return toml(grid, 'fire_every = 8\n[legend]\n"*" = { fire = true }\n')


def health(rng: random.Random, n: int = 700) -> str:
    rules = "[counters]\nhealth = { start = 12, min = 1, max = 12 }\n"
    rules += '[legend]\n"!" = { add = { health = -1 } }\nh = { set = { health = 12 } }\n'
    return toml(ends(scatter(n, rng, {"#": 0.15, "!": 0.45, "h": 0.002})), rules)


def coins(rng: random.Random, n: int = 201) -> str:
    grid = ends(sprinkle(corridors(n, rng, 1), rng, "#", ".", 0.05))
    for _ in range(16):
        place(grid, rng, "o", 0, 0, n)
    legend = "[legend]\no = { add = { coins = 1 }, once = true }\n"
    return toml(grid, 'needs = { coins = "all" }\n[counters]\ncoins = 0\n' + legend)


def restless(rng: random.Random, n: int = 1000) -> str:
    """Pulses, and no waiting."""
    rules = 'waiting = false\n[legend]\n"^" = { pulse = [1, 1, 1, 0, 0] }\n"~" = { pulse = [0, 0, 1, 1, 1] }\n'
    return toml(ends(scatter(n, rng, {"#": 0.18, "^": 0.25, "~": 0.25})), rules)


def blocks(rng: random.Random, n: int = 10, count: int = 4) -> str:
    """Blocks, dragged off their plates at random so that they can be pushed back."""
    while True:
        grid = scatter(n, rng, {"#": 0.25})
        floor = [(r, c) for r in range(n) for c in range(n) if grid[r][c] == "."]
        walker, *plates = rng.sample(floor, count + 1)
        at = set(plates)
        for _ in range(40 * n):
            (r, c), (dr, dc) = walker, rng.choice([(0, 1), (1, 0), (0, -1), (-1, 0)])
            if (r + dr, c + dc) in floor and (r + dr, c + dc) not in at:
                walker = r + dr, c + dc
                at = at - {(r - dr, c - dc)} | {(r, c)} if (r - dr, c - dc) in at else at
        if not {*plates} & {*at, walker}:
            for symbol, cells in {"p": plates, "K": at, "S": [walker]}.items():
                for r, c in cells:
                    grid[r][c] = symbol
            legend = '[legend]\nK = { block = true }\np = { plate = "weight" }\n'
            return toml(grid, 'needs = { weight = "all" }\n' + legend)


FAMILIES: dict[str, Callable[..., str]] = {
    it.__name__: it for it in (ice, stairs, levers, turning, fire, health, coins, restless, blocks)
}
