//! Turns the compiler on for the processors that Cranelift has a back end for. Elsewhere, scripts are interpreted.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(jit)");
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|it| it == "x86_64" || it == "aarch64") {
        println!("cargo::rustc-cfg=jit");
    }
}
