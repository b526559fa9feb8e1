"""Prints random scripts as lines of JSON, each with what CPython makes of it. usage: random_scripts.py FIRST COUNT

A script's `results(a, b)` yields some numbers. The script that is printed has a start for each pair on which CPython raises
no error, and a move to each number. Its goal is a number that CPython gave, so its best routes must be just that many.
"""

import json
import random
import sys

from reference import Script

MAP = "S.a#1\n.B..2\n#3cT.\n..#9b\n"
PRELUDE = """
import math
from math import inf
DIGITS = [3, -1, 4, 1, -5, 9, 2, 6]
WIDE = [(i * 7919) % 1013 - 300 for i in range(1500)]
TABLE = [[r * c - 3 for c in range(4)] for r in range(3)]
RAGGED = [(1,), (2, 3), (), (4, 5, 6, 7, 8, 9, 10, 11)]
REALS = (0.5, -1.25, 3.0, 1e-3, 7.75)
MIXED = [1, 2.5, -3, 0.25]
COSTS = {".": 1, "a": 2, "B": -3, "#": 10}
PLACES = {cell: n for n, cell in enumerate(find_all("abc123"))}
FAR = {(0, 0): 1, (10**6, -10**6): 2, (1, 2): 3, (2, 1): 4, (3, 3): 5}
CELLS = set(find_all("."))
WORDS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1)}

def sign(x):
    return (x > 0) - (x < 0)

def maybe(x, y=1):
    if x % 3 == 0:
        return None
    return x - y, y

def upto(n):
    i = 0
    while i < n % 9:
        if i == 6:
            return
        yield i
        i += 1

def evens(n):
    return (2 * i for i in range(n % 4))
"""
# Each capital letter stands for a random expression: I a whole number, B a test, F a real, S a symbol, P a pair, L a list,
# N a set of numbers, Q a set of pairs and G anything that a loop can go through.
# `v` is a comprehension's variable, and J or C may use it.
FORMS = {
    "I": """I + I|I - I|I * I|I // I|I % I|I // 3|I % 7|I % 4|I // -2|I % -3|(I) ** 2|(I) ** (I % 3)|-I|~I|I << I % 5|I >> I % 70
    |1 << (I % 66)|I ! I|I & I|I ^ I|abs(I)|min(I, I)|max(I, I, I)|B|I if B else I|I and I|I or I|int(F)|ord(S)|len(L)|sum(G)
    |DIGITS[I % 8]|DIGITS[abs(I)]|DIGITS[-2]|WIDE[I % 1500]|TABLE[I % 3][I % 4]|len(RAGGED[I % 4])|COSTS.get(S, 5)|COSTS[S]
    |PLACES.get(P, -1)|FAR.get(P, 0)|(P)[0]|(P)[I % 2]|(L)[0]|(L)[-1]|(L)[I % 2]|min(G, default=I)|max(G, default=7)|sign(I)
    |max(G, key=lambda v: J, default=0)|min(L)|(I).bit_count()|divmod(I, I)[1]|"abcB.#".find(S)|"S.aB#T".index(S)|int(S)
    |(L).count(I)|(I, I, 2).index(2)|DIGITS.index(I % 5)|math.floor(F)|math.ceil(F)|len({I, I, I})|sum(1 for v in G if C)
    |{"x": I, "a": I}.get(S, 0)|WORDS[("up", "down", "left")[I % 3]][1]|(maybe(I) or P)[0]|I * 4611686018427387|len(range(I, I, I))
    |sum(n * v for n, v in enumerate(G, 1))|sum(u - v for u, v in zip(G, G))|grid[I % 4].count(S)|sum(RAGGED[I % 4])
    |len(N)|len(Q)|sum(N)|max(N, default=I)|min(N, key=abs, default=0)""",
    "B": """I < I|I <= I|I == I|I != I|0 <= I < 4|I > I >= I|not I|B and B|B or B|not B|S == S|S != "#"|S in "a.#"|S < S|(S).isdigit()
    |(S).islower()|(S).isupper()|(S).isalpha()|S in COSTS|S in ("a", S)|P == P|P < P|P >= P|P in CELLS|P in PLACES|P in FAR|P in (P, P)
    |I in L|I in G|I not in DIGITS|I in range(I, I)|I in range(1, 9, 3)|any(C for v in G)|all(C for v in G)|F < F|F >= I|F == I|L == L
    |L < L|inside(I, I)|maybe(I) is None|bool(L)|bool(F)|I in RAGGED[I % 4]|B ^ B|F < inf|S in grid[I % 4]|P in SIDES
    |N == N|N != N|N < N|N <= N|N > N|Q == Q|Q >= Q|Q < Q|I in N|P in Q|not N|{S, S} <= {"a", ".", S}""",
    "F": """I / I|I / 4|F + F|F - I|F * F|F / F|F // F|F % F|-F|abs(F)|float(I)|REALS[I % 5]|MIXED[I % 4]|math.sqrt(abs(I))|math.sqrt(F)
    |math.hypot(I, I)|math.exp(F % 3)|min(F, F)|max(I, F)|F if B else I|(F) ** 2|2 ** -(I % 3)""",
    "S": """at(I, I)|at(*P)|grid[I % 4][I % 5]|"abc"[I % 3]|chr(97 + I % 4)|(S).upper()|(S).lower()|S if B else S|min(S, S)|"7" """,
    "P": """(I, I)|(I % 4, I % 5)|SIDES[I % 4]|P if B else P|min(P, P)|divmod(I, 3)|(P)[::-1]|sorted([P, P, P])[1]|find("T")
    |max(SIDES, key=lambda p: p[0] * (I) + p[1])|(P)[:1] + (I,)|tuple(v + 1 for v in P)|min(Q)|sorted(Q)[0]""",
    "L": """[I, I, I]|[J for v in G]|[J for v in G if C]|sorted(G)|sorted(G, reverse=True)|sorted(G, key=lambda v: J)|list(G)|L + L
    |(L)[1:]|(L)[:I % 4]|DIGITS[I % 3:5]|[*P, I]|[I] * 2|list(reversed(L))|L if B else L|sorted(N)""",
    "G": """L|L|P|range(I % 5)|range(I % 20)|range(I % 3, I % 9, 2)|range(I % 7, -1, -1)|upto(I)|evens(I)|RAGGED[I % 4]|DIGITS|range(70)
    |(J for v in G)|(J for v in G if C)|COSTS.values()|{5, 1, 64, -9, 8}|set(DIGITS)|reversed(range(I % 9))|TABLE[I % 3]
    |(r * 9 + c for r, c in CELLS)|set(DIGITS) - {4}|set(WIDE[:9]) ! {1, 2}|set(WIDE[:40]) & set(range(500))""",
    "N": """set(G)|set(L)|{I % 3, I % 3}|{v % 3 for v in G if C}|N - N|N & N|N ! N|set(N)|N if B else N|{0, 1, 2}|set(WIDE)
    |{1.0, 2}|set()|{I if B else L}""",
    "Q": "{P, P}|{P}|CELLS|Q - Q|Q & Q|Q ! Q|{(v % 2, 1) for v in G}",
    "J": "v + I|v * v|v % 3|-v|v if B else I",
    "C": "v > I|v % 2|v != I|B",
}
LEAVES = {
    "I": "a|b|x|y|a|b|0|1|2|-3|10",
    "B": "a < b|True|x == 1",
    "F": "0.5|a / 2|z",
    "S": "s|at(a, b)|'.'",
    "P": "(a, b)|p|(1, 2)",
    "L": "[a, b]|[x, 2, y]",
    "G": "(a, b)|range(3)",
    "N": "{a, b}|{x % 2, 1, 2}",
    "Q": "{p, (a, b)}|{(1, 2)}",
    "J": "v",
    "C": "v > 0",
}


def expression(kind, depth, rng):
    forms = LEAVES if depth <= 0 or rng.random() < 0.15 else FORMS
    return "(" + filled(rng.choice(forms[kind].split("|")).strip(), depth - 1, rng) + ")"


def filled(form, depth, rng):
    text = ""
    for place, symbol in enumerate(form):
        before, after = form[place - 1 : place], form[place + 1 : place + 2]
        is_blank = symbol in FORMS and not (before.isalnum() or after.isalnum() or before in ('"', "'") and before)
        text += expression(symbol, depth, rng) if is_blank else symbol
    return text.replace(" ! ", " | ")


def block(depth, is_in_loop, rng):
    lines = []
    for _ in range(rng.randint(1, 3)):
        simple = [
            "x = I",
            "y = I",
            "x += I",
            "y -= I % 5",
            "x, y = P",
            "p = P",
            "s = S",
            "z = F",
            "x, *rest = L",
            "yield I",
        ]
        simple += [
            "yield I",
            "yield from G",
            "w = I",
            "yield int(z * 8) + ord(s)",
            "q = maybe(I)",
            "yield q[0] if q else 5",
        ]
        nested = ["if B:", "if B:", "for x in G:", "for i in range(I % 12):", "while"]
        jumps = ["if B: return", "if B: yield w"] + ["if B: break", "if B: continue"] * 2 * is_in_loop
        line = rng.choice(nested if depth and rng.random() < 0.45 else jumps if rng.random() < 0.2 else simple)
        if line == "while":
            lines += [f"n{depth} = 0", filled(f"while n{depth} < I % 9 and B:", 1, rng), f"    n{depth} += 1"]
        else:
            lines.append(filled(line, rng.randint(1, 3), rng))
        if line in nested:
            lines += ["    " + it for it in block(depth - 1, is_in_loop or line != "if B:", rng)]
            if rng.random() < 0.3:
                lines += ["else:", *("    " + it for it in block(depth - 1, is_in_loop, rng))]
    return lines


def case(seed):
    rng = random.Random(seed)
    body = ["x, y, z, s, p, q = b, 3, 1.5, 'a', (b, a), None", *block(rng.randint(0, 3), False, rng), "yield x + 3 * y"]
    body.append("w = 0")
    source = PRELUDE + "\ndef results(a, b):\n" + "".join(f"    {line}\n" for line in body)
    results = Script(source + "start = 0, 0\n", MAP).names["results"]
    expected, failing = {}, []
    for pair in ((a, b) for a in range(-3, 7) for b in range(-2, 7)):
        try:
            numbers = sorted(set(results(*pair)))
            if all(isinstance(number, int) and abs(number) < 2**63 for number in numbers):
                expected[pair] = tuple(map(int, numbers))
        except (ArithmeticError, LookupError, NameError, TypeError, ValueError):
            failing.append(pair)
    source += f"""
EXPECTED = {expected}
starts = [(*pair, 0, False) for pair in (EXPECTED if failing is None else [*EXPECTED, failing])]

def moves(a, b, number, is_done):
    if not is_done:
        for number in results(a, b):
            yield a, b, number, True

def goal(a, b, number, is_done):
    assert not is_done or (a, b) not in EXPECTED or number in EXPECTED[a, b]
    return is_done
"""
    return {"script": source, "map": MAP, "routes": sum(map(len, expected.values())), "failing": failing[-2:]}


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    for seed in range(first, first + count):
        print(json.dumps(case(seed)))
