//! The options of Lights Out, declared once for every front end.
//!
//! The command line makes its flags from [`Setting::ALL`], and the page and the JavaScript package
//! take their keys from it.

/// One option.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Setting {
    /// Its name in lower case, with hyphens.
    pub name: &'static str,
    /// What it takes.
    pub takes: Takes,
    /// What it is about.
    pub topic: Topic,
    /// What it means, in one sentence.
    pub help: &'static str,
}

/// What a [`Setting`] takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Takes {
    /// Nothing: it is on or off.
    Nothing,
    /// A short value, which the help shows as this placeholder.
    Value(&'static str),
    /// A whole text. On the command line that is a file.
    Text,
}

/// What a [`Setting`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Topic {
    /// The rules for the lights.
    Lights,
    /// The rules for the buttons.
    Buttons,
    /// The rules for the goal.
    Goal,
    /// How to read the input.
    Notation,
    /// How a plan is written.
    Output,
    /// What an answer holds. It applies only to solving.
    Answer,
    /// Which levels to make.
    Levels,
}

const fn setting(topic: Topic, name: &'static str, takes: Takes, help: &'static str) -> Setting {
    Setting { name, takes, topic, help }
}

impl Setting {
    /// Every option, in the order of the help.
    #[rustfmt::skip]
    pub const ALL: &[Self] = {
        use {Takes::*, Topic::*};
        &[
            setting(Lights, "states", Value("K"), "The number of states, 2 to 256, or one for each \
                light, as in 4,6,12 [default: 2]"),
            setting(Lights, "labels", Value("WORDS"), "Words for the states, in the order in which \
                a press passes them, as in 12,3,6,9"),
            setting(Lights, "no-wrap", Nothing, "Forbid a press that would take a light past \
                either end"),
            setting(Lights, "counters", Nothing, "For a button list: start from zero, and reach \
                the numbers in {...} exactly"),

            setting(Buttons, "pattern", Value("P"), "What a press reaches: plus, x, square, \
                knight, row-column, hex, or a stencil such as 010/101/010 [default: plus]"),
            setting(Buttons, "torus", Nothing, "Wrap the edges of a picture around"),
            setting(Buttons, "buttons", Text, "What each button does: lines such as `first: outer \
                +2, inner -1`, or a table"),
            setting(Buttons, "graph", Text, "Take the wiring from this graph: an edge list, a \
                matrix, a dictionary, DIMACS or graph6"),
            setting(Buttons, "subtract", Nothing, "Let a press take away from each light, and not \
                add"),
            setting(Buttons, "two-way", Nothing, "Let a button be pressed backwards too"),
            setting(Buttons, "lit-only", Nothing, "Let a button work only while its own light is on"),
            setting(Buttons, "locked", Text, "A picture or a row of the buttons that can't be \
                pressed"),
            setting(Buttons, "costs", Text, "A cost from 1 to 1000 for each button, laid out like \
                a plan"),

            setting(Goal, "goal", Value("G"), "What to reach: off, on, a state, uniform, or a \
                position such as 010/1?1/010 [default: off]"),
            setting(Goal, "goal-symbol", Value("S"), "Reach the state that this symbol stands for \
                in the input"),
            setting(Goal, "goal-board", Text, "Reach the position in this file; `?` is any state"),

            setting(Notation, "symbols", Value("S"), "The symbols of states 0, 1, ... in the \
                input, as in '#O'"),
            setting(Notation, "shape", Value("HxW"), "Cut the cells into boards of this size, \
                whatever the line breaks; reads 0x masks too"),
            setting(Notation, "fill", Value("STATE"), "Read no input, and start with every cell in \
                this state: off, on or a state"),
            setting(Notation, "batch", Nothing, "Read many puzzles, or a list of graphs in graph6, \
                and answer each on a line"),

            setting(Output, "steps", Nothing, "Write the plan as numbered steps; the default if \
                digits can't show it"),
            setting(Answer, "all", Nothing, "Count the plans that have the fewest presses, and \
                list up to 1000 of them"),

            setting(Levels, "par", Value("N or A..B"), "The fewest presses of each level: a \
                number, or a range with both ends included"),
            setting(Levels, "count", Value("N"), "The number of levels [default: one for each par]"),
            setting(Levels, "seed", Value("S"), "The same seed gives the same levels, on every \
                platform and in later releases [default: 0]"),
            setting(Levels, "skip", Value("N"), "For a single par: leave out the first N levels of \
                the seed's series, which never repeats"),
            setting(Levels, "symmetric", Nothing, "Give only levels with a mirror symmetry"),
            setting(Levels, "unique", Nothing, "Give only levels with one shortest plan"),
            setting(Levels, "no-shortcut", Nothing, "Give only levels that neither greedy play nor \
                one pass of light chasing solves"),
        ]
    };
}
