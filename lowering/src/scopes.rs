//! The scopes of barriers, atomics, coherent accesses and cooperative matrices.

use hir::{ExprId, Family, Qualifier, Stage, Stages};
use ir::spv::{Capability, Scope, Version};
use ir::{Type, Value};

use crate::context::Lowering;

/// The widest first. Under the Vulkan memory model plain `coherent` means the queue family.
const COHERENCE: [(Qualifier, Scope); 5] = [
    (Qualifier::DEVICE_COHERENT, Scope::Device),
    (Qualifier::QUEUE_FAMILY_COHERENT.union(Qualifier::COHERENT).union(Qualifier::VOLATILE), Scope::QueueFamily),
    (Qualifier::SHADER_CALL_COHERENT, Scope::ShaderCallKHR),
    (Qualifier::WORKGROUP_COHERENT, Scope::Workgroup),
    (Qualifier::SUBGROUP_COHERENT, Scope::Subgroup),
];

impl Lowering<'_> {
    /// The scope of an operation that names none. The memory model makes the device's a feature of its own.
    pub fn widest_scope(&self) -> Scope {
        if self.hir.has_memory_model() { Scope::QueueFamily } else { Scope::Device }
    }

    /// Under the Vulkan memory model, the scope in which memory with these qualifiers is coherent.
    pub fn coherence_scope(&mut self, qualifiers: Qualifier) -> Option<Value> {
        let &(_, scope) = COHERENCE.iter().find(|row| qualifiers.intersects(row.0))?;
        Some(self.memory_scope(scope, true))
    }

    /// A scope that the stage or the target lacks is widened, which orders at least as much.
    fn memory_scope(&mut self, scope: Scope, has_semantics: bool) -> Value {
        let (stage, has_model) = (self.hir.stage, self.hir.has_memory_model());
        let exists = match scope {
            Scope::Invocation => !has_semantics,
            Scope::Subgroup => self.module.version >= Version::V1_3,
            Scope::Workgroup => stage.is_in(Stages::WORKGROUP) || (stage == Stage::TessControl && has_model),
            Scope::ShaderCallKHR => {
                stage.is_in(Stages::RAY_TRACING) && self.module.has_capability(Capability::RayTracingKHR)
            }
            Scope::Device | Scope::QueueFamily => true,
            _ => return self.fail(Type::NONE, "the scope is not one of the `gl_Scope…` constants"),
        };
        if scope == Scope::Device && has_model {
            self.module.require_capability(Capability::VulkanMemoryModelDeviceScope);
        }
        let scope = if exists { scope } else { self.widest_scope() };
        self.module.const_u32(scope.0)
    }

    /// The argument that says whose accesses are ordered.
    pub fn given_memory_scope(&mut self, scope: ExprId, has_semantics: bool) -> Value {
        match self.hir.constant(scope) {
            Some(known) => self.memory_scope(Scope(known[0].bits as u32), has_semantics),
            None => self.specialized_scope(scope),
        }
    }

    /// The argument that says who waits at a barrier.
    pub fn given_execution_scope(&mut self, scope: ExprId) -> Value {
        let Some(known) = self.hir.constant(scope) else { return self.specialized_scope(scope) };
        self.check_execution_scope(Scope(known[0].bits as u32));
        self.module.const_u32(known[0].bits as u32)
    }

    /// Refuses a scope whose invocations cannot work together.
    pub fn check_execution_scope(&mut self, scope: Scope) {
        let (stage, is_vulkan) = (self.hir.stage, self.hir.target.is_vulkan());
        let message = match scope {
            Scope::Workgroup if is_vulkan && !stage.is_in(Stages::WORKGROUP | Stages::TESS_CONTROL) => {
                format!("a {} shader has no workgroup scope", stage.description())
            }
            Scope::Workgroup | Scope::Subgroup => return,
            Scope::Device | Scope::Invocation if !is_vulkan => return,
            _ => "invocations work together in `gl_ScopeWorkgroup` or `gl_ScopeSubgroup`, and no other scope".into(),
        };
        self.fail(Type::NONE, message);
    }

    /// SPIR-V allows one only beside the cooperative matrices of GL_NV_cooperative_matrix.
    fn specialized_scope(&mut self, scope: ExprId) -> Value {
        if !self.hir.types.generics.iter().any(|(_, generic)| generic.family == Family::CooperativeMatrixNv) {
            return self.fail(Type::NONE, "a scope cannot be a specialization constant");
        }
        self.module.require_capability(Capability::CooperativeMatrixNV);
        self.module.require_capability(Capability::VulkanMemoryModelDeviceScope);
        self.value(scope)
    }
}
