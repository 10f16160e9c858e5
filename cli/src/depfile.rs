//! The Make rules of `-M` and `-MD`.

use shaderc_rs::files::{escape_for_make, with_slashes};

use crate::Result;
use crate::console::input_name;
use crate::request::Dependencies;

impl Dependencies<'_> {
    pub fn check(&self, inputs: usize) -> Result {
        let is_customised = self.file.is_some() || self.target.is_some();
        let problem = if self.only && self.also {
            "both -M (or -MM) and -MD are specified. Only one should be used at one time."
        } else if (is_customised || self.phony) && !self.only && !self.also {
            "to generate dependencies you must specify either -M (-MM) or -MD"
        } else if is_customised && inputs > 1 {
            "to specify dependency info file name or dependency info target, only one input file is allowed."
        } else {
            return Ok(());
        };
        Err(problem.to_owned())
    }

    /// The rule that makes `output` depend on `input` and what it includes.
    pub fn rule(&self, output: &str, input: &str, includes: &[String]) -> Result<String> {
        // No build tool can depend on standard input. What reads such a rule is vulkano, which expects no escapes.
        let spell = |path: &str| if input == "-" { Ok(path.to_owned()) } else { escape(path) };
        // Make compares targets as text, so this one keeps its separators.
        let target = self.target.map_or_else(|| spell(output), |target| Ok(target.to_owned()))?;
        let includes = includes.iter().map(|path| spell(path)).collect::<Result<Vec<_>>>()?;
        let mut rule = format!("{target}: {}", spell(&with_slashes(input_name(input)))?);
        for include in &includes {
            rule.extend([" ", include]);
        }
        rule += "\n";
        if self.phony {
            for include in &includes {
                rule.extend([include, ":\n"]);
            }
        }
        Ok(rule)
    }
}

pub fn escape(path: &str) -> Result<String> {
    escape_for_make(path).ok_or_else(|| format!("a depfile cannot name {path:?}, which has a line end in it"))
}
