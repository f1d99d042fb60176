//! The `face-the-right-way` command.

fn main() -> std::process::ExitCode {
    face_the_right_way::main()
}
