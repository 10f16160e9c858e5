//! Declaring variables and constants (GLSL 4.60 §4.3).

use hir::layout::is_arrayed;
use hir::{
    Expr, ExprId, ExprKind, Extent, Layout, Qualifier, Span, StmtKind, Storage, Symbol, Type, TypeKind, Variable,
    VariableId,
};

use super::builtins::{on_demand, redeclarations};
use super::context::Context;
use super::context::traits::Traits;
use super::declarations::declared::{Declarator, Declared};
use super::expressions::{operators, places};
use super::functions::body::Body;
use super::interface::globals;
use super::symbols::binding::Binding;
use super::symbols::recording;
use super::symbols::scopes::Scopes;
use super::types::{arrays, conversions};
use super::{Checker, opengl};
use crate::diagnostic::Diagnostic;
use crate::index::Entity;
use crate::tables::features::Feature;

impl Checker {
    pub fn declare_variable(
        &mut self,
        cx: &mut Context,
        declared: &Declared,
        declarator: Declarator,
        initializer: Option<ExprId>,
    ) {
        let Declarator { name, span, mut ty } = declarator;
        let is_global = self.scopes.is_global();
        let value = initializer.map(|value| {
            if ty.numeric().is_none() {
                if cx.traits(cx.ty(value)).contains(Traits::UNSIZED) {
                    return cx.reject_value("copy", value, span);
                }
                ty = arrays::with_sizes_of(cx, ty, cx.ty(value));
                if cx.dimensions(ty) > 0 {
                    cx.require(Feature::ArrayValues, "an array's initializer", span);
                }
            }
            places::check_readable(cx, value);
            conversions::coerce(cx, value, ty, span)
        });
        let storage = if is_global { declared.storage.unwrap_or(Storage::Private) } else { Storage::Local };
        let mut variable =
            Variable { name, span, ty, storage, qualifiers: declared.qualifiers.clone(), initializer: None };
        variable.qualifiers.precision =
            self.scopes.precisions.declared_precision(cx, ty, variable.qualifiers.precision, span);
        if cx.is_opengl() {
            opengl::check_variable(cx, &variable, declared, value);
        }
        if is_global && is_redeclaration_of_builtin(cx, &variable) {
            variable.initializer = value;
            return redeclarations::redeclare_builtin_variable(
                cx,
                &mut self.scopes,
                &mut self.interface,
                &variable,
                declared,
            );
        }
        if ty.numeric().is_none() && self.check_compound_type(cx, &mut variable, value) == Declaration::Repeated {
            return;
        }
        if is_global {
            globals::check_global(
                cx,
                &mut self.interface.locations,
                &mut self.interface.feedback,
                &mut variable,
                declared,
            )
        } else {
            check_local(cx, &variable, declared)
        }
        if variable.qualifiers.has(Qualifier::CONST) {
            match value {
                Some(value) if cx.is_constant(value) => return self.declare_constant(cx, variable, value),
                Some(value) => check_computed_constant(cx, &self.scopes, &variable, value),
                None => cx.declaration_error(name, span, "a `const` needs an initializer"),
            }
        }
        let id = if is_global {
            self.add_initialized_global(cx, variable, value)
        } else {
            add_local(cx, &mut self.body, variable, value)
        };
        self.scopes.declare(cx, name, span, Binding::Variable(id));
    }

    fn check_compound_type(&mut self, cx: &mut Context, variable: &mut Variable, value: Option<ExprId>) -> Declaration {
        let Variable { name, span, storage, .. } = *variable;
        let traits = cx.traits(variable.ty);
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
            cx.declaration_error(name, span, rule);
        }
        if variable.qualifiers.has(Qualifier::PER_VIEW) {
            variable.ty = arrays::sized_per_view(cx, variable.ty, 1, span);
        }
        if let (Some(Binding::Variable(earlier)), TypeKind::Array(element, length)) =
            (self.scopes.innermost(name), cx.module.types.kind(variable.ty))
            && cx.module.types.kind(cx.module.variables[earlier].ty) == TypeKind::Array(element, Extent::Unsized)
            && cx.module.variables[earlier].storage == storage
            && (value.is_none() || is_plain && !variable.qualifiers.has(Qualifier::CONST))
        {
            if length != Extent::Unsized {
                self.interface.arrays.resize_variable(cx, earlier, length, span);
            }
            if let Some(value) = value {
                emit_assignment(cx, &mut self.body, earlier, value, span);
            }
            recording::refer(cx, span, Entity::Variable(earlier));
            return Declaration::Repeated;
        }
        let is_sized_elsewhere = is_arrayed(cx.module.stage, storage, variable.qualifiers.flags)
            || cx.is_descriptor(variable) && cx.allows(Feature::NonUniform);
        variable.ty = match value {
            Some(value) if cx.ty(value) == Type::ERROR && traits.contains(Traits::UNSIZED) => Type::ERROR,
            _ => arrays::open_array(cx, name, span, variable.ty, is_sized_elsewhere),
        };
        Declaration::New
    }

    fn declare_constant(&mut self, cx: &mut Context, mut variable: Variable, value: ExprId) {
        let Variable { name, span, .. } = variable;
        let id = variable.qualifiers.get(Layout::ConstantId);
        if id.is_none() && cx.module.constant(value).is_some() {
            let named = Expr { span, precision: variable.qualifiers.precision, ..cx.module.exprs[value] };
            let binding = Binding::Constant(cx.module.exprs.push(named));
            return self.scopes.declare(cx, name, span, binding);
        }
        if let Some(id) = id {
            self.specialized.claim_constant_id(cx, id, span);
            if !variable.ty.is_scalar() || cx.module.constant(value).is_none() {
                cx.declaration_error(name, span, "`constant_id` is for a scalar with a constant initializer");
            }
        }
        (variable.storage, variable.initializer) = (Storage::Specialized, Some(value));
        let variable = if self.scopes.is_global() {
            self.interface.add_global(cx, variable)
        } else {
            cx.module.variables.push(variable)
        };
        self.scopes.declare(cx, name, span, Binding::Variable(variable));
    }

    fn add_initialized_global(
        &mut self,
        cx: &mut Context,
        mut variable: Variable,
        value: Option<ExprId>,
    ) -> VariableId {
        let Variable { name, span, storage, .. } = variable;
        let Some(value) = value.filter(|&value| cx.ty(value) != Type::ERROR) else {
            return self.interface.add_global(cx, variable);
        };
        let is_zero = cx.module.exprs[value].kind == ExprKind::Zero;
        let is_allowed = match storage {
            Storage::Private => true,
            Storage::Shared => is_zero,
            Storage::Uniform => cx.module.constant(value).is_some() && !cx.is_es(),
            _ => false,
        };
        if !is_allowed {
            cx.declaration_error(name, span, "a variable with this storage qualifier cannot have this initializer");
        } else if storage == Storage::Uniform && cx.has_relaxed_rules() {
            let warning = Diagnostic::warning(format!("the initializer of `{}` is ignored", cx.name(name)));
            let help = "under Vulkan a uniform lies in a buffer, which the application fills";
            cx.report(warning.primary(span, "").help(help));
        }
        if is_zero || cx.is_constant(value) {
            variable.initializer = Some(value);
            return self.interface.add_global(cx, variable);
        }
        // Browsers take this in WebGL 1, for the sake of old pages.
        let is_tolerated = cx.options.dialect == crate::Dialect::WebGl && cx.is_es_100();
        if !is_constant_in_form(cx, value) && !is_tolerated {
            cx.require(Feature::ComputedGlobals, "a global initializer that is not constant", span);
        }
        let id = self.interface.add_global(cx, variable);
        emit_assignment(cx, &mut self.body, id, value, span);
        id
    }

    /// `invariant name;` and `precise name;`
    pub fn requalify(&mut self, cx: &mut Context, declared: &Declared, name: Symbol, span: Span) {
        if self.specialize_builtin(cx, declared, name, span) {
            return;
        }
        let flags = declared.qualifiers.flags;
        let (variable, member) = match on_demand::binding_of(cx, &mut self.scopes, &mut self.interface, name, span) {
            Some(Binding::Variable(variable)) => (variable, None),
            Some(Binding::Member(block, index)) => (block, Some(index)),
            // A constant is evaluated precisely anyway.
            Some(Binding::Constant(_)) if flags == Qualifier::PRECISE => return,
            _ => {
                let named = self.identifier(cx, name, span);
                cx.reject_value("qualify", named, span);
                return;
            }
        };
        let allowed = Qualifier::INVARIANT | Qualifier::PRECISE;
        if declared.storage.is_some()
            || !allowed.contains(flags)
            || declared.has_layout_beside(&[])
            || declared.qualifiers.precision != hir::Precision::None
        {
            return cx.declaration_error(
                name,
                span,
                "only `invariant` and `precise` can be added to an existing variable",
            );
        }
        if flags.contains(Qualifier::INVARIANT) {
            cx.ensure(self.scopes.is_global(), span, format_args!("`invariant` is not allowed inside a function"));
            globals::check_invariant(cx, name, span, cx.module.variables[variable].storage);
            if self.interface.uses.has_named(cx, variable, member) {
                cx.declaration_error(name, span, "`invariant` must come before any use");
            }
        }
        match (member, cx.module.types.kind(cx.module.variables[variable].ty)) {
            (Some(index), TypeKind::Struct(block)) => {
                cx.module.types.structs[block].members[index as usize].qualifiers.flags |= flags
            }
            _ => cx.module.variables[variable].qualifiers.flags |= flags,
        }
    }

    /// `layout(constant_id = 1) gl_MaxImageUnits;` makes a built-in constant specializable. Says whether this is such.
    fn specialize_builtin(&mut self, cx: &mut Context, declared: &Declared, name: Symbol, span: Span) -> bool {
        let Some(id) = declared.qualifiers.get(Layout::ConstantId) else { return false };
        if !cx.is_builtin_name(name) {
            return false;
        }
        if redeclarations::is_first_mention(cx, &self.scopes, name, span) {
            let default = self.identifier(cx, name, span);
            let ty = cx.ty(default);
            if !ty.is_scalar() || cx.module.constant(default).is_none() {
                cx.mismatch(default, "a built-in scalar constant", span);
                return true;
            }
            let (storage, qualifiers, initializer) = (Storage::Specialized, declared.qualifiers.clone(), Some(default));
            self.specialized.claim_constant_id(cx, id, span);
            let variable = self.interface.add_global(cx, Variable { name, span, ty, storage, qualifiers, initializer });
            self.scopes.bind_global(name, Binding::Variable(variable));
        }
        true
    }
}

/// With GL_EXT_spirv_intrinsics a shader may define built-ins of its own.
fn is_redeclaration_of_builtin(cx: &Context, variable: &Variable) -> bool {
    let is_own = variable.qualifiers.get(Layout::RawDecoration).is_some() || variable.storage == Storage::Private;
    cx.is_builtin_name(variable.name) && !(is_own && cx.allows(Feature::SpirvIntrinsics))
}

fn check_local(cx: &mut Context, variable: &Variable, declared: &Declared) {
    let allowed = Qualifier::CONST | Qualifier::PRECISE | Qualifier::NON_UNIFORM | Qualifier::MEMORY;
    if declared.storage.is_some()
        || !allowed.contains(variable.qualifiers.flags)
        || declared.has_layout_beside(&[Layout::RawDecoration])
    {
        cx.declaration_error(variable.name, variable.span, "this qualifier is not allowed inside a function");
    }
    cx.require_arithmetic(cx.traits(variable.ty), "a local variable that holds", variable.span);
}

fn check_computed_constant(cx: &mut Context, scopes: &Scopes, variable: &Variable, value: ExprId) {
    if cx.ty(value) == Type::ERROR
        || is_constant_in_form(cx, value) && variable.qualifiers.get(Layout::ConstantId).is_none()
    {
        return;
    }
    if scopes.is_global() {
        cx.declaration_error(variable.name, variable.span, "a global `const` needs a constant initializer");
    } else {
        cx.require(Feature::Pack420, "a `const` whose initializer is not constant", variable.span);
    }
}

/// Built or picked from constants in a way that SPIR-V only has inside functions, as by a specialized index.
fn is_constant_in_form(cx: &Context, value: ExprId) -> bool {
    match cx.module.exprs[value].kind {
        _ if cx.is_constant(value) => true,
        ExprKind::Construct(_)
        | ExprKind::Index(..)
        | ExprKind::Conditional(..)
        | ExprKind::Member(..)
        | ExprKind::Swizzle(..) => cx.module.operands_of(value).all(|operand| is_constant_in_form(cx, operand)),
        kind => kind == ExprKind::Zero,
    }
}

fn add_local(cx: &mut Context, body: &mut Body, variable: Variable, value: Option<ExprId>) -> VariableId {
    let span = variable.span;
    let id = cx.module.variables.push(variable);
    body.emit(StmtKind::Declare(id, value), span);
    id
}

fn emit_assignment(cx: &mut Context, body: &mut Body, variable: VariableId, value: ExprId, span: Span) {
    let place = cx.variable(variable, span);
    let assignment = operators::push_store(cx, ExprKind::Assign(place, value), place, value, span);
    body.emit(StmtKind::Expr(assignment), span);
}

#[derive(PartialEq)]
enum Declaration {
    New,
    /// It gives an array that is declared already its size.
    Repeated,
}
