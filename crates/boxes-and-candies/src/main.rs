//! The `boxes-and-candies` command.

fn main() -> std::process::ExitCode {
    boxes_and_candies::main()
}
