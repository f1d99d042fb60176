// Summoning in a whole row and column changes only the cell where they cross. So summon wherever
// the row and the column together have an odd number of empty cells.
#include <iostream>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    int rows = 0;
    int cols = 0;
    std::cin >> rows >> cols;
    std::vector<std::vector<int>> empty(rows, std::vector<int>(cols));
    std::vector<int> in_row(rows);
    std::vector<int> in_col(cols);
    for (int row = 0; row < rows; row++) {
        for (int col = 0; col < cols; col++) {
            int tree = 0;
            std::cin >> tree;
            empty[row][col] = 1 - tree;
            in_row[row] += empty[row][col];
            in_col[col] += empty[row][col];
        }
    }
    for (int row = 0; row < rows; row++) {
        for (int col = 0; col < cols; col++) {
            const int count = in_row[row] + in_col[col] - empty[row][col];
            std::cout << count % 2 << (col + 1 < cols ? ' ' : '\n');
        }
    }
}
