// Gaussian elimination modulo 2 gives one plan, and the sets of presses that change nothing.
// Every other plan is that one plus some of those sets.
#include <bitset>
#include <iostream>
#include <iterator>
#include <string>
#include <vector>

using Bits = std::bitset<128>;

// Some presses, and the lights that they change.
struct Move {
    Bits presses;
    Bits lights;
};

struct Puzzle {
    Bits lit;
    std::vector<Bits> buttons;
    // The plan that presses nothing. Each `0` is a button.
    std::string blank_plan;
};

static Puzzle read_list(const std::string& text) {
    Puzzle puzzle;
    const std::size_t end = text.find(']');
    for (std::size_t at = 1; at < end; at++) puzzle.lit[at - 1] = text[at] == '1';
    for (const char symbol : text.substr(end)) {
        if (symbol == '(') puzzle.buttons.emplace_back();
        if (symbol >= '0' && symbol <= '9') puzzle.buttons.back().set(symbol - '0');
    }
    puzzle.blank_plan = std::string(puzzle.buttons.size(), '0') + '\n';
    return puzzle;
}

// A light's number is its place in the text, so the line feeds keep the rows apart.
static Puzzle read_board(const std::string& text) {
    Puzzle puzzle;
    puzzle.blank_plan = text;
    const int size = static_cast<int>(text.size());
    const int line = static_cast<int>(text.find('\n')) + 1;
    const auto is_light = [&](int at) { return at >= 0 && at < size && (text[at] == '0' || text[at] == '1'); };
    for (int at = 0; at < size; at++) {
        if (!is_light(at)) continue;
        puzzle.lit[at] = text[at] == '1';
        puzzle.blank_plan[at] = '0';
        puzzle.buttons.emplace_back();
        for (const int other : {at - line, at - 1, at, at + 1, at + line}) {
            if (is_light(other)) puzzle.buttons.back().set(other);
        }
    }
    return puzzle;
}

// Cancels every light of `move` that has a pivot.
static Move reduced(Move move, const std::vector<Move>& pivots) {
    for (std::size_t light = 0; light < pivots.size(); light++) {
        if (move.lights[light]) {
            move.presses ^= pivots[light].presses;
            move.lights ^= pivots[light].lights;
        }
    }
    return move;
}

int main() {
    const std::string text(std::istreambuf_iterator<char>(std::cin), {});
    const Puzzle puzzle = text[0] == '[' ? read_list(text) : read_board(text);
    std::vector<Move> pivots(Bits().size());
    std::vector<Bits> quiet(1);
    for (std::size_t button = 0; button < puzzle.buttons.size(); button++) {
        const Move move = reduced({Bits().set(button), puzzle.buttons[button]}, pivots);
        if (move.lights.none()) {
            for (const Bits& old : std::vector<Bits>(quiet)) quiet.push_back(old ^ move.presses);
            continue;
        }
        std::size_t light = 0;
        while (!move.lights[light]) light++;
        pivots[light] = move;
    }

    const Move plan = reduced({Bits(), puzzle.lit}, pivots);
    if (plan.lights.any()) {
        std::cout << "IMPOSSIBLE\n";
        return 0;
    }
    Bits best = plan.presses;
    for (const Bits& extra : quiet) {
        if ((plan.presses ^ extra).count() < best.count()) best = plan.presses ^ extra;
    }
    std::cout << best.count() << '\n';
    std::size_t button = 0;
    for (const char symbol : puzzle.blank_plan) std::cout << (symbol == '0' && best[button++] ? '1' : symbol);
}
