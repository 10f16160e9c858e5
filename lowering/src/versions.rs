//! Refuses what the target's version of SPIR-V does not have.

use ir::Type;
use ir::spv::{Enumerant, Version};

use crate::context::Lowering;

/// The extensions that older versions cannot take. The grammar does not say.
const FIRST_VERSIONS: [(&str, Version); 9] = [
    ("SPV_EXT_mesh_shader", Version::V1_4),
    ("SPV_EXT_shader_invocation_reorder", Version::V1_4),
    ("SPV_KHR_opacity_micromap", Version::V1_4),
    ("SPV_NV_cluster_acceleration_structure", Version::V1_4),
    ("SPV_NV_linear_swept_spheres", Version::V1_4),
    ("SPV_NV_shader_invocation_reorder", Version::V1_4),
    ("SPV_QCOM_cooperative_matrix_conversion", Version::V1_3),
    ("SPV_QCOM_image_processing", Version::V1_4),
    ("SPV_QCOM_image_processing2", Version::V1_4),
];

impl Lowering<'_> {
    /// Fails at the current node if the module's version is before `first`.
    #[inline]
    pub fn require_version(&mut self, first: Version, what: &str) {
        if self.module.version < first {
            self.version_error(first, what);
        }
    }

    #[cold]
    fn version_error(&mut self, first: Version, what: &str) {
        let flag = match first {
            _ if !self.hir.target.is_vulkan() => format!("--target-spv=spv{first}"),
            _ if first <= Version::V1_3 => "--target-env=vulkan1.1".into(),
            _ if first <= Version::V1_5 => "--target-env=vulkan1.2".into(),
            _ => "--target-env=vulkan1.3".into(),
        };
        self.fail(Type::NONE, format!("{what} needs SPIR-V {first}: use `{flag}` or later"));
    }

    /// How many capabilities and extensions the module has.
    #[inline]
    pub fn requirement_counts(&self) -> [usize; 2] {
        [self.module.capabilities.len(), self.module.extensions.len()]
    }

    /// Checks the capabilities and extensions that are new since the last call, and blames the current node.
    #[inline]
    pub fn check_requirements(&mut self) {
        if self.checked_requirements != self.requirement_counts() {
            self.check_new_requirements();
        }
    }

    #[inline(never)]
    fn check_new_requirements(&mut self) {
        let [capabilities, extensions] = self.checked_requirements;
        self.checked_requirements = self.requirement_counts();
        let rows = self.module.capabilities[capabilities..].iter().filter_map(|capability| capability.row());
        let in_core = rows.filter(|row| row.version() != Version::NEVER && row.extensions().next().is_none());
        let first_version = |name| FIRST_VERSIONS.into_iter().find(|row| row.0 == name);
        let extensions = self.module.extensions[extensions..].iter().filter_map(|name| first_version(&name[..]));
        let newest = in_core.map(|row| (row.name(), row.version())).chain(extensions).max_by_key(|row| row.1);
        if let Some((name, first)) = newest.filter(|row| row.1 > self.module.version) {
            self.version_error(first, &format!("this uses `{name}`, which"));
        }
    }
}
