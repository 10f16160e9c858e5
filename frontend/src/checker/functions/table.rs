//! Declares functions, and finds their overloads (GLSL 4.60 §6.1).

use hir::{Function, FunctionId, ScalarType, Span, Symbol, Type};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use spv::FunctionControl;

use super::prototypes;
use super::prototypes::Prototype;
use crate::checker::context::Context;
use crate::checker::declarations::declared::Declarator;
use crate::checker::symbols::binding::Binding;
use crate::checker::symbols::reserved;
use crate::checker::symbols::scopes::Scopes;
use crate::tables::features::Feature;

type ParameterTypes = SmallVec<[Type; 8]>;

/// The overloads of each name that the shader declares.
#[derive(Default)]
pub(crate) struct FunctionTable {
    /// For each function, the one of the same name declared before it.
    earlier: Vec<Option<FunctionId>>,
    /// For each name, the latest function as of its last prototype inside a body, which outlives that body's scope.
    /// Where a variable may take a function's name, every prototype counts.
    nested: FxHashMap<Symbol, FunctionId>,
    /// Every overload but a name's latest, so that a name may have thousands.
    by_signature: FxHashMap<(Symbol, ParameterTypes), FunctionId>,
    /// The same overloads, by what is left of their parameters' types without what a conversion can change.
    by_shapes: FxHashMap<(Symbol, ParameterTypes), SmallVec<[FunctionId; 4]>>,
}

impl FunctionTable {
    pub fn overloads_from(&self, latest: FunctionId) -> impl Iterator<Item = FunctionId> {
        std::iter::successors(Some(latest), |function| self.earlier[function.index()])
    }

    /// The latest function of a name that a variable has too.
    pub fn hidden(&self, name: Symbol) -> Option<FunctionId> {
        self.nested.get(&name).copied()
    }

    pub fn overload_taking(&self, cx: &Context, latest: FunctionId, types: &[Type]) -> Option<FunctionId> {
        if parameter_types(cx, latest).eq(types.iter().copied()) {
            return Some(latest);
        }
        self.earlier[latest.index()]?;
        self.by_signature.get(&(cx.module.functions[latest].name, types.into())).copied()
    }

    /// The overloads that conversions may let take these arguments, latest first.
    pub fn overloads_near(&self, cx: &mut Context, latest: FunctionId, types: &[Type]) -> Vec<FunctionId> {
        let mut near = vec![latest];
        if self.earlier[latest.index()].is_some() {
            let key = (cx.module.functions[latest].name, shapes_of(cx, types));
            let alike = self.by_shapes.get(&key).into_iter().flatten().rev();
            near.extend(alike.filter(|function| function.index() < latest.index()));
        }
        near
    }

    /// Enters an overload in the tables, once a later one has taken its name.
    fn index_overload(&mut self, cx: &mut Context, function: FunctionId) {
        let name = cx.module.functions[function].name;
        let types: ParameterTypes = parameter_types(cx, function).collect();
        let shapes = shapes_of(cx, &types);
        if self.by_signature.insert((name, types), function).is_none() {
            self.by_shapes.entry((name, shapes)).or_default().push(function);
        }
    }

    /// Declares the function, or finds its earlier declaration. A definition's parameters replace that one's.
    pub fn declare_function(
        &mut self,
        cx: &mut Context,
        scopes: &mut Scopes,
        prototype: Prototype,
        has_body: bool,
    ) -> FunctionId {
        let Declarator { name, span, ty: result } = prototype.declarator;
        let qualifiers = prototypes::check_prototype(cx, &mut scopes.precisions, &prototype);
        let types: ParameterTypes = prototype.parameters.iter().map(|parameter| parameter.ty).collect();
        if has_body
            && cx.is_opengl()
            && let Some(unnamed) = prototype.parameters.iter().find(|it| it.name == Symbol::EMPTY)
        {
            cx.error(unnamed.span, format_args!("a parameter of a definition needs a name"));
        }
        let nested = self.nested.get(&name).copied();
        let latest = match scopes.get(name) {
            Some(Binding::Functions(visible)) => nested.filter(|it| it.index() > visible.index()).or(Some(visible)),
            _ => nested,
        };
        let parameters = cx.module.variables.extend(prototype.parameters);
        let (control, instruction) = (prototype.control, prototype.declared.instruction);
        let function = Function {
            name,
            span,
            result,
            qualifiers,
            parameters,
            body: None,
            callees: SmallVec::new(),
            control,
            instruction,
        };
        let earlier = match latest {
            Some(latest) if !types.contains(&Type::ERROR) => self.overload_taking(cx, latest, &types),
            _ => None,
        };
        let id = match earlier.filter(|&earlier| prototypes::agrees_with(cx, earlier, &function, has_body)) {
            Some(earlier) => {
                let declaration = &mut cx.module.functions[earlier];
                declaration.control |= control;
                declaration.qualifiers.flags |= function.qualifiers.flags;
                if has_body {
                    (declaration.parameters, declaration.span) = (parameters, span);
                }
                earlier
            }
            None => {
                reserved::check_builtin_overload(cx, name, span);
                self.earlier.push(latest);
                if let Some(latest) = latest {
                    self.index_overload(cx, latest);
                }
                cx.module.functions.push(function)
            }
        };
        let both = FunctionControl::Inline.0 | FunctionControl::DontInline.0;
        cx.ensure(
            cx.module.functions[id].control & both != both,
            span,
            format_args!("a function cannot be both `inline` and `noinline`"),
        );
        // A declaration that conflicts has its body checked, but calls go to the earlier one.
        let bound = if earlier.is_some() { latest.unwrap_or(id) } else { id };
        self.bind_function(cx, scopes, name, span, bound);
        if cx.module.names.bytes(name) == b"main" {
            cx.ensure(
                types.is_empty() && result == Type::VOID,
                span,
                format_args!("`main` must be declared `void main()`"),
            );
            if has_body {
                cx.module.entry = Some(id);
            }
        }
        id
    }

    fn bind_function(&mut self, cx: &mut Context, scopes: &mut Scopes, name: Symbol, span: Span, latest: FunctionId) {
        if !scopes.is_global() {
            if cx.is_opengl() {
                let is_allowed = cx.module.version.number == 110;
                cx.ensure(is_allowed, span, format_args!("only GLSL 110 can declare a function inside another"));
            } else {
                cx.require(Feature::Desktop, "declaring a function inside another", span);
            }
            self.nested.insert(name, latest);
        }
        if cx.has_two_namespaces() {
            self.nested.insert(name, latest);
        }
        match scopes.innermost(name) {
            Some(binding) if cx.has_two_namespaces() && binding.is_value() => {}
            Some(Binding::Functions(_)) => scopes.bind(name, Binding::Functions(latest)),
            _ => scopes.declare(cx, name, span, Binding::Functions(latest)),
        }
    }
}

fn shapes_of(cx: &mut Context, types: &[Type]) -> ParameterTypes {
    let table = &mut cx.module.types;
    let shape = |&ty: &Type| if table.scalar_of(ty).is_some() { table.with_scalar(ty, ScalarType::F32) } else { ty };
    types.iter().map(shape).collect()
}

fn parameter_types(cx: &Context, function: FunctionId) -> impl Iterator<Item = Type> {
    cx.module.variables[cx.module.functions[function].parameters].iter().map(|parameter| parameter.ty)
}
