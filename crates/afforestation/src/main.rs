//! The `afforestation` command.

fn main() -> std::process::ExitCode {
    afforestation::main()
}
