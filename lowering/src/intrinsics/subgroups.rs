//! Operations across a subgroup.

use hir::ExprId;
use ir::spv::{Capability, Enumerant, GroupOperation, Kind, Op, Scope};
use ir::{Scalar, Type, Value};

use crate::context::Lowering;

impl Lowering<'_> {
    pub(super) fn subgroup(&mut self, op: Op, operation: Option<u8>, ty: Type, arguments: &[ExprId]) -> Value {
        let operation = operation.map(u32::from);
        self.require_subgroup_capability(op, GroupOperation(operation.unwrap_or(0)));
        let mut values = self.values(arguments);
        let has_scope = op.row().is_some_and(|row| row.operands().iter().any(|operand| operand.kind == Kind::IdScope));
        if has_scope {
            values.insert(0, self.module.const_u32(Scope::Subgroup.0));
        }
        let takes_only_scalars = matches!(op, Op::SubgroupReadInvocationKHR | Op::SubgroupFirstInvocationKHR)
            || op.row().is_some_and(|row| row.capabilities() == [Capability::Groups]);
        if takes_only_scalars && !self.module.is_scalar(ty) {
            let vector = values[usize::from(has_scope)];
            return self.build(ty, |this, lane, component| {
                values[usize::from(has_scope)] = this.extract(vector, lane);
                this.emit_with(op, component, &values, operation.as_slice())
            });
        }
        if op == Op::SubgroupBallotKHR {
            let words = self.module.type_numeric(Scalar::U32, 4);
            let ballot = self.emit(op, words, &values);
            return self.adapt_built_in(ballot, ty);
        }
        self.emit_with(op, ty, &values, operation.as_slice())
    }

    /// An arithmetic instruction has three capabilities, and its group operation chooses among them.
    fn require_subgroup_capability(&mut self, op: Op, operation: GroupOperation) {
        let capability = match operation {
            _ if op == Op::GroupNonUniformPartitionNV || operation >= GroupOperation::PartitionedReduceNV => {
                self.module.require_extension("SPV_NV_shader_subgroup_partitioned");
                Capability::GroupNonUniformPartitionedNV
            }
            GroupOperation::ClusteredReduce => Capability::GroupNonUniformClustered,
            _ if (Op::GroupNonUniformIAdd..=Op::GroupNonUniformLogicalXor).contains(&op) => {
                Capability::GroupNonUniformArithmetic
            }
            // Vulkan has these only through the extension.
            _ if (Op::GroupIAdd..=Op::GroupSMax).contains(&op) && self.hir.target.is_vulkan() => {
                self.module.require_extension("SPV_AMD_shader_ballot");
                Capability::Groups
            }
            _ => return self.module.require(op),
        };
        self.module.require_capability(capability);
    }
}
