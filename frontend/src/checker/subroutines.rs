//! Subroutines (GLSL 4.60 §6.1.2), which only OpenGL's dialects have. [`hir::Subroutines`] says what they become.

use hir::{Direction, ExprId, FunctionId, Qualifiers, Span, Storage, Symbol, Type, Variable, VariableId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Checker;
use super::context::Context;
use super::declarations::declared::Declarator;
use super::expressions::calls;
use super::functions::prototypes::Prototype;
use super::functions::ranking;
use super::symbols::binding::Binding;

/// The scopes hold these names only to keep others from taking them.
#[derive(Default)]
pub(crate) struct Subroutines {
    types: FxHashMap<Symbol, FunctionId>,
    /// Each uniform, and its type.
    uniforms: FxHashMap<Symbol, (VariableId, FunctionId)>,
    /// Each subroutine, and its index if it states one.
    functions: Vec<(FunctionId, Option<u32>)>,
    stated_indices: FxHashSet<u32>,
}

impl Subroutines {
    pub fn type_named(&self, cx: &mut Context, name: Symbol, span: Span) -> Option<FunctionId> {
        let found = self.types.get(&name).copied();
        if found.is_none() {
            cx.declaration_error(name, span, "this is not a subroutine type");
        }
        found
    }

    pub fn uniform_named(&self, name: Symbol) -> Option<(VariableId, FunctionId)> {
        self.uniforms.get(&name).copied()
    }

    /// `subroutine(types) function`
    pub fn implement(&mut self, cx: &mut Context, function: FunctionId, types: &[FunctionId], index: Option<u32>) {
        let hir::Function { name, span, result, .. } = cx.module.functions[function];
        for &ty in types {
            if calls::signature(cx, ty)[1..] != calls::signature(cx, function)[..]
                || cx.module.functions[ty].result != result
            {
                let rule =
                    format!("its parameters or result are not those of `{}`", cx.name(cx.module.functions[ty].name));
                cx.declaration_error(name, span, &rule);
            }
            cx.module.functions[ty].callees.push(function);
        }
        if index.is_some_and(|index| !self.stated_indices.insert(index)) {
            cx.declaration_error(name, span, "another subroutine has this index");
        }
        self.functions.push((function, index));
    }

    /// Gives the subroutines that state no index the lowest free ones.
    pub fn finish(&self, cx: &mut Context) {
        let mut free = (0..).filter(|index| !self.stated_indices.contains(index));
        for &(function, stated) in &self.functions {
            let index = stated.or_else(|| free.next()).unwrap_or_default();
            cx.module.subroutines.functions.push((function, index));
        }
    }
}

impl Checker {
    /// `subroutine vec4 Name(parameters);`
    pub fn declare_subroutine_type(&mut self, cx: &mut Context, mut prototype: Prototype) {
        let Declarator { name, span, .. } = prototype.declarator;
        if self.scopes.get(name).is_some() {
            return self.scopes.declare(cx, name, span, Binding::BlockName(span));
        }
        let (storage, qualifiers) = (Storage::Parameter(Direction::In), Qualifiers::default());
        let index = Variable { name: Symbol::EMPTY, span, ty: Type::UINT, storage, qualifiers, initializer: None };
        prototype.parameters.insert(0, index);
        let function = self.functions.declare_function(cx, &mut self.scopes, prototype, false);
        cx.module.functions[function].body = Some(hir::Block::EMPTY);
        cx.module.subroutines.types.push(function);
        self.scopes.bind(name, Binding::BlockName(span));
        self.subroutines.types.insert(name, function);
    }

    /// `subroutine uniform Type name;`, where the declarator has `uint` in place of the type.
    pub fn declare_subroutine_uniform(&mut self, cx: &mut Context, declarator: Declarator, of_type: FunctionId) {
        let Declarator { name, span, ty } = declarator;
        if cx.has_unsized_dimension(ty) {
            cx.declaration_error(name, span, "an array of subroutine uniforms needs a size");
        }
        let (storage, qualifiers) = (Storage::Uniform, Qualifiers::default());
        let id = self.interface.add_global(cx, Variable { name, span, ty, storage, qualifiers, initializer: None });
        self.scopes.declare(cx, name, span, Binding::BlockName(span));
        self.subroutines.uniforms.insert(name, (id, of_type));
    }

    /// `operands` are the uniform, or its element, and then the arguments.
    pub fn call_subroutine(
        &mut self,
        cx: &mut Context,
        of_type: FunctionId,
        operands: &[ExprId],
        span: Span,
    ) -> ExprId {
        let types: Vec<Type> = operands.iter().map(|&operand| cx.ty(operand)).collect();
        if types.contains(&Type::ERROR) {
            return cx.invalid(span);
        }
        if types[0] != Type::UINT {
            return cx.reject(span, format_args!("an array of subroutine uniforms is called by its elements"));
        }
        if ranking::best_overload(cx, &[calls::signature(cx, of_type)], &types).is_err() {
            let name = cx.name(cx.module.functions[of_type].name).to_owned();
            return cx.reject(span, format_args!("the arguments do not fit the subroutine type `{name}`"));
        }
        calls::call_declared(cx, &mut self.body, &self.interface.settings, of_type, operands, span)
    }
}
