//! The rows that only OpenGL's dialects have, or that only their old versions lack. Each is used in every such version
//! and profile, with and without each of its extensions, and must be ported or refused as the table says.

use conformance::shader::{Build, Shader, Target};
use frontend::catalogue::{self, Availability, Legacy, Overload, Passing, Role};
use frontend::extensions::Extension;
use hir::{Stage, Version};
use shaderc_rs::Dialect;

/// A version, and the word after it.
const LANGUAGES: [(u16, &str); 10] = [
    (110, ""),
    (120, ""),
    (130, ""),
    (140, ""),
    (150, "compatibility"),
    (410, "core"),
    (420, "core"),
    (460, "compatibility"),
    (100, ""),
    (300, "es"),
];
const STAGES: [(Stage, &str); 2] = [(Stage::Vertex, "vert"), (Stage::Fragment, "frag")];

#[derive(Clone, Copy, Debug)]
struct Context {
    language: (u16, &'static str),
    stage: (Stage, &'static str),
    extension: Option<Extension>,
}

impl Context {
    fn all_for(row: &Availability) -> Vec<Context> {
        let mut contexts = Vec::new();
        for extension in [None].into_iter().chain(row.extensions.iter().copied().map(Some)) {
            for language in LANGUAGES {
                contexts.extend(STAGES.map(|stage| Context { language, stage, extension }));
            }
        }
        contexts.retain(|it| it.extension.is_none_or(|extension| extension.exists_in(Dialect::OpenGl, it.version())));
        contexts
    }

    fn version(self) -> Version {
        Version { number: self.language.0, es: matches!(self.language.0, 100 | 300) }
    }

    fn has(self, row: &Availability) -> bool {
        row.holds_in_opengl(self.version(), self.language.1 == "compatibility", self.stage.0, self.extension.as_slice())
    }

    fn build(self, globals: &str, body: &str) -> Result<Vec<u32>, String> {
        let (number, profile) = self.language;
        let extension = self.extension.map(|it| format!("#extension {} : require", it.name())).unwrap_or_default();
        let precision = if self.version().es { "precision highp float;" } else { "" };
        let text =
            format!("#version {number} {profile}\n{extension}\n{precision}{globals}\nvoid main() {{ {body} }}\n");
        let shader = Shader { name: format!("probe.{}", self.stage.1), text, target: Target::ALL[0] };
        shader.build_with(Build::Plain, |options| options.set_dialect(Dialect::OpenGl))
    }
}

/// Whether GLSL for SPIR-V, which starts at 140 and ES 310, leaves a side of the row untested.
fn concerns_opengl(row: &Availability) -> bool {
    let is_early = |first: Option<u16>, oldest, spirv| first.is_some_and(|first| oldest < first && first <= spirv);
    row.legacy != Legacy::No
        || is_early(row.core.desktop, 110, 140)
        || is_early(row.core.es, 100, 300)
        || row.extensions.iter().any(|it| it.is_only_for_opengl())
}

#[derive(Default)]
struct Findings {
    faults: Vec<String>,
    modules: Vec<(String, Vec<u32>)>,
    refusals: usize,
}

impl Findings {
    fn add(&mut self, context: Context, usage: &str, is_available: bool, outcome: Result<Vec<u32>, String>) {
        match (outcome, is_available) {
            (Ok(module), true) => self.modules.push((format!("{usage} in {context:?}"), module)),
            (Err(_), false) => self.refusals += 1,
            (Ok(_), false) => self.faults.push(format!("accepted: {usage} in {context:?}")),
            (Err(error), true) => self.faults.push(format!("refused: {usage} in {context:?}: {error}")),
        }
    }

    fn check(mut self) {
        println!("{} probes ported, {} refused", self.modules.len(), self.refusals);
        for (probe, module) in &self.modules {
            let violation = ir::verify(&ir::read(module).unwrap()).err();
            self.faults.extend(violation.map(|violation| format!("invalid: {probe}: {violation}")));
        }
        #[cfg(feature = "oracles")]
        {
            let modules: Vec<_> = self.modules.iter().map(|(_, module)| (Target::ALL[0], &module[..])).collect();
            for (index, reason) in conformance::oracles::validate(&modules) {
                self.faults.push(format!("invalid: {}: {reason}", self.modules[index].0));
            }
        }
        assert!(self.faults.is_empty(), "{} faults:\n{}", self.faults.len(), self.faults.join("\n"));
        assert!(self.refusals > 0 && !self.modules.is_empty());
    }
}

/// The declarations that a call needs, and the call.
fn call(name: &str, overload: &Overload, es: bool) -> Option<(String, String)> {
    let (mut globals, mut arguments) = (String::new(), Vec::new());
    for (position, parameter) in overload.parameters.iter().enumerate() {
        let ty = parameter.ty.as_ref()?;
        let storage = if parameter.passing == Passing::Out { "" } else { "uniform" };
        let precision = if es && !ty.starts_with('b') { "highp" } else { "" };
        globals += &format!("{storage} {precision} {ty} a{position};");
        arguments.push(if parameter.passing == Passing::Constant {
            format!("{ty}(1)")
        } else {
            format!("a{position}")
        });
    }
    Some((globals, format!("{} result = {name}({});", overload.result.as_ref()?, arguments.join(", "))))
}

#[test]
fn functions() {
    let (rows, mut findings) = (catalogue::functions(), Findings::default());
    // These versions have no storage images.
    for row in rows.iter().filter(|row| concerns_opengl(&row.availability) && !row.name.starts_with("image")) {
        let is_single = |overload: &&Overload| !format!("{overload:?}").contains("16");
        let overload = row.overloads.iter().find(is_single).unwrap_or(&row.overloads[0]);
        let namesakes: Vec<_> =
            rows.iter().filter(|it| it.name == row.name && it.overloads.contains(overload)).collect();
        let ported = findings.modules.len();
        for context in Context::all_for(&row.availability) {
            let Some((globals, usage)) = call(row.name, overload, context.version().es) else { continue };
            let result = usage.split(" = ").next().unwrap_or_default();
            // A version that lacks the types says nothing of the row.
            if context.build(&globals, &format!("{result};")).is_ok() {
                let is_available = namesakes.iter().any(|it| context.has(&it.availability));
                findings.add(context, &usage, is_available, context.build(&globals, &usage));
            }
        }
        assert!(findings.modules.len() > ported || !findings.faults.is_empty(), "no probe uses `{}`", row.name);
    }
    findings.check();
}

#[test]
fn variables() {
    let (rows, mut findings) = (catalogue::variables(), Findings::default());
    for row in rows.iter().filter(|row| concerns_opengl(&row.availability)) {
        let (element, dimensions) = row.ty.split_at(row.ty.find('[').unwrap_or(row.ty.len()));
        let value = format!("{}{}", row.name, if dimensions.is_empty() { "" } else { "[0]" });
        let store = if row.role == Role::Output { format!("{value} = copy;") } else { String::new() };
        let usage = format!("{element} copy = {value}; {store}");
        for context in Context::all_for(&row.availability) {
            let mut namesakes = rows.iter().filter(|it| it.name == row.name && context.has(&it.availability));
            let applying = namesakes.next();
            if applying.is_none_or(|it| it.role == row.role) {
                findings.add(context, &usage, applying.is_some(), context.build("", &usage));
            }
        }
    }
    findings.check();
}

#[test]
fn keywords() {
    let mut findings = Findings::default();
    for row in catalogue::keywords().iter().filter(|row| row.conditions.iter().any(concerns_opengl)) {
        let usage = format!("int {} = 1;", row.name);
        let contexts = row.conditions.iter().flat_map(Context::all_for).filter(|it| it.stage.0 == Stage::Fragment);
        for context in contexts {
            // ES has no subroutines. The row has the word there so that SPIR-V can refuse it.
            let is_foreign = row.name == "subroutine" && context.version().es;
            let is_keyword = !is_foreign && row.conditions.iter().all(|condition| context.has(condition));
            let is_reserved = catalogue::reserved_words(context.version()).any(|word| word == row.name);
            findings.add(context, &usage, !is_keyword && !is_reserved, context.build("", &usage));
        }
    }
    findings.check();
}
