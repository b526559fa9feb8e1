//! Trims start-up on Linux, where it is a quarter of the time of a contest run.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // A static program has no loader, and doesn't start at all if it is linked with these.
    let is_static = var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|features| features.contains("crt-static"));
    let is_native =
        var("TARGET").is_ok_and(|target| target == "x86_64-unknown-linux-gnu") && var("HOST") == var("TARGET");
    if is_native && !is_static {
        // With the unwinder inside, the loader has one library fewer to open.
        println!("cargo::rustc-link-lib=static:+whole-archive,-bundle=gcc_eh");
        // At a fixed address, the loader needn't patch some twenty thousand pointers.
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
