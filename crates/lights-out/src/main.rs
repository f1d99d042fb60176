//! The `lights-out` command.

fn main() -> std::process::ExitCode {
    problem_cli::main::<lights_out::Options>()
}
