//! The two variables that stand for the descriptor heaps.

use ir::Value;
use ir::spv::{BuiltIn, Capability, Decoration, Op, StorageClass};

use crate::shapes;

#[derive(Default)]
pub struct HeapTable {
    resources: Option<Value>,
    samplers: Option<Value>,
}

impl HeapTable {
    /// The variable of `ResourceHeapEXT` or `SamplerHeapEXT`, which is declared at its first use.
    pub fn variable(&mut self, module: &mut ir::Module, built_in: BuiltIn) -> Value {
        let known = if built_in == BuiltIn::SamplerHeapEXT { &mut self.samplers } else { &mut self.resources };
        *known.get_or_insert_with(|| declare_heap(module, built_in))
    }
}

fn declare_heap(module: &mut ir::Module, built_in: BuiltIn) -> Value {
    let class = StorageClass::UniformConstant;
    let ty = shapes::untyped_pointer(module, class);
    module.require_capability(Capability::UntypedPointersKHR);
    module.require_capability(Capability::DescriptorHeapEXT);
    let heap = module.add(Op::UntypedVariableKHR, ty, &[], &[class.0]);
    module.decorate(heap, Decoration::BuiltIn, &[built_in.0]);
    heap
}
