//! Links a release build for glibc Linux statically, and at a fixed address.
//!
//! Loading three shared libraries and relocating the tables takes several times as long as compiling a typical shader.
//! Rust's own switch for this, `crt-static`, cannot be set for one binary, and set for all it breaks procedural macros
//! and the C library. So this gives the linker a folder, searched first, in which each library that the standard
//! library names is the static one. Where those are not installed, linking stays as it is.
//!
//! `hot-code.ld` puts the functions that a plain compile runs side by side, so that it maps half as many pages of code.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

const NAMED: [&str; 7] = ["c", "dl", "gcc_s", "m", "pthread", "rt", "util"];
/// Before glibc 2.34, `libc.a` was not the whole of the C library.
const ARCHIVES: [&str; 7] = ["libc.a", "libdl.a", "libgcc.a", "libgcc_eh.a", "libpthread.a", "librt.a", "libutil.a"];

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let variable = |name| env::var(name).unwrap_or_default();
    let is_plain_native_release = variable("PROFILE") == "release"
        && variable("TARGET") == variable("HOST")
        && variable("TARGET").ends_with("-linux-gnu")
        && variable("CARGO_ENCODED_RUSTFLAGS").is_empty()
        && variable("RUSTC_LINKER").is_empty();
    if !is_plain_native_release || env::var_os("CARGO_FEATURE_STATIC").is_none() {
        return Ok(());
    }
    let (Some(archives), Some(maths)) =
        (ARCHIVES.map(locate).into_iter().collect::<Option<Vec<_>>>(), locate("libm.a"))
    else {
        return Ok(());
    };
    let folder = PathBuf::from(variable("OUT_DIR"));
    for name in NAMED {
        let members = if name == "m" { maths.clone() } else { archives.join(" ") };
        fs::write(folder.join(format!("lib{name}.a")), format!("GROUP({members})\n"))?;
    }
    println!("cargo::rustc-link-search=native={}", folder.display());
    println!("cargo::rustc-link-arg=-static");
    println!("cargo::rustc-link-arg=-no-pie");
    let order = folder.join("hot-code.ld");
    fs::write(&order, include_str!("hot-code.ld"))?;
    println!("cargo::rustc-link-arg-bins=-T{}", order.display());
    Ok(())
}

/// The quoted path of one of the C compiler's libraries.
fn locate(file: &str) -> Option<String> {
    let output = Command::new("cc").arg(format!("-print-file-name={file}")).output().ok()?;
    let path = String::from_utf8(output.stdout).ok()?.trim_end().to_owned();
    (path.starts_with('/') && !path.contains('"')).then(|| format!("\"{path}\""))
}
