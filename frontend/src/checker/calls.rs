//! Calls: finding the function, and passing the arguments (GLSL 4.60 §6.1.1).

use hir::{
    Direction, ExprFlags, ExprId, ExprKind, FunctionId, Layout, Qualifier, Span, Storage, Symbol, Type, TypeKind,
    VariableId,
};
use smallvec::SmallVec;

use super::{Binding, Checker, NoOverload, Signature, Traits};
use crate::builtins;
use crate::diagnostic::Diagnostic;

const CANDIDATES_SHOWN: usize = 8;

impl Checker<'_> {
    pub fn call(&mut self, name: Symbol, name_span: Span, arguments: &[ExprId], span: Span) -> ExprId {
        let latest = match self.scopes.get(name) {
            Some(Binding::Functions(latest)) => Some(latest),
            None | Some(Binding::BlockName(_)) => None,
            Some(Binding::Invalid) => return self.invalid(span),
            Some(_) => {
                self.declaration_error(name, name_span, "this is a variable, not a function");
                return self.invalid(span);
            }
        };
        let types: SmallVec<[Type; 8]> = arguments.iter().map(|&argument| self.ty(argument)).collect();
        if let Some(exact) = latest.and_then(|latest| self.overload_taking(latest, &types)) {
            return self.call_function(exact, arguments, span);
        }
        let builtin = builtins::Function::find(self.module.names.bytes(name));
        match (latest, builtin) {
            (None, None) => self.undeclared("the function", name, name_span),
            _ if types.contains(&Type::ERROR) => {}
            (None, Some(builtin)) => return self.call_builtin(builtin, name_span, arguments, span),
            (Some(latest), _) => {
                let overloads = self.overloads_near(latest, &types);
                let signatures: Vec<Signature> = overloads.iter().map(|&function| self.signature(function)).collect();
                let best = self.best_overload(&signatures, &types);
                match (best, builtin.filter(|&builtin| self.matches_builtin(builtin, &types, best.is_ok()))) {
                    (_, Some(builtin)) => return self.call_builtin(builtin, name_span, arguments, span),
                    (Ok(best), None) => return self.call_function(overloads[best], arguments, span),
                    (Err(failure), None) => self.no_overload(failure, &overloads, &types, name_span),
                }
            }
        }
        self.invalid(span)
    }

    fn signature(&self, function: FunctionId) -> Signature {
        let parameters = &self.module.variables[self.module.functions[function].parameters];
        parameters.iter().map(|parameter| (parameter.ty, direction(parameter.storage))).collect()
    }

    #[cold]
    fn no_overload(&mut self, failure: NoOverload, near: &[FunctionId], types: &[Type], span: Span) {
        let overloads: Vec<FunctionId> = self.overloads_from(near[0]).collect();
        if overloads.iter().any(|&function| self.signature(function).iter().any(|parameter| parameter.0 == Type::ERROR))
        {
            return;
        }
        let name = self.module.functions[overloads[0]].name;
        let call = self.describe_call(name, types.iter().copied());
        let (text, shown) = match failure {
            NoOverload::NoMatch => (format!("no function matches the call `{call}`"), overloads),
            NoOverload::Ambiguous(a, b) => (format!("the call `{call}` is ambiguous"), vec![near[a], near[b]]),
        };
        let mut diagnostic = Diagnostic::error(text).primary(span, "");
        for function in shown.into_iter().take(CANDIDATES_SHOWN) {
            let candidate = self.describe_call(name, self.signature(function).iter().map(|parameter| parameter.0));
            diagnostic =
                diagnostic.secondary(self.module.functions[function].span, format!("candidate: `{candidate}`"));
        }
        self.report(diagnostic);
    }

    pub(super) fn describe_call(&self, name: Symbol, types: impl Iterator<Item = Type>) -> String {
        format!("{}({})", self.name(name), types.map(|ty| self.module.type_name(ty)).collect::<Vec<_>>().join(", "))
    }

    fn call_function(&mut self, id: FunctionId, arguments: &[ExprId], span: Span) -> ExprId {
        self.note_callee(id);
        let parameters = self.module.functions[id].parameters.ids();
        let passed: SmallVec<[ExprId; 8]> =
            parameters.zip(arguments).map(|(parameter, &it)| self.pass(it, parameter)).collect();
        let list = self.module.operands.extend(passed);
        let function = &self.module.functions[id];
        let mut flags = ExprFlags::SIDE_EFFECTS;
        flags.set(ExprFlags::NON_UNIFORM, function.qualifiers.has(Qualifier::NON_UNIFORM));
        let (kind, precision) = (ExprKind::Call(id, list), function.qualifiers.precision);
        self.module.exprs.push(hir::Expr { kind, ty: function.result, span, precision, flags })
    }

    fn pass(&mut self, argument: ExprId, parameter: VariableId) -> ExprId {
        let declared = &self.module.variables[parameter];
        let (ty, flags, direction) = (declared.ty, declared.qualifiers.flags, direction(declared.storage));
        let span = self.span(argument);
        if ty.numeric().is_none() {
            self.check_handle_argument(argument, parameter);
            // A ray query changes in place, and is never copied back.
            if self.traits(ty).contains(Traits::TRAVERSAL) {
                return argument;
            }
        }
        if flags.contains(Qualifier::SPIRV_LITERAL) && self.module.constant(argument).is_none() {
            self.error(span, format_args!("an argument for `spirv_literal` must be a constant"));
        }
        if flags.contains(Qualifier::SPIRV_BY_REFERENCE) {
            let is_place =
                self.place(argument).storage.is_some_and(|it| it != Storage::Specialized) && self.ty(argument) == ty;
            self.ensure(
                is_place,
                span,
                format_args!("an argument for `spirv_by_reference` must be a variable of the same type"),
            );
            return argument;
        }
        if direction == Direction::In {
            return self.coerce(argument, ty, span);
        }
        self.check_writable(argument);
        argument
    }

    fn check_handle_argument(&mut self, argument: ExprId, parameter: VariableId) {
        let (ty, span) = (self.ty(argument), self.span(argument));
        let mut unmarked = argument;
        while let ExprKind::Convert(inner) = self.module.exprs[unmarked].kind {
            unmarked = inner;
        }
        let is_combined = matches!(self.module.types.kind(ty), TypeKind::Image(_))
            && matches!(self.module.exprs[unmarked].kind, ExprKind::Construct(_));
        self.ensure(
            !is_combined,
            span,
            format_args!("a sampler constructor can only be the argument of a built-in function"),
        );
        if !self.traits(ty).contains(Traits::DESCRIPTOR) {
            return;
        }
        let parameter = &self.module.variables[parameter];
        let place = self.place(unmarked);
        let given = place.variable.map(|variable| self.module.variables[variable].qualifiers.get(Layout::Format));
        let wanted = parameter.qualifiers.get(Layout::Format);
        // A parameter without a format takes that of its argument.
        let needs_no_format =
            |given: Option<u32>| wanted.is_none() || given.is_none() && parameter.qualifiers.has(Qualifier::WRITE_ONLY);
        let text = if !parameter
            .qualifiers
            .flags
            .contains((Qualifier::MEMORY - Qualifier::RESTRICT - Qualifier::NON_TEMPORAL) & place.flags)
        {
            "the argument has a memory qualifier that the parameter lacks"
        } else if given.is_some_and(|given| given != wanted && !needs_no_format(given)) {
            "the image's format is not the parameter's"
        } else {
            return;
        };
        self.report(
            Diagnostic::error(text).primary(span, "").secondary(parameter.span, "the parameter is declared here"),
        );
    }
}

fn direction(storage: Storage) -> Direction {
    if let Storage::Parameter(direction) = storage { direction } else { Direction::In }
}
