//! Function definitions.
//!
//! A function is translated when it is first called. An opaque argument is passed as the caller has it, with its
//! image format and storage class, so a function has one instance for each list of parameter types that it meets.
//! A part of an opaque array that has no pointer of its own goes as the whole array, with indices as further arguments.
//! Nor can a function be given a pointer into a buffer, so it has an instance for each atomic counter that lies in one.

use hir::{Direction, FunctionId, Qualifier, Storage, Variable, VariableId};
use ir::spv::{Decoration, FunctionControl, Op, StorageClass};
use ir::{Arguments, Builder, Flags, Terminator, Type, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::context::{Lowering, Node};
use crate::places::Place;
use crate::variables::Binding;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Signature {
    pub types: SmallVec<[Type; 4]>,
    /// For each index that follows the source's parameters, the parameter that it applies to.
    pub indexed: SmallVec<[VariableId; 2]>,
    pub counters: Vec<BufferedCounter>,
}

/// A parameter that stands for an atomic counter in a buffer, or for an array of them. Its argument is a placeholder.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct BufferedCounter {
    pub parameter: VariableId,
    pub buffer: VariableId,
    pub member: u32,
}

#[derive(Default)]
pub(crate) struct Instances {
    declared: FxHashMap<(FunctionId, Signature), Value>,
    undefined: Vec<(FunctionId, ir::FunctionId, Signature)>,
    /// Of the function being defined.
    current: Signature,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Passing {
    Value,
    /// A pointer to a copy, which is stored in the argument after the call.
    Copy(Direction),
    /// A pointer to the argument itself.
    Original,
}

impl Lowering<'_> {
    pub fn passing(&self, parameter: &Variable) -> Passing {
        let types = &self.hir.types;
        let is_opaque = parameter.ty.numeric().is_none() && types.contains(parameter.ty, &|kind| types.is_opaque(kind));
        match parameter.storage {
            _ if is_opaque || parameter.qualifiers.has(Qualifier::SPIRV_BY_REFERENCE) => Passing::Original,
            Storage::Parameter(direction) if direction != Direction::In => Passing::Copy(direction),
            _ => Passing::Value,
        }
    }

    pub fn instance(&mut self, function: FunctionId, signature: Signature) -> Value {
        let key = (function, signature);
        if let Some(&known) = self.instances.declared.get(&key) {
            return known;
        }
        let result = self.ty(self.hir.functions[function].result);
        let id = self.module.declare_function(result, &key.1.types);
        let value = self.module.function(id).value;
        self.instances.undefined.push((function, id, key.1.clone()));
        self.instances.declared.insert(key, value);
        value
    }

    /// A function that is passed to a built-in.
    pub fn function_value(&mut self, function: FunctionId) -> Value {
        let hir = self.hir;
        let parameter_type = |parameter: &Variable| match (self.ty(parameter.ty), self.passing(parameter)) {
            (ty, Passing::Value) => ty,
            (ty, _) => self.module.type_pointer(StorageClass::Function, ty),
        };
        let types = hir.variables[hir.functions[function].parameters].iter().map(parameter_type).collect();
        self.instance(function, Signature { types, ..Signature::default() })
    }

    /// Defines `main`, whose builder is open, and all that it reaches.
    pub fn define_functions(&mut self, main: FunctionId) {
        self.define(main);
        while let Some((function, id, signature)) = self.instances.undefined.pop() {
            self.instances.current = signature;
            let next = Builder::new(&mut self.module, id);
            std::mem::replace(&mut self.body, next).finish(&mut self.module);
            self.define(function);
        }
    }

    fn define(&mut self, id: FunctionId) {
        let function = &self.hir.functions[id];
        self.node = Node::at(function.span);
        self.note_function(id);
        self.body.control = FunctionControl(function.control);
        self.name(self.body.value, function.name);
        if function.qualifiers.precision.is_relaxed() {
            self.module[self.body.value].flags |= Flags::RELAXED_PRECISION;
        }
        for (position, parameter) in function.parameters.ids().enumerate() {
            self.bind_parameter(parameter, self.body.params()[position]);
        }
        let Some(body) = function.body else {
            self.fail(Type::NONE, format!("`{}` has no body", self.hir.names.text(function.name)));
            return;
        };
        if self.hir.entry == Some(id) {
            self.stmts(self.hir.prologue);
        }
        self.stmts(body);
        if self.is_reachable() {
            let result = self.module[self.body.value].ty;
            let value = (function.result != hir::Type::VOID).then(|| self.module.undef(result));
            self.body.terminate(Terminator::Return(value));
        }
    }

    /// Takes the place of a parameter from the array that was passed to the part that is meant.
    #[inline]
    pub fn follow_passed_indices(&mut self, place: &mut Place, parameter: VariableId) {
        if let Some(counter) = self.passed_counter(parameter) {
            self.enter_counter_buffer(place, counter);
        }
        let count = self.instances.current.indexed.len();
        for position in 0..count {
            if self.instances.current.indexed[position] == parameter {
                let index = self.body.params()[self.body.params().len() - count + position];
                match place.class {
                    Some(StorageClass::UniformConstant) => place.row = Some(index),
                    _ => self.push_index(place, index, None),
                }
            }
        }
    }

    #[inline]
    pub fn passed_counter(&self, parameter: VariableId) -> Option<BufferedCounter> {
        self.instances.current.counters.iter().find(|counter| counter.parameter == parameter).copied()
    }

    #[cold]
    fn enter_counter_buffer(&mut self, place: &mut Place, counter: BufferedCounter) {
        let mut buffer = self.variable_place(counter.buffer);
        self.select_member(&mut buffer, counter.member);
        *place = Place { ty: place.ty, ..buffer };
    }

    fn bind_parameter(&mut self, id: VariableId, value: Value) {
        let (parameter, ty) = (&self.hir.variables[id], self.type_of(value));
        let flags = parameter.qualifiers.flags;
        if parameter.qualifiers.precision.is_relaxed() {
            self.body[value].flags |= Flags::RELAXED_PRECISION;
        }
        let passing = self.passing(parameter);
        let (false, Some(pointee), Some(class)) =
            (passing == Passing::Value, self.module.pointee(ty), self.module.storage_class(ty))
        else {
            if self.holds_references(ty) {
                let aliasing =
                    if flags.contains(Qualifier::RESTRICT) { Decoration::Restrict } else { Decoration::Aliased };
                self.annotate(value.into(), aliasing, Arguments::Literals(&[]));
            }
            // A handle that has no address, such as one from a heap, cannot be stored in a variable either.
            return if passing == Passing::Value {
                self.initialize(id, value)
            } else {
                self.bind_local(id, Binding::Value(value))
            };
        };
        if self.holds_references(pointee) {
            self.decorate_reference_holder(value, flags);
        } else if self.module[self.component_type(pointee)].op == Op::TypeImage {
            self.decorate_flags(value.into(), flags & Qualifier::MEMORY);
        }
        self.name(value, parameter.name);
        self.bind_local(id, Binding::Memory { pointer: value, pointee, class });
    }
}
