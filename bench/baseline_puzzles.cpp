// What a strong contestant writes for each family of puzzle_levels.py: it knows the rules, and reads only the map.
// usage: baseline_puzzles FAMILY < level.toml
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <string>
#include <unordered_set>
#include <vector>
using namespace std;

static string grid;  // with a border of walls
static int width, start, goal, ways[4];

// Breadth-first search over the integers below `count`. `expand(state, time, offer)` names the next ones.
template <class Done, class Expand> static int bfs(size_t count, int first, Done done, Expand expand) {
    vector<uint8_t> seen(count);
    vector<int> now{first}, next;
    seen[first] = 1;
    for (int time = 0; !now.empty(); time++, now.swap(next), next.clear())
        for (int state : now) {
            if (done(state)) return time;
            expand(state, time, [&](int to) { if (!seen[to]) seen[to] = 1, next.push_back(to); });
        }
    return -1;
}

static vector<int> distances(vector<int> queue) {
    vector<int> distance(grid.size(), 1 << 24);
    for (int cell : queue) distance[cell] = 0;
    for (size_t head = 0; head < queue.size(); head++)
        for (int way : ways)
            if (int to = queue[head] + way; grid[to] != '#' && distance[to] == 1 << 24) distance[to] = distance[queue[head]] + 1, queue.push_back(to);
    return distance;
}

static vector<int> cells(char symbol) {
    vector<int> found;
    for (size_t at = grid.find(symbol); at != string::npos; at = grid.find(symbol, at + 1)) found.push_back(at);
    return found;
}

static int ice() {
    return bfs(grid.size(), start, [](int cell) { return cell == goal; }, [](int cell, int, auto offer) {
        for (int way : ways) {
            int to = cell;
            while (grid[to + way] != '#' && grid[to += way] == '_') {}
            offer(to);
        }
    });
}

static int stairs() {
    int both[128] = {};
    for (char name = 'g'; name <= 'n'; name++) for (int cell : cells(name)) both[int(name)] += cell;
    return bfs(grid.size(), start, [](int cell) { return cell == goal; }, [&](int cell, int, auto offer) {
        for (int way : ways) {
            const int to = cell + way, tile = grid[to];
            if (tile != '#' && (tile != 'v' || way == width)) offer(both[tile] ? both[tile] - to : to);
        }
    });
}

static int levers() {
    int open[128] = {}, flips[128] = {};  // a bit for each setting of the levers
    open['.'] = open['S'] = open['T'] = 255;
    for (int i = 0; i < 3; i++) {
        open['g' + i] = 255, flips['g' + i] = 1 << i;
        for (int set = 0; set < 8; set++) open[(set >> i & 1 ? 'G' : 'J') + i] |= 1 << set;
    }
    return bfs(grid.size() * 8, start * 8, [](int state) { return state / 8 == goal; }, [&](int state, int, auto offer) {
        for (int way : ways)
            if (const int tile = grid[state / 8 + way]; open[tile] >> state % 8 & 1) offer((state + way * 8) ^ flips[tile]);
    });
}

static int turning() {
    vector<uint8_t> done(grid.size() * 4);
    array<vector<int>, 4> due{vector{start * 4}};  // by time, modulo 4
    for (int time = 0, idle = 0; idle < 4; due[time++ % 4].clear()) {
        idle = due[time % 4].empty() ? idle + 1 : 0;
        for (int state : due[time % 4]) {
            if (done[state]) continue;
            done[state] = 1;
            const int cell = state / 4, facing = state % 4;
            if (cell == goal) return time;
            if (grid[cell + ways[facing]] != '#' && !done[state + ways[facing] * 4]) due[(time + 1) % 4].push_back(state + ways[facing] * 4);
            for (int turn : {1, 3})
                if (const int to = cell * 4 + (facing + turn) % 4; !done[to]) due[(time + 3) % 4].push_back(to);
        }
    }
    return -1;
}

static int fire() {
    const auto from_fire = distances(cells('*'));
    return bfs(grid.size(), start, [](int cell) { return cell == goal; }, [&](int cell, int time, auto offer) {
        for (int way : ways) if (grid[cell + way] != '#' && time + 1 < from_fire[cell + way] * 8) offer(cell + way);
    });
}

static int health() {
    vector<uint8_t> best(grid.size());
    vector<int> now{start * 16 + 12}, next;
    for (int time = 0; !now.empty(); time++, now.swap(next), next.clear())
        for (int state : now) {
            if (state / 16 == goal) return time;
            for (int way : ways) {
                const int to = state / 16 + way, tile = grid[to], left = tile == '#' ? 0 : tile == 'h' ? 12 : state % 16 - (tile == '!');
                if (left > best[to]) best[to] = left, next.push_back(to * 16 + left);
            }
        }
    return -1;
}

static int coins() {
    const auto at = cells('o');
    const int n = at.size(), never = 1 << 24;
    vector<array<int, 17>> between(n);  // to each coin, then to the goal
    vector<int> best(n << n, never);
    for (int a = 0; a < n; a++) {
        const auto distance = distances({at[a]});
        for (int b = 0; b <= n; b++) between[a][b] = distance[b < n ? at[b] : goal];
        best[(n << a) + a] = distance[start];
    }
    int answer = never;
    for (int set = 1; set < 1 << n; set++)
        for (int lasts = set; lasts; lasts &= lasts - 1) {
            const int a = __builtin_ctz(lasts);
            int &here = best[set * n + a];
            for (int rest = set ^ 1 << a, befores = rest; befores; befores &= befores - 1)
                here = min(here, best[rest * n + __builtin_ctz(befores)] + between[a][__builtin_ctz(befores)]);
            if (set + 1 == 1 << n) answer = min(answer, here + between[a][n]);
        }
    return answer < never ? answer : -1;
}

static int restless() {
    int open[128] = {};  // a bit for each phase
    open['.'] = open['S'] = open['T'] = 31, open['^'] = 0b11000, open['~'] = 0b00011;
    return bfs(grid.size() * 8, start * 8, [](int state) { return state / 8 == goal; }, [&](int state, int time, auto offer) {
        const int phase = (time + 1) % 5;
        for (int way : ways) if (open[int(grid[state / 8 + way])] >> phase & 1) offer((state / 8 + way) * 8 + phase);
    });
}

template <int N> static int blocks() {
    auto live = cells('p');  // the cells from which a block can be pushed to a plate
    vector<uint8_t> is_live(grid.size());
    for (int cell : live) is_live[cell] = 1;
    for (size_t head = 0; head < live.size(); head++)
        for (int way : ways)
            if (int from = live[head] + way; !is_live[from] && grid[from] != '#' && grid[from + way] != '#') is_live[from] = 1, live.push_back(from);
    using State = array<uint16_t, N + 1>;  // the blocks in order, then the walker
    auto key = [](const State &s) { uint64_t k = 0; for (int cell : s) k = k << 64 / (N + 1) | cell; return k; };
    vector<State> now(1), next;
    const auto at = cells('K');
    copy(at.begin(), at.end(), now[0].begin()), now[0][N] = start;
    unordered_set<uint64_t> seen{key(now[0])};
    for (int time = 0; !now.empty(); time++, now.swap(next), next.clear())
        for (const State &state : now) {
            if (all_of(state.begin(), state.end() - 1, [](int cell) { return grid[cell] == 'p'; })) return time;
            for (int way : ways) {
                State to = state;
                const auto last = to.end() - 1, pushed = find(to.begin(), last, to[N] += way);
                if (grid[to[N]] == '#') continue;
                if (pushed != last) {
                    if (!is_live[to[N] + way] || find(to.begin(), last, to[N] + way) != last) continue;
                    *pushed += way, sort(to.begin(), last);
                }
                if (seen.insert(key(to)).second) next.push_back(to);
            }
        }
    return -1;
}

int main(int, char **argv) {
    static char line[1 << 16];
    if (!fgets(line, sizeof line, stdin)) return 2;
    while (fgets(line, sizeof line, stdin) && line[0] != '\'') {
        width = strlen(line), line[width - 1] = '#';
        if (grid.empty()) grid.assign(width + 1, '#');
        grid += line;
    }
    grid.append(width, '#');
    start = grid.find('S'), goal = grid.find('T');
    ways[0] = 1, ways[1] = width, ways[2] = -1, ways[3] = -width;
    const pair<string, int (*)()> families[] = {{"ice", ice}, {"stairs", stairs}, {"levers", levers}, {"turning", turning}, {"fire", fire},
                                                {"health", health}, {"coins", coins}, {"restless", restless}, {"blocks", blocks<4>},
                                                {"blocks5", blocks<5>}, {"blocks6", blocks<6>}};
    for (auto [name, solve] : families) if (name == argv[1]) printf("%d\n", solve());
}
