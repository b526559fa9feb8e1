//! Leaves the native program, which `python/build_backend.py` has built, where maturin puts it into the wheel.

use std::env::{var, var_os};
use std::error::Error;
use std::path::PathBuf;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-env-changed=MAZEWISE_PROGRAM");
    let Some(program) = var_os("MAZEWISE_PROGRAM").map(PathBuf::from) else { return Ok(()) };
    println!("cargo::rerun-if-changed={}", program.display());
    let scripts = PathBuf::from(var("OUT_DIR")?).join(format!("mazewise-{}.data/scripts", var("CARGO_PKG_VERSION")?));
    std::fs::create_dir_all(&scripts)?;
    std::fs::copy(&program, scripts.join(program.file_name().ok_or("MAZEWISE_PROGRAM names no file")?))?;
    Ok(())
}
