//! The scenarios and the library that ship inside `spm`.
