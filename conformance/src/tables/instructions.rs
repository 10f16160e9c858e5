//! Sums up what each probe became, in words that do not depend on who compiled it.

use std::collections::{BTreeSet, HashMap};

use super::batch::MARK;
use super::{Compiled, Probe};

/// Instructions that only move values about, which each compiler does in its own way.
const PLUMBING: [&str; 15] = [
    "OpAccessChain",
    "OpBitcast",
    "OpCompositeConstruct",
    "OpCompositeExtract",
    "OpCompositeInsert",
    "OpFConvert",
    "OpFunctionCall",
    "OpImage",
    "OpLoad",
    "OpReturn",
    "OpSConvert",
    "OpStore",
    "OpUConvert",
    "OpVectorShuffle",
    "OpCopyObject",
];

impl Compiled {
    /// For each probe that compiled, its instructions with their enumerants, integer constants and arguments. For one
    /// that stands alone, the module's built-ins, execution modes and image formats too.
    pub fn instructions(&self, all: &[Probe]) -> Vec<Option<String>> {
        let mut summaries = vec![None; self.verdicts.len()];
        for (probes, _, module) in &self.modules {
            let text = ir::disassemble(module).expect("a well-formed module");
            let main = text.split_once("%main = OpFunction").expect("a `main`").1;
            let main = main.split_once("OpFunctionEnd").expect("an end").0;
            let parts: Vec<&str> = main.split(&format!("OpFunctionCall %void %{MARK}")).skip(1).collect();
            assert_eq!(parts.len(), probes.len(), "{text}");
            for (&probe, part) in probes.iter().zip(parts) {
                let mut origins = HashMap::new();
                let mut words: Vec<String> = part.lines().filter_map(|line| instruction(line, &mut origins)).collect();
                if all[probe].code.stands_alone {
                    words.extend(text.lines().filter_map(declaration).collect::<BTreeSet<_>>());
                }
                summaries[probe] = Some(words.join(", "));
            }
        }
        summaries
    }
}

/// `origins` has the argument that each id is a copy or a part of.
fn instruction<'a>(line: &'a str, origins: &mut HashMap<&'a str, String>) -> Option<String> {
    let words: Vec<&str> = line.split_whitespace().collect();
    let start = words.iter().position(|word| word.starts_with("Op"))?;
    let (opcode, operands) = (words[start], &words[start + 1..]);
    let origin = |id: &str| argument(id).or_else(|| origins.get(id).cloned());
    if PLUMBING.contains(&opcode) {
        let inherited = operands.iter().find_map(|id| origin(id));
        origins.extend(inherited.map(|inherited| (words[0], inherited)));
        return None;
    }
    let mut summary = vec![opcode.to_owned()];
    for &operand in operands.iter().filter(|&&operand| operand != "None") {
        // A constant's name is its type and value, and the sign of a scope or an index means nothing.
        let constant = operand.strip_prefix("%int_").or(operand.strip_prefix("%uint_"));
        let literal = Some(operand).filter(|operand| !operand.starts_with('%'));
        summary.extend(constant.or(literal).map(str::to_owned).or_else(|| origin(operand)));
    }
    Some(summary.join(" "))
}

/// `a1` for the variable `%a7_1`, which is the second argument of the eighth probe.
fn argument(id: &str) -> Option<String> {
    let (probe, position) = id.strip_prefix("%a")?.split_once('_')?;
    probe.parse::<usize>().is_ok().then(|| format!("a{position}"))
}

fn declaration(line: &str) -> Option<String> {
    let words: Vec<&str> = line.split_whitespace().collect();
    match words[..] {
        [.., "BuiltIn", name] if name != "WorkgroupSize" => Some(format!("BuiltIn {name}")),
        ["OpExecutionMode", _, mode, ..] if mode != "LocalSize" => Some(words[2..].join(" ")),
        [_, "=", "OpTypeImage", .., format] => Some(format!("format {format}")),
        _ => None,
    }
}
