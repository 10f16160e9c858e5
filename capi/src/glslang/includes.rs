//! Includes that come from glslang's callbacks, and the record that lets a shader compile again without them.

use std::collections::HashMap;
use std::ffi::{c_char, c_int, c_void};
use std::path::Path;

use shaderc_rs::{IncludeCallbackResult, IncludeType, ResolvedInclude};

use crate::{terminated, terminated_text, text};

/// `glsl_include_result_t`.
#[repr(C)]
struct Found {
    name: *const c_char,
    content: *const c_char,
    length: usize,
}

type Find = unsafe extern "C" fn(*mut c_void, *const c_char, *const c_char, usize) -> *mut Found;

/// `glsl_include_callbacks_t`, and the context that follows it.
#[repr(C)]
pub(super) struct Callbacks {
    system: Option<Find>,
    local: Option<Find>,
    release: Option<unsafe extern "C" fn(*mut c_void, *mut Found) -> c_int>,
    context: *mut c_void,
}

const NOT_FOUND: &str = "it was not found";

impl Callbacks {
    pub unsafe fn include(&self, name: &str, kind: IncludeType, from: &str, depth: usize) -> IncludeCallbackResult {
        if self.system.is_none() && self.local.is_none() {
            return read_from_disk(name, kind, from);
        }
        let find = if kind == IncludeType::Relative { self.local } else { self.system }.ok_or(NOT_FOUND)?;
        let (name, from) = (terminated(name), terminated(from));
        let answer = unsafe { find(self.context, name.as_ptr().cast(), from.as_ptr().cast(), depth) };
        let found = unsafe { answer.as_ref() }.ok_or(NOT_FOUND)?;
        let resolved_name = unsafe { terminated_text(found.name) }.unwrap_or_default().into_owned();
        let content = unsafe { text(found.content, found.length) }.into_owned();
        if let Some(release) = self.release {
            unsafe { release(self.context, answer) };
        }
        if !resolved_name.is_empty() {
            return Ok(ResolvedInclude { resolved_name, content });
        }
        Err(if content.is_empty() { NOT_FOUND.to_owned() } else { content })
    }
}

/// Looks beside the including file, or in the working directory.
fn read_from_disk(name: &str, kind: IncludeType, from: &str) -> IncludeCallbackResult {
    let folder = if kind == IncludeType::Relative { Path::new(from).parent() } else { None };
    let path = folder.unwrap_or(Path::new("")).join(name);
    let bytes = std::fs::read(&path).map_err(|error| error.to_string())?;
    Ok(ResolvedInclude { resolved_name: path.display().to_string(), content: String::from_utf8_lossy(&bytes).into() })
}

/// One `#include`.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Request {
    name: String,
    kind: IncludeType,
    /// The main file is `None`, since it can be renamed.
    from: Option<String>,
}

impl Request {
    pub fn new(name: &str, kind: IncludeType, from: &str, depth: usize) -> Self {
        Self { name: name.to_owned(), kind, from: (depth > 1).then(|| from.to_owned()) }
    }
}

pub(super) type Answers = HashMap<Request, IncludeCallbackResult>;
