//! The build script. It links each file of `shaders/` with its imports, compiles it, and writes the Rust that
//! calls it, as `crate::shaders`. So a mistake on either side of a binding is a compile error.

mod link;
mod rust;
mod uniforms;
mod words;

use std::{env, fs, path::Path, process::ExitCode};

use link::Library;

fn main() -> ExitCode {
    println!("cargo::rerun-if-changed=shaders");
    match generate() {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("{message}");
            ExitCode::FAILURE
        }
    }
}

fn generate() -> Result<(), String> {
    let library = Library::read(Path::new("shaders")).map_err(|error| format!("cannot read shaders/: {error}"))?;
    let linked = library.paths().map(|path| library.link(path)).collect::<Result<Vec<_>, _>>()?;
    let folder = env::var_os("OUT_DIR").ok_or("cargo did not set OUT_DIR")?;
    fs::write(Path::new(&folder).join("shaders.rs"), rust::modules(&linked)).map_err(|error| error.to_string())
}
