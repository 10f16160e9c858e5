//! For each declared name: definition leads from it and from each use to a declaration, and a rename changes no module.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use frontend::Analysis;
use frontend::index::Entity;
use hir::Span;
use percent_encoding::percent_decode_str;
use serde_json::{Value, json};

use crate::client::{self, Client};
use crate::shader::{self, Shader, Texts};

const NEW_NAME: &str = "renamedByTheReplay";

/// A file, a line and a column in bytes.
type Spot = (PathBuf, usize, usize);

struct Name {
    text: String,
    declaration: Spot,
    uses: Vec<Spot>,
}

#[derive(Default)]
struct Tally {
    definitions: usize,
    renames: usize,
    /// By their reasons.
    refusals: BTreeMap<String, usize>,
    faults: usize,
}

/// Gives the number of faults.
pub fn check(client: &mut Client, shaders: &[&Shader], all: &[Shader], every: usize) -> usize {
    let (mut tally, mut seen) = (Tally::default(), HashSet::new());
    for shader in shaders {
        let (mut names, declarations) = names(&shader.analyze());
        names.retain(|name| seen.insert(name.declaration.clone()) && seen.len() % every == 0);
        // The shader is opened first, so that its includes are read as a part of it.
        let spots = names.iter().flat_map(|name| name.uses.iter().chain([&name.declaration]));
        let includes: BTreeSet<_> = spots.map(|spot| spot.0.as_path()).filter(|path| *path != shader.path()).collect();
        let open: Vec<_> = [shader.path()].into_iter().chain(includes).collect();
        for path in &open {
            client.open(&client::uri(path), &shader.texts[*path]);
        }
        for name in &names {
            check_definitions(client, shader, name, &declarations, &mut tally);
            check_rename(client, shader, all, name, &mut tally);
        }
        open.iter().for_each(|path| client.close(&client::uri(path)));
    }
    let refused: usize = tally.refusals.values().sum();
    println!("{} definitions asked for, {} renames made, {refused} refused", tally.definitions, tally.renames);
    for (reason, count) in &tally.refusals {
        println!("{count:8}  {reason}");
    }
    tally.faults
}

/// The names that are written out in a file, and the place of every declaration.
fn names(analysis: &Analysis) -> (Vec<Name>, HashSet<Spot>) {
    let (index, module) = (analysis.index.as_ref().unwrap(), analysis.module.as_ref().unwrap());
    let sources = &analysis.report.sources;
    let readings: Vec<_> = sources.readings().collect();
    let spot = |span: Span, name: &str| {
        let reading = readings.iter().position(|(_, text)| (text.start..text.end).contains(&span.start))?;
        let (path, lines) = (Path::new(readings[reading].0), sources.lines_of_reading(reading));
        let line = lines.partition_point(|&start| start <= span.start) - 1;
        let is_written = path.is_absolute() && sources.spelling(span) == name.as_bytes();
        is_written.then(|| (path.to_owned(), line, (span.start - lines[line]) as usize))
    };
    let mut uses = HashMap::<_, Vec<_>>::new();
    for reference in &index.references {
        uses.entry(reference.entity).or_default().push(reference.span);
    }
    let macro_name = |span| str::from_utf8(sources.spelling(span)).unwrap();
    let macros = index.macros.iter().enumerate().map(|(at, it)| (macro_name(it.name), it.name, Entity::Macro(at)));
    let declared = index.definitions.iter().map(|it| (module.names.text(it.name), it.span, it.entity));
    let expansions: HashMap<_, _> = index.expansions.iter().map(|it| (it.span.start, &it.tokens)).collect();
    let name = |(text, span, entity): (&str, Span, Entity)| {
        let in_macro = || expansions.get(&span.start)?.iter().find_map(|&token| spot(token, text));
        let uses = uses.get(&entity).into_iter().flatten().filter_map(|&span| spot(span, text)).collect();
        Some(Name { text: text.to_owned(), declaration: spot(span, text).or_else(in_macro)?, uses })
    };
    let names: Vec<_> = macros.chain(declared).filter_map(name).collect();
    let declarations = names.iter().map(|name| name.declaration.clone()).collect();
    (names, declarations)
}

fn ask(client: &mut Client, shader: &Shader, method: &str, (path, line, column): &Spot) -> Result<Value, String> {
    let before = &shader.texts[path].lines().nth(*line).unwrap()[..*column];
    let position = json!({ "line": line, "character": before.encode_utf16().count() });
    client.ask(method, &client::uri(path), position, json!({ "newName": NEW_NAME })).map_err(|error| {
        assert_eq!(error.code, lsp_server::ErrorCode::RequestFailed as i32, "{}:{}", path.display(), line + 1);
        error.message
    })
}

fn path_of(uri: &str) -> PathBuf {
    percent_decode_str(uri.strip_prefix("file://").unwrap()).decode_utf8().unwrap().as_ref().into()
}

impl Tally {
    fn fault(&mut self, (path, line, column): &Spot, problem: String) {
        println!("{}:{}:{}: {problem}", path.display(), line + 1, column + 1);
        self.faults += 1;
    }
}

fn check_definitions(
    client: &mut Client,
    shader: &Shader,
    name: &Name,
    declarations: &HashSet<Spot>,
    tally: &mut Tally,
) {
    let is_declaration = |location: &Value| {
        let path = path_of(location["uri"].as_str().unwrap());
        let Some(text) = shader.texts.get(&path) else { return false };
        let before = &text[..client::offset(text, &location["range"]["start"])];
        let spot = (path, before.matches('\n').count(), before.len() - before.rfind('\n').map_or(0, |end| end + 1));
        client::covered(text, &location["range"]) == name.text && declarations.contains(&spot)
    };
    for spot in name.uses.iter().chain([&name.declaration]) {
        tally.definitions += 1;
        let found = ask(client, shader, "definition", spot).unwrap();
        if !found.as_array().is_some_and(|found| !found.is_empty() && found.iter().all(is_declaration)) {
            tally.fault(spot, format!("the definition of `{}` is {found}", name.text));
        }
    }
}

fn check_rename(client: &mut Client, shader: &Shader, all: &[Shader], name: &Name, tally: &mut Tally) {
    let edit = match ask(client, shader, "rename", &name.declaration) {
        Ok(edit) => edit,
        Err(reason) => {
            let is_particular = |word: &str| word.contains(['`', ':', '.']);
            let words: Vec<_> = reason.split(' ').map(|word| if is_particular(word) { "…" } else { word }).collect();
            *tally.refusals.entry(words.join(" ")).or_default() += 1;
            return;
        }
    };
    tally.renames += 1;
    let edited = edit["changes"].as_object().unwrap().iter().map(|(uri, edits)| {
        let path = path_of(uri).canonicalize().unwrap();
        let text = client::edited(&shader::read(&path), edits);
        (path, text)
    });
    let edited: Texts = edited.collect();
    let (path, line, _) = &name.declaration;
    if !edited.get(path).is_some_and(|text| text.lines().nth(*line).unwrap().contains(NEW_NAME)) {
        tally.fault(&name.declaration, format!("the declaration of `{}` is not renamed", name.text));
    }
    for user in all.iter().filter(|user| edited.keys().any(|path| user.texts.contains_key(path))) {
        if user.compile_with(&edited).as_ref() != Some(&user.module) {
            tally.fault(&name.declaration, format!("renaming `{}` changes {}", name.text, user.path().display()));
        }
    }
}
