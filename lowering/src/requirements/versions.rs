//! Refuses what the target's version of SPIR-V does not have.

use ir::spv::{Enumerant, Version, since};

/// How many of a module's capabilities and extensions are known to fit its version. Both lists only grow.
#[derive(Default, PartialEq, Eq)]
pub struct VersionCheck {
    capabilities: usize,
    extensions: usize,
}

impl VersionCheck {
    /// A check that has passed all that the module has now.
    #[inline]
    pub fn after(module: &ir::Module) -> Self {
        VersionCheck { capabilities: module.capabilities.len(), extensions: module.extensions.len() }
    }

    /// Whether the module has gained anything since the last check.
    #[inline]
    pub fn is_behind(&self, module: &ir::Module) -> bool {
        *self != VersionCheck::after(module)
    }

    /// Checks what the module has gained. Returns the message for what needs the latest version, if that is too late.
    #[inline(never)]
    pub fn catch_up(&mut self, module: &ir::Module, target: hir::Target) -> Option<String> {
        let rows = module.capabilities[self.capabilities..].iter().filter_map(|capability| capability.row());
        let in_core = rows.filter(|row| row.version() != Version::NEVER && row.extensions().next().is_none());
        let capabilities = in_core.map(|row| (row.name(), row.version()));
        let first_version = |name| Some((name, since::extension(name)?));
        let extensions = module.extensions[self.extensions..].iter().filter_map(|name| first_version(&name[..]));
        *self = VersionCheck::after(module);

        let (name, first) = capabilities.chain(extensions).max_by_key(|&(_, first)| first)?;
        if first <= module.version {
            return None;
        }
        Some(too_old(target, first, &format!("this uses `{name}`, which")))
    }
}

/// Says that `what` needs version `first`, and which option gives it.
#[cold]
pub fn too_old(target: hir::Target, first: Version, what: &str) -> String {
    let flag = if !target.is_vulkan() {
        format!("--target-spv=spv{first}")
    } else if first <= Version::V1_3 {
        "--target-env=vulkan1.1".into()
    } else if first <= Version::V1_5 {
        "--target-env=vulkan1.2".into()
    } else {
        "--target-env=vulkan1.3".into()
    };
    format!("{what} needs SPIR-V {first}: use `{flag}` or later")
}
