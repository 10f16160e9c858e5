//! Where a built-in exists: in which versions, with which extensions, in which stages and for which API.

use hir::{Client, Span, Stages};

use crate::catalogue::{self, Versions};
use crate::checker::{Checker, Gate};
use crate::diagnostic::Diagnostic;
use crate::extensions::Extension;

pub(super) const NEVER: u16 = Gate::NEVER;
pub(super) const ALWAYS: Availability = since(0, 0);
pub(super) const DESKTOP: Availability = since(0, NEVER);
pub(super) const SHADING_RATE: Availability = needs(&[Extension::EXT_fragment_shading_rate]).from(450, 0);
pub(super) const WORKGROUP_DERIVATIVES: Availability =
    needs(&[Extension::KHR_compute_shader_derivatives, Extension::NV_compute_shader_derivatives])
        .only(Stages::WORKGROUP);

/// It holds no pointer, so that the tables need no relocations.
#[derive(Clone, Copy)]
pub(super) struct Availability {
    /// The first desktop and ES versions that have it without an extension.
    core: (u16, u16),
    /// The first versions to which an extension can add it.
    floor: (u16, u16),
    /// If not 0, it is only in desktop versions before this one.
    removed: u16,
    extensions: [Extension; 4],
    extension_count: u8,
    stages: Stages,
    client: Option<Client>,
}

/// Part of the language from these desktop and ES versions on.
pub(super) const fn since(desktop: u16, es: u16) -> Availability {
    let extensions = [Extension::ALL[0]; 4];
    Availability {
        core: (desktop, es),
        floor: (0, 0),
        removed: 0,
        extensions,
        extension_count: 0,
        stages: Stages::all(),
        client: None,
    }
}

/// Added by any of these extensions.
pub(super) const fn needs(extensions: &[Extension]) -> Availability {
    since(NEVER, NEVER).or(extensions)
}

pub(super) const fn ray_tracing(extensions: &[Extension]) -> Availability {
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

    pub fn listed(&self) -> catalogue::Availability {
        catalogue::Availability {
            core: Versions::new(self.core.0, self.core.1),
            extensions: self.extensions[..self.extension_count.into()].to_vec(),
            floor: Versions::new(self.floor.0, self.floor.1),
            removed: (self.removed != 0).then_some(self.removed),
            stages: self.stages,
            client: self.client,
        }
    }

    /// Whether no version has it without an extension.
    pub fn needs_extension(&self) -> bool {
        self.core == (NEVER, NEVER)
    }

    #[inline]
    fn gate(&'static self) -> Gate {
        Gate { desktop: self.core.0, es: self.core.1, extensions: &self.extensions[..self.extension_count.into()] }
    }

    #[inline]
    fn floor(&self) -> Gate {
        Gate { desktop: self.floor.0, es: self.floor.1, extensions: &[] }
    }
}

impl Checker<'_> {
    #[inline]
    pub(super) fn is_available(&self, availability: &'static Availability) -> bool {
        self.is_for_this_stage(availability)
            && self.allows(availability.gate())
            && self.allows(availability.floor())
            && self.is_for_this_client(availability)
            && !self.has_removed(availability)
    }

    #[inline]
    fn has_removed(&self, availability: &Availability) -> bool {
        availability.removed != 0 && (self.is_es() || self.module.version.number >= availability.removed)
    }

    #[inline]
    pub(super) fn is_for_this_stage(&self, availability: &Availability) -> bool {
        self.module.stage.is_in(availability.stages)
    }

    #[inline]
    fn is_for_this_client(&self, availability: &Availability) -> bool {
        // The relaxed rules are there to take shaders written for OpenGL.
        availability
            .client
            .is_none_or(|client| client == self.module.target.client || self.options.relaxed_vulkan_rules)
    }

    /// Says why `what` is not [available](Self::is_available).
    #[cold]
    pub(super) fn report_unavailable(&mut self, availability: &'static Availability, what: &str, span: Span) {
        if !self.is_for_this_client(availability) {
            let api = if self.module.target.is_vulkan() { "Vulkan" } else { "OpenGL" };
            self.report(Diagnostic::error(format!("{what} does not exist in GLSL for {api}")).primary(span, ""));
        } else if self.has_removed(availability) {
            self.error(span, format_args!("{what} exists only in desktop GLSL before {}", availability.removed));
        } else if self.require_stage(availability.stages, what, span) && self.require(availability.floor(), what, span)
        {
            self.require(availability.gate(), what, span);
        }
    }

    pub(super) fn require_available(&mut self, availability: &'static Availability, what: &str, span: Span) -> bool {
        let available = self.is_available(availability);
        if !available {
            self.report_unavailable(availability, what, span);
        }
        available
    }
}
