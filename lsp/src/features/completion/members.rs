//! What can follow a `.`: members, swizzles and `length`.

use hir::{Type, TypeKind};
use lsp_types::CompletionItemKind;

use super::Offers;
use crate::project::Cursor;
use crate::snapshot::describe;
use crate::snapshot::language::{COMPONENT_NAMES, MAX_SWIZZLE};

pub(super) fn offer(offers: &mut Offers<'_>, cursor: &Cursor, dot: usize) {
    let module = cursor.snapshot.module();
    let Some(ty) = type_before(cursor, dot) else { return };
    match module.types.kind(ty) {
        TypeKind::Struct(id) | TypeKind::Reference(id) => {
            for member in &module.types.structs[id].members {
                offers.add(module.names.text(member.name), CompletionItemKind::FIELD, || {
                    Some(module.type_name(member.ty))
                });
            }
        }
        TypeKind::Vector(scalar, size) => {
            for swizzle in swizzles(offers.typed, size as usize) {
                let ty = Type::vector(scalar, swizzle.len() as u32);
                offers.add(&swizzle, CompletionItemKind::FIELD, || Some(module.type_name(ty)));
            }
        }
        _ => {}
    }
    if module.types.element(ty).is_some() {
        offers.add("length", CompletionItemKind::METHOD, || Some("int length()".to_owned()));
    }
}

/// What is typed, that with one more component, and the components in their own order.
fn swizzles(typed: &str, size: usize) -> Vec<String> {
    let mut swizzles = Vec::new();
    for names in COMPONENT_NAMES.map(|names| &names[..size]) {
        if typed.len() <= MAX_SWIZZLE && typed.chars().all(|letter| names.contains(letter)) {
            swizzles.push(typed.to_owned());
            swizzles.extend(names.chars().map(|letter| format!("{typed}{letter}")));
            swizzles.extend((2..=size).map(|length| names[..length].to_owned()));
        }
    }
    swizzles.retain(|swizzle| (1..=MAX_SWIZZLE).contains(&swizzle.len()) && swizzle.starts_with(typed));
    swizzles
}

fn type_before(cursor: &Cursor, dot: usize) -> Option<Type> {
    let Cursor { snapshot, file, .. } = cursor;
    let start = snapshot.best_offset(file, file.tokens()[dot].range.start)?;
    let read = snapshot.index().selections.iter().find(|it| it.dot.start == start && it.ty != Type::ERROR);
    read.map(|selection| selection.ty).or_else(|| type_of_path(cursor, dot))
}

/// Where the compiler did not read the `.`, follows a path such as `a.b[i].c` by its names.
fn type_of_path(cursor: &Cursor, dot: usize) -> Option<Type> {
    let Cursor { snapshot, file, .. } = cursor;
    let module = snapshot.module();
    // From the last step to the first; `None` is an index.
    let (mut steps, mut token, mut depth) = (Vec::new(), dot, 0);
    loop {
        token = token.checked_sub(1)?;
        match file.spelling(token) {
            "]" => depth += 1,
            "[" if depth > 0 => {
                depth -= 1;
                steps.extend((depth == 0).then_some(None));
            }
            _ if depth > 0 => {}
            name if file.is_name(token) && file.spelling_before(token) == "." => {
                steps.push(Some(name));
                token -= 1;
            }
            _ => break,
        }
    }
    let mut ty = describe::type_of(module, *snapshot.entities_of_token(file, token).first()?)?;
    for step in steps.into_iter().rev() {
        ty = match (step, module.types.kind(ty)) {
            (None, _) => module.types.element(ty)?,
            (Some(name), TypeKind::Struct(id) | TypeKind::Reference(id)) => {
                module.types.structs[id].members.iter().find(|member| module.names.text(member.name) == name)?.ty
            }
            _ => return None,
        };
    }
    Some(ty)
}
