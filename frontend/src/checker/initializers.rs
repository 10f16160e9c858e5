//! Initializer lists, and array sizes taken from an initializer (GLSL 4.60 §4.1.11).

use hir::{ExprId, ExprKind, Extent, Span, Type, TypeKind};

use super::{Checker, Feature, Traits};

impl Checker<'_> {
    /// The declared type, with the sizes that it leaves out taken from `actual`.
    pub(super) fn with_sizes_of(&mut self, declared: Type, actual: Type) -> Type {
        match (self.module.types.kind(declared), self.module.types.kind(actual)) {
            (TypeKind::Array(element, length), TypeKind::Array(actual_element, actual_length)) => {
                let element = self.with_sizes_of(element, actual_element);
                self.module.types.array(element, if length == Extent::Unsized { actual_length } else { length })
            }
            _ => declared,
        }
    }

    /// The type that the entry at this position of a list for `ty` initializes.
    pub fn entry_type(&self, ty: Type, position: usize) -> Type {
        let types = &self.module.types;
        types.element(ty).or_else(|| Some(types.members(ty).get(position)?.ty)).unwrap_or(Type::ERROR)
    }

    /// `{ entries }`
    pub fn initializer_list(&mut self, ty: Type, entries: &[ExprId], span: Span) -> ExprId {
        if entries.is_empty() {
            return self.null_initializer(ty, span);
        }
        self.require(Feature::Pack420, "an initializer list", span);
        if ty == Type::ERROR {
            return self.invalid(span);
        }
        if let TypeKind::Array(..) | TypeKind::Struct(_) = self.module.types.kind(ty) {
            return self.construct_aggregate(ty, entries, span);
        }
        let types = &self.module.types;
        match types.element(ty) {
            Some(part) if types.scalar_count(ty) == types.scalar_count(part) * entries.len() as u64 => {
                let parts: Vec<ExprId> =
                    entries.iter().map(|&entry| self.coerce(entry, part, self.span(entry))).collect();
                self.construct(ty, &parts, span)
            }
            _ => {
                let ty = self.module.type_name(ty);
                self.reject(span, format_args!("cannot initialize `{ty}` from a list of {} entries", entries.len()))
            }
        }
    }

    fn null_initializer(&mut self, ty: Type, span: Span) -> ExprId {
        self.require(Feature::NullInitializers, "an empty initializer list", span);
        if self.traits(ty).intersects(Traits::UNSIZED | Traits::OPAQUE) {
            return self
                .reject(span, format_args!("`{{}}` cannot initialize something opaque, or an array with no size"));
        }
        self.push(ExprKind::Zero, ty, span)
    }
}
