//! The first values of locals and parameters, and whether each needs memory.

use hir::{ExprId, Qualifier, TypeKind, VariableId};
use ir::spv::{Decoration, Op};
use ir::{Flags, Value};

use crate::access::memory;
use crate::declarations::functions::Passing;
use crate::declarations::{decorations, functions};
use crate::expressions::Expressions;
use crate::handles::Binding;
use crate::shapes;

impl Expressions<'_, '_> {
    /// Brings a local into scope. Unless `dominates_uses`, control can enter its scope past the declaration.
    pub fn declare_local(&mut self, id: VariableId, initializer: Option<ExprId>, dominates_uses: bool) {
        self.decls.variables.unbind(id);
        match initializer.map(|initializer| self.value(initializer)) {
            Some(value) if dominates_uses => self.initialize(id, value),
            Some(value) => self.initialize_in_memory(id, value),
            None => self.decls.out.note_declaration(id),
        }
    }

    /// Gives a local or a parameter its first value.
    fn initialize(&mut self, id: VariableId, value: Value) {
        let variable = &self.hir.variables[id];
        let is_array = |kind| matches!(kind, TypeKind::Array(..));
        // An array is likely to be indexed at run time, which takes memory; a constant one gets its own table then.
        let needs_memory = self.decls.variables.is_written(id)
            || variable.qualifiers.has(Qualifier::NON_UNIFORM | Qualifier::RESTRICT)
            || !variable.qualifiers.layout.is_empty()
            || (variable.ty.numeric().is_none() && value.is_local() && self.hir.types.contains(variable.ty, &is_array));
        if needs_memory {
            return self.initialize_in_memory(id, value);
        }
        // spirv-val counts a name as a use, which a type that is only for storage must not have.
        if self.decls.out.options.names
            && value.is_local()
            && self.decls.out.body.annotations(value).next().is_none()
            && !self.decls.out.is_narrow(value)
        {
            self.decls.out.name(value, variable.name);
        }
        self.decls.bind_local(id, Binding::Value(value));
    }

    fn initialize_in_memory(&mut self, id: VariableId, value: Value) {
        self.decls.variables.unbind(id);
        let mut place = self.variable_place(id);
        memory::store(self.decls, &mut place, value);
    }

    pub fn bind_parameter(&mut self, id: VariableId, value: Value) {
        let parameter = &self.hir.variables[id];
        let ty = self.decls.out.type_of(value);
        let flags = parameter.qualifiers.flags;
        if parameter.qualifiers.precision.is_relaxed() {
            self.decls.out.body[value].flags |= Flags::RELAXED_PRECISION;
        }
        let passing = functions::passing(self.hir, parameter);
        let memory = if passing == Passing::Value {
            None
        } else {
            self.decls.out.module.pointee(ty).zip(self.decls.out.module.storage_class(ty))
        };
        let Some((pointee, class)) = memory else {
            if self.decls.out.holds_references(ty) {
                let aliasing =
                    if flags.contains(Qualifier::RESTRICT) { Decoration::Restrict } else { Decoration::Aliased };
                self.decls.out.decorate(value.into(), aliasing, &[]);
            }
            if passing == Passing::Value {
                self.initialize(id, value);
            } else {
                // A handle that has no address, such as one from a heap, cannot be stored in a variable either.
                self.decls.bind_local(id, Binding::Value(value));
            }
            return;
        };
        if self.decls.out.holds_references(pointee) {
            self.decls.out.decorate_reference_holder(value, flags);
        } else if self.decls.out.module[shapes::component_type(&self.decls.out.module, pointee)].op == Op::TypeImage {
            decorations::decorate_flags(&mut self.decls.out, value.into(), flags & Qualifier::MEMORY);
        }
        self.decls.out.name(value, parameter.name);
        self.decls.bind_local(id, Binding::Memory { pointer: value, pointee, class });
    }
}
