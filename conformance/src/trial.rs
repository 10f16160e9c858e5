//! Builds generated programs in every way, and holds each module against the program's own results.

use std::fmt;

use crate::generator::Program;
use crate::interpreter;
use crate::shader::Build;

/// The check that a module failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Check {
    Compile,
    Validate,
    Interpret,
    Execute,
}

/// Who made a module.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Maker {
    Ours(Build),
    /// `glslc -O0`.
    Glslc,
    /// Our `opt -O`, on what glslc made.
    GlslcThenOpt,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub shader: String,
    pub maker: Maker,
    pub check: Check,
    pub detail: String,
}

impl Finding {
    /// Whether `other` is probably the same fault.
    pub fn resembles(&self, other: &Finding) -> bool {
        (self.maker, self.check, gist(&self.detail)) == (other.maker, other.check, gist(&other.detail))
    }
}

/// The first letters of the first error in `messages`.
pub(crate) fn gist(messages: &str) -> String {
    let text = messages.split_once("error: ").map_or("", |(_, text)| text);
    text.chars().filter(|c| c.is_alphabetic()).take(16).collect()
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({:?}, {:?}): {}", self.shader, self.maker, self.check, self.detail.trim_end())
    }
}

/// A program with its distinct modules, and the first check that one of them failed.
pub struct Trial<'a> {
    program: &'a Program,
    modules: Vec<(Maker, Vec<u32>)>,
    pub finding: Option<Finding>,
}

impl<'a> Trial<'a> {
    /// Builds the program in every way and interprets each module.
    pub fn new(program: &'a Program) -> Self {
        let mut trial = Trial { program, modules: Vec::new(), finding: None };
        for build in Build::ALL {
            trial.add(Maker::Ours(build), || program.shader.build(build));
        }
        trial
    }

    fn add(&mut self, maker: Maker, make: impl FnOnce() -> Result<Vec<u32>, String>) {
        let made = std::panic::catch_unwind(std::panic::AssertUnwindSafe(make));
        match made.unwrap_or_else(|_| Err("the compiler panicked".into())) {
            Ok(module) if self.modules.iter().any(|(_, earlier)| *earlier == module) => {}
            Ok(module) => {
                self.record(maker, Check::Interpret, self.interpret(&module));
                self.modules.push((maker, module));
            }
            Err(messages) => self.record(maker, Check::Compile, Err(messages)),
        }
    }

    fn interpret(&self, module: &[u32]) -> Result<(), String> {
        self.program.check(&interpreter::run(module, &self.program.job)?)
    }

    fn record(&mut self, maker: Maker, check: Check, verdict: Result<(), String>) {
        if let (None, Err(detail)) = (&self.finding, verdict) {
            self.finding = Some(Finding { shader: self.program.shader.name.clone(), maker, check, detail });
        }
    }
}

#[cfg(feature = "oracles")]
mod with_oracles {
    use super::{Build, Check, Maker, Trial};
    use crate::job::{Job, Outcome};
    use crate::oracles::{glslc, validate};

    impl Trial<'_> {
        /// Adds glslc's module, and what our optimiser makes of it, to each trial where glslc is right.
        /// Returns why each of the others is left out.
        pub fn add_glslc(trials: &mut [Trial<'_>]) -> Vec<String> {
            let shaders: Vec<_> = trials.iter().map(|trial| trial.program.shader.clone()).collect();
            let mut modules = glslc(&shaders, &[]);
            let made = shaders.iter().zip(&modules).enumerate();
            let (indices, made): (Vec<_>, Vec<_>) = made
                .filter_map(|(index, (shader, module))| Some((index, (shader.target, module.as_deref().ok()?))))
                .unzip();
            for (position, reason) in validate(&made) {
                modules[indices[position]] = Err(reason);
            }
            let add = |(trial, module): (&mut Trial<'_>, Result<Vec<u32>, String>)| {
                let shader = &trial.program.shader;
                let order = if trial.program.depends_on_order { " (order)" } else { "" };
                let right = module.and_then(|module| trial.interpret(&module).map(|()| module));
                let Ok(module) = right else { return right.err().map(|why| format!("{}{order}: {why}", shader.name)) };
                trial.add(Maker::GlslcThenOpt, || shader.optimize(&module));
                trial.modules.push((Maker::Glslc, module));
                None
            };
            trials.iter_mut().zip(modules).filter_map(add).collect()
        }

        /// Runs spirv-val on each of our modules.
        pub fn validate(trials: &mut [Trial<'_>]) {
            let (mut owners, mut modules) = (Vec::new(), Vec::new());
            for (index, trial) in trials.iter().enumerate() {
                for (maker, module) in trial.modules.iter().filter(|(maker, _)| *maker != Maker::Glslc) {
                    owners.push((index, *maker));
                    modules.push((trial.program.shader.target, &module[..]));
                }
            }
            for (position, reason) in validate(&modules) {
                let (index, maker) = owners[position];
                trials[index].record(maker, Check::Validate, Err(reason));
            }
        }

        /// Runs each module on a driver, if all have passed so far.
        ///
        /// glslc's module is valid and right, so if that fails the driver is at fault. Returns how; a module of ours that
        /// fails in the same way is then no finding.
        pub fn execute(&mut self, mut run: impl FnMut(&[u32], &Job) -> Result<Outcome, String>) -> Option<String> {
            let (program, mut seen, mut failures) = (self.program, Vec::new(), Vec::new());
            for (maker, module) in self.modules.iter().filter(|_| self.finding.is_none()) {
                let code =
                    if *maker == Maker::Ours(Build::FastWithDebugInfo) { stripped(module) } else { module.clone() };
                if !seen.contains(&code) {
                    let verdict = run(module, &program.job).and_then(|outcome| program.check(&outcome));
                    failures.extend(verdict.err().map(|detail| (*maker, detail)));
                    seen.push(code);
                }
            }
            let driver_fault = failures.pop_if(|(maker, _)| *maker == Maker::Glslc).map(|(_, detail)| detail);
            for (maker, detail) in failures.into_iter().filter(|(_, detail)| Some(detail) != driver_fault.as_ref()) {
                self.record(maker, Check::Execute, Err(detail));
            }
            driver_fault.map(|detail| format!("{}: {detail}", program.shader.name))
        }
    }

    fn stripped(words: &[u32]) -> Vec<u32> {
        let mut module = ir::read(words).expect("a module that was interpreted");
        module.strip_debug_info();
        ir::write(&module).expect("a module that was written before")
    }
}
