//! Compiles many probes in one shader, and tells from the errors' lines which were refused.

use std::collections::{BTreeSet, HashMap};

use shaderc_rs::{Format, Output, Severity};

use super::Probe;
use crate::shader::{Build, Shader, Target, place_automatically};

/// Well below the number of errors at which either compiler gives up, and the number of locations.
const PROBES_PER_SHADER: usize = 48;
/// A compiler may stop at its first error. After this many rounds, each probe that is left gets a shader of its own.
const SHARED_ROUNDS: usize = 3;

/// A function that is called before each probe, to tell its instructions from the others'.
pub(super) const MARK: &str = "mark";

pub struct Compiled {
    /// For each probe, the first error if it was refused.
    pub verdicts: Vec<Result<(), String>>,
    /// Each module, after the indices of the probes in it.
    pub modules: Vec<(Vec<usize>, Target, Vec<u32>)>,
}

/// Our compiler, under `-fauto-bind-uniforms -fauto-map-locations`. Errors are lines of `file:line: error: text`.
pub fn ours(shaders: &[Shader]) -> Vec<Result<Vec<u32>, String>> {
    let compile = |shader: &Shader| {
        let compilation = shader.compile_with(Format::Spirv, Build::Plain, place_automatically);
        if let Ok(Output::Binary(words)) = compilation.output {
            return Ok(words);
        }
        let errors = compilation.messages.iter().filter(|message| message.severity == Severity::Error);
        Err(errors.map(|it| format!("{}:{}: error: {}\n", it.file, it.line.unwrap_or(0), it.text)).collect())
    };
    shaders.iter().map(compile).collect()
}

pub fn compile_all(probes: &[Probe], compile: impl Fn(&[Shader]) -> Vec<Result<Vec<u32>, String>>) -> Compiled {
    let mut compiled = Compiled { verdicts: vec![Ok(()); probes.len()], modules: Vec::new() };
    let mut batches = first_batches(probes);
    for round in 1.. {
        if batches.is_empty() {
            break;
        }
        let (shaders, owners): (Vec<_>, Vec<_>) = batches.iter().map(|batch| write(probes, batch)).unzip();
        let results = compile(&shaders);
        for (position, (batch, result)) in std::mem::take(&mut batches).into_iter().zip(results).enumerate() {
            match result {
                Ok(module) => compiled.modules.push((batch, shaders[position].target, module)),
                Err(errors) => {
                    compiled.blame(&batch, &owners[position], &errors);
                    let rest: Vec<usize> = batch.iter().copied().filter(|&it| compiled.verdicts[it].is_ok()).collect();
                    let may_share = rest.len() < batch.len() && round < SHARED_ROUNDS;
                    batches.extend(rest.chunks(if may_share { PROBES_PER_SHADER } else { 1 }).map(Vec::from));
                }
            }
        }
    }
    compiled
}

impl Compiled {
    /// Refuses each probe that owns a line with an error. One that stands alone owns them all.
    fn blame(&mut self, batch: &[usize], owners: &HashMap<usize, usize>, errors: &str) {
        for (place, text) in errors.lines().filter_map(|line| line.split_once(": error: ")) {
            let line = place.rsplit(':').next().and_then(|number| number.parse().ok());
            let owner = if batch.len() == 1 { batch.first() } else { line.and_then(|line| owners.get(&line)) };
            if let Some(&owner) = owner.filter(|&&owner| self.verdicts[owner].is_ok()) {
                self.verdicts[owner] = Err(text.to_owned());
            }
        }
        if let &[only] = batch
            && self.verdicts[only].is_ok()
        {
            self.verdicts[only] = Err(format!("neither a module nor an error: {errors}"));
        }
    }
}

/// Probes share a shader if they have one context and expect the same.
fn first_batches(probes: &[Probe]) -> Vec<Vec<usize>> {
    let mut batches: Vec<Vec<usize>> = Vec::new();
    let mut open: HashMap<_, usize> = HashMap::new();
    for (index, probe) in probes.iter().enumerate() {
        if probe.code.stands_alone {
            batches.push(vec![index]);
            continue;
        }
        // A name's first error may be its only one.
        let key = (&probe.context, probe.is_available);
        let has_room = |batch: &Vec<usize>| {
            let repeats = !probe.is_available && batch.iter().any(|&other| probes[other].name == probe.name);
            batch.len() < PROBES_PER_SHADER && !repeats
        };
        match open.get(&key) {
            Some(&last) if has_room(&batches[last]) => batches[last].push(index),
            _ => {
                open.insert(key, batches.len());
                batches.push(vec![index]);
            }
        }
    }
    batches
}

/// The shader for a batch, and the probe that each of its lines belongs to.
fn write(probes: &[Probe], batch: &[usize]) -> (Shader, HashMap<usize, usize>) {
    let context = &probes[batch[0]].context;
    let shared: BTreeSet<&String> = batch.iter().flat_map(|&index| &probes[index].code.shared).collect();
    let mut lines: Vec<(Option<usize>, String)> = shared.into_iter().map(|text| (None, text.clone())).collect();
    for (number, &index) in batch.iter().enumerate() {
        let code = &probes[index].code;
        lines.push((Some(index), format!("{} {}", code.global_usage, code.globals).replace('$', &number.to_string())));
    }
    lines.push((None, format!("void {MARK}() {{}} void main() {{")));
    for (number, &index) in batch.iter().enumerate() {
        let code = &probes[index].code;
        lines
            .push((Some(index), format!("{MARK}(); {} {}", code.locals, code.usage).replace('$', &number.to_string())));
    }
    lines.push((None, "}".to_owned()));

    let first_line = context.header().lines().count() + 1;
    let owners = (first_line..).zip(&lines).filter_map(|(line, (owner, _))| Some((line, (*owner)?))).collect();
    let text: String = lines.iter().flat_map(|(_, line)| [line, "\n"]).collect();
    (context.shader(&text), owners)
}
