"""Levels: `mazewise solve` beside a solver written for these levels, and `mazewise check`."""

import argparse
import random
from functools import partial
from pathlib import Path

import levels
import mazes
from harness import (
    MAZEWISE,
    PEERS,
    Command,
    Run,
    agree,
    build,
    cached,
    heading,
    megabytes,
    ms,
    peak_bytes,
    row,
    run,
    summary,
    times,
    verify_route,
)

PEER_STOPS_AT = (60.0, 8 << 30)


def quickest(command: Command, stop_at: tuple[float, int] | None = None) -> Run:
    """The best of three runs, unless the first is stopped."""
    runs = [run(command, stop_at=stop_at)]
    if runs[0].output is not None:
        runs += [run(command, stop_at=stop_at) for _ in range(2)]
    return min(runs, key=lambda it: it.seconds)


def solving(seeds: list[int]) -> None:
    heading("Solving", ["Level", "Answer", "Rival, ms", "mazewise, ms", "Speed-up", "mazewise, MB"])
    ratios = []
    stopped = 0
    for family, make in levels.FAMILIES.items():
        for seed in seeds:
            level = cached(f"{family}-{seed}.toml", partial(make, random.Random(seed)))
            ours = quickest([MAZEWISE, "solve", level])
            peer = quickest([PEERS, "level", level], PEER_STOPS_AT)
            answer = str(ours.output)
            if peer.output is None:
                stopped += 1
                if not verify_route(level, answer):
                    answer += " (unchecked)"
                figures = [f"stopped after {ms(peer.seconds)}", ms(ours.seconds), "–"]
            else:
                agree(level.name, ours.output, peer.output)
                ratios.append(peer.seconds / ours.seconds)
                figures = [ms(peer.seconds), ms(ours.seconds), times(ratios[-1])]
            row([f"{family} {seed}", answer, *figures, megabytes(peak_bytes([MAZEWISE, "solve", level]))])
    if ratios:
        summary(ratios)
    print(f"\nThe rival was stopped on {stopped} of {stopped + len(ratios)} rows. A stopped row is not in the mean.")


def dungeon(seed: int, doors: int) -> str:
    """A 64×64 hall with 8 consumed keys and closets behind doors. Any order works, so none can be skipped."""
    rng = random.Random(seed)
    grid = mazes.clear_corners(mazes.scatter(64, rng, {"#": 0.2}), 4)
    spots = rng.sample([(r, c) for r in range(6, 58, 4) for c in range(6, 58, 4)], 8 + doors)
    for nth, (r, c) in enumerate(spots):
        grid[r][c] = "a" if nth < 8 else "A"
    return levels.toml(grid, levels.across(grid) + "consume_keys = true\n")


def small(seed: int) -> str:
    rng = random.Random(seed)
    grid = mazes.clear_corners(mazes.scatter(10, rng, {"#": 0.15, "X": 0.1, "%": 0.02, "a": 0.02, "A": 0.03}), 2)
    rules = "consume_keys = true\n[shield]\nticks = 3\n[[patrol]]\npath = [[4, 4], [4, 5], [4, 6], [4, 5]]\n"
    return levels.toml(grid, levels.across(grid) + rules)


def checking() -> None:
    heading("Checking", ["Job", "Result", "mazewise, ms"])
    jobs: dict[str, list[Path]] = {
        "64×64, 8 consumed keys, 10 doors": [cached("check-dungeon.toml", partial(dungeon, 1, 10))],
        "1,000 levels of 10×10": [cached(f"check-small-{seed}.toml", partial(small, seed)) for seed in range(1000)],
    }
    for job, files in jobs.items():
        checked = run([MAZEWISE, "check", *files])
        row([job, (checked.output or "").split(": ")[-1], ms(checked.seconds)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="*", default=[1, 2, 3])
    options = parser.parse_args()
    build("mazewise-cli", "peers")
    if options.seeds:
        solving(options.seeds)
    checking()


if __name__ == "__main__":
    main()
