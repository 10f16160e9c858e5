//! Includes that come from a pair of C callbacks.

use std::ffi::{c_char, c_int, c_void};

use shaderc_rs::{IncludeCallbackResult, IncludeType, ResolvedInclude};

use crate::{terminated, text};

/// `shaderc_include_result`. With an empty name, the content is an error message.
#[repr(C)]
pub struct IncludeResult {
    pub source_name: *const c_char,
    pub source_name_length: usize,
    pub content: *const c_char,
    pub content_length: usize,
    pub user_data: *mut c_void,
}

pub type Resolve = unsafe extern "C" fn(*mut c_void, *const c_char, c_int, *const c_char, usize) -> *mut IncludeResult;
pub type Release = unsafe extern "C" fn(*mut c_void, *mut IncludeResult);

#[derive(Clone, Copy)]
pub(crate) struct Callbacks {
    pub resolve: Resolve,
    pub release: Option<Release>,
    pub user_data: *mut c_void,
}

impl Callbacks {
    pub unsafe fn include(self, name: &str, kind: IncludeType, from: &str, depth: usize) -> IncludeCallbackResult {
        let (name, from) = (terminated(name), terminated(from));
        // The values of `shaderc_include_type`.
        let kind = match kind {
            IncludeType::Relative => 0,
            IncludeType::Standard => 1,
        };
        let answer = unsafe { (self.resolve)(self.user_data, name.as_ptr().cast(), kind, from.as_ptr().cast(), depth) };
        let found = unsafe { answer.as_ref() }.ok_or("the include callback returned null")?;
        let resolved_name = unsafe { text(found.source_name, found.source_name_length) }.into_owned();
        let content = unsafe { text(found.content, found.content_length) }.into_owned();
        if let Some(release) = self.release {
            unsafe { release(self.user_data, answer) };
        }
        if resolved_name.is_empty() { Err(content) } else { Ok(ResolvedInclude { resolved_name, content }) }
    }
}
