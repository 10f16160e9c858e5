//! `glslang_program_t`.

use std::ffi::{c_char, c_int, c_void};
use std::io::Write;
use std::ptr::{self, NonNull};

use shaderc_rs::glslang::{self, Places};
use shaderc_rs::{CompileOptions, Compiler, Format, ShaderKind};

use super::input::stage_kind;
use super::shader::Shader;
use super::stages::{self, Extra, Stage};
use super::{Logged, Text, error, guarded, unit};
use crate::terminated_text;

/// The start of `glslang_spv_options_t`. The rest changes nothing here.
#[derive(Clone, Copy, Default)]
#[repr(C)]
struct SpirvOptions {
    debug_info: bool,
    strips_debug_info: bool,
    disables_optimizer: bool,
    optimizes_size: bool,
    optimizes_performance: bool,
    disassembles: bool,
    validates: bool,
    non_semantic_debug_info: bool,
    non_semantic_debug_source: bool,
    compiles_only: bool,
}

impl SpirvOptions {
    fn debug_options(self) -> Extra<'static> {
        match (self.non_semantic_debug_info, self.non_semantic_debug_source) {
            _ if self.strips_debug_info => &[],
            (true, true) => &[("debug", "full")],
            (true, false) => &[("debug", "full"), ("omit-source", "true")],
            _ if self.debug_info => &[("debug", "lines")],
            _ => &[],
        }
    }

    /// Each stage is optimised alone, since the caller may pair it with a stage of another program.
    fn optimize(self, words: Vec<u32>) -> Logged<Vec<u32>> {
        let level = match (self.optimizes_size, self.optimizes_performance) {
            _ if self.disables_optimizer => "none",
            (true, _) => "size",
            (_, true) => "performance",
            _ => "none",
        };
        if level == "none" && !self.strips_debug_info {
            return Ok(words);
        }
        let names = if self.strips_debug_info { "strip-debug" } else { "preserve-names" };
        let mut options = CompileOptions::default();
        stages::set_all(&mut options, &[("optimize", level), (names, "true"), ("preserve-interface", "true")])?;
        stages::set_all(&mut options, self.debug_options())?;
        let module = shaderc_rs::Output::Binary(words);
        let compilation = Compiler::default().optimize("module", module.as_bytes(), Format::Spirv, &options);
        let log = glslang::compile_log(&compilation.messages, Places::Lines);
        unit::words(compilation).ok_or(log)
    }
}

#[derive(Default)]
struct Program {
    shaders: Vec<NonNull<Shader>>,
    /// They are there once it has linked.
    stages: Option<Vec<Stage>>,
    /// A module for each stage, with no debug information, or none at all.
    modules: Vec<Vec<u32>>,
    log: Text,
    words: Vec<u32>,
    messages: Option<Text>,
}

const NOT_LINKED: &str = "the program has not linked";

impl Program {
    unsafe fn link(&mut self) -> Logged<String> {
        self.stages = None;
        let mut stages = Vec::<Stage>::new();
        for shader in &self.shaders {
            let unit = unsafe { shader.as_ref() }.parsed.clone().ok_or_else(|| error("a shader has not parsed"))?;
            match stages.iter_mut().find(|stage| stage.kind == unit.kind) {
                Some(stage) => stage.units.push(unit),
                None => stages.push(Stage { kind: unit.kind, units: vec![unit], shifts: Vec::new(), file: None }),
            }
        }
        self.finish_link(stages)
    }

    fn finish_link(&mut self, stages: Vec<Stage>) -> Logged<String> {
        self.modules.clear();
        if stages.iter().all(|stage| stage.units[0].is_for_spirv) {
            self.modules = stages::compile(&stages, &[])?;
        } else {
            stages.iter().try_for_each(Stage::check)?;
        }
        self.stages = Some(stages);
        Ok(String::new())
    }

    unsafe fn map_io(&mut self) -> Logged<String> {
        let mut stages = self.stages.take().ok_or_else(|| error(NOT_LINKED))?;
        for shader in &self.shaders {
            let shader = unsafe { shader.as_ref() };
            if !shader.refusals.is_empty() {
                return Err(shader.refusals.clone());
            }
            let kind = shader.parsed.as_ref().map(|unit| unit.kind);
            for stage in stages.iter_mut().filter(|stage| Some(stage.kind) == kind) {
                stage.shifts.extend_from_slice(&shader.shifts);
            }
        }
        if stages.iter().any(|stage| !stage.shifts.is_empty()) {
            return self.finish_link(stages);
        }
        self.stages = Some(stages);
        Ok(String::new())
    }

    fn generate(&self, kind: ShaderKind, options: SpirvOptions) -> Logged<Vec<u32>> {
        if options.compiles_only {
            return Err(error("a module for a SPIR-V linker is not supported"));
        }
        let stages = self.stages.as_ref().ok_or_else(|| error(NOT_LINKED))?;
        let position = stages.iter().position(|stage| stage.kind == kind);
        let position = position.ok_or_else(|| error("the program has no shader of this stage"))?;
        let words = match (self.modules.get(position), options.debug_options()) {
            (Some(words), []) => words.clone(),
            (_, debug) => stages::compile(stages, debug)?.swap_remove(position),
        };
        let words = options.optimize(words)?;
        if options.validates {
            glslang::verify(&words).map_err(error)?;
        }
        if options.disassembles {
            std::io::stdout().write_all(glslang::disassemble(&words).map_err(error)?.as_bytes()).map_err(error)?;
        }
        Ok(words)
    }
}

#[unsafe(no_mangle)]
extern "C" fn glslang_program_create() -> Box<Program> {
    Box::default()
}

#[unsafe(no_mangle)]
extern "C" fn glslang_program_delete(_program: Option<Box<Program>>) {}

#[unsafe(no_mangle)]
extern "C" fn glslang_program_add_shader(program: Option<&mut Program>, shader: Option<NonNull<Shader>>) {
    if let Some(program) = program {
        program.shaders.extend(shader);
    }
}

unsafe fn run(program: Option<&mut Program>, step: unsafe fn(&mut Program) -> Logged<String>) -> c_int {
    let Some(program) = program else { return 0 };
    let outcome = guarded(|| unsafe { step(program) });
    program.log.record(outcome)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glslang_program_link(program: Option<&mut Program>, _messages: c_int) -> c_int {
    unsafe { run(program, Program::link) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glslang_program_map_io(program: Option<&mut Program>) -> c_int {
    unsafe { run(program, Program::map_io) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glslang_program_map_io_with_resolver_and_mapper(
    program: Option<&mut Program>,
    _resolver: *mut c_void,
    _mapper: *mut c_void,
) -> c_int {
    unsafe { run(program, Program::map_io) }
}

#[unsafe(no_mangle)]
extern "C" fn glslang_program_add_source_text(
    _program: *mut c_void,
    _stage: c_int,
    _text: *const c_char,
    _length: usize,
) {
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glslang_program_set_source_file(program: Option<&mut Program>, stage: c_int, name: *const c_char) {
    let (Some(program), Ok(kind)) = (program, stage_kind(stage)) else { return };
    for stage in program.stages.iter_mut().flatten().filter(|stage| stage.kind == kind) {
        stage.file = unsafe { terminated_text(name) }.map(String::from);
    }
}

#[unsafe(no_mangle)]
extern "C" fn glslang_program_SPIRV_generate(program: Option<&mut Program>, stage: c_int) {
    glslang_program_SPIRV_generate_with_options(program, stage, None);
}

#[unsafe(no_mangle)]
extern "C" fn glslang_program_SPIRV_generate_with_options(
    program: Option<&mut Program>,
    stage: c_int,
    options: Option<&SpirvOptions>,
) {
    let Some(program) = program else { return };
    let outcome = guarded(|| program.generate(stage_kind(stage)?, options.copied().unwrap_or_default()));
    program.messages = outcome.as_ref().err().map(|log| Text::new(log));
    program.words = outcome.unwrap_or_default();
}

#[unsafe(no_mangle)]
extern "C" fn glslang_program_SPIRV_get_size(program: Option<&Program>) -> usize {
    program.map_or(0, |program| program.words.len())
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glslang_program_SPIRV_get(program: Option<&Program>, words: Option<NonNull<u32>>) {
    if let (Some(program), Some(words)) = (program, words) {
        unsafe { words.as_ptr().copy_from(program.words.as_ptr(), program.words.len()) };
    }
}

#[unsafe(no_mangle)]
extern "C" fn glslang_program_SPIRV_get_ptr(program: Option<&mut Program>) -> *mut u32 {
    program.map_or(ptr::null_mut(), |program| program.words.as_mut_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn glslang_program_SPIRV_get_messages(program: Option<&Program>) -> *const c_char {
    program.and_then(|program| program.messages.as_ref()).map_or(ptr::null(), |text| Text::lend(Some(text)))
}

#[unsafe(no_mangle)]
extern "C" fn glslang_program_get_info_log(program: Option<&Program>) -> *const c_char {
    Text::lend(program.map(|program| &program.log))
}

#[unsafe(no_mangle)]
extern "C" fn glslang_program_get_info_debug_log(_program: Option<&Program>) -> *const c_char {
    Text::lend(None)
}

#[unsafe(no_mangle)]
extern "C" fn glslang_glsl_mapper_create() -> NonNull<c_void> {
    NonNull::dangling()
}

#[unsafe(no_mangle)]
extern "C" fn glslang_glsl_mapper_delete(_mapper: *mut c_void) {}

#[unsafe(no_mangle)]
extern "C" fn glslang_glsl_resolver_create(_program: *mut c_void, _stage: c_int) -> NonNull<c_void> {
    NonNull::dangling()
}

#[unsafe(no_mangle)]
extern "C" fn glslang_glsl_resolver_delete(_resolver: *mut c_void) {}
