//! Holds a linked program against the same stages compiled one at a time.

mod generator;

pub use generator::Generated;
use ir::spv::Op;
use shaderc_rs::reflect::{BaseType, Reflection, Type, reflect};
use shaderc_rs::{Compiler, Format, Output, Source};

use crate::shader::{Build, Shader};

/// Each stage's words.
pub type Modules = Vec<Vec<u32>>;

pub fn compile_each(stages: &[Shader], build: Build) -> Result<Modules, String> {
    stages.iter().map(|stage| stage.build(build)).collect()
}

/// Under [`Build::Reoptimized`] it links the stages' unoptimised words.
pub fn link(stages: &[Shader], build: Build) -> Result<Modules, String> {
    let is_from_words = build == Build::Reoptimized;
    let plain = if is_from_words { link(stages, Build::Plain)? } else { Vec::new() };
    let mut sources = Vec::new();
    for (index, stage) in stages.iter().enumerate() {
        let text = if is_from_words { bytemuck::cast_slice(&plain[index]) } else { stage.text.as_bytes() };
        sources.push(Source { name: &stage.name, text, kind: stage.kind() });
    }
    let options = stages[0].options(if is_from_words { Build::Fast } else { build });
    let program = Compiler::default().link(&sources, Format::Spirv, &options);
    let words = program.stages.iter().map(|stage| match &stage.output {
        Ok(Output::Binary(words)) => Ok(words.clone()),
        _ => Err(program.messages().map(|message| message.render(false)).collect()),
    });
    words.collect()
}

/// What a program spends.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    /// Of the outputs of every stage but the last.
    pub locations: usize,
    pub components: usize,
    /// Inside functions.
    pub instructions: usize,
}

impl Cost {
    /// Panics unless each module passes the IR's verifier.
    pub fn add(&mut self, modules: &Modules) {
        for (index, words) in modules.iter().enumerate() {
            let reflection = reflect(words).unwrap_or_else(|error| panic!("{error}"));
            self.instructions += instructions(words);
            if index + 1 == modules.len() {
                break;
            }
            let mut locations = std::collections::BTreeSet::new();
            for output in &reflection.entry_points[0].outputs {
                let Some(first) = output.location else { continue };
                let (count, components) = footprint(&reflection, &output.ty);
                locations.extend(first as usize..first as usize + count);
                self.components += components;
            }
            self.locations += locations.len();
        }
    }
}

/// The locations and components of a type of 32-bit numbers.
fn footprint(reflection: &Reflection, ty: &Type) -> (usize, usize) {
    let length: u64 = ty.array.iter().map(|dimension| dimension.length.value.unwrap_or(1)).product();
    let members = ty.structure.iter().flat_map(|&index| &reflection.structs[index].members);
    let (locations, components) = match ty.name {
        BaseType::Numeric(shape) => (shape.columns as usize, (shape.columns * shape.rows) as usize),
        _ => members.map(|it| footprint(reflection, &it.ty)).fold((0, 0), |sum, it| (sum.0 + it.0, sum.1 + it.1)),
    };
    (locations * length as usize, components * length as usize)
}

fn instructions(words: &[u32]) -> usize {
    const HEADER_WORDS: usize = 5;
    let (mut position, mut count) = (HEADER_WORDS, 0);
    while let Some(&word) = words.get(position) {
        count += usize::from(count > 0 || word as u16 == Op::Function.0);
        position += (word >> u16::BITS) as usize;
    }
    count
}

/// How the two pictures of a program compare.
#[cfg(feature = "oracles")]
#[derive(Debug, PartialEq)]
pub enum Verdict {
    Same,
    /// Neither has a pixel.
    Blank,
    Differs(String),
    CannotRun(String),
}

/// Draws both with the resources that `declared`, which is unoptimised, asks for.
#[cfg(feature = "oracles")]
pub fn compare(declared: &Modules, unlinked: &Modules, linked: &Modules) -> Verdict {
    const TOLERANCE: f32 = 1e-3;
    const SEEDS: u64 = 3;
    let reflections: Vec<_> = declared.iter().map(|words| reflect(words).expect("a valid module")).collect();
    let mut lavapipe = crate::oracles::Lavapipe::lock();
    let [expected, got] = match lavapipe.draw(&reflections, [unlinked, linked], SEEDS) {
        Ok(pictures) => pictures,
        Err(problem) => return Verdict::CannotRun(problem),
    };
    let agree = |a: f32, b: f32| a == b || (a.is_nan() && b.is_nan()) || (a - b).abs() <= TOLERANCE * (1.0 + a.abs());
    let differing: Vec<_> = (0..expected.len()).filter(|&index| !agree(expected[index], got[index])).collect();
    match differing.first() {
        Some(&first) => {
            let (count, total) = (differing.len(), expected.len());
            Verdict::Differs(format!("{count} of {total} values; the first is {}, not {}", got[first], expected[first]))
        }
        None if expected.iter().all(|&value| value == crate::job::CLEAR_COLOR[0]) => Verdict::Blank,
        None => Verdict::Same,
    }
}
