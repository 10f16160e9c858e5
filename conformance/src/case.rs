//! Self-checking shaders: the files in `cases/`, whose comments say what must hold.
//!
//! | Comment | Meaning |
//! |---|---|
//! | `// = 1 -2 0xff 0.5` | the next values that `put` records; floats may be off by 1 in 10,000 |
//! | `// word 8: 1 2` | what the buffer at binding 2 holds afterwards, from word 8 on |
//! | `// pixel 1 0: 0.5 0.0 0.0 1.0` | the colour of a pixel; fragment shaders cover 4 by 4 |
//! | `// specialize 3: 16` | the value that the pipeline gives a specialization constant |
//! | `// since: vulkan1.1` | the first target that it is built for |
//! | `// glslc differs: REASON` | glslc must fail it, unless the reason says `undefined`; without this it must pass |
//! | `// has: TEXT`, `// lacks: TEXT` | what the disassembly holds |
//!
//! The buffer at binding 0 starts as zeros. In the others, word `i` starts as `i`.

use std::path::Path;

use crate::job::{Job, Launch, Outcome};
use crate::shader::{Shader, Target, shaders_under};

const SIDE: u32 = 4;
const WORDS: u32 = 512;
const EXPECTATIONS: [&str; 5] = ["= ", "word ", "pixel ", "has:", "lacks:"];

/// A self-checking shader.
pub struct Case {
    pub shader: Shader,
}

impl Case {
    /// Every case, for each of its targets.
    pub fn all() -> Vec<Case> {
        let paths = shaders_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("cases"));
        assert!(!paths.is_empty(), "there are no cases");
        let mut all = Vec::new();
        for path in paths {
            let cases = Target::ALL.map(|target| Case { shader: Shader::read(&path, target) });
            let first = cases[0].comments("since:").next().unwrap_or(Target::ALL[0].name).to_owned();
            assert!(Target::ALL.iter().any(|target| target.name == first), "{}: no target `{first}`", path.display());
            let expects = |key| cases[0].comments(key).next().is_some();
            assert!(EXPECTATIONS.into_iter().any(expects), "{}: no comment says what must hold", path.display());
            all.extend(cases.into_iter().skip_while(|case| case.shader.target.name != first));
        }
        all
    }

    /// What follows `key` in each comment that starts with it.
    fn comments(&self, key: &'static str) -> impl Iterator<Item = &str> {
        self.shader.text.lines().filter_map(move |line| Some(line.split_once("// ")?.1.strip_prefix(key)?.trim()))
    }

    /// The numbers before the colon, and the text after it, in each comment that starts with `key`.
    fn placed(&self, key: &'static str) -> impl Iterator<Item = (Vec<u32>, &str)> {
        let split = self.comments(key).map(|comment| comment.split_once(':').expect("a colon after the place"));
        split.map(|(place, values)| (place.split_whitespace().map(integer).collect(), values.trim()))
    }

    /// Why glslc does not pass it.
    pub fn glslc_differs(&self) -> Option<&str> {
        self.comments("glslc differs:").next()
    }

    pub fn job(&self) -> Job {
        let counting = || (0..WORDS).collect();
        Job {
            launch: if self.shader.name.ends_with(".frag") { Launch::Pixels(SIDE) } else { Launch::Workgroups(1) },
            buffers: [vec![0; WORDS as usize], counting(), counting(), counting()],
            specializations: self.placed("specialize ").map(|(id, value)| (id[0], integer(value))).collect(),
        }
    }

    /// Holds the module's disassembly against the comments.
    pub fn check_module(&self, module: &[u32]) -> Result<(), String> {
        let assembly = ir::disassemble(module).map_err(|error| error.to_string())?;
        // The source, and so each comment, is in a module with debug information.
        let code = assembly.lines().filter(|line| !line.contains("// "));
        let holds = |text: &str| code.clone().any(|line| line.contains(text));
        let missing = self.comments("has:").filter(|text| !holds(text)).map(|text| format!("lacks `{text}`"));
        let mut faults =
            missing.chain(self.comments("lacks:").filter(|text| holds(text)).map(|t| format!("has `{t}`")));
        faults.next().map_or(Ok(()), Err)
    }

    /// Holds what a run left against the comments.
    pub fn check_outcome(&self, outcome: &Outcome) -> Result<(), String> {
        let (&count, mut recorded) = outcome.buffers[0].split_first().expect("a count");
        let mut expected_count = 0;
        for values in self.comments("= ") {
            let taken = check_values(values, recorded)?;
            recorded = &recorded[taken..];
            expected_count += taken;
        }
        if count as usize != expected_count {
            return Err(format!("{count} values were put, not {expected_count}"));
        }
        for (place, values) in self.placed("word ") {
            check_values(values, &outcome.buffers[2][place[0] as usize..])?;
        }
        for (place, values) in self.placed("pixel ") {
            check_values(values, &outcome.pixels[(place[1] * SIDE + place[0]) as usize].map(f32::to_bits))?;
        }
        Ok(())
    }
}

fn integer(text: &str) -> u32 {
    let value = text.strip_prefix("0x").map_or_else(|| text.parse(), |digits| i64::from_str_radix(digits, 16));
    value.unwrap_or_else(|error| panic!("`{text}`: {error}")) as u32
}

/// Checks that `words` start with `values`, and says how many those are.
fn check_values(values: &str, words: &[u32]) -> Result<usize, String> {
    let count = values.split_whitespace().count();
    if count == 0 || count > words.len() {
        return Err(format!("`{values}` lists {count} values, where there are {}", words.len()));
    }
    for (position, (value, &word)) in values.split_whitespace().zip(words).enumerate() {
        let float = f32::from_bits(word);
        let agrees = match value.parse::<f32>() {
            Ok(expected) if value.contains('.') => (float - expected).abs() <= 1e-4 * expected.abs().max(1.0),
            _ => integer(value) == word,
        };
        if !agrees {
            return Err(format!("value {position} of `{values}` is {} ({word:#x}, {float:?})", word as i32));
        }
    }
    Ok(count)
}
