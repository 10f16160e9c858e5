//! The scopes of barriers, atomics, coherent accesses and cooperative matrices.

use hir::{Qualifier, Stage, Stages};
use ir::spv::{Capability, Scope, since};
use ir::{Type, Value};

use crate::emitter::Emitter;
use crate::shader;

/// The widest first. Under the Vulkan memory model plain `coherent` means the queue family.
const COHERENCE: [(Qualifier, Scope); 5] = [
    (Qualifier::DEVICE_COHERENT, Scope::Device),
    (Qualifier::QUEUE_FAMILY_COHERENT.union(Qualifier::COHERENT).union(Qualifier::VOLATILE), Scope::QueueFamily),
    (Qualifier::SHADER_CALL_COHERENT, Scope::ShaderCallKHR),
    (Qualifier::WORKGROUP_COHERENT, Scope::Workgroup),
    (Qualifier::SUBGROUP_COHERENT, Scope::Subgroup),
];

/// Under the Vulkan memory model, the scope in which memory with these qualifiers is coherent.
pub fn coherence_scope(out: &mut Emitter, qualifiers: Qualifier) -> Option<Value> {
    let &(_, scope) = COHERENCE.iter().find(|row| qualifiers.intersects(row.0))?;
    Some(memory_scope(out, scope, true))
}

/// A scope that the stage or the target lacks is widened, which orders at least as much.
pub fn memory_scope(out: &mut Emitter, scope: Scope, has_semantics: bool) -> Value {
    let stage = out.hir.stage;
    let has_model = out.hir.has_memory_model();
    let exists = match scope {
        Scope::Invocation => !has_semantics,
        Scope::Subgroup => out.module.version >= since::SUBGROUPS,
        Scope::Workgroup => stage.is_in(Stages::WORKGROUP) || (stage == Stage::TessControl && has_model),
        Scope::ShaderCallKHR => {
            stage.is_in(Stages::RAY_TRACING) && out.module.has_capability(Capability::RayTracingKHR)
        }
        Scope::Device | Scope::QueueFamily => true,
        _ => return out.fail(Type::NONE, "the scope is not one of the `gl_Scope…` constants"),
    };
    if scope == Scope::Device && has_model {
        out.module.require_capability(Capability::VulkanMemoryModelDeviceScope);
    }
    let scope = if exists { scope } else { shader::widest_scope(out.hir) };
    out.module.const_u32(scope.0)
}

/// Refuses a scope whose invocations cannot work together.
pub fn check_execution_scope(out: &mut Emitter, scope: Scope) {
    let stage = out.hir.stage;
    let is_vulkan = out.hir.target.is_vulkan();
    let message = match scope {
        Scope::Workgroup if is_vulkan && !stage.is_in(Stages::WORKGROUP | Stages::TESS_CONTROL) => {
            format!("a {} shader has no workgroup scope", stage.description())
        }
        Scope::Workgroup | Scope::Subgroup => return,
        Scope::Device | Scope::Invocation if !is_vulkan => return,
        _ => "invocations work together in `gl_ScopeWorkgroup` or `gl_ScopeSubgroup`, and no other scope".into(),
    };
    out.fail(Type::NONE, message);
}
