//! Tells the linker how big-endian Arm lays out its code.

fn main() {
    if std::env::var("TARGET").is_ok_and(|target| target.starts_with("armeb")) {
        // Since ARMv7 only data is big-endian, and the linker must swap the instructions.
        println!("cargo::rustc-link-arg=--be8");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
