//! The `fliptile` command.

fn main() -> std::process::ExitCode {
    fliptile::main()
}
