//! The insides of the `spm` command. They are no stable interface: use `spm-engine` for that.

pub mod compile;
