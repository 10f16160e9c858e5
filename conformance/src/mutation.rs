//! Changes valid shaders by a token or two, to reach the edge of the language from both sides.

use fastrand::Rng;
use shaderc_rs::{Format, Output};

use crate::shader::{Build, Shader};

/// Words that can stand in for each other, more or less.
const FAMILIES: [&str; 8] = [
    "float int uint bool double void vec2 vec3 vec4 ivec2 ivec3 uvec4 bvec2 dvec3 mat2 mat3 mat4 mat2x3 dmat2 \
     float16_t int8_t uint16_t int64_t uint64_t sampler2D image2D sampler texture2D",
    "const in out inout uniform buffer shared flat smooth noperspective centroid sample patch invariant precise \
     coherent volatile restrict readonly writeonly highp mediump lowp nonuniformEXT",
    "location binding set offset align component index constant_id xfb_offset xfb_buffer input_attachment_index",
    "std140 std430 scalar row_major column_major push_constant rgba8 r32ui r32f buffer_reference",
    "0 1 2 3 4 5 33 1000 -1 0u 1u 4294967295u 2147483647 0.0 1.5 1e40 1.0lf true false",
    "+ - * / % << >> & | ^ && || ^^ < > <= >= == != = += -= *= /= %= <<= &= ,",
    "break continue discard return",
    "x y z w xy yx xx xyz rgba length()",
];

/// What may follow a name or a type.
const SUFFIXES: [&str; 12] =
    ["[2]", "[]", "[0]", "[1][2]", ".x", ".xy", ".xxx", "++", ".length()", "()", "* 2", "* 0.5"];

/// A shader, preprocessed and split into tokens. A directive, with its line's end, is one.
pub struct Tokens {
    shader: Shader,
    tokens: Vec<String>,
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn token_length(text: &str) -> usize {
    let run = |accept: &dyn Fn(char) -> bool| text.find(|c| !accept(c)).unwrap_or(text.len());
    match text.chars().next() {
        Some(c) if c.is_ascii_digit() => run(&|c| is_in_word(c) || c == '.'),
        Some(c) if is_in_word(c) => run(&is_in_word),
        Some(c) => run(&|c| "+-*/%<>=!&|^".contains(c)).max(c.len_utf8()),
        None => 0,
    }
}

impl Tokens {
    pub fn of(shader: &Shader) -> Option<Tokens> {
        let Ok(Output::Text(text)) = shader.compile(Format::Preprocessed, Build::Plain).output else { return None };
        let mut tokens = Vec::new();
        for mut line in text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("#line")) {
            while !line.is_empty() {
                let (token, rest) = line.split_at(if line.starts_with('#') { line.len() } else { token_length(line) });
                tokens.push(token.to_owned());
                line = rest.trim_start();
            }
            tokens.push("\n".into());
        }
        Some(Tokens { shader: shader.clone(), tokens })
    }

    /// The shader with no change.
    pub fn original(&self) -> Shader {
        self.shader.with_text(self.tokens.join(" "))
    }

    /// The shader with one change, and the line that has it.
    pub fn mutate(&self, rng: &mut Rng) -> (Shader, String) {
        let mut tokens = self.tokens.clone();
        let code: Vec<usize> = (0..tokens.len()).filter(|&index| !tokens[index].starts_with(['#', '\n'])).collect();
        let mut any = || rng.choice(&code).copied().unwrap_or(0);
        let (at, other) = (any(), any());
        let member =
            |family: &str, rng: &mut Rng| rng.choice(family.split(' ').collect::<Vec<_>>()).unwrap_or("").to_owned();
        let is_number = tokens[at].starts_with(|c: char| c.is_ascii_digit());
        let family = FAMILIES.into_iter().find(|family| family.split(' ').any(|word| word == tokens[at]));
        match (rng.u8(..10), family.or(is_number.then_some(FAMILIES[4]))) {
            (0, _) => tokens[at].clear(),
            (1, _) => tokens.swap(at, other),
            (2, _) => tokens[at] = format!("{} {}", member(FAMILIES[1], rng), tokens[at]),
            (3, _) => tokens[at] += SUFFIXES[rng.usize(..SUFFIXES.len())],
            (4, _) => tokens[at] = member(FAMILIES[rng.usize(..FAMILIES.len())], rng),
            (5..=8, Some(family)) => tokens[at] = member(family, rng),
            _ => {
                // Another of the shader's own names.
                let mut names = code.iter().filter(|&&index| self.is_plain_name(index)).cycle();
                let (at_name, other_name) = (names.nth(at).unwrap_or(&at), names.nth(other).unwrap_or(&other));
                tokens[*at_name] = self.tokens[*other_name].clone();
                return self.finish(&tokens, *at_name);
            }
        }
        self.finish(&tokens, at)
    }

    fn is_plain_name(&self, index: usize) -> bool {
        let token = &self.tokens[index];
        token.starts_with(char::is_alphabetic) && !["layout", "if", "else", "for", "void", "main"].contains(&&**token)
    }

    fn finish(&self, tokens: &[String], changed: usize) -> (Shader, String) {
        let text = tokens.join(" ");
        let line = tokens[..changed].iter().filter(|token| *token == "\n").count();
        let excerpt = text.lines().nth(line).unwrap_or("").trim().to_owned();
        (self.shader.with_text(text), excerpt)
    }
}

/// How our verdict on a shader is at odds with an oracle's.
#[cfg(feature = "oracles")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dispute {
    /// We make a module that spirv-val refuses.
    Invalid,
    /// We panic, or fail only when optimising.
    Broken,
    /// We refuse what glslc makes a valid module of.
    Stricter,
    /// We make a valid module of what glslc refuses.
    Laxer,
}

/// The index of each shader whose verdict is disputed, with the message of whoever refused it.
#[cfg(feature = "oracles")]
pub fn disputes(shaders: &[Shader]) -> Vec<(usize, Dispute, String)> {
    use crate::oracles::{glslc, validate};

    let (mut disputes, mut modules, mut claims) = (Vec::new(), Vec::new(), Vec::new());
    for (index, (shader, theirs)) in shaders.iter().zip(glslc(shaders, &[])).enumerate() {
        let ours = std::panic::catch_unwind(|| {
            let plain = shader.build(Build::Plain)?;
            Ok([plain, shader.build(Build::Fast).expect("what compiles also optimises")])
        });
        match (ours, theirs) {
            (Err(_), _) => disputes.push((index, Dispute::Broken, String::new())),
            (Ok(Ok(ours)), theirs) => {
                disputes.extend(theirs.err().map(|message| (index, Dispute::Laxer, message)));
                modules.extend(ours.map(|module| (shader.target, module)));
                claims.extend([(index, None), (index, None)]);
            }
            (Ok(Err(message)), Ok(theirs)) => {
                modules.push((shader.target, theirs));
                claims.push((index, Some(message)));
            }
            (Ok(Err(_)), Err(_)) => {}
        }
    }
    let mut refusals = vec![None; modules.len()];
    for (position, reason) in validate(&modules.iter().map(|(target, words)| (*target, &words[..])).collect::<Vec<_>>())
    {
        refusals[position] = Some(reason);
    }
    for ((index, our_message), refusal) in claims.into_iter().zip(refusals) {
        match (our_message, refusal) {
            (None, Some(reason)) => disputes.push((index, Dispute::Invalid, reason)),
            (Some(message), None) => disputes.push((index, Dispute::Stricter, message)),
            _ => {}
        }
    }
    disputes.dedup_by_key(|&mut (index, dispute, _)| (index, dispute));
    disputes
}
