//! The `maprun` command.

fn main() -> std::process::ExitCode {
    maprun::main()
}
