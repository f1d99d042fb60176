// Each box keeps as much as the box to its left allows.
#include <algorithm>
#include <iostream>

int main() {
    int boxes = 0;
    long long limit = 0;
    std::cin >> boxes >> limit;
    long long eaten = 0;
    long long kept = 0;
    for (int box = 0; box < boxes; box++) {
        long long count = 0;
        std::cin >> count;
        kept = std::min(count, limit - kept);
        eaten += count - kept;
    }
    std::cout << eaten << '\n';
}
