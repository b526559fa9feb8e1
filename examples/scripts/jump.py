start = (*find("S"), 1)  # A row, a column, and the jumps left.

def moves(r, c, jumps):
    for dr, dc in SIDES:
        if at(r + dr, c + dc) != "#":
            yield r + dr, c + dc, jumps
        if jumps and at(r + 2 * dr, c + 2 * dc) != "#":
            yield move((r + 2 * dr, c + 2 * dc, jumps - 1), cost=2, name="jump")

def goal(r, c, jumps):
    return at(r, c) == "T"
