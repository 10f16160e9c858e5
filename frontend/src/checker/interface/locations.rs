//! Finds declarations that claim the same location, or the same bytes of an atomic counter buffer.

use std::ops::Range;

use hir::layout::{locations, member_locations, per_vertex_type};
use hir::{Layout, Member, Qualifier, ScalarType, Span, Stage, Storage, Type, TypeKind, Variable, VariableId};
use rustc_hash::FxHashMap;

use super::ranges::TakenRanges;
use super::uses::Uses;
use crate::checker::context::Context;
use crate::checker::context::traits::Traits;
use crate::tables::limits::Limit;

/// How many components a location has.
const COMPONENTS: u32 = 4;
const COMPONENT_BITS: u32 = 32;
const COUNTER_BYTES: u32 = 4;

/// What inputs or outputs that share a location must have in common.
const INTERPOLATION: Qualifier = Qualifier::FLAT.union(Qualifier::NO_PERSPECTIVE).union(Qualifier::AUXILIARY);

#[derive(Default)]
pub(crate) struct Locations {
    /// In the order of their first locations.
    claims: Vec<Claim>,
    /// The most locations in one claim.
    longest_claim: u32,
    /// `gl_FragColor` and its kin, and those that hold an array whose size follows from its use.
    waiting: Vec<(Storage, Member)>,
    /// Payloads and the like, which built-in functions name by location.
    exchanged: FxHashMap<(Storage, u32), VariableId>,
    /// For each binding, where its next atomic counter goes.
    next_counter: FxHashMap<u32, u32>,
    counters: FxHashMap<u32, TakenRanges>,
}

struct Claim {
    space: Storage,
    locations: Range<u32>,
    components: Range<u32>,
    /// A `dvec3` leaves the upper half of its second location free.
    last_is_half: bool,
    index: u32,
    scalar: Option<ScalarType>,
    interpolation: Qualifier,
    span: Span,
}

impl Claim {
    fn leaves_room_for(&self, other: &Claim) -> bool {
        self.last_is_half && other.locations.start + 1 == self.locations.end && other.components.start >= COMPONENTS / 2
    }
}

fn overlap(a: &Range<u32>, b: &Range<u32>) -> bool {
    a.start < b.end && b.start < a.end
}

impl Locations {
    pub fn claim_locations(&mut self, cx: &mut Context, variable: &Variable) {
        let ty = per_vertex_type(&cx.module, variable);
        if variable.qualifiers.get(Layout::Location).is_some() {
            self.claim(
                cx,
                variable.storage,
                &Member { name: variable.name, span: variable.span, ty, qualifiers: variable.qualifiers.clone() },
            );
        } else if matches!(variable.storage, Storage::Input | Storage::Output) && cx.is_block(ty) {
            for member in cx.module.types.members(ty).to_vec() {
                self.claim(cx, variable.storage, &member);
            }
        }
    }

    pub fn note_exchanged(&mut self, cx: &Context, id: VariableId) {
        let Variable { storage, ref qualifiers, .. } = cx.module.variables[id];
        if !matches!(storage, Storage::Input | Storage::Output | Storage::Uniform)
            && let Some(location) = qualifiers.get(Layout::Location)
        {
            self.exchanged.entry((storage, location)).or_insert(id);
        }
    }

    /// The first variable at this location that has one of these storage qualifiers.
    pub fn exchanged_at(&self, storages: &[Storage], location: u32) -> Option<VariableId> {
        let found = storages.iter().filter_map(|&storage| self.exchanged.get(&(storage, location)));
        found.copied().min_by_key(|id| id.index())
    }

    /// Once every array has its size, and every use is known.
    pub fn finish(&mut self, cx: &mut Context, uses: &mut Uses) {
        let (built_ins, declared): (Vec<_>, Vec<_>) =
            std::mem::take(&mut self.waiting).into_iter().partition(|it| cx.is_builtin_name(it.1.name));
        for (storage, part) in &declared {
            self.claim_now(cx, *storage, part);
        }
        for (_, color) in &built_ins {
            self.claim_built_in_color(cx, uses, color);
        }
    }

    /// A shader that uses `gl_FragColor` may declare other outputs there, as long as it leaves them alone.
    fn claim_built_in_color(&mut self, cx: &mut Context, uses: &mut Uses, color: &Member) {
        let mut outputs = cx.module.globals.clone();
        outputs.retain(|&id| cx.module.variables[id].storage == Storage::Output);
        let (used, unused): (Vec<_>, Vec<_>) = outputs.into_iter().partition(|&id| uses.has_named(cx, id, None));
        let mut used = used.iter().map(|&id| &cx.module.variables[id]);
        if !used.clone().any(|output| output.name == color.name) {
            return;
        }
        let is_own =
            |it: &&Variable| !cx.is_builtin_name(it.name) && it.qualifiers.get(Layout::RawDecoration).is_none();
        if let Some(own) = used.find(is_own)
            && color.qualifiers.get(Layout::Index).is_none()
        {
            let text = format!("a shader cannot use both `{}` and `{}`", cx.name(color.name), cx.name(own.name));
            return cx.conflict(text, color.span, own.span);
        }
        let end = member_locations(&cx.module.types, color);
        for id in unused {
            let variable = &mut cx.module.variables[id];
            if variable.qualifiers.get(Layout::Location).is_some_and(|it| it < end) {
                (variable.storage, variable.qualifiers) = (Storage::Private, Default::default());
                self.claims.retain(|claim| claim.span != variable.span);
            }
        }
        self.claim_now(cx, Storage::Output, color);
    }

    fn claim(&mut self, cx: &mut Context, storage: Storage, part: &Member) {
        let is_built_in_color = cx.module.stage == Stage::Fragment && cx.is_builtin_name(part.name);
        if is_built_in_color || cx.traits(part.ty).contains(Traits::UNSIZED) {
            self.waiting.push((storage, part.clone()));
        } else {
            self.claim_now(cx, storage, part);
        }
    }

    fn claim_now(&mut self, cx: &mut Context, storage: Storage, part: &Member) {
        let Some(first) = part.qualifiers.get(Layout::Location) else { return };
        let types = &cx.module.types;
        let element = types.innermost(part.ty);
        let (space, count) = match storage {
            Storage::Input | Storage::Output | Storage::TileImage => (storage, member_locations(types, part)),
            Storage::Uniform => (storage, locations(types, part.ty) / locations(types, element).max(1)),
            Storage::IncomingRayPayload => (Storage::RayPayload, 1),
            Storage::IncomingCallableData => (Storage::CallableData, 1),
            _ => (storage, 1),
        };
        let claim = Claim {
            space,
            locations: first..first.saturating_add(count),
            components: if matches!(space, Storage::Input | Storage::Output) {
                claimed_components(cx, part, element)
            } else {
                0..COMPONENTS
            },
            last_is_half: part.ty.numeric().is_some_and(|it| (it.scalar.bits(), it.columns, it.rows) == (64, 1, 3)),
            index: part.qualifiers.get(Layout::Index).unwrap_or(0),
            scalar: match cx.module.types.kind(element) {
                TypeKind::Image(image) => Some(image.sampled),
                _ => cx.module.types.scalar_of(element),
            },
            interpolation: part.qualifiers.flags & INTERPOLATION,
            span: part.span,
        };
        let stage = cx.module.stage;
        // On the desktop glslang lets an array run past the limit.
        let checked = if cx.is_es() { claim.locations.end.saturating_sub(1) } else { claim.locations.start };
        if (stage, space) == (Stage::Fragment, Storage::Output)
            && checked >= cx.options.limits.get(Limit::MaxDrawBuffers) as u32
        {
            cx.declaration_error(part.name, part.span, "the location is not below `gl_MaxDrawBuffers`");
        }
        let may_alias = (stage, space) == (Stage::Vertex, Storage::Input) && !cx.is_es() && !cx.is_for_vulkan();
        let starting_before = |end: u32| self.claims.partition_point(|it| it.locations.start < end);
        let near = starting_before(first.saturating_sub(self.longest_claim))..starting_before(claim.locations.end);
        match self.claims[near].iter().find_map(|earlier| Some((earlier, clash(earlier, &claim)?))) {
            Some((earlier, text)) if !may_alias => {
                cx.conflict(format!("location {} {text}", first.max(earlier.locations.start)), part.span, earlier.span)
            }
            _ => {
                let position = starting_before(first.saturating_add(1));
                self.longest_claim = self.longest_claim.max(count);
                self.claims.insert(position, claim);
            }
        }
    }

    /// `layout(binding = 0, offset = 8) uniform atomic_uint;`
    pub fn set_next_counter(&mut self, cx: &mut Context, binding: u32, offset: u32, span: Span) {
        let exists = cx.is_for_vulkan() || binding < cx.options.limits.get(Limit::MaxAtomicCounterBindings) as u32;
        cx.ensure(exists, span, format_args!("`binding` is not below `gl_MaxAtomicCounterBindings`"));
        self.next_counter.insert(binding, offset);
    }

    pub fn place_counter(&mut self, cx: &mut Context, variable: &mut Variable) {
        let Variable { name, span, ty, .. } = *variable;
        let bindings = cx.options.limits.get(Limit::MaxAtomicCounterBindings) as u32;
        let is_relaxed = cx.is_for_vulkan();
        if !is_relaxed && cx.traits(ty).contains(Traits::STRUCT) {
            return cx.declaration_error(name, span, "a struct cannot hold an atomic counter");
        }
        if !is_relaxed && variable.qualifiers.get(Layout::Location).is_some() {
            return cx.declaration_error(name, span, "an atomic counter has no `location`");
        }
        let Some(binding) = variable
            .qualifiers
            .get(Layout::Binding)
            .or((is_relaxed || cx.is_opengl() && !cx.is_es()).then_some(0))
            .filter(|&it| is_relaxed || it < bindings)
        else {
            return cx.declaration_error(
                name,
                span,
                "an atomic counter needs a `binding` below `gl_MaxAtomicCounterBindings`",
            );
        };
        let next = self.next_counter.entry(binding).or_default();
        let offset = variable.qualifiers.get(Layout::Offset).unwrap_or(*next);
        let bytes = offset..offset.saturating_add(locations(&cx.module.types, ty).saturating_mul(COUNTER_BYTES));
        *next = bytes.end;
        variable.qualifiers.set(Layout::Offset, offset);
        if !offset.is_multiple_of(COUNTER_BYTES) || cx.has_unsized_dimension(ty) {
            cx.declaration_error(name, span, "an atomic counter needs a size, and an offset that is a multiple of 4");
        }
        if let Err(earlier) = self.counters.entry(binding).or_default().take(bytes, span) {
            cx.conflict(format!("two atomic counters share offset {offset}"), span, earlier);
        }
    }
}

fn claimed_components(cx: &mut Context, part: &Member, element: Type) -> Range<u32> {
    let vector = element.numeric().filter(|shape| !shape.is_matrix());
    let (width, size) =
        vector.map_or((1, COMPONENTS), |shape| (shape.scalar.bits().div_ceil(COMPONENT_BITS), shape.rows));
    let Some(first) = part.qualifiers.get(Layout::Component) else { return 0..width * size };
    if vector.is_none() || first % width != 0 || first + width * size > COMPONENTS {
        cx.declaration_error(
            part.name,
            part.span,
            "`component` is for a scalar or vector that fits in the rest of its location",
        );
    }
    first..first + width * size
}

fn clash(a: &Claim, b: &Claim) -> Option<&'static str> {
    // A tile image reads the output at its location.
    let reads_output =
        matches!((a.space, b.space), (Storage::TileImage, Storage::Output) | (Storage::Output, Storage::TileImage));
    // Signed and unsigned integers of one width may share a location.
    let kind =
        |claim: &Claim| (claim.scalar.map(|it| if reads_output { it } else { it.to_signed() }), claim.interpolation);
    if !(a.space == b.space || reads_output) || !overlap(&a.locations, &b.locations) || a.index != b.index {
        None
    } else if !reads_output && overlap(&a.components, &b.components) && !a.leaves_room_for(b) && !b.leaves_room_for(a) {
        Some("is used twice")
    } else {
        (kind(a) != kind(b)).then_some("is shared by variables that differ in component type or interpolation")
    }
}
