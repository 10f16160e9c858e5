//! What the index says about a shader.
//!
//! In `index/`, `// show:` names the lists to print. A file may include those in `index/include/`. Each `/*^*/` asks
//! which names are visible there, and which expression holds the character after it.

use hir::{Module, Span, Stage};
use shaderc_rs_frontend::index::{Entity, Index, Visibility};
use shaderc_rs_frontend::{
    Analysis, Failure, Include, Includer, Indexing, Input, Options, Sources, StageChoice, analyze,
};

const CURSOR: &str = "/*^*/";

struct Headers;

impl Includer for Headers {
    fn include(&self, include: Include<'_>, text: &mut Vec<u8>) -> Result<String, String> {
        text.extend(std::fs::read(format!("tests/index/include/{}", include.name)).map_err(|it| it.to_string())?);
        Ok(include.name.to_owned())
    }
}

fn run(text: &str, stage: StageChoice, indexing: Indexing) -> Analysis {
    analyze(Input { name: "main", text: text.as_bytes(), stage }, &Options::default(), &Headers, indexing)
}

struct Printer<'a> {
    index: &'a Index,
    module: &'a Module,
    sources: &'a Sources,
}

impl Printer<'_> {
    fn text(&self, span: Span) -> String {
        String::from_utf8_lossy(self.sources.spelling(span)).split_whitespace().collect::<Vec<_>>().join(" ")
    }

    fn place(&self, offset: u32) -> String {
        let location = self.sources.locate(offset);
        let file = if location.name == "main" { String::new() } else { format!("{}:", location.name) };
        format!("{file}{}:{}", location.line, location.column)
    }

    fn spot(&self, span: Span) -> String {
        format!("{} `{}`", self.place(span.start), self.text(span))
    }

    fn texts(&self, spans: &[Span]) -> String {
        spans.iter().map(|&span| self.text(span)).collect::<Vec<_>>().join(" ")
    }

    fn definitions(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for definition in &self.index.definitions {
            let kind = match definition.entity {
                Entity::Variable(_) => "variable",
                Entity::Constant(_) => "constant",
                Entity::Member(..) => "member",
                Entity::Type(_) => "type",
                Entity::Block(_) => "block",
                Entity::Function(_) => "function",
                Entity::Macro(_) => "macro",
            };
            let visibility = match definition.visibility {
                Visibility::Global => "global".to_owned(),
                Visibility::Local(scope) => format!("in scope {scope}"),
                Visibility::Nowhere => "in no scope".to_owned(),
            };
            let name = self.module.names.text(definition.name);
            lines.push(format!("{} is the {kind} {name}, {visibility}", self.spot(definition.span)));
        }
        lines
    }

    fn references(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for reference in &self.index.references {
            let declarations = self.index.declarations_of(reference.entity);
            let places: Vec<_> = declarations.iter().map(|span| self.place(span.start)).collect();
            lines.push(format!("{} -> [{}]", self.spot(reference.span), places.join(", ")));
        }
        lines
    }

    fn list(&self, name: &str) -> Vec<String> {
        let (index, mut lines) = (self.index, Vec::new());
        let type_name = |&ty: &hir::Type| self.module.type_name(ty);
        match name {
            "definitions" => return self.definitions(),
            "references" => return self.references(),
            "scopes" => {
                for (position, scope) in index.scopes.iter().enumerate() {
                    let (start, last) = (self.place(scope.span.start), self.place(scope.span.end - 1));
                    lines.push(format!("{position}: {start} to {last}, inside {:?}", scope.parent));
                }
            }
            "expressions" => {
                lines.extend(
                    index.expressions.iter().map(|it| format!("{}: {}", self.spot(it.span), type_name(&it.ty))),
                );
            }
            "built-ins" => {
                for call in &index.builtin_calls {
                    let parameters: Vec<_> = call.parameters.iter().map(type_name).collect();
                    let (place, result) = (self.place(call.span.start), type_name(&call.result));
                    lines.push(format!("{place} {result} {}({})", call.name, parameters.join(", ")));
                }
            }
            "macros" => {
                for it in &index.macros {
                    let parameters = it.parameters.as_ref().map(|names| format!("({})", self.texts(names)));
                    lines.push(format!(
                        "{}{} is `{}`",
                        self.spot(it.name),
                        parameters.unwrap_or_default(),
                        self.text(it.body)
                    ));
                }
            }
            "expansions" => {
                lines.extend(
                    index.expansions.iter().map(|it| format!("{} -> {}", self.spot(it.span), self.texts(&it.tokens))),
                );
            }
            "inactive" => lines.extend(index.inactive.iter().map(|&span| self.spot(span))),
            "includes" => {
                for include in &index.includes {
                    let text = include.text.map_or("not read again".to_owned(), |text| self.place(text.start));
                    lines.push(format!("{} is {}: {text}", self.spot(include.span), include.file));
                }
            }
            _ => panic!("there is no list `{name}`"),
        }
        lines
    }

    fn cursor(&self, offset: u32) -> String {
        let names: Vec<_> = self.index.visible_at(offset).iter().map(|it| self.module.names.text(it.name)).collect();
        let mut line = format!("at {}: sees {}", self.place(offset), names.join(" "));
        if let Some(expression) = self.index.expression_at(offset) {
            line += &format!("; in `{}`: {}", self.text(expression.span), self.module.type_name(expression.ty));
        }
        line + "\n"
    }
}

#[test]
fn the_index_is_what_is_expected() {
    file_tests::check_folder("tests/index", "//", |case| {
        let Analysis { module, index, report, .. } =
            run(&case.input, StageChoice::Default(Stage::Fragment), Indexing::On);
        let printer = Printer { index: &index.unwrap(), module: &module.unwrap(), sources: &report.sources };
        let mut text = String::new();
        for name in case.setting("show").unwrap_or_default().split_whitespace() {
            text += &format!("{name}:\n");
            text.extend(printer.list(name).iter().map(|line| format!("  {line}\n")));
        }
        for (start, _) in case.input.match_indices(CURSOR) {
            text += &printer.cursor(report.sources.main_text().start + (start + CURSOR.len()) as u32);
        }
        for message in report.diagnostics.into_messages(&report.sources) {
            text += &format!("line {}: {}\n", message.line.unwrap_or(0), message.text);
        }
        text
    });
}

#[test]
fn indexing_changes_neither_the_messages_nor_the_module() {
    let outcome = |analysis: Analysis| {
        let Analysis { module, failure, report, .. } = analysis;
        let module = if failure.is_none() { module.map(|it| it.to_string()) } else { None };
        (module, failure, report.diagnostics.into_messages(&report.sources))
    };
    for path in ["tests/index", "tests/rules"].into_iter().flat_map(file_tests::files) {
        let text = std::fs::read_to_string(&path).unwrap();
        for stage in [StageChoice::Forced(Stage::Compute), StageChoice::Default(Stage::Fragment)] {
            let plain = run(&text, stage, Indexing::Off);
            assert!(plain.index.is_none());
            assert_eq!(outcome(plain), outcome(run(&text, stage, Indexing::On)), "{}", path.display());
        }
    }
}

#[test]
fn every_prefix_of_a_shader_has_an_index_whose_scopes_are_closed() {
    for path in file_tests::files("tests/index") {
        let text = std::fs::read_to_string(&path).unwrap();
        let code = text.split("// expect:").next().unwrap();
        for length in 0..code.len() {
            let index = run(&code[..length], StageChoice::Default(Stage::Fragment), Indexing::On).index.unwrap();
            assert!(index.scopes.iter().all(|scope| scope.span.end != u32::MAX), "{}: {length}", path.display());
        }
    }
}

#[test]
fn without_a_stage_the_index_has_the_directives() {
    let analysis = run("#version 450\n#define A 1\nint a = A;", StageChoice::FromSource, Indexing::On);
    assert_eq!(analysis.failure, Some(Failure::NoStage));
    assert!(analysis.module.is_none());
    assert_eq!(analysis.index.unwrap().macros.len(), 1);
}
