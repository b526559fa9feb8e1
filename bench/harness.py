"""What the benchmarks share: building, timing a whole process, and printing tables."""

import argparse
import json
import os
import resource
import shutil
import signal
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", HERE.parent / "target"))
SCRATCH = TARGET / "bench"
MAZEWISE = TARGET / "release" / "mazewise"
PEERS = TARGET / "release" / "peers"

SMALL_PARENT = """
import os, signal, sys, time
began = time.perf_counter()
child = os.posix_spawnp(sys.argv[2], sys.argv[2:], {})
signal.signal(signal.SIGALRM, lambda *_: os.kill(child, signal.SIGKILL))
signal.alarm(int(sys.argv[1]))
_, status, usage = os.wait4(child, 0)
signal.alarm(0)
print()
print(time.perf_counter() - began, usage.ru_maxrss, os.waitstatus_to_exitcode(status))
"""

Command = Sequence[str | Path]


@dataclass
class Run:
    seconds: float
    #: None if the process was stopped or failed.
    output: str | None


@dataclass
class Measured:
    seconds: float
    output: str
    peak_bytes: int
    #: The exit status, or minus the signal that ended the process.
    status: int


def build(*packages: str) -> None:
    """One package at a time, so that the program gets the features that users' builds do."""
    SCRATCH.mkdir(parents=True, exist_ok=True)
    for package in packages:
        subprocess.run(["cargo", "build", "--quiet", "--release", "--locked", "-p", package], cwd=HERE, check=True)


def cached(name: str, make: Callable[[], str]) -> Path:
    path = SCRATCH / name
    if not path.exists():
        SCRATCH.mkdir(parents=True, exist_ok=True)
        path.with_suffix(".part").write_text(make())
        path.with_suffix(".part").replace(path)
    return path


def run(
    command: Command, stdin: Path = Path(os.devnull), stop_at: tuple[float, int] | None = None, quiet: bool = False
) -> Run:
    """Times a process from before it starts until it has gone. `stop_at` is seconds and bytes."""
    with stdin.open("rb") as source, open(os.memfd_create("output"), "w+b") as sink:
        actions: list[tuple[object, ...]] = [
            (os.POSIX_SPAWN_DUP2, source.fileno(), 0),
            (os.POSIX_SPAWN_DUP2, sink.fileno(), 1),
        ]
        if quiet:
            actions.append((os.POSIX_SPAWN_OPEN, 2, os.devnull, os.O_WRONLY, 0))
        arguments, environment, timer = [str(word) for word in command], dict(os.environ), None
        began = time.perf_counter()
        process = os.posix_spawnp(arguments[0], arguments, environment, file_actions=actions)
        if stop_at:
            resource.prlimit(process, resource.RLIMIT_AS, (stop_at[1], stop_at[1]))
            timer = threading.Timer(stop_at[0], os.kill, (process, signal.SIGKILL))
            timer.start()
        _, status = os.waitpid(process, 0)
        seconds = time.perf_counter() - began
        if timer:
            timer.cancel()
        sink.seek(0)
        return Run(seconds, sink.read().decode().strip() if os.WIFEXITED(status) else None)


def side_by_side(commands: Sequence[Command], stdin: Path, rounds: int) -> list[Run]:
    """The median time of each command. They take turns, so that a noisy moment hits them all."""
    # Later rounds would only repeat the first one's notes on standard error.
    runs = [[run(command, stdin, quiet=nth > 0) for command in commands] for nth in range(rounds)]
    return [Run(statistics.median(it.seconds for it in own), own[0].output) for own in zip(*runs, strict=True)]


def measure(command: Command, stdin: Path = Path(os.devnull), stop_after: int = 0, quiet: bool = False) -> Measured:
    """Measured from a fresh, small parent, since a child's peak counts that of the process that started it."""
    printed = (
        run([sys.executable, "-IS", "-c", SMALL_PARENT, str(stop_after), *command], stdin, quiet=quiet).output or ""
    )
    output, _, figures = printed.rpartition("\n")
    seconds, kilobytes, status = figures.split()
    return Measured(float(seconds), output.strip(), 1024 * int(kilobytes), int(status))


def peak_bytes(command: Command, stdin: Path = Path(os.devnull)) -> int:
    return measure(command, stdin).peak_bytes


def add_beside(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--beside",
        type=lambda name: Path(shutil.which(name) or name).resolve(),
        metavar="PROGRAM",
        help="another build of mazewise to time in the same turns; a ratio above 1 means that this one is faster",
    )


def agree(what: object, *answers: object) -> None:
    if None in answers or any(answer != answers[0] for answer in answers):
        sys.exit(f"the answers for {what} differ: {answers}")


def verify_route(level: Path, answer: str, limits: Sequence[str] = (), ends: Sequence[str] = ()) -> bool:
    """Checks that the route from `solve` is valid and takes this time. False if there is no route to check."""
    if answer == "-1":
        return False
    route = json.loads(run([MAZEWISE, "solve", level, "--json", *limits, *ends]).output or "{}").get("route")
    if route is None:
        return False
    route_file = SCRATCH / "route.txt"
    route_file.write_text(route)
    # The time limit cuts short only the search that `verify` makes for comparison.
    verdict = run([MAZEWISE, "verify", level, "--json", "--route-file", route_file, "--time-limit", "0.001", *ends])
    agree(level.name, float(answer), json.loads(verdict.output or "")["time"])
    return True


def heading(title: str, columns: Sequence[str]) -> None:
    print(f"\n### {title}\n")
    row(columns)
    print("|---" + "|--:" * (len(columns) - 1) + "|")


def row(cells: Iterable[str]) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def ms(seconds: float) -> str:
    return f"{seconds * 1e3:,.{1 if seconds < 0.1 else 0}f}"


def megabytes(size: int) -> str:
    return f"{size / 1e6:,.0f}"


def times(ratio: float) -> str:
    decimals = 2 if ratio < 2 else 1 if ratio < 100 else 0
    return f"{ratio:,.{decimals}f}×"


def summary(ratios: Sequence[float], label: str = "") -> None:
    opening = f"{label}: geometric" if label else "Geometric"
    print(f"\n{opening} mean {times(statistics.geometric_mean(ratios))}, least {times(min(ratios))}.", flush=True)
