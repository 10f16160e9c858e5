//! Translates generated programs, has another compiler read the text, and interprets the module that it makes.

use std::fmt;

use naga::back::pipeline_constants::process_overrides;
use naga::valid::{Capabilities, ValidationFlags, Validator};
use shaderc_rs::Format;
use shaderc_rs::reflect::{ScalarType, SpecializationConstant};

use crate::generator::Program;
use crate::interpreter;
use crate::shader::Build;
use crate::trial::gist;

/// A language that another compiler reads.
#[derive(Clone, Copy, Debug)]
pub struct Language {
    /// As `--emit` has it.
    pub name: &'static str,
    /// The types and qualifiers that programs for it go without.
    pub lacks: &'static [&'static str],
}

const ALL_BUT_32_BITS: &[&str] = &["8-bit", "16-bit", "half", "64-bit", "double"];
const ALL_BUT_32_BITS_AND_PRECISE: &[&str] = &["8-bit", "16-bit", "half", "64-bit", "double", "precise"];

impl Language {
    /// The other versions of GLSL have no storage buffers, which the programs keep their results in.
    pub const ALL: [Language; 7] = [
        Language { name: "webgpu", lacks: ALL_BUT_32_BITS_AND_PRECISE },
        Language { name: "wgsl", lacks: &["double", "precise"] },
        Language { name: "hlsl", lacks: ALL_BUT_32_BITS },
        Language { name: "glsl430", lacks: &["8-bit", "16-bit", "half", "64-bit"] },
        Language { name: "glsl460", lacks: &["8-bit", "16-bit", "half", "64-bit"] },
        Language { name: "glsl310es", lacks: ALL_BUT_32_BITS_AND_PRECISE },
        Language { name: "glsl320es", lacks: ALL_BUT_32_BITS },
    ];

    pub fn named(name: &str) -> Option<Language> {
        Language::ALL.into_iter().find(|language| language.name == name)
    }

    pub fn program(self, seed: u64) -> Program {
        Program::without(seed, self.lacks)
    }

    fn format(self) -> Format {
        Format::from_name(self.name).expect("a format")
    }

    /// Each program's verdict: that of the first optimisation level which is not right.
    pub fn try_programs(self, programs: &[Program]) -> Vec<Verdict> {
        let mut verdicts = vec![Verdict::Right; programs.len()];
        let (mut owners, mut texts) = (Vec::new(), Vec::new());
        for (index, program) in programs.iter().enumerate() {
            for build in [Build::Plain, Build::Fast] {
                match self.translate(program, build) {
                    Ok(text) => {
                        owners.push((index, build));
                        texts.push((program, text));
                    }
                    Err(verdict) => verdicts[index].worsen(verdict),
                }
            }
        }
        for ((index, build), module) in owners.into_iter().zip(self.read(&texts)) {
            let program = &programs[index];
            let run = |module: Vec<u32>| program.check(&interpreter::run(&module, &program.job)?);
            verdicts[index].worsen(match module.map(run) {
                Ok(Ok(())) => Verdict::Right,
                Ok(Err(difference)) => Verdict::Wrong(build, difference),
                Err(messages) if messages.is_empty() => Verdict::Untried(build, "glslc crashed".into()),
                Err(messages) => Verdict::Unreadable(build, messages),
            });
        }
        verdicts
    }

    /// The text, with the program's specialization constants set in the way that a user would set them.
    pub fn translate(self, program: &Program, build: Build) -> Result<String, Verdict> {
        let given = |constant: &SpecializationConstant| {
            let &(_, bits) = program.job.specializations.iter().find(|given| given.0 == constant.id)?;
            Some(bits)
        };
        let (mut text, constants) = self.compile(program, build, &[])?;
        let fixed = constants.iter().filter(|constant| constant.fixed);
        let fixed: Vec<(u32, u32)> = fixed.filter_map(|constant| Some((constant.id, given(constant)?))).collect();
        if !fixed.is_empty() {
            text = self.compile(program, build, &fixed)?.0;
        }
        if !self.is_wgsl() {
            // GLSL's first line is its version.
            let start = text.find('\n').map_or(0, |end| end + 1);
            for constant in &constants {
                if let Some(bits) = given(constant) {
                    let (id, value) = (constant.id, literal(constant.ty, bits));
                    text.insert_str(start, &format!("#define SPEC_CONSTANT_{id} {value}\n"));
                }
            }
        }
        Ok(text)
    }

    fn compile(
        self,
        program: &Program,
        build: Build,
        defaults: &[(u32, u32)],
    ) -> Result<(String, Vec<SpecializationConstant>), Verdict> {
        let compile = || {
            program.shader.compile_with(self.format(), build, |options| {
                options.set_reflect(true);
                defaults.iter().for_each(|&(id, bits)| options.specialize_bytes(id, &bits.to_le_bytes()));
            })
        };
        let compilation = std::panic::catch_unwind(std::panic::AssertUnwindSafe(compile));
        let mut compilation = compilation.map_err(|_| Verdict::Wrong(build, "the compiler panicked".into()))?;
        let reflection = compilation.reflection.take();
        match (compilation.into_result(), reflection) {
            (Ok(artifact), Some(Ok(reflection))) => Ok((artifact.as_text(), reflection.specialization_constants)),
            (Ok(_), reflection) => Err(Verdict::Wrong(build, format!("the reflection is {reflection:?}"))),
            (Err(error), _) if error.to_string().contains("cannot translate to") => {
                Err(Verdict::Untried(build, error.to_string()))
            }
            (Err(error), _) => Err(Verdict::Wrong(build, error.to_string())),
        }
    }

    fn is_wgsl(self) -> bool {
        matches!(self.format(), Format::Wgsl | Format::WebGpu)
    }

    fn read(self, texts: &[(&Program, String)]) -> Vec<Result<Vec<u32>, String>> {
        if self.is_wgsl() {
            return texts.iter().map(|(program, text)| from_wgsl(text, &program.job.specializations)).collect();
        }
        self.read_with_glslc(texts)
    }

    #[cfg(feature = "oracles")]
    fn read_with_glslc(self, texts: &[(&Program, String)]) -> Vec<Result<Vec<u32>, String>> {
        use crate::shader::{Shader, Target};
        let shader = |(program, text): &(&Program, String)| Shader {
            target: Target::ALL[1],
            ..program.shader.with_text(if self.format() == Format::Hlsl {
                name_stored_vectors(text)
            } else {
                text.clone()
            })
        };
        // glslang's HLSL is older than `select`, and its `?:` does the same.
        let hlsl = ["-x", "hlsl", "-Dselect(c, a, b)=((c) ? (a) : (b))"];
        let flags: &[&str] = if self.format() == Format::Hlsl { &hlsl } else { &[] };
        crate::oracles::glslc(&texts.iter().map(shader).collect::<Vec<_>>(), flags)
    }

    #[cfg(not(feature = "oracles"))]
    fn read_with_glslc(self, _: &[(&Program, String)]) -> Vec<Result<Vec<u32>, String>> {
        panic!("reading {} needs the `oracles` feature", self.name)
    }
}

/// glslang computes the value in `buffer.Store2(at, value)` again for each word, after it has stored the one before.
#[cfg(feature = "oracles")]
fn name_stored_vectors(hlsl: &str) -> String {
    let rewrite = |line: &str| {
        let (buffer, rest) = line.split_once(".Store")?;
        let (count, arguments) = rest.strip_suffix(");")?.split_once('(')?;
        let is_outermost = |at: &usize| arguments[..*at].matches('(').count() == arguments[..*at].matches(')').count();
        let (address, value) = arguments.split_at(arguments.match_indices(',').map(|it| it.0).find(is_outermost)?);
        Some(format!(
            "{{ uint{count} stored_words = {}; {buffer}.Store{count}({address}, stored_words); }}\n",
            &value[1..]
        ))
    };
    let is_statement = |line: &&str| line.trim_start().split_once(".Store").is_some_and(|it| !it.0.contains(' '));
    hlsl.lines().map(|line| Some(line).filter(is_statement).and_then(rewrite).unwrap_or(format!("{line}\n"))).collect()
}

/// As GLSL and HLSL both spell it.
fn literal(ty: ScalarType, bits: u32) -> String {
    match ty {
        ScalarType::Bool => (bits != 0).to_string(),
        ScalarType::F32 => format!("({:?})", f32::from_bits(bits)),
        ScalarType::I32 => format!("int({bits}u)"),
        _ => format!("{bits}u"),
    }
}

/// naga's SPIR-V for a WGSL shader, with these bits in its overrides.
pub fn from_wgsl(text: &str, overrides: &[(u32, u32)]) -> Result<Vec<u32>, String> {
    let module = naga::front::wgsl::parse_str(text).map_err(|error| error.emit_to_string(text))?;
    let info = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module);
    let info = info.map_err(|error| error.emit_to_string(text))?;
    let value_of = |(_, declared): (_, &naga::Override)| {
        let &(id, bits) = overrides.iter().find(|given| Some(given.0 as u16) == declared.id)?;
        let value = match module.types[declared.ty].inner.scalar_kind()? {
            naga::ScalarKind::Sint => bits.cast_signed().into(),
            naga::ScalarKind::Float => f32::from_bits(bits).into(),
            _ => bits.into(),
        };
        Some((id.to_string(), value))
    };
    let values = module.overrides.iter().filter_map(value_of).collect();
    let (module, info) =
        process_overrides(&module, &info, None, &values).map_err(|error| format!("error: {error:?}"))?;
    let options = naga::back::spv::Options { lang_version: (1, 3), force_loop_bounding: false, ..Default::default() };
    naga::back::spv::write_vec(&module, &info, &options, None).map_err(|error| format!("error: {error}"))
}

/// What became of a program. A later variant is worse.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Right,
    /// We say that the language lacks something, or the other compiler crashes.
    Untried(Build, String),
    /// The other compiler refuses our text.
    Unreadable(Build, String),
    Wrong(Build, String),
}

impl Verdict {
    fn rank(&self) -> u8 {
        match self {
            Verdict::Right => 0,
            Verdict::Untried(..) => 1,
            Verdict::Unreadable(..) => 2,
            Verdict::Wrong(..) => 3,
        }
    }

    fn worsen(&mut self, other: Verdict) {
        if other.rank() > self.rank() {
            *self = other;
        }
    }

    pub fn is_finding(&self) -> bool {
        matches!(self, Verdict::Unreadable(..) | Verdict::Wrong(..))
    }

    /// The level that it came about at.
    pub fn build(&self) -> Build {
        match self {
            Verdict::Right => Build::Plain,
            Verdict::Untried(build, _) | Verdict::Unreadable(build, _) | Verdict::Wrong(build, _) => *build,
        }
    }

    /// Whether `other` is probably the same fault.
    pub fn resembles(&self, other: &Verdict) -> bool {
        self.rank() == other.rank() && gist(&self.to_string()) == gist(&other.to_string())
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Verdict::Right => f.write_str("right"),
            Verdict::Untried(build, why) => write!(f, "untried ({build:?}): {}", why.trim_end()),
            Verdict::Unreadable(build, why) => write!(f, "unreadable ({build:?}): {}", why.trim_end()),
            Verdict::Wrong(build, why) => write!(f, "wrong ({build:?}): {}", why.trim_end()),
        }
    }
}
