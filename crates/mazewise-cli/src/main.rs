//! The `mazewise` program.

fn main() -> std::process::ExitCode {
    mazewise_cli::run()
}
