// The flips of the first row force all others. A row is a number, with its first tile as the highest bit.
#include <bitset>
#include <iostream>
#include <vector>

int main() {
    int rows = 0;
    int cols = 0;
    std::cin >> rows >> cols;
    std::vector<int> black(rows);
    for (int& row : black) {
        for (int col = 0; col < cols; col++) {
            int tile = 0;
            std::cin >> tile;
            row = 2 * row + tile;
        }
    }
    const int whole_row = (1 << cols) - 1;
    std::vector<int> best;
    std::size_t fewest = rows * cols + 1;
    for (int first = 0; first <= whole_row; first++) {
        std::vector<int> plan;
        std::size_t count = 0;
        int above = 0;
        int flips = first;
        for (const int row : black) {
            plan.push_back(flips);
            count += std::bitset<16>(flips).count();
            const int below = (row ^ above ^ flips ^ (flips << 1) ^ (flips >> 1)) & whole_row;
            above = flips;
            flips = below;
        }
        if (flips == 0 && count < fewest) {
            best = plan;
            fewest = count;
        }
    }
    if (best.empty()) std::cout << "IMPOSSIBLE\n";
    for (const int row : best) {
        for (int bit = cols - 1; bit >= 0; bit--) std::cout << ((row >> bit) & 1) << (bit ? ' ' : '\n');
    }
}
