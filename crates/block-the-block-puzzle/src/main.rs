//! The `block-the-block-puzzle` command.

fn main() -> std::process::ExitCode {
    block_the_block_puzzle::main()
}
