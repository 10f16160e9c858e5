//! Where a built-in exists: in which versions, with which extensions, in which stages and for which API.

use hir::{Client, Stages, Version};

use crate::tables::extensions::Extension;
use crate::tables::features::Gate;

/// The most extensions that add one built-in.
const MAX_EXTENSIONS: usize = 4;

pub(crate) const NEVER: u16 = Gate::NEVER;
pub(crate) const ALWAYS: Availability = since(0, 0);
pub(crate) const DESKTOP: Availability = since(0, NEVER);
pub(crate) const SINCE_130: Availability = since(130, 300);
pub(crate) const COMPATIBILITY: Availability = DESKTOP.legacy(Legacy::Compatibility);
pub(crate) const CULL_DISTANCES: Availability = since(450, NEVER).or(&[Extension::ARB_cull_distance]);
pub(crate) const SHADING_RATE: Availability = needs(&[Extension::EXT_fragment_shading_rate]).from(450, 0);
pub(crate) const WORKGROUP_DERIVATIVES: Availability =
    needs(&[Extension::KHR_compute_shader_derivatives, Extension::NV_compute_shader_derivatives])
        .only(Stages::WORKGROUP);

/// It holds no pointer, so that the tables need no relocations.
#[derive(Clone, Copy)]
pub(crate) struct Availability {
    /// The first desktop and ES versions that have it without an extension.
    pub core: (u16, u16),
    /// The first versions to which an extension can add it.
    pub floor: (u16, u16),
    /// If not 0, it is only in desktop versions before this one.
    pub removed: u16,
    extensions: [Extension; MAX_EXTENSIONS],
    extension_count: u8,
    pub stages: Stages,
    pub client: Option<Client>,
    pub legacy: Legacy,
}

/// What a built-in that GLSL for SPIR-V lacks asks of a shader for OpenGL.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Legacy {
    /// Every dialect has it.
    No,
    /// Nothing more.
    OpenGl,
    /// A version before 420 or ES 300, or the compatibility profile.
    Deprecated,
    /// A desktop version before 140, or the compatibility profile.
    Compatibility,
}

impl Legacy {
    /// Whether a shader for OpenGL has it.
    pub fn is_in(self, version: Version, is_compatibility: bool) -> bool {
        let removed = match self {
            Legacy::No | Legacy::OpenGl => return true,
            Legacy::Deprecated if version.es => 300,
            Legacy::Deprecated => 420,
            Legacy::Compatibility if version.es => return false,
            Legacy::Compatibility => 140,
        };
        is_compatibility || version.number < removed
    }
}

/// Part of the language from these desktop and ES versions on.
pub(crate) const fn since(desktop: u16, es: u16) -> Availability {
    let extensions = [Extension::ALL[0]; MAX_EXTENSIONS];
    Availability {
        core: (desktop, es),
        floor: (0, 0),
        removed: 0,
        extensions,
        extension_count: 0,
        stages: Stages::all(),
        client: None,
        legacy: Legacy::No,
    }
}

/// Added by any of these extensions.
pub(crate) const fn needs(extensions: &[Extension]) -> Availability {
    since(NEVER, NEVER).or(extensions)
}

pub(crate) const fn ray_tracing(extensions: &[Extension]) -> Availability {
    needs(extensions).from(460, NEVER)
}

impl Availability {
    pub const fn or(mut self, extensions: &[Extension]) -> Self {
        self.extensions.split_at_mut(extensions.len()).0.copy_from_slice(extensions);
        Availability { extension_count: extensions.len() as u8, ..self }
    }

    /// The extensions apply from these versions on.
    pub const fn from(self, desktop: u16, es: u16) -> Self {
        Availability { floor: (desktop, es), ..self }
    }

    pub const fn before(self, removed: u16) -> Self {
        Availability { removed, ..self }
    }

    pub const fn only(self, stages: Stages) -> Self {
        Availability { stages, ..self }
    }

    pub const fn client(self, client: Client) -> Self {
        Availability { client: Some(client), ..self }
    }

    pub const fn legacy(self, legacy: Legacy) -> Self {
        Availability { legacy, ..self }
    }

    pub fn extensions(&self) -> &[Extension] {
        &self.extensions[..self.extension_count.into()]
    }

    /// Whether no version has it without an extension.
    pub fn needs_extension(&self) -> bool {
        self.core == (NEVER, NEVER)
    }

    #[inline]
    pub fn gate(&'static self) -> Gate {
        Gate { desktop: self.core.0, es: self.core.1, extensions: self.extensions() }
    }

    #[inline]
    pub fn floor(&self) -> Gate {
        Gate { desktop: self.floor.0, es: self.floor.1, extensions: &[] }
    }
}
