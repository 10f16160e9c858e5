//! `shaderc_compiler_t` and `shaderc_compilation_result_t`.

use std::ffi::{c_char, c_int};
use std::panic::{AssertUnwindSafe, catch_unwind};

use shaderc_rs::{Compilation, Compiler, Failure, Format, Output, Severity, ShaderKind, Source};

use crate::{Options, SHADER_KINDS, bytes, enumerator, terminated, terminated_text};

/// `shaderc_compilation_status`, without the values that never occur here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub enum Status {
    Success = 0,
    InvalidStage = 1,
    CompilationError = 2,
    InternalError = 3,
    NullResultObject = 4,
    InvalidAssembly = 5,
}

pub struct CompilationResult {
    status: Status,
    /// Text has a terminator, which `length` leaves out.
    output: Output,
    length: usize,
    messages: Vec<u8>,
    errors: usize,
    warnings: usize,
}

impl CompilationResult {
    fn failure(status: Status, message: &str) -> Self {
        Self {
            status,
            output: Output::Text("\0".to_owned()),
            length: 0,
            messages: terminated(message),
            errors: 1,
            warnings: 0,
        }
    }

    fn new(compilation: Compilation) -> Self {
        let text: String = compilation.messages.iter().map(|message| message.render(false)).collect();
        let errors = compilation.messages.iter().filter(|message| message.severity == Severity::Error).count();
        let warnings = compilation.messages.len() - errors;
        let status = match compilation.output {
            Ok(_) => Status::Success,
            Err(Failure::NoStage) => Status::InvalidStage,
            Err(Failure::InvalidSpirv) => Status::InvalidAssembly,
            Err(_) => Status::CompilationError,
        };
        let mut output = compilation.output.unwrap_or(Output::Text(String::new()));
        let length = output.as_bytes().len();
        if let Output::Text(text) = &mut output {
            text.push('\0');
        }
        Self { status, output, length, messages: terminated(&text), errors, warnings }
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn shaderc_compiler_initialize() -> Box<Compiler> {
    Box::default()
}

#[unsafe(no_mangle)]
pub extern "C" fn shaderc_compiler_release(_compiler: Option<Box<Compiler>>) {}

unsafe fn compile(
    text: &[u8],
    name: Option<&str>,
    kind: Option<ShaderKind>,
    format: Format,
    options: Option<&Options>,
) -> Box<CompilationResult> {
    let Some(name) = name else {
        return Box::new(CompilationResult::failure(Status::CompilationError, "the input file's name is null\n"));
    };
    let Some(kind) = kind else {
        return Box::new(CompilationResult::failure(Status::InvalidStage, "the shader kind is not a known one\n"));
    };
    let run = || {
        let Options { mut options, includes } = options.cloned().unwrap_or_default();
        if let Some(callbacks) = includes {
            options.set_include_callback(move |name, kind, from, depth| unsafe {
                callbacks.include(name, kind, from, depth)
            });
        }
        CompilationResult::new(Compiler::default().compile(Source { name, text, kind }, format, &options))
    };
    let panicked = |_| CompilationResult::failure(Status::InternalError, "internal error: the compiler panicked\n");
    Box::new(catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(panicked))
}

macro_rules! compile_functions {
    ($($name:ident => $format:ident,)*) => {$(
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $name(
            _compiler: Option<&Compiler>,
            text: *const c_char,
            length: usize,
            kind: c_int,
            name: *const c_char,
            _entry_point: *const c_char,
            options: Option<&Options>,
        ) -> Box<CompilationResult> {
            unsafe {
                let name = terminated_text(name);
                compile(bytes(text, length), name.as_deref(), enumerator(&SHADER_KINDS, kind), Format::$format, options)
            }
        }
    )*};
}

compile_functions! {
    shaderc_compile_into_spv => Spirv,
    shaderc_compile_into_spv_assembly => Assembly,
    shaderc_compile_into_preprocessed_text => Preprocessed,
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn shaderc_assemble_into_spv(
    _compiler: Option<&Compiler>,
    text: *const c_char,
    length: usize,
    options: Option<&Options>,
) -> Box<CompilationResult> {
    unsafe { compile(bytes(text, length), Some("assembly"), Some(ShaderKind::SpirvAssembly), Format::Spirv, options) }
}

#[unsafe(no_mangle)]
pub extern "C" fn shaderc_result_release(_result: Option<Box<CompilationResult>>) {}

/// Each row is a function, its value for a result, and its value for null.
macro_rules! getters {
    ($($name:ident -> $type:ty: $value:expr, $otherwise:expr;)*) => {$(
        #[unsafe(no_mangle)]
        pub extern "C" fn $name(result: Option<&CompilationResult>) -> $type {
            result.map_or($otherwise, $value)
        }
    )*};
}

getters! {
    shaderc_result_get_compilation_status -> Status: |result| result.status, Status::NullResultObject;
    shaderc_result_get_length -> usize: |result| result.length, 0;
    shaderc_result_get_bytes -> *const c_char: |result| result.output.as_bytes().as_ptr().cast(), c"".as_ptr();
    shaderc_result_get_num_errors -> usize: |result| result.errors, 0;
    shaderc_result_get_num_warnings -> usize: |result| result.warnings, 0;
    shaderc_result_get_error_message -> *const c_char: |result| result.messages.as_ptr().cast(), c"".as_ptr();
}
