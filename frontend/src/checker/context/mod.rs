//! What every rule is given: the module so far, the language that it is written in, and the messages.

pub(crate) mod conversion_rules;
pub(crate) mod language;
pub(crate) mod long_literals;
pub(crate) mod messages;
pub(crate) mod nodes;
pub(crate) mod struct_facts;
pub(crate) mod traits;

use hir::lints::LintSet;
use hir::{ExprId, ExprKind};

use self::conversion_rules::Conversions;
use self::long_literals::LongLiterals;
use self::struct_facts::Structs;
use crate::diagnostic::Diagnostics;
use crate::index::Index;
use crate::options::Options;
use crate::source::Sources;
use crate::tables::extensions::ExtensionSet;

pub(crate) struct Context<'a> {
    pub module: hir::Module,
    pub options: &'a Options,
    pub diagnostics: Diagnostics,
    /// Only `symbols::recording` adds to it, and no rule reads it.
    pub index: Option<&'a mut Index>,
    /// For advice and lints. No rule reads it.
    pub sources: Option<&'a Sources>,
    pub lints: LintSet,
    /// For the lints: the constants that were operations, each with what it was.
    pub folded: Vec<(ExprId, ExprKind)>,
    pub extensions: ExtensionSet,
    /// Every extension that was turned on by name at some point.
    pub requested: ExtensionSet,
    /// `#version` names the compatibility profile.
    pub is_compatibility: bool,
    conversions: Conversions,
    /// SPIR-V reads every index as signed, so `#pragma promote_uint32_indices` asks for 64-bit ones.
    pub widens_indices: bool,
    /// Some declaration is `writeonly` or explicitly interpolated, so reads need a look.
    pub has_unreadable_places: bool,
    pub long_literals: LongLiterals,
    structs: Structs,
}

impl<'a> Context<'a> {
    pub fn new(mut module: hir::Module, options: &'a Options, diagnostics: Diagnostics) -> Self {
        module.features.set(hir::Features::HLSL_OFFSETS, options.hlsl_offsets);
        let extensions = ExtensionSet::default();
        Context {
            conversions: Conversions::new(module.version, &extensions),
            module,
            options,
            diagnostics,
            index: None,
            sources: None,
            lints: options.chosen_lints(),
            folded: Vec::new(),
            extensions,
            requested: ExtensionSet::default(),
            is_compatibility: false,
            widens_indices: false,
            has_unreadable_places: false,
            long_literals: LongLiterals::default(),
            structs: Structs::default(),
        }
    }
}
