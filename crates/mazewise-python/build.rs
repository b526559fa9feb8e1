//! Builds the native program for the wheel. Maturin builds one crate, and Cargo can't yet depend on a binary.

use std::env::{var, var_os};
use std::error::Error;
use std::path::PathBuf;
use std::process::Command;

fn main() -> Result<(), Box<dyn Error>> {
    for source in ["build.rs", "../mazewise-search", "../mazewise", "../mazewise-cli", "../../Cargo.lock"] {
        println!("cargo::rerun-if-changed={source}");
    }
    if var_os("CARGO_FEATURE_PROGRAM").is_none() {
        return Ok(());
    }
    let (out, target, profile) = (PathBuf::from(var("OUT_DIR")?), var("TARGET")?, var("PROFILE")?);
    // A target folder of its own, since the outer build holds the lock on the usual one.
    let folder = out.ancestors().nth(3).ok_or("OUT_DIR is not in a target folder")?.join("program");
    let mut cargo = Command::new(var("CARGO")?);
    cargo.args(["build", "--locked", "--package", "mazewise-cli", "--target", &target, "--target-dir"]).arg(&folder);
    if !cargo.args((profile == "release").then_some("--release")).status()?.success() {
        return Err("the mazewise program didn't build".into());
    }
    let name = if target.contains("windows") { "mazewise.exe" } else { "mazewise" };
    let scripts = out.join(format!("mazewise-{}.data/scripts", var("CARGO_PKG_VERSION")?));
    std::fs::create_dir_all(&scripts)?;
    std::fs::copy(folder.join(target).join(profile).join(name), scripts.join(name))?;
    Ok(())
}
