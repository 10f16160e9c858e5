//! The language's rules. The parser calls these as it reads, and they build the HIR.
//!
//! A rule that is broken is reported, and yields something of [`Type::ERROR`]. Every rule lets that type pass in
//! silence, so one mistake gives one error.

mod access;
mod arrays;
mod blocks;
mod calls;
mod constructors;
mod conversions;
mod declared;
mod finish;
mod functions;
mod generics;
mod globals;
mod heaps;
mod initializers;
mod layout_rules;
mod lints;
mod literals;
mod locations;
mod messages;
mod offsets;
mod operators;
mod overloads;
mod places;
mod precision;
mod ranges;
mod references;
mod scopes;
mod settings;
mod specialization;
mod statements;
mod structs;
mod traits;
mod transform_feedback;
mod uses;
mod variables;

use hir::{
    Expr, ExprFlags, ExprId, ExprKind, Features, Module, Precision, Scalar, Span, Stages, Symbol, Type, VariableId,
};
use rustc_hash::FxHashSet;

pub(crate) use self::blocks::BlockDeclaration;
pub(crate) use self::declared::{Declared, Stated};
pub(crate) use self::functions::Prototype;
pub(crate) use self::generics::TypeArgument;
pub(crate) use self::overloads::{NoOverload, Signature};
pub(crate) use self::scopes::Binding;
pub(crate) use self::statements::Construct;
pub(crate) use self::traits::Traits;
pub(crate) use self::transform_feedback::FEEDBACK;
pub(crate) use self::variables::Declarator;
use crate::diagnostic::Diagnostics;
use crate::extensions::{Extension, ExtensionSet};
pub(crate) use crate::features::{Feature, Gate};
use crate::options::Options;
use crate::token::{Behavior, Directive, Pragma};

pub(crate) struct Checker<'a> {
    pub module: Module,
    pub options: &'a Options,
    pub diagnostics: &'a mut Diagnostics,
    pub extensions: ExtensionSet,
    /// Every extension that was turned on by name at some point.
    pub requested: ExtensionSet,
    pub scopes: scopes::Scopes,
    conversions: conversions::Conversions,
    /// SPIR-V reads every index as signed, so `#pragma promote_uint32_indices` asks for 64-bit ones.
    widens_indices: bool,
    precisions: precision::Defaults,
    pub body: statements::Body,
    overloads: functions::Overloads,
    structs: structs::Structs,
    block_defaults: blocks::Defaults,
    arrays: arrays::ImplicitArrays,
    specialized: specialization::Specialized,
    pub settings: settings::Settings,
    locations: locations::Locations,
    feedback: transform_feedback::Feedback,
    long_literals: literals::LongLiterals,
    uses: uses::Uses,
    /// The variables that expressions name, kept only for `-Wall`.
    named: FxHashSet<VariableId>,
}

impl<'a> Checker<'a> {
    pub fn new(module: Module, options: &'a Options, diagnostics: &'a mut Diagnostics) -> Self {
        let mut checker = Checker {
            scopes: scopes::Scopes::new(module.names.count()),
            precisions: precision::Defaults::new(&module),
            module,
            options,
            diagnostics,
            extensions: ExtensionSet::default(),
            requested: ExtensionSet::default(),
            conversions: Default::default(),
            widens_indices: false,
            body: Default::default(),
            overloads: Default::default(),
            structs: Default::default(),
            block_defaults: Default::default(),
            arrays: Default::default(),
            specialized: Default::default(),
            settings: Default::default(),
            locations: Default::default(),
            feedback: Default::default(),
            long_literals: Default::default(),
            uses: Default::default(),
            named: Default::default(),
        };
        checker.module.features.set(Features::HLSL_OFFSETS, options.hlsl_offsets);
        checker.update_conversions();
        checker
    }

    pub fn apply_directive(&mut self, directive: Directive, span: Span) {
        match directive {
            Directive::Extension { extension: Some(extension), behavior } => {
                let module = &self.module;
                match extension.check_directive(module.version, module.stage, module.target) {
                    Err(reason) if behavior != Behavior::Disable => self.error(span, format_args!("{reason}")),
                    _ => {}
                }
                self.switch_extension(extension, behavior != Behavior::Disable);
            }
            Directive::Extension { extension: None, behavior } => {
                self.extensions = ExtensionSet::default();
                if behavior != Behavior::Disable {
                    Extension::ALL.iter().for_each(|&extension| self.extensions.insert(extension));
                }
            }
            Directive::Pragma(pragma) => {
                self.module.features |= match pragma {
                    Pragma::InvariantAll => Features::INVARIANT_ALL,
                    Pragma::UseStorageBuffer => Features::STORAGE_BUFFER_CLASS,
                    Pragma::UseVulkanMemoryModel => return self.module.use_memory_model(span),
                    Pragma::UseVariablePointers => Features::VARIABLE_POINTERS,
                    Pragma::UseReplicatedComposites => Features::REPLICATED_COMPOSITES,
                    Pragma::Shader64BitIndexing => {
                        return self.add_mode(spv::ExecutionMode::Shader64BitIndexingEXT.0, &[]);
                    }
                    Pragma::PromoteUint32Indices => return self.widens_indices = true,
                }
            }
        }
        self.update_conversions();
    }

    fn switch_extension(&mut self, extension: Extension, on: bool) {
        if on {
            self.extensions.insert(extension);
            self.requested.insert(extension);
            if extension == Extension::NV_shader_texture_footprint {
                self.declare_footprint_types();
            }
        } else {
            self.extensions.remove(extension);
        }
        extension.implies().iter().for_each(|&implied| self.switch_extension(implied, on));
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
            self.unavailable(gate, what, span);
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
    pub fn name(&self, symbol: Symbol) -> &str {
        self.module.names.text(symbol)
    }

    #[inline]
    pub fn ty(&self, expr: ExprId) -> Type {
        self.module.exprs[expr].ty
    }

    #[inline]
    pub fn span(&self, expr: ExprId) -> Span {
        self.module.exprs[expr].span
    }

    #[inline]
    pub fn push(&mut self, kind: ExprKind, ty: Type, span: Span) -> ExprId {
        self.module.exprs.push(Expr { kind, ty, span, precision: Precision::None, flags: ExprFlags::empty() })
    }

    /// An operation that inherits its operands' effects, non-uniformity and highest precision.
    #[inline]
    pub fn push_operation(&mut self, kind: ExprKind, ty: Type, span: Span, operands: &[ExprId]) -> ExprId {
        let (mut precision, mut flags) = (Precision::None, ExprFlags::empty());
        for &operand in operands {
            let operand = &self.module.exprs[operand];
            precision = precision.max(operand.precision);
            flags |= operand.flags & (ExprFlags::SIDE_EFFECTS | ExprFlags::NON_UNIFORM);
        }
        if precision.is_relaxed() && !self.takes_precision(ty) {
            precision = Precision::None;
        }
        self.module.exprs.push(Expr { kind, ty, span, precision, flags })
    }

    /// An operation of the language itself: a constant, or a specialization constant, if its operands are.
    #[inline]
    pub fn push_foldable(&mut self, kind: ExprKind, ty: Type, span: Span, operands: &[ExprId]) -> ExprId {
        let expr = self.push_operation(kind, ty, span, operands);
        if operands.iter().all(|&operand| self.is_constant(operand)) && !self.module.fold(expr) {
            self.try_specialize(expr, operands);
        }
        expr
    }

    /// Whether it is a constant or a specialization constant expression.
    #[inline]
    pub fn is_constant(&self, expr: ExprId) -> bool {
        let expr = &self.module.exprs[expr];
        matches!(expr.kind, ExprKind::Constant(_)) || expr.flags.contains(ExprFlags::SPECIALIZED)
    }

    #[inline]
    pub fn constant(&mut self, ty: Type, scalars: &[Scalar], span: Span) -> ExprId {
        let scalars = self.module.scalars.extend(scalars.iter().copied());
        self.push(ExprKind::Constant(scalars), ty, span)
    }

    #[inline]
    pub fn scalar_constant(&mut self, value: Scalar, span: Span) -> ExprId {
        self.constant(Type::scalar(value.ty), &[value], span)
    }

    pub fn invalid(&mut self, span: Span) -> ExprId {
        self.push(ExprKind::Invalid, Type::ERROR, span)
    }
}
