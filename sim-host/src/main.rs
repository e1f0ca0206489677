//! The `spm` command.

fn main() {}
