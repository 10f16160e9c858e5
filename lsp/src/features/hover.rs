//! What is under the cursor: its declaration, value, layout, expansion and comment, or else its type.

use frontend::catalogue::Role;
use frontend::index::Entity;
use hir::layout::{Placer, Rules};
use hir::{Module, Packing, Storage, StructId, Type, TypeKind};
use lsp_types::request::HoverRequest;
use lsp_types::{Hover, HoverContents, HoverParams, MarkupContent, MarkupKind};
use rustc_hash::FxHashSet;

use super::{Answer, definition};
use crate::project::{Cursor, Project};
use crate::snapshot::language::Available;
use crate::snapshot::{Snapshot, describe};
use crate::text::{File, Place};

pub fn hover(project: &Project, params: HoverParams) -> Answer<HoverRequest> {
    let Cursor { snapshot, file, offset } = project.cursor(&params.text_document_position_params)?;
    let under = file.tokens_before(offset + 1).checked_sub(1).filter(|&it| offset < file.tokens()[it].range.end);
    let Some(token) = under.or_else(|| file.name_at(offset)) else { return Ok(None) };
    let paragraphs = paragraphs(&snapshot, &file, token);
    let value = paragraphs.join("\n\n");
    Ok((!paragraphs.is_empty()).then(|| Hover {
        contents: HoverContents::Markup(MarkupContent { kind: MarkupKind::Markdown, value }),
        range: Some(file.range(file.tokens()[token].range.clone(), project.encoding)),
    }))
}

fn code(text: &str) -> String {
    format!("```glsl\n{text}\n```")
}

fn paragraphs(snapshot: &Snapshot, file: &File, token: usize) -> Vec<String> {
    let (index, module, name) = (snapshot.index(), snapshot.module(), file.spelling(token));
    let Some(start) = snapshot.best_offset(file, file.tokens()[token].range.start) else { return Vec::new() };
    if let Some(call) = index.builtin_calls.iter().find(|call| call.span.start == start && call.name == name) {
        let parameters: Vec<_> = call.parameters.iter().map(|&ty| module.type_name(ty)).collect();
        let signature = format!("{} {name}({})", module.type_name(call.result), parameters.join(", "));
        return vec![code(&signature), "A built-in function.".to_owned()];
    }
    if let Some(&entity) = snapshot.entities_of_token(file, token).first() {
        return about_entity(snapshot, entity, name, start);
    }
    if let Some(variable) = Available::new(snapshot).variable(name) {
        let storage = match variable.role {
            Role::Input => "in",
            Role::Output => "out",
            Role::Uniform => "uniform",
            Role::Constant(_) => "const",
        };
        return vec![code(&format!("{storage} {} {name}", variable.ty))];
    }
    let expression = index.expression_at(start).filter(|it| it.ty != Type::ERROR && file.directive_of(token).is_none());
    let describe = |expression: &frontend::index::Expression| match module.constant(expression.id) {
        Some(_) => format!("{} = {}", module.type_name(expression.ty), module.expr_text(expression.id)),
        None => module.type_name(expression.ty),
    };
    expression.map(|expression| code(&describe::shortened(describe(expression)))).into_iter().collect()
}

fn about_entity(snapshot: &Snapshot, entity: Entity, name: &str, start: u32) -> Vec<String> {
    let module = snapshot.module();
    let value = match entity {
        Entity::Constant(value) => Some(value),
        Entity::Variable(id) if module.variables[id].storage == Storage::Specialized => {
            module.variables[id].initializer
        }
        _ => None,
    };
    let value = value.map(|value| format!(" = {}", describe::shortened(module.expr_text(value))));
    let mut paragraphs = vec![code(&(describe::declaration(snapshot, entity, name) + &value.unwrap_or_default()))];
    match entity {
        Entity::Member(id, position) => paragraphs.extend(layouts(module, id, position as usize)),
        Entity::Macro(_) => paragraphs.extend(expansion(snapshot, start)),
        _ => {}
    }
    paragraphs.extend(definition::declarations(snapshot, entity).find_map(|place| comment(&place)));
    paragraphs
}

fn expansion(snapshot: &Snapshot, start: u32) -> Option<String> {
    let expansion = snapshot.index().expansions.iter().find(|it| it.span.start == start)?;
    let (mut text, mut previous) = (String::new(), "(");
    for spelling in expansion.tokens.iter().map(|&token| snapshot.spelling(token)) {
        let follows_operand = previous.ends_with(|last: char| last.is_ascii_alphanumeric() || "_])".contains(last));
        let is_tight = matches!(previous, "(" | "[" | ".")
            || matches!(spelling, ")" | "]" | "." | "," | ";")
            || matches!(spelling, "(" | "[") && follows_operand;
        text.extend([if is_tight { "" } else { " " }, spelling]);
        previous = spelling;
    }
    Some(format!("Expands to\n{}", code(&describe::shortened(text))))
}

/// A member's offset and size under the rules of each block that it is in.
fn layouts(module: &Module, id: StructId, position: usize) -> Vec<String> {
    let declaration = &module.types.structs[id];
    let mut lines = Vec::new();
    for rules in rules_for(module, id) {
        let mut placer = Placer::new(&module.types, rules);
        let Some((offset, footprint)) = declaration.members.iter().map(|it| placer.place(it)).nth(position) else {
            break;
        };
        let is_unsized = module.types.extents(declaration.members[position].ty).any(|it| it.default_value().is_none());
        let mut line = format!("Offset {offset}");
        if !is_unsized {
            line += &format!(", size {}", footprint.size);
        }
        if footprint.stride > 0 {
            line += &format!(", stride {}", footprint.stride);
        }
        let packing = match rules.packing {
            Packing::Std140 => "std140",
            Packing::Std430 => "std430",
            Packing::Scalar => "scalar",
        };
        line += &format!(" in `{}` ({packing}).", module.names.text(declaration.name));
        if !lines.contains(&line) {
            lines.push(line);
        }
    }
    lines
}

fn rules_for(module: &Module, wanted: StructId) -> Vec<Rules> {
    let blocks = module.types.structs.iter().filter_map(|(id, it)| Some((id, it.block.as_ref()?.packing?)));
    let mut pending: Vec<_> = blocks.map(|(id, packing)| (id, Rules::new(module, packing))).collect();
    let (mut seen, mut found) = (FxHashSet::default(), Vec::new());
    while let Some((id, rules)) = pending.pop() {
        if id == wanted {
            found.insert(0, rules);
        }
        for member in &module.types.structs[id].members {
            if let TypeKind::Struct(inner) = module.types.kind(module.types.innermost(member.ty))
                && seen.insert((inner, rules.inside(member)))
            {
                pending.push((inner, rules.inside(member)));
            }
        }
    }
    found
}

/// The comments on the lines just above a declaration, or else the one that ends its line.
fn comment(name: &Place) -> Option<String> {
    let (file, comments) = (&name.file, name.file.comments());
    // A parameter's declaration would start with its function's.
    let is_parameter = file.open_parenthesis(name.range.start).is_some();
    let first = if is_parameter {
        file.start_of_run(name.token(), &["(", ","])
    } else {
        file.start_of_declaration(name.token())
    };
    let starts_line = |start: usize| file.text[file.line(file.line_of(start)).start..start].trim().is_empty();
    let mut start = file.tokens().get(first)?.range.start;
    let mut above = Vec::new();
    for comment in comments[..comments.partition_point(|it| it.start < start)].iter().rev() {
        let is_adjacent = file.line_of(comment.end) + 1 >= file.line_of(start);
        if !is_adjacent || !file.text[comment.end..start].trim().is_empty() || !starts_line(comment.start) {
            break;
        }
        above.insert(0, comment);
        start = comment.start;
    }
    if above.is_empty() {
        let next = comments.get(comments.partition_point(|it| it.start < name.range.end));
        above.extend(next.filter(|it| file.line_of(it.start) == file.line_of(name.range.start)));
    }
    let lines = above.into_iter().flat_map(|comment| file.text[comment.clone()].trim_end_matches("*/").lines());
    let lines: Vec<_> = lines.map(|line| line.trim().trim_start_matches(['/', '*', '!']).trim()).collect();
    Some(lines.join("\n").trim().to_owned()).filter(|text| !text.is_empty())
}
