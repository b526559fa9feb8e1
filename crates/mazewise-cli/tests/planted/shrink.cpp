// A learner's solution to `shrink`, which waits a tick at a time. The argument plants a mistake.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <queue>
#include <string>

struct State { int row, column, time; };
char tiles[305][305];
bool seen[305][305];
int n, k;

int radius_at(int time) { return 2 - std::min(time / k, 2); }

bool fits(int row, int column, int radius, bool only_corners) {
    if (row < radius || column < radius || row + radius >= n || column + radius >= n) return false;
    const int stride = only_corners && radius ? radius : 1;
    for (int r = row - radius; r <= row + radius; r += stride)
        for (int c = column - radius; c <= column + radius; c += stride)
            if (tiles[r][c] == '*') return false;
    return true;
}

int main(int count, char** words) {
    const std::string mistake = count > 1 ? words[1] : "";
    const bool no_wait = mistake == "no-wait", old_cell = mistake == "old-cell", covers = mistake == "covers",
               smallest = mistake == "smallest", whole_k = mistake == "whole-k", five = mistake == "five",
               corners = mistake == "corners", margin = mistake == "margin",
               keeps_waiting = mistake == "keeps-waiting", hangs_at_five = mistake == "hangs-at-five";
    const int shift = mistake == "arrival" ? 1 : mistake == "late" ? -1 : 0, ways = mistake == "forward" ? 2 : 4;
    const int rows[] = {0, 1, 0, -1}, columns[] = {1, 0, -1, 0};
    if (scanf("%d %d", &n, &k) != 2) return 1;
    if (mistake == "small-array" && n == 300) abort();
    if (mistake == "small-k") k %= 256, k += !k;
    for (int row = 0; row < n; row++)
        if (scanf("%s", tiles[row]) != 1) return 1;
    std::queue<State> queue;
    queue.push({2, 2, 0});
    seen[2][2] = true;
    for (; !queue.empty(); queue.pop()) {
        const State from = queue.front();
        const int radius = radius_at(std::max(from.time + shift, 0));
        const int left = std::max(abs(from.row - (n - 3)), abs(from.column - (n - 3)));
        if (left <= (covers ? radius : 0) && !(smallest && radius) && !((five || hangs_at_five) && n == 5)) {
            if (mistake == "debugging") printf("n=%d\n", n);
            printf("%d\n", from.time + (mistake == "one-more"));
            // What `system("pause")` prints on a Chinese Windows, in GBK.
            if (mistake == "pause") puts("\xc7\xeb\xb0\xb4\xc8\xce\xd2\xe2\xbc\xfc. . .");
            return 0;
        }
        for (int way = 0; way < ways; way++) {
            const int row = from.row + rows[way], column = from.column + columns[way];
            if (!fits(row, column, 0, false) || seen[row][column] || (margin && std::min(row, column) < 2)) continue;
            if (!(old_cell ? fits(from.row, from.column, radius, false) : fits(row, column, radius, corners))) continue;
            seen[row][column] = true;
            queue.push({row, column, from.time + 1});
        }
        if (!no_wait && (radius || keeps_waiting || hangs_at_five)) queue.push({from.row, from.column, from.time + (whole_k ? k : 1)});
    }
    for (volatile bool hang = mistake == "hang"; hang;) {}
    if (mistake != "silent") puts("-1");
}
