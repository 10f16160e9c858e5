//! Built-in variables and constants, each created when the shader first names it.

mod blocks;
mod constants;
mod inputs_and_outputs;
mod listing;
mod redeclarations;
mod row;

use hir::{
    ExecutionMode, Extent, Layout, Member, Precision, Qualifier, Qualifiers, RawOperand, Scalar, ScalarType, Span,
    Stage, Storage, Symbol, Type, Variable,
};
use spv::BuiltIn;

use self::row::{Length, Meaning, Row, Shape};
use crate::checker::{Binding, Checker};
use crate::extensions::Extension;
use crate::limits::Limit;
use crate::static_map::static_map;

static_map!(static VARIABLES: Row = inputs_and_outputs::ROWS, constants::ROWS);

/// A constant that the shader may redeclare, to give it another value or a `constant_id`.
const OPACITY_MICROMAPS: &[u8] = b"gl_EnableOpacityMicromapEXT";

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    VARIABLES.iter().map(|(name, _)| name)
}

impl Checker<'_> {
    /// What a `gl_` name that is not in scope means, if the language knows it at all.
    pub fn builtin_variable(&mut self, name: Symbol, span: Span) -> Option<Binding> {
        let binding = match self.builtin_meaning(name, span)? {
            // Its value may still change, so it is not remembered.
            Ok(Meaning::WorkgroupSize) => return Some(Binding::Constant(self.workgroup_size(span))),
            Ok(Meaning::Block(block)) => return Some(self.name_builtin_block(block, name, span)),
            Ok(meaning) => self.create_builtin(meaning, name, span),
            Err(reported) => reported,
        };
        self.scopes.bind_global(name, binding);
        Some(binding)
    }

    /// The row that applies to this shader. If there are only others, that is reported.
    fn builtin_meaning(&mut self, name: Symbol, span: Span) -> Option<Result<Meaning, Binding>> {
        let rows = VARIABLES.namesakes(VARIABLES.position(self.module.names.bytes(name))?);
        if let Some(row) = rows.clone().find(|row| self.is_available(&row.availability)) {
            return Some(Ok(row.meaning));
        }
        let nearest =
            rows.clone().filter(|row| self.is_for_this_stage(&row.availability)).last().or(rows.clone().next())?;
        self.report_unavailable(&nearest.availability, &format!("`{}`", self.name(name)), span);
        Some(Err(Binding::Invalid))
    }

    fn create_builtin(&mut self, meaning: Meaning, name: Symbol, span: Span) -> Binding {
        let limit =
            |limit: Limit, after: usize| Scalar::from_i32(self.options.limits.get(Limit::ALL[limit as usize + after]));
        let (storage, shape, layout): (_, _, &[(Layout, u32)]) = match meaning {
            Meaning::Input(shape, built_in) => (Storage::Input, shape, &[(Layout::BuiltIn, built_in.0)]),
            Meaning::Output(shape, built_in) => (Storage::Output, shape, &[(Layout::BuiltIn, built_in.0)]),
            Meaning::Color(shape, 0) => (Storage::Output, shape, &[(Layout::Location, 0)]),
            Meaning::Color(shape, index) => {
                (Storage::Output, shape, &[(Layout::Location, 0), (Layout::Index, index.into())])
            }
            Meaning::Hint(shape) => (Storage::Private, shape, &[]),
            Meaning::Constant(ty, value) => {
                return Binding::Constant(self.scalar_constant(Scalar::from_i64(ty, value.into()), span));
            }
            Meaning::Limit(only) => return Binding::Constant(self.scalar_constant(limit(only, 0), span)),
            Meaning::Limits(first) => {
                let values = [0, 1, 2].map(|axis| limit(first, axis));
                let limits = self.constant(Type::vector(ScalarType::I32, 3), &values, span);
                self.module.exprs[limits].precision = Precision::High;
                return Binding::Constant(limits);
            }
            Meaning::Block(_) | Meaning::WorkgroupSize => return Binding::Invalid,
        };
        let mut qualifiers =
            Qualifiers { precision: self.precision_of_shape(shape), layout: layout.into(), ..Default::default() };
        let is_flat = (self.module.stage, storage) == (Stage::Fragment, Storage::Input) && shape.scalar.is_integer();
        let built_in = qualifiers.get(Layout::BuiltIn).map(BuiltIn);
        qualifiers.flags.set(Qualifier::FLAT, is_flat);
        qualifiers
            .flags
            .set(Qualifier::PATCH, matches!(built_in, Some(BuiltIn::TessLevelInner | BuiltIn::TessLevelOuter)));
        let ty = self.type_of_shape(shape);
        let variable = Variable { name, span, ty, storage, qualifiers, initializer: None };
        self.claim_locations(&variable);
        Binding::Variable(self.add_global(Variable { span: Span::NONE, ..variable }))
    }

    fn type_of_shape(&mut self, shape: Shape) -> Type {
        let element = Type::matrix(shape.scalar, shape.columns.into(), shape.rows.into());
        match shape.length {
            Length::NoArray => element,
            Length::Fixed(length) => self.module.types.array(element, Extent::Literal(length.into())),
            Length::SampleWords => {
                let samples = self.options.limits.get(Limit::MaxSamples).max(1) as u32;
                self.module.types.array(element, Extent::Literal(samples.div_ceil(32)))
            }
            Length::Implicit => self.module.types.implicit_array(element),
        }
    }

    fn precision_of_shape(&self, shape: Shape) -> Precision {
        let is_ignored = !self.is_es() && (shape.is_relaxed_only_in_es || !self.module.target.is_vulkan());
        if is_ignored && shape.precision.is_relaxed() { Precision::High } else { shape.precision }
    }

    /// The structs of GL_NV_shader_texture_footprint. A type must be in scope before the parser meets its name.
    pub fn declare_footprint_types(&mut self) {
        for (name, position) in [("gl_TextureFootprint2DNV", row::UVEC2), ("gl_TextureFootprint3DNV", row::UVEC3)] {
            let fields = [
                ("anchor", position),
                ("offset", position),
                ("mask", row::UVEC2),
                ("lod", row::UINT),
                ("granularity", row::UINT),
            ];
            let members = fields.map(|(name, shape)| Member {
                name: self.module.names.intern(name.as_bytes()),
                span: Span::NONE,
                ty: self.type_of_shape(shape),
                qualifiers: Qualifiers::default(),
            });
            let name = self.module.names.intern(name.as_bytes());
            if self.scopes.get(name).is_none() {
                let (id, ty) = self.module.types.declare_struct(hir::Struct {
                    name,
                    span: Span::NONE,
                    members: members.into(),
                    block: None,
                });
                self.complete_struct(id);
                self.scopes.bind_global(name, Binding::Type(ty));
            }
        }
    }

    /// What holds only once the whole shader is read.
    pub fn finish_builtins(&mut self) {
        self.check_distance_counts();
        if self.requested.contains(Extension::EXT_opacity_micromap_ray_query_mode) {
            let name = self.module.names.intern(OPACITY_MICROMAPS);
            // The mode is set even where the shader cannot name the constant.
            let value = match self.scopes.get(name) {
                Some(_) => self.identifier(name, Span::NONE),
                None => self.scalar_constant(Scalar::from_i64(ScalarType::Bool, 0), Span::NONE),
            };
            let mode = spv::ExecutionMode::OpacityMicromapIdKHR.0;
            self.module.modes.push(ExecutionMode { mode, operands: [RawOperand::Id(value)].into() });
        }
    }
}
