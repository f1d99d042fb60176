//! The `block-the-block-puzzle` command.

fn main() -> std::process::ExitCode {
    problem_cli::main::<block_the_block_puzzle::Options>()
}
