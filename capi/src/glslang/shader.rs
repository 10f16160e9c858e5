//! `glslang_shader_t`.

use std::cell::RefCell;
use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::sync::Arc;

use shaderc_rs::{Compilation, CompileOptions, Format, Output, Severity, glslang};

use super::includes::{Answers, Request};
use super::input::{Input, stage_kind};
use super::unit::{self, Unit};
use super::{Logged, Text, error, guarded};
use crate::{bytes, enumerator, terminated_text};

/// What messages call a source that has no name.
const UNNAMED: &str = "0";

/// The option for each bit of `glslang_shader_options_t`.
const SWITCHES: [&str; 3] = ["auto-bind-uniforms", "auto-map-locations", "vulkan-rules-relaxed"];
const BINDINGS_PER_RESOURCE_TYPE: c_int = 1 << 3;

/// In the order of `glslang_resource_type_t`, as `binding-bases` names them.
const RESOURCE_TYPES: [&str; 8] = ["sampler", "texture", "image", "ubo", "ssbo", "uav", "combined", "acceleration"];

#[derive(Default)]
pub(super) struct Shader {
    stage: c_int,
    name: String,
    text: Vec<u8>,
    preamble: String,
    entry_point: String,
    /// As in glslang, `main` takes the entry point's name only if this is set.
    source_entry_point: String,
    /// It has no include callback.
    options: CompileOptions<'static>,
    /// Values of `binding-bases`.
    pub shifts: Vec<String>,
    /// The log of the settings that were refused.
    pub refusals: String,
    /// What a preprocess leaves for the parse after it.
    includes: Answers,
    preprocessed: Text,
    log: Text,
    pub parsed: Option<Arc<Unit>>,
}

impl Shader {
    fn set(&mut self, name: &str, value: &str) {
        if let Err(problem) = self.options.set(name, value) {
            self.refusals += &error(problem);
        }
    }

    fn refuse(&mut self, setting: &str) {
        self.refusals += &error(format!("{setting} is not supported"));
    }

    fn shift(&mut self, resource_type: c_int, set: &str, base: c_uint) {
        match enumerator(&RESOURCE_TYPES, resource_type) {
            Some(name) => self.shifts.push(format!("{name}{set}={base}")),
            None if base == 0 => {}
            None => self.refuse(&format!("shifting the bindings of resource type {resource_type}")),
        }
    }

    /// Compiles with the caller's includes. Without a format it only checks.
    unsafe fn read(&mut self, input: &Input, format: Option<Format>) -> Logged<(Unit, Compilation)> {
        if !self.refusals.is_empty() {
            return Err(self.refusals.clone());
        }
        let mut options = self.options.clone();
        unsafe { input.apply(&mut options) }?;
        match self.source_entry_point.as_str() {
            "main" if !self.entry_point.is_empty() => {
                options.set("entry-point-name", &self.entry_point).map_err(error)?;
            }
            "" | "main" => {}
            _ => return Err(error("a source entry point other than `main` is not supported")),
        }
        let unit = Unit {
            name: if self.name.is_empty() { UNNAMED } else { &self.name }.to_owned(),
            text: self.text.clone(),
            kind: stage_kind(self.stage)?,
            settings: options.settings().clone(),
            preamble: self.preamble.clone(),
            includes: Answers::new(),
            is_for_spirv: input.is_for_spirv(),
            words: None,
        };
        let answers = RefCell::new(std::mem::take(&mut self.includes));
        let mut options = unit.options();
        options.set_include_callback(|name, kind, from, depth| {
            let asker = if from == unit.name { &self.name } else { from };
            let ask = || unsafe { input.callbacks.include(name, kind, asker, depth) };
            answers.borrow_mut().entry(Request::new(name, kind, from, depth)).or_insert_with(ask).clone()
        });
        let compilation = match format {
            Some(format) => glslang::compile(&[unit.source()], format, &options),
            None => glslang::check(unit.source(), &options),
        };
        drop(options);
        Ok((Unit { includes: answers.into_inner(), ..unit }, compilation))
    }

    unsafe fn preprocess(&mut self, input: &Input) -> Logged<String> {
        self.includes.clear();
        self.preprocessed = Text::default();
        let (unit, compilation) = unsafe { self.read(input, Some(Format::Preprocessed)) }?;
        let log = glslang::compile_log(&compilation.messages, input.places());
        let Ok(Output::Text(text)) = compilation.output else { return Err(log) };
        self.preprocessed = Text::new(&text);
        self.includes = unit.includes;
        Ok(log)
    }

    /// What another shader of the stage could mend, such as a missing `main`, is left to the link.
    unsafe fn parse(&mut self, input: &Input) -> Logged<String> {
        self.parsed = None;
        let (unit, compilation) = unsafe { self.read(input, input.is_for_spirv().then_some(Format::Spirv)) }?;
        let log = glslang::compile_log(&compilation.messages, input.places());
        if compilation.messages.iter().any(|it| it.severity == Severity::Error && !it.is_link_error) {
            return Err(log);
        }
        self.parsed = Some(Arc::new(Unit { words: unit::words(compilation), ..unit }));
        Ok(log)
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glslang_shader_create(input: Option<&Input>) -> Option<Box<Shader>> {
    let input = input.filter(|input| !input.code.is_null())?;
    let text = unsafe { CStr::from_ptr(input.code) }.to_bytes().to_vec();
    Some(Box::new(Shader {
        stage: input.stage,
        text,
        options: glslang::default_settings().into(),
        ..Shader::default()
    }))
}

#[unsafe(no_mangle)]
extern "C" fn glslang_shader_delete(_shader: Option<Box<Shader>>) {}

#[unsafe(no_mangle)]
unsafe extern "C" fn glslang_shader_preprocess(shader: Option<&mut Shader>, input: Option<&Input>) -> c_int {
    let (Some(shader), Some(input)) = (shader, input) else { return 0 };
    let outcome = guarded(|| unsafe { shader.preprocess(input) });
    shader.log.record(outcome)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glslang_shader_parse(shader: Option<&mut Shader>, input: Option<&Input>) -> c_int {
    let (Some(shader), Some(input)) = (shader, input) else { return 0 };
    let outcome = guarded(|| unsafe { shader.parse(input) });
    shader.log.record(outcome)
}

#[unsafe(no_mangle)]
extern "C" fn glslang_shader_get_preprocessed_code(shader: Option<&Shader>) -> *const c_char {
    Text::lend(shader.map(|shader| &shader.preprocessed))
}

#[unsafe(no_mangle)]
extern "C" fn glslang_shader_get_info_log(shader: Option<&Shader>) -> *const c_char {
    Text::lend(shader.map(|shader| &shader.log))
}

#[unsafe(no_mangle)]
extern "C" fn glslang_shader_get_info_debug_log(_shader: Option<&Shader>) -> *const c_char {
    Text::lend(None)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn shaderc_rs_glslang_shader_set(
    shader: Option<&mut Shader>,
    name: *const c_char,
    value: *const c_char,
) -> bool {
    shader.is_some_and(|shader| unsafe { shader.options.set(&string(name), &string(value)) }.is_ok())
}

/// Null is empty.
unsafe fn string(text: *const c_char) -> String {
    unsafe { terminated_text(text) }.unwrap_or_default().into_owned()
}

/// Each row is a function that does nothing if its handle is null.
macro_rules! setters {
    ($($name:ident($shader:ident $(, $parameter:ident: $type:ty)*) $effect:expr;)*) => {$(
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name(handle: Option<&mut Shader> $(, $parameter: $type)*) {
            if let Some($shader) = handle {
                $effect;
            }
        }
    )*};
}

setters! {
    shaderc_rs_glslang_shader_set_source(shader, text: *const c_char, length: usize, name: *const c_char) {
        shader.text = unsafe { bytes(text, length) }.to_vec();
        shader.name = unsafe { string(name) };
        shader.includes.clear();
    };
    glslang_shader_set_preprocessed_code(shader, code: *const c_char) {
        let code = unsafe { string(code) };
        shader.preprocessed = Text::new(&code);
        shader.text = code.into_bytes();
    };
    glslang_shader_set_preamble(shader, text: *const c_char) shader.preamble = unsafe { string(text) };
    glslang_shader_set_entry_point(shader, name: *const c_char) shader.entry_point = unsafe { string(name) };
    glslang_shader_set_source_entry_point(shader, name: *const c_char) shader.source_entry_point = unsafe { string(name) };
    glslang_shader_set_invert_y(shader, on: bool) shader.options.set_invert_y(on);
    glslang_shader_set_glsl_version(shader, version: c_int) match version {
        0 => {}
        300 | 310 | 320 => shader.set("std", &format!("{version}es")),
        _ => shader.set("std", &version.to_string()),
    };
    glslang_shader_set_options(shader, bits: c_int) {
        for (bit, name) in SWITCHES.into_iter().enumerate() {
            if bits & (1 << bit) != 0 {
                shader.set(name, "true");
            }
        }
        if bits & BINDINGS_PER_RESOURCE_TYPE != 0 {
            shader.refuse("numbering bindings for each type of resource");
        }
    };
    glslang_shader_shift_binding(shader, resource_type: c_int, base: c_uint) shader.shift(resource_type, "", base);
    // As in glslang, 0 leaves the set with the shift of all sets.
    glslang_shader_shift_binding_for_set(shader, resource_type: c_int, base: c_uint, set: c_uint) if base != 0 {
        shader.shift(resource_type, &format!(".{set}"), base);
    };

    glslang_shader_set_default_uniform_block_set_and_binding(shader, _set: c_uint, _binding: c_uint)
        shader.refuse("placing the default uniform block");
    glslang_shader_set_default_uniform_block_name(shader, _name: *const c_char)
        shader.refuse("naming the default uniform block");
    glslang_shader_set_resource_set_binding(shader, _words: *const c_void, count: c_uint) if count > 0 {
        shader.refuse("setting the sets and bindings of resources");
    };
}
