// A learner's solution to `traps`. The first argument plants a mistake; the second orders the four directions.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <queue>
#include <string>

struct State { int row, column, shield, time; };
char tiles[1005][1005];
bool seen[1005][1005][12];
int best[1005][1005];
void* volatile hoard;

// Goes as deep as the floor is wide.
void flood(int row, int column, int n) {
    if (row < 0 || column < 0 || row >= n || column >= n || tiles[row][column] == '#' || best[row][column]) return;
    best[row][column] = 1;
    for (volatile int way = 0; way < 4; way = way + 1) flood(row + (way == 0) - (way == 1), column + (way == 2) - (way == 3), n);
}

int main(int count, char** words) {
    const std::string mistake = count > 1 ? words[1] : "", order = count > 2 ? words[2] : "udlr";
    const bool one_flag = mistake == "one-flag", two_flags = mistake == "two-flags", add_up = mistake == "add-up",
               trap_pickup = mistake == "trap-pickup", no_dedupe = mistake == "no-dedupe",
               never_up = mistake == "never-up", small_queue = mistake == "small-queue";
    int n, k;
    if (scanf("%d %d", &n, &k) != 2) return 1;
    if (mistake == "small-array" && n >= 100) abort();
    if (mistake == "one-cell" && n == 1) return puts("-1"), 0;
    if (mistake == "one-digit" && k == 10) k = 1;
    if (mistake == "short") k--;
    if (mistake == "long") k++;
    for (int row = 0; row < n; row++)
        if (scanf("%s", tiles[row]) != 1) return 1;
    if (mistake == "recursion") flood(0, 0, n);
    for (int kept = 0; mistake == "hoard" && kept < 500; kept++) hoard = memset(malloc(1 << 20), 1, 1 << 20);
    std::queue<State> queue;
    queue.push({0, 0, 0, 0});
    seen[0][0][0] = true;
    for (long pushed = 0; !queue.empty(); queue.pop()) {
        const State from = queue.front();
        if (from.row == n - 1 && from.column == n - 1)
            return printf("%d\n", mistake == "short-int" ? short(from.time) : from.time), 0;
        for (char way : order) {
            if (never_up && way == 'u') continue;
            const int row = from.row + (way == 'd') - (way == 'u'), column = from.column + (way == 'r') - (way == 'l');
            if (row < 0 || column < 0 || row >= n || column >= n) continue;
            char& tile = tiles[row][column];
            const bool unshielded = tile == 'X' && from.shield == 0;
            if (tile == '#' || (unshielded && !trap_pickup)) continue;
            int shield = from.shield ? from.shield - 1 : 0;
            if (tile == '%' || unshielded) shield = add_up ? shield + k : k;
            if (tile == '%' && (add_up || no_dedupe)) tile = '.';
            if (add_up) {
                if (best[row][column] > shield) continue;
                best[row][column] = shield + 1;
            } else if (!no_dedupe || shield == 0) {
                bool& flag = seen[row][column][one_flag ? 0 : two_flags ? shield > 0 : shield];
                if (flag) continue;
                flag = true;
            }
            if (small_queue && ++pushed > 1000005) abort();
            // Spins in place of filling the machine's memory.
            for (volatile bool full = queue.size() > 20000000; full;) {}
            queue.push({row, column, shield, from.time + 1});
        }
    }
    puts(mistake == "zero" ? "0" : mistake == "infinity" ? "1061109567" : "-1");
}
