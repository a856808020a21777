//! The `specdef` program.

fn main() -> std::process::ExitCode {
    specdef::__main()
}
