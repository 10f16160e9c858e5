//! glslang's C interface. `include/glslang/Include/glslang_c_interface.h` documents each function.
//!
//! glslang learns some options only after the parse. So a parse compiles the shader all the way, and keeps what it
//! read. A program hands that module out, or compiles again if it has other stages or other options.

mod includes;
mod input;
mod limits;
mod program;
mod shader;
mod stages;
mod unit;

use std::ffi::{c_char, c_int};
use std::panic::{AssertUnwindSafe, catch_unwind};

use shaderc_rs::glslang::VERSION;

/// A result, or the log that says why there is none.
type Logged<T> = Result<T, String>;

fn error(text: impl std::fmt::Display) -> String {
    format!("ERROR: {text}\n")
}

/// Keeps a panic from reaching C.
fn guarded<T>(work: impl FnOnce() -> Logged<T>) -> Logged<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(error("internal error: the compiler panicked")))
}

/// Text that a handle lends to C.
#[derive(Default)]
struct Text(Vec<u8>);

impl Text {
    fn new(text: &str) -> Self {
        Self(crate::terminated(text))
    }

    fn lend(text: Option<&Self>) -> *const c_char {
        match text {
            Some(Self(bytes)) if !bytes.is_empty() => bytes.as_ptr().cast(),
            _ => c"".as_ptr(),
        }
    }

    /// Keeps the log of a step, and gives its status.
    fn record(&mut self, outcome: Logged<String>) -> c_int {
        let (Ok(log) | Err(log)) = &outcome;
        *self = Self::new(log);
        outcome.is_ok().into()
    }
}

#[repr(C)]
struct Version {
    numbers: [u32; 3],
    flavor: *const c_char,
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glslang_get_version(version: *mut Version) {
    if !version.is_null() {
        unsafe { version.write(Version { numbers: VERSION, flavor: c"shaderc-rs".as_ptr() }) };
    }
}

#[unsafe(no_mangle)]
extern "C" fn glslang_initialize_process() -> c_int {
    1
}

#[unsafe(no_mangle)]
extern "C" fn glslang_finalize_process() {}
