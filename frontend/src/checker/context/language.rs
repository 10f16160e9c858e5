//! What the version, the stage, the API and the extensions allow, and what to say when they do not.

use hir::{Client, ScalarType, Span, Stages, Symbol};

use super::Context;
use super::conversion_rules::Conversions;
use crate::advice::foreign_names;
use crate::builtins::availability::{Availability, Legacy};
use crate::builtins::functions::Function;
use crate::diagnostic::Diagnostic;
use crate::tables::extensions::Extension;
use crate::tables::features::Gate;
use crate::tables::keywords::KEYWORDS;

impl Context<'_> {
    #[inline]
    pub fn is_available(&self, availability: &'static Availability) -> bool {
        self.is_for_this_stage(availability)
            && self.allows(availability.gate())
            && self.allows(availability.floor())
            && is_for_this_client(self, availability)
            && !has_removed(self, availability)
            && self.has_legacy(availability.legacy)
    }

    #[inline]
    fn has_legacy(&self, legacy: Legacy) -> bool {
        legacy == Legacy::No
            || self.is_opengl()
                && legacy.is_in(
                    self.module.version,
                    self.is_compatibility || self.extensions.contains(Extension::ARB_compatibility),
                )
    }

    /// Whether the shader has what the compatibility profile has.
    pub fn has_fixed_functions(&self) -> bool {
        self.has_legacy(Legacy::Compatibility)
    }

    /// Whether the dialect knows a built-in at all. GLSL for SPIR-V does not know what only OpenGL has.
    #[inline]
    pub fn knows(&self, availability: &Availability) -> bool {
        availability.legacy == Legacy::No || self.is_opengl()
    }

    #[inline]
    pub fn builtin_function(&self, name: Symbol) -> Option<Function> {
        Function::find(self.module.names.bytes(name)).filter(|it| it.rows().any(|row| self.knows(&row.availability)))
    }

    /// Whether the rules are those of an OpenGL driver, whatever the target.
    #[inline]
    pub fn is_opengl(&self) -> bool {
        self.options.dialect.is_opengl()
    }

    /// Whether GL_KHR_vulkan_glsl applies.
    #[inline]
    pub fn is_for_vulkan(&self) -> bool {
        self.module.target.is_vulkan() && !self.is_opengl()
    }

    /// In GLSL 110 a variable and a function may have one name.
    #[inline]
    pub fn has_two_namespaces(&self) -> bool {
        self.module.version.number == 110
    }

    #[inline]
    pub fn is_es_100(&self) -> bool {
        self.module.version.number == 100
    }

    #[inline]
    pub fn is_for_this_stage(&self, availability: &Availability) -> bool {
        self.module.stage.is_in(availability.stages)
    }

    /// Says why `what` is not [available](Self::is_available).
    #[cold]
    pub fn report_unavailable(&mut self, availability: &'static Availability, what: &str, span: Span) {
        if !is_for_this_client(self, availability) {
            let api = if self.is_for_vulkan() { "Vulkan" } else { "OpenGL" };
            self.report_foreign(format!("{what} does not exist in GLSL for {api}"), what, span);
        } else if !self.has_legacy(availability.legacy) {
            let diagnostic = Diagnostic::error(format!("{what} is not available in {}", language_name(self)));
            self.report(
                diagnostic.primary(span, "").note("it belongs to older versions, and to the compatibility profile"),
            );
        } else if has_removed(self, availability) {
            self.report_foreign(
                format!("{what} exists only in desktop GLSL before {}", availability.removed),
                what,
                span,
            );
        } else if self.require_stage(availability.stages, what, span) && self.require(availability.floor(), what, span)
        {
            self.require(availability.gate(), what, span);
        }
    }

    fn report_foreign(&mut self, text: String, what: &str, span: Span) {
        let error = Diagnostic::error(text).primary(span, "");
        let advised = foreign_names::advise(self, &error, what.trim_matches('`'));
        self.report(advised.unwrap_or(error));
    }

    pub fn require_available(&mut self, availability: &'static Availability, what: &str, span: Span) -> bool {
        let available = self.is_available(availability);
        if !available {
            self.report_unavailable(availability, what, span);
        }
        available
    }

    pub fn update_conversions(&mut self) {
        self.conversions = Conversions::new(self.module.version, &self.extensions);
    }

    #[inline]
    pub fn scalar_converts(&self, from: ScalarType, to: ScalarType) -> bool {
        from == to || self.conversions.allow(from, to)
    }

    /// Whether GL_EXT_vulkan_glsl_relaxed applies.
    pub fn has_relaxed_rules(&self) -> bool {
        self.options.relaxed_vulkan_rules && self.is_for_vulkan()
    }

    #[cold]
    pub fn reserved_word(&mut self, word: Symbol, span: Span) {
        let diagnostic = Diagnostic::error(format!("`{}` is a reserved word", self.name(word))).primary(span, "");
        let advised = foreign_names::advise(self, &diagnostic, self.name(word));
        self.report(advised.unwrap_or_else(|| with_keyword_remedy(self, diagnostic, self.name(word))));
    }

    #[inline]
    pub fn allows(&self, gate: impl Into<Gate>) -> bool {
        gate.into().is_open(self.module.version, &self.extensions)
    }

    /// Whether the shader may use `what`; if not, says what it would take.
    #[inline]
    pub fn require(&mut self, gate: impl Into<Gate>, what: &str, span: Span) -> bool {
        let gate = gate.into();
        let allowed = self.allows(gate);
        if !allowed {
            unavailable(self, gate, what, span);
        }
        allowed
    }

    pub fn require_stage(&mut self, stages: Stages, what: &str, span: Span) -> bool {
        let stage = self.module.stage;
        self.ensure(
            stage.is_in(stages),
            span,
            format_args!("{what} cannot be used in a {} shader", stage.description()),
        )
    }

    #[inline]
    pub fn is_es(&self) -> bool {
        self.module.version.es
    }

    #[inline]
    pub fn is_builtin_name(&self, name: Symbol) -> bool {
        self.module.names.bytes(name).starts_with(b"gl_")
    }
}

#[inline]
fn has_removed(cx: &Context, availability: &Availability) -> bool {
    availability.removed != 0 && (cx.is_es() || cx.module.version.number >= availability.removed)
}

#[inline]
fn is_for_this_client(cx: &Context, availability: &Availability) -> bool {
    // The relaxed rules are there to take shaders written for OpenGL.
    availability.client.is_none_or(|client| {
        (client == Client::Vulkan) == cx.is_for_vulkan() || cx.options.relaxed_vulkan_rules && !cx.is_opengl()
    })
}

#[cold]
fn unavailable(cx: &mut Context, gate: Gate, what: &str, span: Span) {
    let diagnostic = Diagnostic::error(format!("{what} is not available in {}", language_name(cx)));
    cx.report(with_remedy(cx, diagnostic.primary(span, ""), gate));
}

fn language_name(cx: &Context) -> String {
    format!("GLSL {}{}", if cx.is_es() { "ES " } else { "" }, cx.module.version.number)
}

fn with_remedy(cx: &Context, diagnostic: Diagnostic, gate: Gate) -> Diagnostic {
    let version = cx.module.version;
    let newer = Some(gate.first_version(version)).filter(|&first| first != Gate::NEVER);
    let newer = newer.map(|first| format!("use `#version {first}{}`", if version.es { " es" } else { "" }));
    let mut known = gate.extensions.iter().filter(|it| it.exists_in(cx.options.dialect, version));
    let fitting = known.clone().find(|extension| extension.defines_macro(version));
    let extension = fitting.or(known.next()).map(|it| format!("add `#extension {} : require`", it.name()));
    let remedies: Vec<String> = newer.into_iter().chain(extension).collect();
    if remedies.is_empty() { diagnostic } else { diagnostic.help(remedies.join(", or ")) }
}

pub(crate) fn with_keyword_remedy(cx: &Context, diagnostic: Diagnostic, word: &str) -> Diagnostic {
    let Some(row) = KEYWORDS.get(word.as_bytes()) else { return diagnostic };
    match row.features.into_iter().find(|&feature| !cx.allows(feature)) {
        Some(missing) => with_remedy(cx, diagnostic, missing.into()),
        None if row.needs_vulkan() => diagnostic.note("it is a keyword when compiling for Vulkan"),
        None => diagnostic,
    }
}
