//! Holds the stages of one pipeline against each other, by Vulkan's rules for interface matching.

use std::fmt;

use spirv::ExecutionModel;

use crate::{
    BaseType, Descriptor, DescriptorType, EntryPoint, Image, ImageClass, Member, Origin, PushConstants, Qualifiers,
    Reflection, SlotKind, StageVariable, Type,
};

/// The stages that pass variables on, in the order in which they run.
const GRAPHICS_STAGES: [ExecutionModel; 7] = [
    ExecutionModel::Vertex,
    ExecutionModel::TessellationControl,
    ExecutionModel::TessellationEvaluation,
    ExecutionModel::Geometry,
    ExecutionModel::MeshNV,
    ExecutionModel::MeshEXT,
    ExecutionModel::Fragment,
];

/// A disagreement between two stages.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Mismatch {
    /// The name of the module in which it shows: the later stage's.
    pub module: String,
    /// What disagrees, and with which module.
    pub text: String,
    /// The declaration in which it shows, and then the one that it disagrees with, if there is one.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub declarations: Vec<Declared>,
}

/// A declaration that a [`Mismatch`] is about.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Declared {
    /// The position of its module among those that were checked.
    pub module: usize,
    /// What it declares.
    pub kind: DeclaredAs,
    /// As the reflection names it.
    pub name: String,
}

/// What a [`Declared`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DeclaredAs {
    /// A stage's input.
    Input,
    /// A stage's output.
    Output,
    /// A descriptor.
    Resource,
    /// A block of push constants.
    PushConstants,
}

/// A [`Mismatch`] without its module.
type Finding = (String, Vec<Declared>);

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.module, self.text)
    }
}

/// One entry point of one module.
#[derive(Clone, Copy)]
struct Stage<'a> {
    name: &'a str,
    module: &'a Reflection,
    /// Of the module among the modules.
    position: usize,
    index: usize,
}

impl<'a> Stage<'a> {
    fn entry(self) -> &'a EntryPoint {
        &self.module.entry_points[self.index]
    }

    fn rank(self) -> Option<usize> {
        GRAPHICS_STAGES.iter().position(|&stage| stage == self.entry().stage)
    }

    fn descriptors(self) -> impl Iterator<Item = &'a Descriptor> + Clone {
        self.module.descriptors.iter().filter(move |descriptor| descriptor.used_by.contains(&self.index))
    }

    fn members(self, ty: &Type) -> &'a [Member] {
        ty.structure.map_or(&[], |index| &self.module.structs[index].members)
    }

    fn push_constants(self) -> Option<&'a PushConstants> {
        self.module.push_constants.iter().find(|block| block.used_by.contains(&self.index))
    }

    fn declared(self, kind: DeclaredAs, name: &str) -> Declared {
        Declared { module: self.position, kind, name: name.to_owned() }
    }

    /// As in `vec3 normal`.
    fn declaration(self, ty: &Type, name: &str) -> String {
        format!("`{}`", format!("{} {name}", self.module.type_text(ty)).trim_end())
    }
}

/// Finds inputs that the stage before does not provide, and bindings or push constants on which stages disagree.
/// `modules` are the pipeline's modules in any order, each with a name for the messages. What is unused is not checked.
pub fn check_pipeline(modules: &[(&str, &Reflection)]) -> Vec<Mismatch> {
    let mut stages = Vec::new();
    for (position, &(name, module)) in modules.iter().enumerate() {
        stages.extend((0..module.entry_points.len()).map(|index| Stage { name, module, position, index }));
    }
    stages.sort_by_key(|stage| stage.rank());
    let mut mismatches = Vec::new();
    for (position, &stage) in stages.iter().enumerate() {
        let mut report =
            |(text, declarations)| mismatches.push(Mismatch { module: stage.name.into(), text, declarations });
        if let Some(&before) = stages[..position].last().filter(|before| before.rank().is_some()) {
            if before.rank() == stage.rank() {
                let text = format!("the pipeline already has a {:?} stage, in {}", stage.entry().stage, before.name);
                report((text, Vec::new()));
            } else {
                let inputs = stage.entry().inputs.iter().filter(|input| input.used);
                inputs.filter_map(|input| check_input(stage, input, before)).for_each(&mut report);
            }
        }
        for &other in &stages[..position] {
            stage.descriptors().filter_map(|descriptor| check_binding(stage, descriptor, other)).for_each(&mut report);
            stage.descriptors().filter_map(|descriptor| check_slot(stage, descriptor, other)).for_each(&mut report);
            check_push_constants(stage, other).into_iter().for_each(&mut report);
        }
    }
    mismatches
}

fn check_push_constants(stage: Stage<'_>, other: Stage<'_>) -> Option<Finding> {
    let (ours, theirs) = (stage.push_constants()?, other.push_constants()?);
    let text = check_members((stage, stage.members(&ours.ty)), (other, other.members(&theirs.ty)))?;
    let kind = DeclaredAs::PushConstants;
    let declarations = vec![stage.declared(kind, &ours.name), other.declared(kind, &theirs.name)];
    Some((format!("the push constants have {text}"), declarations))
}

fn check_input(stage: Stage<'_>, input: &StageVariable, before: Stage<'_>) -> Option<Finding> {
    let location = input.location?;
    let outputs = before.entry().outputs.iter();
    let here = outputs.filter(|output| (output.location, output.component) == (input.location, input.component));
    let lone_qualifier = |output: &StageVariable| {
        ((input.qualifiers ^ output.qualifiers) & (Qualifiers::PATCH | Qualifiers::PER_PRIMITIVE)).words().next()
    };
    let has_type = |output: &StageVariable| {
        output.ty.shape(&before.module.structs) == input.ty.shape(&stage.module.structs)
            || is_longer_vector(&output.ty, &input.ty)
    };
    if here.clone().any(|output| has_type(output) && lone_qualifier(output).is_none()) {
        return None;
    }
    let ours = stage.declaration(&input.ty, &input.name);
    let place = match input.component {
        0 => format!("location {location}"),
        component => format!("location {location}, component {component}"),
    };
    let mut declarations = vec![stage.declared(DeclaredAs::Input, &input.name)];
    let Some(output) = here.clone().next() else {
        let text = format!("the input {ours} is at {place}, where no output of {} starts", before.name);
        return Some((text, declarations));
    };
    declarations.push(before.declared(DeclaredAs::Output, &output.name));
    let (theirs, other) = (before.declaration(&output.ty, &output.name), before.name);
    let text = match lone_qualifier(output) {
        Some(qualifier) if has_type(output) => {
            format!("of the input {ours} and the output {theirs} of {other}, at {place}, only one is {qualifier}")
        }
        _ => format!("the input {ours} is at {place}, where {other} has the output {theirs}"),
    };
    Some((text, declarations))
}

fn both_resources((stage, ours): (Stage<'_>, &Descriptor), (other, theirs): (Stage<'_>, &Descriptor)) -> Vec<Declared> {
    vec![stage.declared(DeclaredAs::Resource, &ours.name), other.declared(DeclaredAs::Resource, &theirs.name)]
}

/// With `maintenance4`, which is part of Vulkan 1.3, an input vector may leave out the last components of an output.
fn is_longer_vector(output: &Type, input: &Type) -> bool {
    let vector = |ty: &Type| match ty.name {
        BaseType::Numeric(shape) if ty.array.is_empty() && shape.columns == 1 && shape.rows > 1 => Some(shape),
        _ => None,
    };
    let (Some(output), Some(input)) = (vector(output), vector(input)) else { return false };
    output.scalar == input.scalar && output.rows > input.rows
}

/// A stage may alias a binding, so it is enough for one of `other`'s declarations to agree.
fn check_binding(stage: Stage<'_>, ours: &Descriptor, other: Stage<'_>) -> Option<Finding> {
    let clash = |theirs: &Descriptor| {
        let describe = |stage: Stage<'_>, descriptor: &Descriptor| {
            format!("the {} {}", descriptor.descriptor_type, stage.declaration(&descriptor.ty, &descriptor.name))
        };
        let counts_differ = ours.count.zip(theirs.count).is_some_and(|(ours, theirs)| ours != theirs);
        if counts_differ || !can_share(ours, theirs) {
            return Some(format!(
                "is {}, but in {} it is {}",
                describe(stage, ours),
                other.name,
                describe(other, theirs)
            ));
        }
        check_members((stage, stage.members(&ours.ty)), (other, other.members(&theirs.ty)))
            .map(|text| format!("has {text}"))
    };
    // They are checked as push constants.
    if ours.origin == Some(Origin::PushConstants) {
        return None;
    }
    let same_binding = other.descriptors().filter(|theirs| (theirs.set, theirs.binding) == (ours.set, ours.binding));
    let clashes: Vec<String> = same_binding.clone().map(clash).collect::<Option<_>>()?;
    let text = format!("set {}, binding {} {}", ours.set, ours.binding, clashes.first()?);
    Some((text, both_resources((stage, ours), (other, same_binding.clone().next()?))))
}

/// The stages of an OpenGL program share their slots, and each translation saw only its own resources.
fn check_slot(stage: Stage<'_>, ours: &Descriptor, other: Stage<'_>) -> Option<Finding> {
    use SlotKind::{ImageUnit, StorageBuffer, TextureUnit, UniformBuffer};
    let slot = ours.slot.filter(|slot| matches!(slot.kind, UniformBuffer | StorageBuffer | TextureUnit | ImageUnit))?;
    let end = |descriptor: &Descriptor, first: u32| u64::from(first).saturating_add(descriptor.count.unwrap_or(1));
    other.descriptors().find_map(|theirs| {
        let their_slot = theirs.slot.filter(|their_slot| their_slot.kind == slot.kind)?;
        let is_same = (ours.set, ours.binding, &ours.origin) == (theirs.set, theirs.binding, &theirs.origin);
        let overlaps = u64::from(slot.index) < end(theirs, their_slot.index)
            && u64::from(their_slot.index) < end(ours, slot.index);
        let disagrees = if is_same { slot != their_slot } else { overlaps };
        let (name, their_name) = (&ours.name, &theirs.name);
        disagrees.then(|| {
            let text =
                format!("`{name}` has {slot}, and in {} `{their_name}` has {their_slot}; use --slot", other.name);
            (text, both_resources((stage, ours), (other, theirs)))
        })
    })
}

/// Whether one descriptor can serve both. A combined image sampler can also be used as its image or its sampler.
fn can_share(a: &Descriptor, b: &Descriptor) -> bool {
    use DescriptorType::{CombinedImageSampler, SampledImage, Sampler};
    let image = |descriptor: &Descriptor| match descriptor.ty.name {
        BaseType::Image(image) => Some(Image { class: ImageClass::Texture, shadow: false, ..image }),
        _ => None,
    };
    match (a.descriptor_type, b.descriptor_type) {
        (Sampler, CombinedImageSampler) | (CombinedImageSampler, Sampler) => true,
        (CombinedImageSampler | SampledImage, CombinedImageSampler | SampledImage) => image(a) == image(b),
        (kind, other_kind) => kind == other_kind && image(a) == image(b),
    }
}

/// The first two members that share bytes and are not alike. A stage may leave out members that it does not need.
fn check_members((stage, ours): (Stage<'_>, &[Member]), (other, theirs): (Stage<'_>, &[Member])) -> Option<String> {
    let bytes = |member: &Member| {
        let start = u64::from(member.offset.unwrap_or(0));
        start..start.saturating_add(member.size.unwrap_or(0).max(1))
    };
    let mut theirs: Vec<_> = theirs.iter().collect();
    theirs.sort_by_key(|member| member.offset);
    ours.iter().find_map(|member| {
        let range = bytes(member);
        let found = theirs.get(theirs.partition_point(|theirs| bytes(theirs).end <= range.start))?;
        if bytes(found).start >= range.end || found.shape(&other.module.structs) == member.shape(&stage.module.structs)
        {
            return None;
        }
        let (ours, theirs) = (stage.declaration(&member.ty, &member.name), other.declaration(&found.ty, &found.name));
        let offsets = (range.start, bytes(found).start);
        let layout = if offsets.0 == offsets.1 && member.ty.name == found.ty.name {
            ", with another length or layout"
        } else {
            ""
        };
        Some(format!("{ours} at offset {}, but {} has {theirs} at offset {}{layout}", offsets.0, other.name, offsets.1))
    })
}
