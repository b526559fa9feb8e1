// A short solver for each bundled problem, written apart from the library. The second argument plants a mistake.
#include <algorithm>
#include <array>
#include <functional>
#include <iostream>
#include <map>
#include <queue>
#include <set>
#include <string>
#include <vector>

struct State { int time, row, column, extra; };
using Offer = std::function<void(State)>;
const int DOWN[] = {0, 1, 0, -1}, RIGHT[] = {1, 0, -1, 0};
std::string mistake;
std::vector<std::string> tiles;
int rows, columns, limit;

void read_tiles() {
    tiles.assign(rows, std::string(columns, ' '));
    for (auto& row : tiles)
        for (char& tile : row) std::cin >> tile;
}
char at(int row, int column) { return row < 0 || column < 0 || row >= rows || column >= columns ? 0 : tiles[row][column]; }
std::vector<State> all(char tile, int extra = 0) {
    std::vector<State> found;
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++)
            if (tiles[row][column] == tile) found.push_back({0, row, column, extra});
    return found;
}

// Dijkstra's search. `enter` is given each neighbour, a tick later, and offers what comes of going there.
int search(std::vector<State> starts, std::function<bool(State)> done, std::function<void(State, int, Offer)> enter) {
    std::priority_queue<std::array<int, 5>> queue;
    int turn = 0;
    std::set<std::array<int, 3>> seen;
    const Offer offer = [&](State to) { queue.push({-to.time, --turn, to.row, to.column, to.extra}); };
    for (State start : starts) offer(start);
    while (!queue.empty()) {
        const auto [early, _, row, column, extra] = queue.top();
        queue.pop();
        if (!seen.insert({row, column, mistake == "forgets" ? 0 : extra}).second) continue;
        if (done({-early, row, column, extra})) return -early;
        for (int way = 0; way < 4; way++)
            if (at(row + DOWN[way], column + RIGHT[way]))
                enter({1 - early, row + DOWN[way], column + RIGHT[way], extra}, way, offer);
    }
    return -1;
}
auto on(char goal) { return [=](State it) { return at(it.row, it.column) == goal; }; }
void walk(State to, int, Offer offer) { if (at(to.row, to.column) != '#') offer(to); }
void climb(State to, int, Offer offer) {
    to.extra += at(to.row, to.column) == '#';
    if (to.extra <= limit + (mistake == "generous")) offer(to);
}

void dungeon() {
    while (std::cin >> rows >> columns >> limit) {
        read_tiles();
        const int time = search(all('@'), on('^'), [](State to, int, Offer offer) {
            const char tile = at(to.row, to.column);
            if (tile >= 'a' && tile <= 'j') to.extra |= 1 << (tile - 'a');
            if (tile != '*' && (tile < 'A' || tile > 'J' || to.extra >> (tile - 'A') & 1)) offer(to);
        });
        std::cout << (time < limit + (mistake == "generous") ? time : -1) << "\n";
    }
}

void nightmare() {
    std::cin >> rows >> columns;
    read_tiles();
    std::cout << search(all('2', 6), on('3'), [](State to, int, Offer offer) {
        if (at(to.row, to.column) == '0' || --to.extra <= -(mistake == "generous")) return;
        if (at(to.row, to.column) == '4') to.extra = 6;
        offer(to);
    }) << "\n";
}

void naruto() {
    std::cin >> rows >> columns >> limit;
    read_tiles();
    std::cout << search(all('@'), on('+'), climb) << "\n";
}

void eldberget() {
    std::cin >> rows >> columns >> limit;
    read_tiles();
    const int time = search({{0, 0, 0, 0}}, [](State it) { return it.row + it.column == rows + columns - 2; }, climb);
    std::cout << (time < 0 ? "nej" : std::to_string(time)) << "\n";
}

void corn_maze() {
    std::cin >> rows >> columns;
    read_tiles();
    std::cout << search(all('@'), on('='), [](State to, int way, Offer offer) {
        const char tile = at(to.row, to.column);
        if (tile < 'A' || tile > 'Z') return walk(to, way, offer);
        for (State twin : all(tile))
            if (twin.row != to.row || twin.column != to.column) offer({to.time, twin.row, twin.column, 0});
    }) << "\n";
}

void fire() {
    std::cin >> rows >> columns;
    read_tiles();
    std::map<std::pair<int, int>, int> burns;
    search(all('F'), [&](State it) { return burns[{it.row, it.column}] = it.time, false; }, walk);
    const auto at_edge = [](State it) { return !it.row || !it.column || it.row == rows - 1 || it.column == columns - 1; };
    const int time = search(all('J'), at_edge, [&](State to, int way, Offer offer) {
        const auto burning = burns.find({to.row, to.column});
        if (burning == burns.end() || to.time < burning->second + (mistake == "generous")) walk(to, way, offer);
    });
    std::cout << (time < 0 ? "IMPOSSIBLE" : std::to_string(time + 1)) << "\n";
}

void reindeer() {
    for (std::string row; std::cin >> row;) tiles.push_back(row);
    rows = tiles.size(), columns = tiles[0].size();
    std::cout << search(all('S'), on('E'), [](State to, int way, Offer offer) {
        const int turns = std::min((way - to.extra) & 3, (to.extra - way) & 3);
        walk({to.time + 1000 * turns, to.row, to.column, way}, way, offer);
    }) << "\n";
}

void ice_maze() {
    std::cin >> columns >> rows;
    read_tiles();
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++)
            std::cout << (at(row, column) == '#' ? -1 : search({{0, row, column, 0}}, on('M'), [](State to, int way, Offer offer) {
                while (at(to.row, to.column) == '_' && at(to.row + DOWN[way], to.column + RIGHT[way]) != '#')
                    to.row += DOWN[way], to.column += RIGHT[way];
                walk(to, way, offer);
            })) << (column + 1 < columns ? " " : "\n");
}

void forest() {
    std::cin >> rows;
    columns = rows;
    read_tiles();
    State from{}, goal{};
    std::cin >> from.row >> from.column >> goal.row >> goal.column;
    const auto done = [&](State it) { return it.row == goal.row && it.column == goal.column; };
    const bool can = at(from.row, from.column) != '#' && search({from}, done, walk) >= 0;
    std::cout << (mistake == "letter-case" ? (can ? "Yes\n" : "No\n") : can ? "YES\n" : "NO\n");
}

int main(int count, char** words) {
    // With no argument it is a coach's program for rules that no level has: the count of walls.
    if (count == 1) return std::cin >> rows >> columns, read_tiles(), std::cout << all('#').size() << "\n", 0;
    const std::string problem = words[1];
    mistake = count > 2 ? words[2] : "";
    const std::map<std::string, void (*)()> solvers = {
        {"dungeon", dungeon}, {"nightmare", nightmare}, {"naruto", naruto},     {"eldberget", eldberget}, {"fire", fire},
        {"forest", forest},   {"corn-maze", corn_maze}, {"reindeer", reindeer}, {"ice-maze", ice_maze},
    };
    int cases = 1;
    if (problem == "nightmare" || problem == "fire" || problem == "forest") std::cin >> cases;
    while (cases--) solvers.at(problem)();
}
