//! The `spm` command.

fn main() -> std::process::ExitCode {
    spm::main_with(&[])
}
