//! Default precisions (GLSL ES 3.20 §4.7.4).

use hir::{Dim, Image, ImageClass, Module, Opaque, Precision, ScalarType, Span, Stage, Type, TypeKind};

use super::Checker;
use crate::diagnostic::Diagnostic;

pub(super) struct Defaults {
    /// Desktop OpenGL takes precision qualifiers and gives them no meaning.
    obeyed: bool,
    /// The `precision` statements in scope, each with its scope's depth.
    stated: Vec<(Type, Precision, u32)>,
}

impl Defaults {
    pub fn new(module: &Module) -> Self {
        Defaults { obeyed: module.version.es || module.target.is_vulkan(), stated: Vec::new() }
    }

    #[inline]
    pub fn leave(&mut self, depth: u32) {
        while self.stated.pop_if(|statement| statement.2 == depth).is_some() {}
    }
}

impl Checker<'_> {
    /// The type whose `precision` statement covers this one.
    #[inline]
    fn precision_class(&self, ty: Type) -> Option<Type> {
        let types = &self.module.types;
        let ty = types.innermost(ty);
        match types.scalar_of(ty) {
            Some(ScalarType::F32) => Some(Type::FLOAT),
            Some(ScalarType::I32 | ScalarType::U32) => Some(Type::INT),
            Some(_) => None,
            None => matches!(
                types.kind(ty),
                TypeKind::Image(_) | TypeKind::Sampler { .. } | TypeKind::Opaque(Opaque::AtomicCounter)
            )
            .then_some(ty),
        }
    }

    pub fn takes_precision(&self, ty: Type) -> bool {
        self.precision_class(ty).is_some()
    }

    /// `precision mediump float;`
    pub fn set_default_precision(&mut self, ty: Type, precision: Precision, span: Span) {
        if self.precision_class(ty) == Some(ty) {
            self.check_counter_precision(ty, precision, span);
            let depth = self.scope_depth();
            self.precisions.stated.retain(|statement| (statement.0, statement.2) != (ty, depth));
            self.precisions.stated.push((ty, precision, depth));
        } else if ty != Type::ERROR {
            self.error(span, format_args!("a default precision is for `float`, `int` or an opaque type"));
        }
    }

    fn check_counter_precision(&mut self, class: Type, precision: Precision, span: Span) {
        if precision.is_relaxed() && self.module.types.kind(class) == TypeKind::Opaque(Opaque::AtomicCounter) {
            self.error(span, format_args!("atomic counters are always `highp`"));
        }
    }

    /// The precision of a declaration that states this one, or none.
    #[inline]
    pub fn declared_precision(&mut self, ty: Type, stated: Precision, span: Span) -> Precision {
        if !self.precisions.obeyed {
            return Precision::None;
        }
        let Some(class) = self.precision_class(ty) else {
            if stated != Precision::None && ty != Type::ERROR {
                let ty = self.module.type_name(ty);
                self.error(span, format_args!("`{ty}` takes no precision qualifier"));
            }
            return Precision::None;
        };
        if stated != Precision::None {
            self.check_counter_precision(class, stated, span);
            return stated;
        }
        match self.precisions.stated.iter().rfind(|statement| statement.0 == class) {
            Some(statement) => statement.1,
            None if !self.is_es() => Precision::High,
            None => self.predeclared_precision(class).unwrap_or_else(|| self.missing_precision(class, span)),
        }
    }

    fn predeclared_precision(&self, class: Type) -> Option<Precision> {
        let in_fragment = self.module.stage == Stage::Fragment;
        match self.module.types.kind(class) {
            TypeKind::Scalar(scalar) if in_fragment => scalar.is_integer().then_some(Precision::Medium),
            TypeKind::Image(Image { class, dim, sampled, arrayed, multisampled, shadow }) => {
                let is_plain =
                    matches!(class, ImageClass::Combined | ImageClass::Texture) && !(arrayed || multisampled || shadow);
                (is_plain && sampled == ScalarType::F32 && matches!(dim, Dim::D2 | Dim::Cube)).then_some(Precision::Low)
            }
            _ => Some(Precision::High),
        }
    }

    #[cold]
    fn missing_precision(&mut self, class: Type, span: Span) -> Precision {
        let name = self.module.type_name(class);
        let diagnostic =
            Diagnostic::error(format!("`{name}` has no default precision in this shader")).primary(span, "");
        self.report(diagnostic.help(format!("qualify it, or add `precision mediump {name};`")));
        self.precisions.stated.insert(0, (class, Precision::Medium, 0));
        Precision::Medium
    }
}
