//! Trims start-up on Linux, where it is a quarter of the time of a contest run.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if var("TARGET").is_ok_and(|target| target == "x86_64-unknown-linux-gnu") && var("HOST") == var("TARGET") {
        // With the unwinder inside, the loader has one library fewer to open.
        println!("cargo::rustc-link-lib=static:+whole-archive,-bundle=gcc_eh");
        // At a fixed address, the loader needn't patch some twenty thousand pointers.
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
