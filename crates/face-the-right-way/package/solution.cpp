// For each width, the first cow that faces backward forces a turn that starts at her.
#include <iostream>
#include <vector>

// The number of turns, or -1 if this width does not work.
static int turns_for(const std::vector<char>& facing, int width) {
    const int cows = static_cast<int>(facing.size());
    std::vector<char> turn_ends(cows + 1);
    bool is_turned = false;
    int turns = 0;
    for (int cow = 0; cow < cows; cow++) {
        if (turn_ends[cow]) is_turned = !is_turned;
        if ((facing[cow] == 'B') != is_turned) {
            if (cow + width > cows) return -1;
            turn_ends[cow + width] = 1;
            is_turned = !is_turned;
            turns++;
        }
    }
    return turns;
}

int main() {
    int cows = 0;
    std::cin >> cows;
    std::vector<char> facing(cows);
    for (char& letter : facing) std::cin >> letter;
    int best_width = 1;
    int fewest = turns_for(facing, 1);
    for (int width = 2; width <= cows; width++) {
        const int turns = turns_for(facing, width);
        if (turns >= 0 && turns < fewest) {
            best_width = width;
            fewest = turns;
        }
    }
    std::cout << best_width << ' ' << fewest << '\n';
}
