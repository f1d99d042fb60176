//! The `afforestation` command.

fn main() -> std::process::ExitCode {
    problem_cli::main::<afforestation::Options>()
}
