// A minimum cut, found as a maximum flow. Each cell has an entrance and an exit, and the capacity of
// an edge is the number of new holes that would close it.
#include <algorithm>
#include <iostream>
#include <map>
#include <string>
#include <vector>

// More than the eight holes that can surround the goal.
constexpr int UNBOUNDED = 20;

using Graph = std::vector<std::map<int, int>>;

// Sends one more unit from `from` to `sink`, if it can.
static bool push(Graph& graph, int from, int sink, std::vector<bool>& seen) {
    seen[from] = true;
    for (auto& [to, capacity] : graph[from]) {
        if (capacity > 0 && !seen[to] && (to == sink || push(graph, to, sink, seen))) {
            capacity--;
            graph[to][from]++;
            return true;
        }
    }
    return false;
}

int main() {
    int side = 0;
    std::cin >> side;
    std::string board;
    for (std::string row; std::cin >> row;) board += row;
    const auto cost = [&](int cell) { return board[cell] == 'H' ? 0 : board[cell] == '.' ? 1 : UNBOUNDED; };
    const int goal = static_cast<int>(board.find('$'));
    const int source = 2 * side * side;
    Graph graph(source + 1);
    const auto join = [&](int cell, int step) {
        const int lying = cost(cell + step) + cost(cell + 2 * step);
        graph[2 * cell + 1][2 * (cell + 3 * step)] = lying;
        graph[2 * (cell + 3 * step) + 1][2 * cell] = lying;
    };
    for (int row = goal / side % 3; row < side; row += 3) {
        for (int col = goal % side % 3; col < side; col += 3) {
            const int cell = row * side + col;
            graph[2 * cell][2 * cell + 1] = cost(cell);
            if (board[cell] == 'b') graph[source][2 * cell] = UNBOUNDED;
            if (row + 3 < side) join(cell, side);
            if (col + 3 < side) join(cell, 1);
        }
    }
    for (int flow = 0; flow < UNBOUNDED; flow++) {
        std::vector<bool> seen(graph.size());
        if (!push(graph, source, 2 * goal + 1, seen)) {
            std::cout << flow << '\n';
            return 0;
        }
    }
    std::cout << "-1\n";
}
