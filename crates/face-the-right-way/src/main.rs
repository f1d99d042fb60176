//! The `face-the-right-way` command.

fn main() -> std::process::ExitCode {
    problem_cli::main::<face_the_right_way::Options>()
}
