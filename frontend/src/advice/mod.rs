//! What to write instead, for the mistakes that newcomers make most. Nothing here runs until there is an error.

pub(crate) mod braces;
pub(crate) mod foreign_names;

use hir::{ExprId, Span, Symbol, Type, TypeKind, Variable, VariableId};
use rustc_hash::FxHashSet;

use crate::checker::context::Context;
use crate::diagnostic::Diagnostic;
use crate::token::{Token, TokenKind};

/// `tint`, where one of the visible variables has a member of that name.
#[cold]
pub(crate) fn for_bare_member(
    cx: &Context,
    error: &Diagnostic,
    name: Symbol,
    visible: impl Iterator<Item = VariableId>,
) -> Option<Diagnostic> {
    const MAX_OWNERS: usize = 3;
    let types = &cx.module.types;
    let structs = types.structs.iter().filter(|(_, it)| it.members.iter().any(|member| member.name == name));
    let structs: FxHashSet<_> = structs.map(|(id, _)| id).collect();
    let is_owner = |variable: &&Variable| match types.kind(types.innermost(variable.ty)) {
        TypeKind::Struct(id) | TypeKind::Reference(id) => structs.contains(&id),
        _ => false,
    };
    let (mut error, mut spellings) = (error.clone(), Vec::new());
    for owner in visible.map(|id| &cx.module.variables[id]).filter(is_owner).take(MAX_OWNERS) {
        let indices = "[…]".repeat(types.extents(owner.ty).count());
        let spelling = format!("{}{indices}.{}", cx.name(owner.name), cx.name(name));
        spellings.push(format!("`{spelling}`"));
        if indices.is_empty() {
            error = error.replacement(spelling);
        }
    }
    if spellings.is_empty() {
        None
    } else {
        Some(error.help(format!("it is a member: write {}", spellings.join(" or "))))
    }
}

/// `x % y` and `x %= y` on floats.
#[cold]
pub(crate) fn for_operator(cx: &Context, error: Diagnostic, token: Token, left: ExprId, right: ExprId) -> Diagnostic {
    let is_float = |operand| cx.ty(operand).numeric().is_some_and(|it| it.scalar.is_float() && !it.is_matrix());
    if !matches!(token.kind, TokenKind::Percent | TokenKind::PercentAssign) || !(is_float(left) || is_float(right)) {
        return error;
    }
    let call = |x: &str, y: &str| match token.kind {
        TokenKind::Percent => format!("mod({x}, {y})"),
        _ => format!("{x} = mod({x}, {y})"),
    };
    let has_effects = cx.module.exprs[left].flags.contains(hir::ExprFlags::SIDE_EFFECTS);
    let (left, right) = (cx.span(left), cx.span(right));
    let between = text_of(cx, Span { start: left.end, end: right.start }).map(str::trim);
    match text_of(cx, left).zip(text_of(cx, right)) {
        Some((x, y)) if between == Some(token.kind.text()) && !has_effects => {
            error.help(format!("`%` is for integers: write `{}`", call(x, y))).fix(left.to(right), call(x, y))
        }
        _ => error.help(format!("`%` is for integers: write `{}`", call("x", "y"))),
    }
}

/// The source of a span, if it is short, on one line, and can stand by itself. A span leaves out outer parentheses.
fn text_of<'a>(cx: &Context<'a>, span: Span) -> Option<&'a str> {
    const MAX_QUOTED: usize = 80;
    let text = cx.sources?.text.get(span.start as usize..span.end as usize).filter(|it| it.len() <= MAX_QUOTED)?;
    let open = text.iter().try_fold(0usize, |open, byte| match byte {
        b'(' => Some(open + 1),
        b')' => open.checked_sub(1),
        _ => (!byte.is_ascii_control()).then_some(open),
    });
    str::from_utf8(text).ok().filter(|_| open == Some(0))
}

/// `texture2D(sampler, uv)`, which under Vulkan reads as a constructor.
#[cold]
pub(crate) fn for_constructor(cx: &Context, error: Diagnostic, ty: Type, span: Span) -> Diagnostic {
    let name = cx.module.type_name(ty);
    if !name.starts_with("texture") {
        return error;
    }
    let error = error.help(format!("under Vulkan `{name}` is a type: to sample, write `texture`"));
    let name_span = Span { end: span.start.saturating_add(name.len() as u32), ..span };
    if text_of(cx, name_span) == Some(&name) { error.fix(name_span, "texture") } else { error }
}

/// `uniform float time;` under Vulkan.
#[cold]
pub(crate) fn for_loose_uniform(cx: &Context, error: Diagnostic, uniform: &Variable, start: Span) -> Diagnostic {
    let name = cx.name(uniform.name);
    let is_taken = |binding: &u32| {
        let mut globals = cx.module.globals.iter().map(|&id| &cx.module.variables[id]);
        globals.any(|it| it.qualifiers.get(hir::Layout::Binding) == Some(*binding))
    };
    const BINDINGS_TRIED: u32 = 32;
    let binding = (0..BINDINGS_TRIED).find(|it| !is_taken(it)).unwrap_or(BINDINGS_TRIED);
    let block = |member: &str| format!("layout(binding = {binding}) uniform {name}_block {{ {member}; }}");
    let member = format!("{} {name}", cx.module.type_name(uniform.ty));
    let help = format!("write `{};`, or have one block made with `-fvulkan-rules-relaxed`", block(&member));

    // Only the plainest declaration is rewritten.
    let declaration = Span { start: start.start, end: uniform.span.end };
    let written = text_of(cx, Span { end: declaration.end.saturating_add(1), ..declaration });
    match written.and_then(|it| it.strip_prefix("uniform ")?.strip_suffix(';')).filter(|it| !it.contains(',')) {
        Some(member) => error.help(help).fix(declaration, block(member.trim())),
        None => error.help(help),
    }
}
