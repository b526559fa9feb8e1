// Doors that a switch opens and shuts in turn. The argument plants a mistake.
#include <array>
#include <cstdint>
#include <iostream>
#include <queue>
#include <string>
#include <vector>

int main(int count, char** arguments) {
    const std::string mistake = count > 1 ? arguments[1] : "";
    int rows, columns;
    std::cin >> rows >> columns;
    std::vector<std::string> map(rows);
    std::queue<std::array<int, 4>> waiting;
    for (int row = 0; row < rows; row++) {
        std::cin >> map[row];
        if (auto column = map[row].find('S'); column != std::string::npos) waiting.push({row, int(column), 0, 0});
    }
    std::vector<bool> seen(2 * rows * columns);
    for (; !waiting.empty(); waiting.pop()) {
        auto [row, column, flipped, time] = waiting.front();
        seen[2 * (row * columns + column) + flipped] = true;
        if (map[row][column] == 'T') {
            std::cout << (mistake == "short" ? int16_t(time) : time) << "\n";
            return 0;
        }
        for (auto [r, c] : {std::pair{row + 1, column}, {row - 1, column}, {row, column + 1}, {row, column - 1}}) {
            if (r < 0 || c < 0 || r >= rows || c >= columns) continue;
            const int after = flipped ^ (map[r][c] == '?'), state = 2 * (r * columns + c) + after;
            if (map[r][c] == '#' || map[r][c] == (flipped ? 'o' : 'x') || seen[state]) continue;
            seen[state] = mistake != "late-mark";
            waiting.push({r, c, after, time + 1});
        }
    }
    std::cout << "-1\n";
}
