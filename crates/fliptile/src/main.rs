//! The `fliptile` command.

fn main() -> std::process::ExitCode {
    problem_cli::main::<fliptile::Options>()
}
