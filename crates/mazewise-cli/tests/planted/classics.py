"""A separate solver for each problem in examples/problems, whose name is the argument. A second may plant a mistake."""

import heapq
import json
import sys

problem, mistake = [*sys.argv[1:], ""][:2]
text = sys.stdin.read()
words = iter(text.split())
# Not the order in which mazewise tries them, so that its own route is seldom the one given.
MOVES = {"R": (0, 1), "L": (0, -1), "D": (1, 0), "U": (-1, 0)}


def numbers(count):
    return [int(next(words)) for _ in range(count)]


def grid(rows):
    return {(r, c): symbol for r, row in enumerate(rows) for c, symbol in enumerate(row)}


def find(cells, symbol):
    return next(cell for cell in cells if cells[cell] == symbol)


def beside(cell):
    return [(cell[0] + dr, cell[1] + dc) for dr, dc in MOVES.values()]


def dijkstra(start, moves, time=0):
    times, heap = {}, [(time, start)]
    while heap:
        time, state = heapq.heappop(heap)
        if state not in times:
            times[state] = time
            for arrival in moves(state, time):
                heapq.heappush(heap, arrival)
    return times


def distances(cells, start, wall):
    return dijkstra(start, lambda at, time: [(time + 1, to) for to in beside(at) if cells.get(to, wall) != wall])


def descend(to_go, cell, order):
    while to_go[cell]:
        steps = {letter: (cell[0] + MOVES[letter][0], cell[1] + MOVES[letter][1]) for letter in order}
        letter = next(letter for letter in order if to_go.get(steps[letter]) == to_go[cell] - 1)
        cell = steps[letter]
        yield letter, cell


def dungeon_master():
    while (size := numbers(3))[0]:
        cells = {(z, *at): it for z in range(size[0]) for at, it in grid([next(words) for _ in range(size[1])]).items()}

        def moves(at, time, cells=cells):
            around = [(at[0], *to) for to in beside(at[1:])] + [(at[0] + dz, *at[1:]) for dz in (-1, 1)]
            return [(time + 1, to) for to in around if cells.get(to, "#") != "#"]

        time = dijkstra(find(cells, "S"), moves).get(find(cells, "E"))
        print("Trapped!" if time is None else f"Escaped in {time} minute(s).")


def cell_by_cell():
    (n,) = numbers(1)
    to_go = distances(grid([numbers(n) for _ in range(n)]), (n - 1, n - 1), 1)
    path = [(0, 0)] + [cell for _, cell in descend(to_go, (0, 0), "RLDU")]
    print(*(path[:1] + path[2:] if mistake else path), sep="\n")


def first_route():
    cells = grid(words)
    print(
        *(letter for letter, _ in descend(distances(cells, max(cells), "1"), (0, 0), "RDLU" if mistake else "DLRU")),
        sep="",
    )


def labyrinth():
    cells = grid([next(words) for _ in range(numbers(2)[0])])
    to_go, start = distances(cells, find(cells, "B"), "#"), find(cells, "A")
    if start not in to_go:
        return print("NO")
    route = "".join(letter for letter, _ in descend(to_go, start, "RLDU"))
    print("YES", len(route), route[::-1] if mistake else route, sep="\n")


def count_routes():
    cells = grid([next(words) for _ in range(numbers(2)[0])])
    times, counts = distances(cells, find(cells, "S"), "#"), {}
    for cell, time in times.items():
        counts[cell] = sum(counts[it] for it in beside(cell) if times.get(it) == time - 1) or 1
    print(counts.get(find(cells, "T"), 0) % 1_000_000_007)


def knight_table():
    rows, columns, x, y = numbers(4)
    jumps = [(a, b) for a in range(-2, 3) for b in range(-2, 3) if abs(a * b) == 2]
    times = dijkstra(
        (x - 1, y - 1),
        lambda at, t: [
            (t + 1, (at[0] + a, at[1] + b)) for a, b in jumps if 0 <= at[0] + a < rows and 0 <= at[1] + b < columns
        ],
    )
    for r in range(rows):
        print(*(times.get((r, c), -1) for c in range(columns)))


def meteor_shower():
    ruined = {}
    for x, y, t in (numbers(3) for _ in range(numbers(1)[0])):
        for cell in [(x, y), *beside((x, y))]:
            ruined[cell] = min(t, ruined.get(cell, t))

    def moves(at, time):
        return [
            (time + 1, to) for to in beside(at) if at in ruined and min(to) >= 0 and time + 1 < ruined.get(to, 9999)
        ]

    times = dijkstra((0, 0), moves) if ruined.get((0, 0), 1) else {}
    print(min((time for cell, time in times.items() if cell not in ruined), default=-1))


def remove_obstacles():
    cells, k = grid(json.loads(next(words))), numbers(1)[0]

    def moves(state, time):
        after = [(to, state[1] + cells[to]) for to in beside(state[0]) if to in cells]
        return [(time + 1, it) for it in after if it[1] <= min(k, 80)]

    print(min((time for (at, _), time in dijkstra(((0, 0), 0), moves).items() if at == max(cells)), default=-1))


def rising_water():
    (n,) = numbers(1)
    cells = grid([numbers(n) for _ in range(n)])
    times = dijkstra(
        (0, 0), lambda at, time: [(max(time, cells[to]), to) for to in beside(at) if to in cells], cells[0, 0]
    )
    print(times[n - 1, n - 1])


def portal_queries():
    rows, columns, k = numbers(3)
    cells = grid([numbers(columns) for _ in range(rows)])
    portals = {(x - 1, y - 1): (u - 1, v - 1) for x, y, u, v in (numbers(4) for _ in range(k))}

    def moves(at, time):
        return [(time + cells[to], portals.get(to, to)) for to in beside(at) if cells.get(to)]

    for a, b, c, d in (numbers(4) for _ in range(numbers(1)[0])):
        time = dijkstra((a - 1, b - 1), moves).get((c - 1, d - 1), -1)
        print((time + 2**31) % 2**32 - 2**31 if mistake else time)


globals()[problem.replace("-", "_")]()
