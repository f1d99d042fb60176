//! The `boxes-and-candies` command.

fn main() -> std::process::ExitCode {
    problem_cli::main::<boxes_and_candies::Options>()
}
