"""Every pair of rules on a large map, random triples on a smaller one, idle things, and dear turns."""

import argparse
import itertools
import os
import random
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import levels
import mazes
from harness import (
    MAZEWISE,
    agree,
    build,
    cached,
    heading,
    measure,
    megabytes,
    ms,
    row,
    side_by_side,
    times,
    verify_route,
)
from pair_levels import MORE_RULES, RULES, level

MOST_SECONDS = 20
INVALID = 2


def mixes(title: str, side: int, seed: int, chosen: Sequence[Sequence[str]]) -> None:
    results = []
    for rules in chosen:
        path = cached(f"pair-{side}-{seed}-{'-'.join(rules)}.toml", partial(level, side, seed, rules))
        result = measure([MAZEWISE, "solve", path, "--time-limit", str(MOST_SECONDS)], quiet=True)
        # Some rules clash, as octile moves do with a clock.
        if result.status == INVALID:
            continue
        if result.status == 0:
            verify_route(path, result.output)
        results.append((result, rules))
    results.sort(key=lambda it: -it[0].seconds)
    heading(title, ["Rules", "Answer", "Seconds", "Peak MB"])
    for result, rules in results[:10]:
        answer = result.output if result.status == 0 else "stopped"
        row([", ".join(rules), answer, f"{result.seconds:.2f}", megabytes(result.peak_bytes)])
    quick = sum(result.seconds <= 1 for result, _ in results)
    peak = megabytes(max(result.peak_bytes for result, _ in results))
    print(f"\n{quick} of {len(results)} take at most 1 s. The most memory is {peak} MB.")


def with_corner(text: str, patch: Sequence[str], legend: str) -> str:
    """Writes `patch` over the lower left corner of a level's map, which no best route goes near."""
    lines = text.split("\n")
    end = lines.index("'''")
    for nth, part in enumerate(patch, end - len(patch)):
        lines[nth] = part + lines[nth][len(part) :]
    return "\n".join(lines).replace("[legend]", f"[legend]\n{legend}")


def idle(seed: int) -> None:
    things = {
        "a walled-off door": (["###", "Aa#"], ""),
        "a door and its key": (["A.a"], ""),
        "a crate": ([".K.", "..."], "K = { block = true }"),
        "a floor that crumbles": (["="], '"=" = { crumble = true }'),
    }
    heading("Something that the best route never meets, 1000×1000", ["Level", "Without, ms", *things])
    for rule in "mud", "turning", "ice", "lever":
        plain = level(1000, seed, [rule])
        texts = [plain, *(with_corner(plain, *thing) for thing in things.values())]
        paths = [cached(f"idle-{seed}-{rule}-{nth}.toml", partial(str, text)) for nth, text in enumerate(texts)]
        first, *others = side_by_side([[MAZEWISE, "solve", path] for path in paths], Path(os.devnull), 7)
        agree(rule, first.output, *(other.output for other in others))
        row([rule, ms(first.seconds), *(times(other.seconds / first.seconds) for other in others)])


def turns(seed: int) -> None:
    rng = random.Random(seed)
    grids = {
        "a maze with loops, 141×141": mazes.sprinkle(mazes.corridors(141, rng, 1), rng, "#", ".", 0.1),
        "a maze with loops, 1001×1001": mazes.sprinkle(mazes.corridors(1001, rng, 1), rng, "#", ".", 0.1),
        "scattered walls, 1000×1000": mazes.scatter(1000, rng, {"#": 0.25}),
        "rooms, 1000×1000": mazes.rooms(1000, rng, [1, 1, 2]),
    }
    heading("Turns", ["Map", "At 1 a turn, ms", "At 1000, ms", "Slower by"])
    for nth, (name, grid) in enumerate(grids.items()):
        grid = mazes.clear_corners(grid, 4)
        texts = [levels.toml(grid, f"{levels.across(grid)}[turning]\nticks = {ticks}\n") for ticks in (1, 1000)]
        paths = [cached(f"turns-{seed}-{nth}-{it}.toml", partial(str, text)) for it, text in enumerate(texts)]
        cheap, dear = side_by_side([[MAZEWISE, "solve", path] for path in paths], Path(os.devnull), 9)
        for path, result in zip(paths, (cheap, dear), strict=True):
            verify_route(path, str(result.output))
        row([name, ms(cheap.seconds), ms(dear.seconds), times(dear.seconds / cheap.seconds)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--triples", type=int, default=300)
    parser.add_argument("--only", choices=["pairs", "triples", "idle", "turns"], nargs="+")
    options = parser.parse_args()
    build("mazewise-cli")
    rng = random.Random(options.seed)
    triples = [rng.sample(RULES + MORE_RULES, 3) for _ in range(options.triples)]
    parts = {
        "pairs": partial(mixes, "Pairs, 1000×1000", 1000, options.seed, list(itertools.combinations(RULES, 2))),
        "triples": partial(mixes, "Triples, 300×300", 300, options.seed, triples),
        "idle": partial(idle, options.seed),
        "turns": partial(turns, options.seed),
    }
    for name in options.only or parts:
        parts[name]()


if __name__ == "__main__":
    main()
