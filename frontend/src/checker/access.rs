//! Names, indexing, field selection and `.length()`.

use hir::{
    Binary, Expr, ExprFlags, ExprId, ExprKind, Extent, Family, Qualifier, Qualifiers, Scalar, ScalarType, Span, Stage,
    Storage, Swizzle, Symbol, Type, TypeKind, VariableId,
};

use super::messages::suggest;
use super::{Binding, Checker, Feature, Traits};
use crate::diagnostic::Diagnostic;

impl Checker<'_> {
    /// What a name means, be it a built-in that has not been named before.
    #[inline]
    pub fn binding_of(&mut self, name: Symbol, span: Span) -> Option<Binding> {
        match self.scopes.get(name) {
            None if self.is_builtin_name(name) => self.builtin_variable(name, span),
            found => found,
        }
    }

    #[inline]
    pub fn identifier(&mut self, name: Symbol, span: Span) -> ExprId {
        let binding = self.binding_of(name, span);
        match binding {
            Some(Binding::Variable(variable)) => {
                if self.options.all_warnings {
                    self.named.insert(variable);
                }
                self.variable(variable, span)
            }
            Some(Binding::Constant(value)) => {
                let named = self.module.exprs[value];
                self.module.exprs.push(Expr { span, flags: named.flags - ExprFlags::LITERAL, ..named })
            }
            Some(Binding::Member(block, index)) => {
                let block = self.variable(block, span);
                self.member(block, index, span)
            }
            Some(Binding::Functions(function)) if self.allows(Feature::CooperativeMatrixUseConversions) => {
                self.note_callee(function);
                let callback = self.push(ExprKind::Function(function), Type::VOID, span);
                self.module.exprs[callback].flags |= hir::ExprFlags::SIDE_EFFECTS;
                callback
            }
            _ => self.not_a_value(name, binding, span),
        }
    }

    #[cold]
    fn not_a_value(&mut self, name: Symbol, binding: Option<Binding>, span: Span) -> ExprId {
        match binding {
            None => self.undeclared("the variable", name, span),
            Some(Binding::Invalid) => {}
            Some(Binding::Functions(_)) => self.declaration_error(name, span, "a function must be called"),
            Some(_) => self.declaration_error(name, span, "expected a value, found the name of a type or block"),
        }
        self.invalid(span)
    }

    #[inline]
    pub fn variable(&mut self, id: VariableId, span: Span) -> ExprId {
        let variable = &self.module.variables[id];
        let mut flags = inherited_flags(&variable.qualifiers);
        flags.set(ExprFlags::SPECIALIZED, variable.storage == Storage::Specialized);
        self.module.exprs.push(Expr {
            kind: ExprKind::Variable(id),
            ty: variable.ty,
            span,
            precision: variable.qualifiers.precision,
            flags,
        })
    }

    fn member(&mut self, base: ExprId, index: u32, name_span: Span) -> ExprId {
        let member = &self.module.types.members(self.ty(base))[index as usize];
        let (name, ty, precision, flags) =
            (member.name, member.ty, member.qualifiers.precision, inherited_flags(&member.qualifiers));
        if self.is_builtin_name(name) {
            self.check_builtin_member(name, name_span);
        }
        let span = self.span(base).to(name_span);
        // A block cannot be copied, so `(c ? a : b).m` is `c ? a.m : b.m`.
        let selected = match self.module.exprs[base].kind {
            ExprKind::Conditional(condition, a, b) if self.is_block(self.ty(base)) => {
                let [a, b] = [a, b].map(|block| self.member(block, index, name_span));
                self.push_operation(ExprKind::Conditional(condition, a, b), ty, span, &[condition, a, b])
            }
            ExprKind::Sequence(first, block) if self.is_block(self.ty(base)) => {
                let second = self.member(block, index, name_span);
                self.push_operation(ExprKind::Sequence(first, second), ty, span, &[first, second])
            }
            _ => self.push_foldable(ExprKind::Member(base, index), ty, span, &[base]),
        };
        self.module.exprs[selected].precision = precision;
        self.module.exprs[selected].flags |= flags;
        selected
    }

    /// `base.name`
    pub fn field(&mut self, mut base: ExprId, name: Symbol, span: Span) -> ExprId {
        let types = &mut self.module.types;
        let ty = self.module.exprs[base].ty;
        let declaration = match types.kind(ty) {
            TypeKind::Struct(declaration) => declaration,
            TypeKind::Reference(block) => {
                let block_type = types.intern(TypeKind::Struct(block));

                base = self.push_operation(ExprKind::Dereference(base), block_type, self.span(base), &[base]);
                block
            }
            TypeKind::Vector(scalar, size) => return self.swizzle(base, scalar, size, name, span),
            TypeKind::Scalar(scalar) => {
                self.require(Feature::Pack420, "swizzling a scalar", span);
                return self.swizzle(base, scalar, 1, name, span);
            }
            _ => match (types.scalar_of(ty), types.vector_length(ty).and_then(Extent::default_value)) {
                (Some(scalar), Some(size)) => return self.swizzle(base, scalar, size, name, span),
                _ => return self.reject_value(&format!("select `.{}` from", self.name(name)), base, span),
            },
        };
        match self.find_member(declaration, name) {
            Some(index) => self.member(base, index, span),
            None => self.no_such_field(base, name, span),
        }
    }

    #[cold]
    fn no_such_field(&mut self, base: ExprId, name: Symbol, span: Span) -> ExprId {
        let ty = self.ty(base);
        if self.is_builtin_place(base) && self.report_withheld_member(name, span) {
            return self.invalid(span);
        }
        let text = format!("`{}` has no field `{}`", self.module.type_name(ty), self.name(name));
        let mut diagnostic = Diagnostic::error(text).primary(span, "unknown field");
        if let TypeKind::Struct(id) = self.module.types.kind(ty) {
            diagnostic = diagnostic.secondary(self.module.types.structs[id].span, "declared here");
        }
        let fields = self.module.types.members(ty).iter().map(|member| self.name(member.name));
        self.report(suggest(diagnostic, self.name(name), fields));
        self.invalid(span)
    }

    fn swizzle(&mut self, base: ExprId, scalar: ScalarType, size: u32, name: Symbol, span: Span) -> ExprId {
        let swizzle = match parse_swizzle(self.module.names.bytes(name), size) {
            Ok(swizzle) => swizzle,
            Err(fault) => {
                let (ty, name) = (self.module.type_name(self.ty(base)), self.name(name).to_owned());
                return self.reject(span, format_args!("`.{name}` is no swizzle of `{ty}`: {fault}"));
            }
        };
        if self.is_constant(base) {
            self.settings.note_swizzle(self.span(base), swizzle.lanes());
        }
        let ty = Type::vector(scalar, swizzle.lanes().len() as u32);
        if !ty.is_scalar() {
            self.require_arithmetic(self.traits(ty), "swizzling", span);
        }
        self.push_foldable(ExprKind::Swizzle(base, swizzle), ty, self.span(base).to(span), &[base])
    }

    /// `base[index]`
    pub fn index(&mut self, base: ExprId, index: ExprId, span: Span) -> ExprId {
        let (ty, index_type) = (self.ty(base), self.ty(index));
        if !(index_type.is_scalar() && self.traits(index_type).contains(Traits::INTEGER)) {
            return self.mismatch(index, "an integer index", self.span(index));
        }
        let Some(element) = self.module.types.element(ty) else {
            return self
                .reference_arithmetic(Binary::Add, base, index)
                .unwrap_or_else(|| self.reject_value("index", base, span));
        };
        let length = self.length_of(ty);
        match (self.module.constant(index).map(|index| index[0].as_i64()), length) {
            (Some(position), _) if position < 0 || self.is_past_end(position, ty) => {
                let ty = self.module.type_name(ty);
                return self.reject(self.span(index), format_args!("index {position} is out of range for `{ty}`"));
            }
            (Some(position), Some(Extent::Unsized)) => {
                if let Some(count) = self.color_count(base).filter(|&count| position >= count.into()) {
                    let span = self.span(index);
                    return self
                        .reject(span, format_args!("index {position} is out of range for {count} draw buffers"));
                }
                self.note_constant_index(ty, position as u32)
            }
            (Some(_), _) => {}
            (None, _) => self.check_dynamic_index(base, length, span),
        }
        let widens = self.widens_indices && index_type == Type::UINT && length == Some(Extent::Unsized);
        let index = if widens { self.convert_components(index, ScalarType::U64) } else { index };
        let indexed = self.push_foldable(ExprKind::Index(base, index), element, span, &[base, index]);
        self.module.exprs[indexed].precision = self.module.exprs[base].precision;
        indexed
    }

    /// As in glslang, a lone specialization constant bounds constant indices by its default.
    fn is_past_end(&self, position: i64, ty: Type) -> bool {
        match self.length_of(ty) {
            Some(Extent::Unsized) => position >= i32::MAX.into() && self.module.types.is_implicit(ty),
            Some(Extent::Literal(length)) => position >= length.into(),
            Some(Extent::Specialized { expr, default }) => {
                position >= default.into() && self.is_declared_constant(expr) && self.dimensions(ty) > 0
            }
            _ => false,
        }
    }

    fn check_dynamic_index(&mut self, base: ExprId, length: Option<Extent>, span: Span) {
        let ty = self.ty(base);
        let TypeKind::Array(element, _) = self.module.types.kind(ty) else {
            self.require_arithmetic(self.traits(ty), "indexing a vector of", span);
            return;
        };
        if length == Some(Extent::Unsized) {
            self.note_dynamic_index(base, span);
        }
        if !self.is_es() && self.module.version.number >= 400 {
            return;
        }
        let storage = self.place(base).storage;
        match self.module.types.kind(element) {
            TypeKind::Image(_) | TypeKind::Sampler { .. } => {
                self.require(
                    Feature::DynamicOpaqueIndices,
                    "a variable index into an array of samplers or images",
                    span,
                );
            }
            TypeKind::Struct(id)
                if self.module.types.structs[id].block.is_some() && storage == Some(Storage::Uniform) =>
            {
                self.require(Feature::DynamicBlockIndices, "a variable index into an array of uniform blocks", span);
            }
            TypeKind::Struct(id)
                if self.module.types.structs[id].block.is_some() && storage == Some(Storage::Buffer) =>
            {
                self.require(Feature::Desktop, "a variable index into an array of buffer blocks", span);
            }
            _ if storage == Some(Storage::Output)
                && self.module.stage == Stage::Fragment
                && !self.is_builtin_place(base) =>
            {
                self.require(Feature::Desktop, "a variable index into an array of fragment outputs", span);
            }
            _ => {}
        }
    }

    fn is_builtin_place(&self, expr: ExprId) -> bool {
        self.place(expr).variable.is_some_and(|variable| self.is_builtin_name(self.module.variables[variable].name))
    }

    /// How many elements indexing can reach; unknown for a cooperative matrix.
    fn length_of(&self, ty: Type) -> Option<Extent> {
        match self.module.types.kind(ty) {
            TypeKind::Array(_, length) => Some(length),
            TypeKind::Vector(_, length) | TypeKind::Matrix { columns: length, .. } => Some(Extent::Literal(length)),
            _ => {
                let generic = self.module.types.as_generic(ty)?;
                matches!(generic.family, Family::LongVector | Family::CooperativeVector).then(|| generic.parameters[0])
            }
        }
    }

    /// `base.length()`, or with a 64-bit result `base.length64()`. A length that is known leaves
    /// `base` unevaluated (GLSL 4.60 §4.1.9).
    pub fn length(&mut self, base: ExprId, result: Type, span: Span) -> ExprId {
        let ty = self.ty(base);
        if self.module.types.element(ty).is_none() {
            return self.reject_value("take the length of", base, span);
        }
        if ty.numeric().is_some() {
            self.require(Feature::Pack420, "`.length()` of a vector or matrix", span);
        }
        match self.color_count(base).map(Extent::Literal).or(self.length_of(ty)) {
            Some(Extent::Literal(length)) => {
                let length = self.scalar_constant(Scalar::from_u32(length), span);
                self.convert(length, result)
            }
            Some(Extent::Specialized { expr, .. }) => {
                self.push_foldable(ExprKind::Convert(expr), result, span, &[expr])
            }
            Some(Extent::Unsized)
                if matches!(self.module.exprs[self.module.root(base)].kind, ExprKind::Dereference(_)) =>
            {
                self.reject(span, format_args!("an array behind a reference has no length to ask for"))
            }
            Some(Extent::Unsized) if !self.is_runtime_member(base) => {
                self.reject(span, format_args!("the array needs a size before its `.length()` is taken"))
            }
            _ => {
                let length = self.push(ExprKind::Length(base), result, span);
                self.module.exprs[length].flags = match self.module.types.as_generic(ty).map(|it| it.family) {
                    Some(Family::CooperativeMatrixNv) => ExprFlags::SPECIALIZED,
                    Some(_) => ExprFlags::empty(),
                    None => self.module.exprs[base].flags & ExprFlags::SIDE_EFFECTS,
                };
                length
            }
        }
    }

    fn is_runtime_member(&self, array: ExprId) -> bool {
        matches!(self.module.exprs[array].kind, ExprKind::Member(..)) && !self.module.types.is_implicit(self.ty(array))
    }

    /// `nonuniformEXT(value)`
    pub fn non_uniform(&mut self, value: ExprId, span: Span) -> ExprId {
        self.check_readable(value);
        if self.has_unsized_dimension(self.ty(value)) || self.traits(self.ty(value)).contains(Traits::NO_VALUE) {
            return self.reject_value("copy", value, span);
        }
        let copy = self.push_operation(ExprKind::Convert(value), self.ty(value), span, &[value]);
        self.module.exprs[copy].flags |= ExprFlags::NON_UNIFORM;
        copy
    }
}

#[inline]
fn inherited_flags(qualifiers: &Qualifiers) -> ExprFlags {
    if qualifiers.has(Qualifier::NON_UNIFORM) { ExprFlags::NON_UNIFORM } else { ExprFlags::empty() }
}

fn parse_swizzle(letters: &[u8], size: u32) -> Result<Swizzle, &'static str> {
    let position = |letter: &u8| b"xyzwrgbastpq".iter().position(|known| known == letter).map(|at| at as u8);
    let mut positions = [0; 4];
    for (slot, letter) in positions.iter_mut().zip(letters) {
        *slot = position(letter).ok_or("its components are named from `xyzw`, `rgba` or `stpq`")?;
    }
    let positions = positions.get(..letters.len()).ok_or("it has more than four components")?;
    if positions.iter().any(|position| position / 4 != positions[0] / 4) {
        return Err("it mixes `xyzw`, `rgba` and `stpq`");
    }
    if positions.iter().any(|position| u32::from(position % 4) >= size) {
        return Err("a component is out of range");
    }
    Ok(positions.iter().map(|position| position % 4).collect())
}
