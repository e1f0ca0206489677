//! The whole `spm` command, with the extension: `spm-nerve run probe.toml`.

fn main() -> std::process::ExitCode {
    spm::main_with(&[nerve::NERVE])
}
