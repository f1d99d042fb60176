//! The `lights-out` command.

fn main() -> std::process::ExitCode {
    lights_out::main()
}
