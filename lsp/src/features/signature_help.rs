//! The overloads of the call that the cursor is in.

use frontend::catalogue::Passing;
use frontend::index::Entity;
use lsp_types::request::SignatureHelpRequest;
use lsp_types::{ParameterInformation, ParameterLabel, SignatureHelp, SignatureHelpParams, SignatureInformation};

use super::Answer;
use crate::project::{Cursor, Project};
use crate::snapshot::language::Available;
use crate::snapshot::{Snapshot, describe};
use crate::text::{Encoding, File};

struct Signature {
    /// All before the `(`.
    head: String,
    parameters: Vec<String>,
    /// Whether the compiler took this one for the call.
    is_chosen: bool,
}

pub fn signature_help(project: &Project, params: SignatureHelpParams) -> Answer<SignatureHelpRequest> {
    let Cursor { snapshot, file, offset } = project.cursor(&params.text_document_position_params)?;
    let mut inside = offset;
    // Parentheses that only group, or that call a vector's constructor, give way to the call around them.
    while let Some((open, commas)) = file.open_parenthesis(inside).filter(|&(open, _)| open > 0) {
        let signatures = signatures(&snapshot, &file, open - 1);
        if !signatures.is_empty() {
            let types = argument_types(&snapshot, &file, open, &commas, offset);
            let best = (0..signatures.len()).rev().max_by_key(|&it| fitness(&signatures[it], &types));
            return Ok(Some(SignatureHelp {
                signatures: signatures.iter().map(|it| information(it, project.encoding)).collect(),
                active_signature: best.map(|best| best as u32),
                active_parameter: Some(commas.len() as u32),
            }));
        }
        inside = file.tokens()[open].range.start;
    }
    Ok(None)
}

fn signatures(snapshot: &Snapshot, file: &File, token: usize) -> Vec<Signature> {
    let (index, module, name) = (snapshot.index(), snapshot.module(), file.spelling(token));
    let Some(start) = snapshot.best_offset(file, file.tokens()[token].range.start) else { return Vec::new() };
    let chosen = snapshot.entities_of_token(file, token).first().copied();
    let only = |parameters| vec![Signature { head: name.to_owned(), parameters, is_chosen: true }];
    match chosen {
        Some(Entity::Macro(position)) => {
            return describe::macro_parameters(snapshot, position).map_or(Vec::new(), only);
        }
        Some(Entity::Type(ty)) => {
            let members = module.types.members(ty).iter();
            return only(
                members.map(|it| format!("{} {}", module.type_name(it.ty), module.names.text(it.name))).collect(),
            );
        }
        _ => {}
    }
    let is_resolved = snapshot.occurrences_of_token(file, token).next().is_some();
    let (mut signatures, mut seen) = (Vec::new(), Vec::new());
    for definition in index.visible_at(start).into_iter().rev().filter(|it| module.names.text(it.name) == name) {
        if let Entity::Function(id) = definition.entity
            && !seen.contains(&id)
        {
            seen.push(id);
            let head = format!("{} {name}", module.type_name(module.functions[id].result));
            let is_chosen = is_resolved && chosen == Some(definition.entity);
            signatures.push(Signature { head, parameters: describe::parameters(module, id), is_chosen });
        }
    }
    let call = index.builtin_calls.iter().find(|call| call.span.start == start);
    let chosen_types: Option<Vec<_>> =
        call.map(|call| call.parameters.iter().map(|&ty| module.type_name(ty)).collect());
    for overload in Available::new(snapshot).overloads(name) {
        let spell = |ty: &Option<String>| ty.clone().unwrap_or_else(|| "T".to_owned());
        let types: Vec<_> = overload.parameters.iter().map(|parameter| spell(&parameter.ty)).collect();
        let parameters = overload.parameters.iter().zip(&types).map(|(parameter, ty)| match parameter.passing {
            Passing::Out => format!("out {ty}"),
            Passing::Constant | Passing::Literal => format!("const {ty}"),
            _ => ty.clone(),
        });
        let (head, parameters) = (format!("{} {name}", spell(&overload.result)), parameters.collect());
        if signatures.iter().all(|known| known.parameters != parameters) {
            signatures.push(Signature { head, parameters, is_chosen: chosen_types.as_ref() == Some(&types) });
        }
    }
    signatures
}

/// The type of each argument up to the cursor, where the compiler came to know it.
fn argument_types(
    snapshot: &Snapshot,
    file: &File,
    open: usize,
    commas: &[usize],
    offset: usize,
) -> Vec<Option<String>> {
    let mut bounds: Vec<_> = [&[open], commas].concat().iter().map(|&token| file.tokens()[token].range.start).collect();
    bounds.push(offset);
    let type_between = |start, end| {
        let (start, end) = (snapshot.best_offset(file, start)?, snapshot.best_offset(file, end)?);
        let whole = snapshot.index().expressions.iter().rfind(|it| start < it.span.start && it.span.end <= end)?;
        Some(snapshot.module().type_name(whole.ty))
    };
    bounds.array_windows().map(|&[start, end]| type_between(start, end)).collect()
}

fn fitness(signature: &Signature, types: &[Option<String>]) -> (bool, bool, usize) {
    let fits =
        |(parameter, ty): &(&String, &Option<String>)| parameter.split(' ').any(|word| Some(word) == ty.as_deref());
    let has_room = signature.parameters.len() >= types.len();
    (signature.is_chosen, has_room, signature.parameters.iter().zip(types).filter(fits).count())
}

fn information(signature: &Signature, encoding: Encoding) -> SignatureInformation {
    let (mut label, mut parameters) = (format!("{}(", signature.head), Vec::new());
    for parameter in &signature.parameters {
        if !parameters.is_empty() {
            label += ", ";
        }
        let start = encoding.width(&label) as u32;
        label += parameter;
        let offsets = ParameterLabel::LabelOffsets([start, encoding.width(&label) as u32]);
        parameters.push(ParameterInformation { label: offsets, documentation: None });
    }
    SignatureInformation {
        label: label + ")",
        documentation: None,
        parameters: Some(parameters),
        active_parameter: None,
    }
}
