//! The qualifiers in front of a declaration, gathered one at a time.

use hir::{
    Direction, ExprId, Id, Layout, Packing, Precision, Qualifier, Qualifiers, RawInstruction, Span, Stages, Storage,
    Symbol, Type,
};

use super::messages::suggest;
use super::{Checker, Feature, Traits};
use crate::diagnostic::Diagnostic;
use crate::layout_names::{BlockRole, LAYOUT_NAMES, LayoutName, LayoutRow, Setting};

#[derive(Clone, Debug)]
pub(crate) struct Declared {
    /// [`Span::NONE`] if there are no qualifiers.
    pub span: Span,
    /// `in` and `out` are `Input` and `Output` wherever they stand. `const` is among the flags.
    pub storage: Option<Storage>,
    pub qualifiers: Qualifiers,
    pub packing: Option<Packing>,
    pub role: Option<BlockRole>,
    pub heap_offset: Option<ExprId>,
    /// Layout qualifiers about the whole shader.
    pub stated: Vec<Stated>,
    pub instruction: Option<Id<RawInstruction>>,
    /// A layout qualifier was refused, so one that seems to be missing may not be.
    pub has_refused_layout: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stated {
    pub setting: Setting,
    pub value: u32,
    pub span: Span,
}

impl Default for Declared {
    fn default() -> Self {
        let qualifiers = Qualifiers::default();
        Declared {
            span: Span::NONE,
            storage: None,
            qualifiers,
            packing: None,
            role: None,
            heap_offset: None,
            stated: Vec::new(),
            instruction: None,
            has_refused_layout: false,
        }
    }
}

impl Declared {
    /// Within one declaration, the last of a kind counts. Two derivative groups stay, to be refused.
    fn state(&mut self, stated: Stated) {
        self.stated.retain(|earlier| earlier.setting != stated.setting || stated.setting == Setting::DerivativeGroup);
        self.stated.push(stated);
    }

    /// Whether neither the storage qualifier nor the precision, which come last, has been read.
    fn is_before_storage(&self) -> bool {
        self.storage.is_none() && self.qualifiers.precision == Precision::None
    }

    /// Whether there is a layout qualifier other than these.
    pub fn has_layout_beside(&self, allowed: &[Layout]) -> bool {
        self.packing.is_some()
            || self.role.is_some()
            || self.heap_offset.is_some()
            || !self.stated.is_empty()
            || self.qualifiers.has(Qualifier::MATRIX_ORDER)
            || self.qualifiers.layout.iter().any(|entry| !allowed.contains(&entry.0))
    }
}

/// The order that qualifiers have in front of the storage qualifier, before GLSL 420 and ES 310.
const FLAG_ORDER: [Qualifier; 5] =
    [Qualifier::PRECISE, Qualifier::INVARIANT, Qualifier::INTERPOLATION, Qualifier::AUXILIARY, Qualifier::CONST];

/// Qualifiers that only some stages have.
const FLAG_STAGES: [(Qualifier, Stages); 5] = [
    (Qualifier::PATCH, Stages::TESSELLATION),
    (
        Qualifier::PER_VERTEX.union(Qualifier::EXPLICIT_INTERPOLATION),
        Stages::FRAGMENT.union(Stages::VERTEX_PROCESSING).union(Stages::MESH),
    ),
    (Qualifier::PER_PRIMITIVE, Stages::FRAGMENT.union(Stages::MESH)),
    (Qualifier::PER_VIEW, Stages::MESH),
    (Qualifier::PER_TASK, Stages::TASK.union(Stages::MESH)),
];

fn storage_stages(storage: Storage) -> Stages {
    let tracers = Stages::RAY_GENERATION | Stages::CLOSEST_HIT | Stages::MISS;
    match storage {
        Storage::Shared => Stages::WORKGROUP,
        Storage::TaskPayload => Stages::TASK | Stages::MESH,
        Storage::RayPayload => tracers | Stages::ANY_HIT,
        Storage::IncomingRayPayload => Stages::ANY_HIT | Stages::CLOSEST_HIT | Stages::MISS,
        Storage::HitAttribute => Stages::HIT,
        Storage::CallableData => tracers | Stages::CALLABLE,
        Storage::IncomingCallableData => Stages::CALLABLE,
        Storage::HitObjectAttributeNv | Storage::HitObjectAttributeExt => tracers,
        Storage::TileImage => Stages::FRAGMENT,
        _ => Stages::all(),
    }
}

impl Checker<'_> {
    pub fn add_storage(&mut self, declared: &mut Declared, storage: Storage, span: Span) {
        self.require_stage(storage_stages(storage), "this storage qualifier", span);
        self.check_order(declared.qualifiers.precision == Precision::None, span);
        declared.storage = match (declared.storage, storage) {
            (None, _) => Some(storage),
            (Some(Storage::Input), Storage::Output) | (Some(Storage::Output), Storage::Input) => {
                Some(Storage::Parameter(Direction::InOut))
            }
            _ => return self.error(span, format_args!("a declaration has one storage qualifier")),
        };
    }

    /// `attribute`, or else `varying`.
    pub fn add_legacy_storage(&mut self, declared: &mut Declared, is_attribute: bool, span: Span) {
        self.ensure(
            self.module.version.number < 420,
            span,
            format_args!("`attribute` and `varying` were removed in GLSL 420: use `in` and `out`"),
        );
        let is_vertex = self.module.stage == hir::Stage::Vertex;
        if is_attribute {
            self.require_stage(Stages::VERTEX, "`attribute`", span);
        }
        self.add_storage(declared, if is_vertex && !is_attribute { Storage::Output } else { Storage::Input }, span);
    }

    #[inline]
    pub fn add_flag(&mut self, declared: &mut Declared, flag: Qualifier, span: Span) {
        if flag != Qualifier::CONST || !declared.qualifiers.flags.is_empty() || !declared.is_before_storage() {
            self.check_flag(declared, flag, span);
        }
        declared.qualifiers.flags |= flag;
    }

    fn check_flag(&mut self, declared: &Declared, flag: Qualifier, span: Span) {
        let qualifiers = &declared.qualifiers;
        let groups = [flag, Qualifier::INTERPOLATION, Qualifier::AUXILIARY, Qualifier::ANY_COHERENT];
        let repeats = groups.into_iter().any(|group| group.contains(flag) && qualifiers.has(group));
        self.ensure(!repeats, span, format_args!("this qualifier repeats or contradicts an earlier one"));
        if let Some(&(_, stages)) = FLAG_STAGES.iter().find(|row| row.0.contains(flag)) {
            self.require_stage(stages, "this qualifier", span);
        }
        if let Some(rank) = FLAG_ORDER.iter().position(|group| group.contains(flag)) {
            let follows_a_later_flag = FLAG_ORDER[rank + 1..].iter().any(|&later| qualifiers.has(later));
            self.check_order(!follows_a_later_flag && declared.is_before_storage(), span);
        }
        self.body.has_unreadable_places |= flag.intersects(Qualifier::WRITE_ONLY | Qualifier::EXPLICIT_INTERPOLATION);
    }

    fn check_order(&mut self, is_in_order: bool, span: Span) {
        if !is_in_order {
            self.require(Feature::AnyQualifierOrder, "this order of qualifiers", span);
        }
    }

    pub fn add_precision(&mut self, declared: &mut Declared, precision: Precision, span: Span) {
        self.ensure(
            declared.qualifiers.precision == Precision::None,
            span,
            format_args!("a declaration has one precision qualifier"),
        );
        declared.qualifiers.precision = precision;
    }

    /// One `name` or `name = value` of a `layout(…)`.
    pub fn add_layout(&mut self, declared: &mut Declared, name: Symbol, value: Option<ExprId>, span: Span) {
        let errors = self.diagnostics.error_count();
        self.apply_layout(declared, name, value, span);
        declared.has_refused_layout |=
            self.diagnostics.error_count() > errors || value.is_some_and(|it| self.ty(it) == Type::ERROR);
    }

    fn apply_layout(&mut self, declared: &mut Declared, name: Symbol, value: Option<ExprId>, span: Span) {
        let text = self.module.names.bytes(name);
        let Some(row) = LAYOUT_NAMES.get(text).or_else(|| LAYOUT_NAMES.get(&text.to_ascii_lowercase())) else {
            let diagnostic =
                Diagnostic::error(format!("unknown layout qualifier `{}`", self.name(name))).primary(span, "");
            return self.report(suggest(diagnostic, self.name(name), LAYOUT_NAMES.iter().map(|(known, _)| known)));
        };
        if !(self.allows(row.feature) && self.module.stage.is_in(row.stages)) {
            self.unavailable_layout(row, name, span);
        }
        let qualifiers = &mut declared.qualifiers;
        match (row.name, value) {
            (LayoutName::Value(key, most), Some(value)) => {
                let is_alignment =
                    matches!(key, Layout::Align | Layout::BufferReferenceAlign | Layout::DescriptorStride);
                match self.layout_value(name, value, 0..=most) {
                    Some(value) if is_alignment && !value.is_power_of_two() => {
                        self.declaration_error(name, span, "the value must be a power of two")
                    }
                    Some(value) => qualifiers.set(key, value),
                    None => {}
                }
            }
            (LayoutName::Count(setting, least), Some(value)) => {
                let value = self.layout_value(name, value, least..=i32::MAX as u32).unwrap_or(1);
                declared.state(Stated { setting, value, span });
            }
            (LayoutName::HeapOffset, Some(value)) => self.set_heap_offset(declared, name, value),
            (LayoutName::Value(..) | LayoutName::Count(..) | LayoutName::HeapOffset, None) => {
                self.declaration_error(name, span, "this layout qualifier needs `= value`")
            }
            (_, Some(_)) => self.declaration_error(name, span, "this layout qualifier takes no value"),
            (LayoutName::Flag(flag), None) if Qualifier::MATRIX_ORDER.contains(flag) => {
                qualifiers.flags = qualifiers.flags.difference(Qualifier::MATRIX_ORDER) | flag;
            }
            (LayoutName::Flag(flag), None) => qualifiers.flags |= flag,
            (LayoutName::Packing(packing), None) => declared.packing = Some(packing),
            (LayoutName::DriverPacking, None) if self.has_relaxed_rules() => {}
            (LayoutName::DriverPacking, None) => {
                self.declaration_error(name, span, "SPIR-V needs `std140`, `std430` or `scalar`")
            }
            (LayoutName::Format(format), None) => qualifiers.set(Layout::Format, format.0),
            (LayoutName::Role(role), None) => {
                let fits = declared.role.replace(role).is_none_or(|earlier| earlier == role);
                self.ensure(
                    fits,
                    span,
                    format_args!("a block is only one of a push constant, a shader record and a reference"),
                );
            }
            (LayoutName::Choice(setting, value), None) => declared.state(Stated { setting, value, span }),
        }
    }

    #[cold]
    fn unavailable_layout(&mut self, row: LayoutRow, name: Symbol, span: Span) {
        let what = format!("the layout qualifier `{}`", self.name(name));
        if self.require_stage(row.stages, &what, span) {
            self.require(row.feature, &what, span);
        }
    }

    fn layout_value(&mut self, name: Symbol, value: ExprId, range: std::ops::RangeInclusive<u32>) -> Option<u32> {
        let ty = self.ty(value);
        let constant =
            self.module.constant(value).filter(|_| ty.is_scalar() && self.traits(ty).contains(Traits::INTEGER));
        let found = constant.and_then(|it| u32::try_from(it[0].as_i64()).ok()).filter(|it| range.contains(it));
        if found.is_none() && ty != Type::ERROR {
            let rule = format!("the value must be a constant integer from {} to {}", range.start(), range.end());
            self.declaration_error(name, self.span(value), &rule);
        }
        found
    }
}
