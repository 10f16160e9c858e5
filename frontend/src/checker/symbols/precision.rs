//! Default precisions (GLSL ES 3.20 §4.7.4).

use hir::{Dim, Image, ImageClass, Module, Opaque, Precision, ScalarType, Span, Stage, Type, TypeKind};

use crate::checker::context::{Context, traits};
use crate::diagnostic::Diagnostic;

pub(crate) struct Precisions {
    /// Desktop OpenGL takes precision qualifiers and gives them no meaning.
    obeyed: bool,
    /// The `precision` statements in scope.
    stated: Vec<Statement>,
}

struct Statement {
    class: Type,
    precision: Precision,
    /// Of its scope.
    depth: u32,
}

impl Precisions {
    pub fn new(module: &Module) -> Self {
        Precisions { obeyed: module.version.es || module.target.is_vulkan(), stated: Vec::new() }
    }

    /// The target may be Vulkan, but the shader was written for a desktop driver.
    pub fn ignore(&mut self) {
        self.obeyed = false;
    }

    #[inline]
    pub fn leave(&mut self, depth: u32) {
        while self.stated.pop_if(|statement| statement.depth == depth).is_some() {}
    }

    /// `precision mediump float;`, in a scope of this depth.
    pub fn set_default(&mut self, cx: &mut Context, ty: Type, precision: Precision, depth: u32, span: Span) {
        if traits::precision_class(cx, ty) == Some(ty) {
            check_counter_precision(cx, ty, precision, span);

            self.stated.retain(|statement| (statement.class, statement.depth) != (ty, depth));
            self.stated.push(Statement { class: ty, precision, depth });
        } else if ty != Type::ERROR {
            cx.error(span, format_args!("a default precision is for `float`, `int` or an opaque type"));
        }
    }

    /// The precision of a declaration that states this one, or none.
    #[inline]
    pub fn declared_precision(&mut self, cx: &mut Context, ty: Type, stated: Precision, span: Span) -> Precision {
        if !self.obeyed && (stated == Precision::None || !cx.is_opengl()) {
            return Precision::None;
        }
        let Some(class) = traits::precision_class(cx, ty) else {
            if stated != Precision::None && ty != Type::ERROR {
                let ty = cx.module.type_name(ty);
                cx.error(span, format_args!("`{ty}` takes no precision qualifier"));
            }
            return Precision::None;
        };
        if stated != Precision::None {
            check_counter_precision(cx, class, stated, span);
            return if self.obeyed { stated } else { Precision::None };
        }
        match self.stated.iter().rfind(|statement| statement.class == class) {
            Some(statement) => statement.precision,
            None if !cx.is_es() => Precision::High,
            None => predeclared_precision(cx, class).unwrap_or_else(|| self.missing_precision(cx, class, span)),
        }
    }

    #[cold]
    fn missing_precision(&mut self, cx: &mut Context, class: Type, span: Span) -> Precision {
        let name = cx.module.type_name(class);
        let diagnostic =
            Diagnostic::error(format!("`{name}` has no default precision in this shader")).primary(span, "");
        cx.report(diagnostic.help(format!("qualify it, or add `precision mediump {name};`")));
        self.stated.insert(0, Statement { class, precision: Precision::Medium, depth: 0 });
        Precision::Medium
    }
}

fn check_counter_precision(cx: &mut Context, class: Type, precision: Precision, span: Span) {
    if precision.is_relaxed() && cx.module.types.kind(class) == TypeKind::Opaque(Opaque::AtomicCounter) {
        cx.error(span, format_args!("atomic counters are always `highp`"));
    }
}

fn predeclared_precision(cx: &Context, class: Type) -> Option<Precision> {
    let in_fragment = cx.module.stage == Stage::Fragment;
    match cx.module.types.kind(class) {
        TypeKind::Scalar(scalar) if in_fragment => scalar.is_integer().then_some(Precision::Medium),
        TypeKind::Image(Image { class, dim, sampled, arrayed, multisampled, shadow }) => {
            let is_plain =
                matches!(class, ImageClass::Combined | ImageClass::Texture) && !(arrayed || multisampled || shadow);
            (is_plain && sampled == ScalarType::F32 && matches!(dim, Dim::D2 | Dim::Cube)).then_some(Precision::Low)
        }
        _ => Some(Precision::High),
    }
}
