//! Declaring and defining functions (GLSL 4.60 §6.1).

use hir::{
    Block, Direction, Function, FunctionId, Layout, Qualifier, Qualifiers, ScalarType, Span, Storage, Symbol, Type,
    Variable, VariableId,
};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use spv::FunctionControl;
use spv::limits::PARAMETERS;

use super::{Binding, Checker, Declarator, Declared, Feature, Traits};
use crate::builtins;

type ParameterTypes = SmallVec<[Type; 8]>;

/// A function's header as it was read.
pub(crate) struct Prototype {
    pub declarator: Declarator,
    pub declared: Declared,
    pub parameters: SmallVec<[Variable; 4]>,
    /// A SPIR-V `FunctionControl` mask.
    pub control: u32,
}

#[derive(Default)]
pub(super) struct Overloads {
    /// For each function, the one of the same name declared before it.
    earlier: Vec<Option<FunctionId>>,
    /// For each name, the latest function as of its last prototype inside a body, which outlives that body's scope.
    nested: FxHashMap<Symbol, FunctionId>,
    /// Every overload but a name's latest, so that a name may have thousands.
    by_signature: FxHashMap<(Symbol, ParameterTypes), FunctionId>,
    /// The same overloads, by what is left of their parameters' types without what a conversion can change.
    by_shapes: FxHashMap<(Symbol, ParameterTypes), SmallVec<[FunctionId; 4]>>,
}

impl Checker<'_> {
    pub(super) fn overloads_from(&self, latest: FunctionId) -> impl Iterator<Item = FunctionId> {
        std::iter::successors(Some(latest), |function| self.overloads.earlier[function.index()])
    }

    pub(super) fn overload_taking(&self, latest: FunctionId, types: &[Type]) -> Option<FunctionId> {
        if self.parameter_types(latest).eq(types.iter().copied()) {
            return Some(latest);
        }
        self.overloads.earlier[latest.index()]?;
        self.overloads.by_signature.get(&(self.module.functions[latest].name, types.into())).copied()
    }

    /// The overloads that conversions may let take these arguments, latest first.
    pub(super) fn overloads_near(&mut self, latest: FunctionId, types: &[Type]) -> Vec<FunctionId> {
        let mut near = vec![latest];
        if self.overloads.earlier[latest.index()].is_some() {
            let key = (self.module.functions[latest].name, self.shapes_of(types));
            let alike = self.overloads.by_shapes.get(&key).into_iter().flatten().rev();
            near.extend(alike.filter(|function| function.index() < latest.index()));
        }
        near
    }

    fn shapes_of(&mut self, types: &[Type]) -> ParameterTypes {
        let table = &mut self.module.types;
        let shape =
            |&ty: &Type| if table.scalar_of(ty).is_some() { table.with_scalar(ty, ScalarType::F32) } else { ty };
        types.iter().map(shape).collect()
    }

    /// Enters an overload in the tables, once a later one has taken its name.
    fn index_overload(&mut self, function: FunctionId) {
        let name = self.module.functions[function].name;
        let types: ParameterTypes = self.parameter_types(function).collect();
        let shapes = self.shapes_of(&types);
        if self.overloads.by_signature.insert((name, types), function).is_none() {
            self.overloads.by_shapes.entry((name, shapes)).or_default().push(function);
        }
    }

    fn parameter_types(&self, function: FunctionId) -> impl Iterator<Item = Type> {
        self.module.variables[self.module.functions[function].parameters].iter().map(|parameter| parameter.ty)
    }

    pub fn parameter(&mut self, declared: Declared, Declarator { name, span, ty }: Declarator) -> Variable {
        let direction = match declared.storage {
            Some(Storage::Output) => Direction::Out,
            Some(Storage::Parameter(direction)) => direction,
            _ => Direction::In,
        };
        let mut qualifiers = declared.qualifiers.clone();
        qualifiers.precision = self.declared_precision(ty, qualifiers.precision, span);
        let traits = self.traits(ty);
        let for_interfaces = Qualifier::INTERPOLATION | Qualifier::AUXILIARY | Qualifier::MESH | Qualifier::INVARIANT;
        let broken =
            if !matches!(declared.storage, None | Some(Storage::Input | Storage::Output | Storage::Parameter(_))) {
                Some("a parameter's storage is `in`, `out` or `inout`")
            } else if qualifiers.has(Qualifier::CONST) && direction != Direction::In {
                Some("a `const` parameter cannot be `out` or `inout`")
            } else if qualifiers.has(for_interfaces) {
                Some("this qualifier is for shader inputs and outputs, not parameters")
            } else if declared.has_layout_beside(&[Layout::Format, Layout::RawDecoration]) {
                Some("a parameter takes no layout qualifier")
            } else if qualifiers.get(Layout::Format).is_some_and(|format| !self.takes_format(ty, format)) {
                Some("a format is for a storage image with components of its type")
            } else if traits.contains(Traits::NO_VALUE) {
                Some("a parameter cannot be `void`")
            } else if traits.contains(Traits::UNSIZED) {
                Some("an array parameter needs a size")
            } else if direction != Direction::In && traits.intersects(Traits::OPAQUE) {
                Some("an opaque parameter cannot be `out` or `inout`")
            } else {
                None
            };
        if let Some(rule) = broken {
            self.declaration_error(name, span, rule);
        }
        self.require_arithmetic(traits, "a parameter that holds", span);
        Variable { name, span, ty, storage: Storage::Parameter(direction), qualifiers, initializer: None }
    }

    /// Declares the function, or finds its earlier declaration. A definition's parameters replace that one's.
    pub fn declare_function(&mut self, prototype: Prototype, has_body: bool) -> FunctionId {
        let Declarator { name, span, ty: result } = prototype.declarator;
        let qualifiers = self.check_prototype(&prototype);
        let types: ParameterTypes = prototype.parameters.iter().map(|parameter| parameter.ty).collect();
        let nested = self.overloads.nested.get(&name).copied();
        let latest = match self.scopes.get(name) {
            Some(Binding::Functions(visible)) => nested.filter(|it| it.index() > visible.index()).or(Some(visible)),
            _ => nested,
        };
        let parameters = self.module.variables.extend(prototype.parameters);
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
        let earlier =
            latest.and_then(|latest| self.overload_taking(latest, &types)).filter(|_| !types.contains(&Type::ERROR));
        let id = match earlier.filter(|&earlier| self.agrees_with(earlier, &function, has_body)) {
            Some(earlier) => {
                let declaration = &mut self.module.functions[earlier];
                declaration.control |= control;
                declaration.qualifiers.flags |= function.qualifiers.flags;
                if has_body {
                    (declaration.parameters, declaration.span) = (parameters, span);
                }
                earlier
            }
            None => {
                self.check_builtin_overload(name, span);
                self.overloads.earlier.push(latest);
                if let Some(latest) = latest {
                    self.index_overload(latest);
                }
                self.module.functions.push(function)
            }
        };
        let both = FunctionControl::Inline.0 | FunctionControl::DontInline.0;
        self.ensure(
            self.module.functions[id].control & both != both,
            span,
            format_args!("a function cannot be both `inline` and `noinline`"),
        );
        // A declaration that conflicts has its body checked, but calls go to the earlier one.
        self.bind_function(name, span, latest.filter(|_| earlier.is_some()).unwrap_or(id));
        if self.module.names.bytes(name) == b"main" {
            self.ensure(
                types.is_empty() && result == Type::VOID,
                span,
                format_args!("`main` must be declared `void main()`"),
            );
            if has_body {
                self.module.entry = Some(id);
            }
        }
        id
    }

    fn bind_function(&mut self, name: Symbol, span: Span, latest: FunctionId) {
        if !self.scopes.is_global() {
            self.require(Feature::Desktop, "declaring a function inside another", span);
            self.overloads.nested.insert(name, latest);
        }
        match self.scopes.innermost(name) {
            Some(Binding::Functions(_)) => self.scopes.bind(name, Binding::Functions(latest)),
            _ => self.declare_name(name, span, Binding::Functions(latest)),
        }
    }

    pub(super) fn check_builtin_overload(&mut self, name: Symbol, span: Span) {
        if self.is_es()
            && builtins::Function::find(self.module.names.bytes(name)).is_some_and(|it| self.is_builtin_visible(it))
        {
            self.declaration_error(
                name,
                span,
                "GLSL ES does not let a shader redefine or overload a built-in function",
            );
        }
    }

    /// The qualifiers of the result.
    fn check_prototype(&mut self, prototype: &Prototype) -> Qualifiers {
        let Prototype { declarator: Declarator { name, span, ty }, declared, .. } = prototype;
        let mut qualifiers = declared.qualifiers.clone();
        qualifiers.precision = self.declared_precision(*ty, qualifiers.precision, *span);

        let traits = self.traits(*ty);
        let mut allowed = Qualifier::PRECISE | Qualifier::NON_UNIFORM | Qualifier::INTERPOLATION;
        allowed.set(Qualifier::MEMORY, traits.contains(Traits::REFERENCE));
        if declared.storage.is_some()
            || !allowed.contains(qualifiers.flags)
            || declared.has_layout_beside(&[Layout::RawDecoration])
        {
            self.declaration_error(*name, *span, "a function's result takes no such qualifier");
        } else if traits.intersects(Traits::UNSIZED | Traits::OPAQUE)
            || traits.contains(Traits::NO_VALUE | Traits::ARRAY)
        {
            self.declaration_error(*name, *span, "a function cannot return something opaque, or an array with no size");
        }
        self.require_arithmetic(traits, "a result that holds", *span);
        self.ensure(prototype.parameters.len() <= PARAMETERS.max, *span, format_args!("{PARAMETERS}"));
        qualifiers
    }

    fn agrees_with(&mut self, earlier: FunctionId, function: &Function, has_body: bool) -> bool {
        let earlier = &self.module.functions[earlier];
        let passing = |parameter: VariableId| {
            let Variable { storage, qualifiers, .. } = &self.module.variables[parameter];
            (*storage, qualifiers.has(Qualifier::CONST), qualifiers.precision)
        };
        let fault = if earlier.result != function.result && function.result != Type::ERROR {
            "is declared again with another return type"
        } else if has_body && (earlier.body.is_some() || earlier.instruction.is_some()) {
            "is defined twice"
        } else if !earlier.parameters.ids().map(passing).eq(function.parameters.ids().map(passing)) {
            "is declared again with other parameter qualifiers"
        } else {
            return true;
        };
        self.conflict(format!("the function `{}` {fault}", self.name(function.name)), function.span, earlier.span);
        false
    }

    /// Opens the scope that the parameters share with the body.
    pub fn begin_function(&mut self, id: FunctionId) {
        self.body.function = Some(id);
        self.body.returns_value = false;
        self.enter_scope();
        for parameter in self.module.functions[id].parameters.ids() {
            let Variable { name, span, .. } = self.module.variables[parameter];
            if name != Symbol::EMPTY {
                self.declare_name(name, span, Binding::Variable(parameter));
            }
        }
    }

    pub fn end_function(&mut self, id: FunctionId, body: Block, is_whole: bool) {
        self.leave_scope();
        self.body.function = None;
        let function = &mut self.module.functions[id];
        function.body = Some(body);
        function.callees.sort_unstable_by_key(|callee| callee.index());
        function.callees.dedup();
        let Function { name, span, result, .. } = *function;
        if is_whole && !self.body.returns_value && result != Type::VOID && result != Type::ERROR {
            self.declaration_error(name, span, "the function never returns a value");
        }
    }

    pub fn note_callee(&mut self, callee: FunctionId) {
        let callees = match self.body.function {
            Some(caller) => &mut self.module.functions[caller].callees,
            None => &mut self.body.prologue_callees,
        };
        if callees.last() != Some(&callee) {
            callees.push(callee);
        }
    }
}
