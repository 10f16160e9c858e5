//! Operations across a subgroup.

use hir::ExprId;
use ir::spv::{Capability, Class, Enumerant, GroupOperation, Kind, Op, Scope};
use ir::{Scalar, Type, Value};

use crate::expressions::Expressions;
use crate::operations::{composites, conversions};

impl Expressions<'_, '_> {
    pub fn subgroup(&mut self, op: Op, operation: Option<u8>, ty: Type, arguments: &[ExprId]) -> Value {
        let operation = operation.map(u32::from);
        require_subgroup_capability(self.hir, &mut self.decls.out.module, op, GroupOperation(operation.unwrap_or(0)));
        let mut values = self.values(arguments);
        let has_scope = op.row().is_some_and(|row| row.operands().iter().any(|operand| operand.kind == Kind::IdScope));
        if has_scope {
            values.insert(0, self.decls.out.module.const_u32(Scope::Subgroup.0));
        }
        let takes_only_scalars = matches!(op, Op::SubgroupReadInvocationKHR | Op::SubgroupFirstInvocationKHR)
            || op.row().is_some_and(|row| row.capabilities() == [Capability::Groups]);
        if takes_only_scalars && !self.decls.out.module.is_scalar(ty) {
            let position = if has_scope { 1 } else { 0 };
            let vector = values[position];
            return composites::build(&mut self.decls.out, ty, |out, lane, component| {
                values[position] = composites::extract(out, vector, lane);
                out.emit_with(op, component, &values, operation.as_slice())
            });
        }
        if op == Op::SubgroupBallotKHR {
            let words = self.decls.out.module.type_numeric(Scalar::U32, 4);
            let ballot = self.decls.out.emit(op, words, &values);
            return conversions::adapt_built_in(&mut self.decls.out, ballot, ty);
        }
        self.decls.out.emit_with(op, ty, &values, operation.as_slice())
    }
}

/// An arithmetic instruction has three capabilities, and its group operation chooses among them.
fn require_subgroup_capability(hir: &hir::Module, module: &mut ir::Module, op: Op, operation: GroupOperation) {
    let is_partitioned = matches!(
        operation,
        GroupOperation::PartitionedReduceNV
            | GroupOperation::PartitionedInclusiveScanNV
            | GroupOperation::PartitionedExclusiveScanNV
    );
    let capability = match operation {
        _ if is_partitioned || op == Op::GroupNonUniformPartitionNV => {
            module.require_extension("SPV_NV_shader_subgroup_partitioned");
            Capability::GroupNonUniformPartitionedNV
        }
        GroupOperation::ClusteredReduce => Capability::GroupNonUniformClustered,
        _ if op.class() == Class::SubgroupArithmetic => Capability::GroupNonUniformArithmetic,
        // Vulkan has these only through the extension.
        _ if op.class() == Class::GroupArithmetic && hir.target.is_vulkan() => {
            module.require_extension("SPV_AMD_shader_ballot");
            Capability::Groups
        }
        _ => return module.require(op),
    };
    module.require_capability(capability);
}
