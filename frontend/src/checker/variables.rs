//! Declaring variables and constants (GLSL 4.60 §4.3).

use hir::layout::is_arrayed;
use hir::{
    Expr, ExprId, ExprKind, Extent, Layout, Qualifier, Span, StmtKind, Storage, Symbol, Type, TypeKind, Variable,
    VariableId,
};

use super::{Binding, Checker, Declared, Feature, Traits};
use crate::diagnostic::Diagnostic;

/// A name being declared, and its whole type.
#[derive(Clone, Copy)]
pub(crate) struct Declarator {
    pub name: Symbol,
    pub span: Span,
    pub ty: Type,
}

impl Checker<'_> {
    pub fn declare_variable(&mut self, declared: &Declared, declarator: Declarator, initializer: Option<ExprId>) {
        let Declarator { name, span, mut ty } = declarator;
        let is_global = self.scopes.is_global();
        let value = initializer.map(|value| {
            if ty.numeric().is_none() {
                if self.traits(self.ty(value)).contains(Traits::UNSIZED) {
                    return self.reject_value("copy", value, span);
                }
                ty = self.with_sizes_of(ty, self.ty(value));
            }
            self.check_readable(value);
            self.coerce(value, ty, span)
        });
        let storage = if is_global { declared.storage.unwrap_or(Storage::Private) } else { Storage::Local };
        let mut variable =
            Variable { name, span, ty, storage, qualifiers: declared.qualifiers.clone(), initializer: None };
        variable.qualifiers.precision = self.declared_precision(ty, variable.qualifiers.precision, span);
        if is_global && self.is_redeclaration_of_builtin(&variable) {
            variable.initializer = value;
            return self.redeclare_builtin_variable(&variable, declared);
        }
        if ty.numeric().is_none() && self.check_compound_type(&mut variable, value) == Declaration::Repeated {
            return;
        }
        if is_global {
            self.check_global(&mut variable, declared)
        } else {
            self.check_local(&variable, declared)
        }
        if variable.qualifiers.has(Qualifier::CONST) {
            match value {
                Some(value) if self.is_constant(value) => return self.declare_constant(variable, value),
                Some(value) => self.check_computed_constant(&variable, value),
                None => self.declaration_error(name, span, "a `const` needs an initializer"),
            }
        }
        let id = if is_global { self.add_initialized_global(variable, value) } else { self.add_local(variable, value) };
        self.declare_name(name, span, Binding::Variable(id));
    }

    /// With GL_EXT_spirv_intrinsics a shader may define built-ins of its own.
    fn is_redeclaration_of_builtin(&self, variable: &Variable) -> bool {
        let is_own = variable.qualifiers.get(Layout::RawDecoration).is_some() || variable.storage == Storage::Private;
        self.is_builtin_name(variable.name) && !(is_own && self.allows(Feature::SpirvIntrinsics))
    }

    fn check_compound_type(&mut self, variable: &mut Variable, value: Option<ExprId>) -> Declaration {
        let Variable { name, span, storage, .. } = *variable;
        let traits = self.traits(variable.ty);
        let is_plain = matches!(storage, Storage::Local | Storage::Private);
        let broken = if traits.contains(Traits::NO_VALUE) {
            Some("a variable cannot be `void`")
        } else if traits.intersects(Traits::DESCRIPTOR | Traits::ATOMIC_COUNTER) && storage != Storage::Uniform {
            Some("a sampler, image or other handle can only be a uniform or a parameter")
        } else if traits.contains(Traits::ATTACHMENT) != (storage == Storage::TileImage) {
            Some("`tileImageEXT` and the attachment types go together")
        } else if traits.contains(Traits::TRAVERSAL) && (!is_plain || value.is_some()) {
            Some("a ray query or hit object has no storage qualifier and no initializer")
        } else if traits.contains(Traits::COOPERATIVE) && !is_plain {
            Some("a cooperative matrix or vector has no storage qualifier")
        } else if traits.contains(Traits::REFERENCE) && variable.qualifiers.has(Qualifier::CONST) {
            Some("a reference cannot be `const`")
        } else {
            None
        };
        if let Some(rule) = broken {
            self.declaration_error(name, span, rule);
        }
        if variable.qualifiers.has(Qualifier::PER_VIEW) {
            variable.ty = self.sized_per_view(variable.ty, 1, span);
        }
        if let (Some(Binding::Variable(earlier)), TypeKind::Array(element, length)) =
            (self.scopes.innermost(name), self.module.types.kind(variable.ty))
            && self.module.types.kind(self.module.variables[earlier].ty) == TypeKind::Array(element, Extent::Unsized)
            && self.module.variables[earlier].storage == storage
            && (value.is_none() || is_plain && !variable.qualifiers.has(Qualifier::CONST))
        {
            if length != Extent::Unsized {
                self.resize_variable(earlier, length, span);
            }
            value.into_iter().for_each(|value| self.emit_assignment(earlier, value, span));
            return Declaration::Repeated;
        }
        let is_sized_elsewhere = is_arrayed(self.module.stage, storage, variable.qualifiers.flags)
            || self.is_descriptor(variable) && self.allows(Feature::NonUniform);
        variable.ty = match value {
            Some(value) if self.ty(value) == Type::ERROR && traits.contains(Traits::UNSIZED) => Type::ERROR,
            _ => self.open_array(name, span, variable.ty, is_sized_elsewhere),
        };
        Declaration::New
    }

    fn check_local(&mut self, variable: &Variable, declared: &Declared) {
        let allowed = Qualifier::CONST | Qualifier::PRECISE | Qualifier::NON_UNIFORM | Qualifier::MEMORY;
        if declared.storage.is_some()
            || !allowed.contains(variable.qualifiers.flags)
            || declared.has_layout_beside(&[Layout::RawDecoration])
        {
            self.declaration_error(variable.name, variable.span, "this qualifier is not allowed inside a function");
        }
        self.require_arithmetic(self.traits(variable.ty), "a local variable that holds", variable.span);
    }

    fn declare_constant(&mut self, mut variable: Variable, value: ExprId) {
        let Variable { name, span, .. } = variable;
        let id = variable.qualifiers.get(Layout::ConstantId);
        if id.is_none() && self.module.constant(value).is_some() {
            let named = Expr { span, precision: variable.qualifiers.precision, ..self.module.exprs[value] };
            let binding = Binding::Constant(self.module.exprs.push(named));
            return self.declare_name(name, span, binding);
        }
        if let Some(id) = id {
            self.claim_constant_id(id, span);
            if !variable.ty.is_scalar() || self.module.constant(value).is_none() {
                self.declaration_error(name, span, "`constant_id` is for a scalar with a constant initializer");
            }
        }
        (variable.storage, variable.initializer) = (Storage::Specialized, Some(value));
        let variable =
            if self.scopes.is_global() { self.add_global(variable) } else { self.module.variables.push(variable) };
        self.declare_name(name, span, Binding::Variable(variable));
    }

    fn check_computed_constant(&mut self, variable: &Variable, value: ExprId) {
        if self.ty(value) == Type::ERROR
            || self.is_constant_in_form(value) && variable.qualifiers.get(Layout::ConstantId).is_none()
        {
            return;
        }
        if self.scopes.is_global() {
            self.declaration_error(variable.name, variable.span, "a global `const` needs a constant initializer");
        } else {
            self.require(Feature::Pack420, "a `const` whose initializer is not constant", variable.span);
        }
    }

    /// Built or picked from constants in a way that SPIR-V only has inside functions, as by a specialized index.
    fn is_constant_in_form(&self, value: ExprId) -> bool {
        match self.module.exprs[value].kind {
            _ if self.is_constant(value) => true,
            ExprKind::Construct(_)
            | ExprKind::Index(..)
            | ExprKind::Conditional(..)
            | ExprKind::Member(..)
            | ExprKind::Swizzle(..) => self.module.operands_of(value).all(|operand| self.is_constant_in_form(operand)),
            kind => kind == ExprKind::Zero,
        }
    }

    fn add_local(&mut self, variable: Variable, value: Option<ExprId>) -> VariableId {
        let span = variable.span;
        let id = self.module.variables.push(variable);
        self.emit(StmtKind::Declare(id, value), span);
        id
    }

    fn add_initialized_global(&mut self, mut variable: Variable, value: Option<ExprId>) -> VariableId {
        let Variable { name, span, storage, .. } = variable;
        let Some(value) = value.filter(|&value| self.ty(value) != Type::ERROR) else {
            return self.add_global(variable);
        };
        let is_zero = self.module.exprs[value].kind == ExprKind::Zero;
        let is_allowed = match storage {
            Storage::Private => true,
            Storage::Shared => is_zero,
            Storage::Uniform => self.module.constant(value).is_some() && !self.is_es(),
            _ => false,
        };
        if !is_allowed {
            self.declaration_error(name, span, "a variable with this storage qualifier cannot have this initializer");
        } else if storage == Storage::Uniform && self.has_relaxed_rules() {
            let warning = Diagnostic::warning(format!("the initializer of `{}` is ignored", self.name(name)));
            let help = "under Vulkan a uniform lies in a buffer, which the application fills";
            self.report(warning.primary(span, "").help(help));
        }
        if is_zero || self.is_constant(value) {
            variable.initializer = Some(value);
            return self.add_global(variable);
        }
        if !self.is_constant_in_form(value) {
            self.require(Feature::ComputedGlobals, "a global initializer that is not constant", span);
        }
        let id = self.add_global(variable);
        self.emit_assignment(id, value, span);
        id
    }

    fn emit_assignment(&mut self, variable: VariableId, value: ExprId, span: Span) {
        let place = self.variable(variable, span);
        let assignment = self.push_store(ExprKind::Assign(place, value), place, value, span);
        self.emit(StmtKind::Expr(assignment), span);
    }

    pub fn add_global(&mut self, variable: Variable) -> VariableId {
        let span = variable.span;
        let id = self.module.variables.push(variable);
        self.module.globals.push(id);
        self.note_exchanged(id);
        self.fit_to_stage(id, span);
        id
    }

    /// `invariant name;` and `precise name;`
    pub fn requalify(&mut self, declared: &Declared, name: Symbol, span: Span) {
        if self.specialize_builtin(declared, name, span) {
            return;
        }
        let flags = declared.qualifiers.flags;
        let (variable, member) = match self.binding_of(name, span) {
            Some(Binding::Variable(variable)) => (variable, None),
            Some(Binding::Member(block, index)) => (block, Some(index)),
            // A constant is evaluated precisely anyway.
            Some(Binding::Constant(_)) if flags == Qualifier::PRECISE => return,
            _ => {
                let named = self.identifier(name, span);
                self.reject_value("qualify", named, span);
                return;
            }
        };
        let allowed = Qualifier::INVARIANT | Qualifier::PRECISE;
        if declared.storage.is_some()
            || !allowed.contains(flags)
            || declared.has_layout_beside(&[])
            || declared.qualifiers.precision != hir::Precision::None
        {
            return self.declaration_error(
                name,
                span,
                "only `invariant` and `precise` can be added to an existing variable",
            );
        }
        if flags.contains(Qualifier::INVARIANT) {
            self.ensure(self.scopes.is_global(), span, format_args!("`invariant` is not allowed inside a function"));
            self.check_invariant(name, span, self.module.variables[variable].storage);
            if self.has_named(variable, member) {
                self.declaration_error(name, span, "`invariant` must come before any use");
            }
        }
        match (member, self.module.types.kind(self.module.variables[variable].ty)) {
            (Some(index), TypeKind::Struct(block)) => {
                self.module.types.structs[block].members[index as usize].qualifiers.flags |= flags
            }
            _ => self.module.variables[variable].qualifiers.flags |= flags,
        }
    }
}

#[derive(PartialEq)]
enum Declaration {
    New,
    /// It gives an array that is declared already its size.
    Repeated,
}
