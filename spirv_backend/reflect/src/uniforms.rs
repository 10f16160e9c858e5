//! Lists the default uniform block as OpenGL would: one entry for each name that `glGetUniformLocation` takes.

use ir::interface::OpenGlFacts;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{BaseType, Dimension, Error, Member, Reflection, Struct, Subroutine, Type, Uniform};

const DEFAULT_BLOCK: &str = "gl_DefaultUniformBlock";

/// Arrays of structs can multiply a short text's names without bound. This is far above any device's limits.
const MOST_UNIFORMS: usize = 1 << 16;

pub(crate) fn add_to(reflection: &mut Reflection, facts: &OpenGlFacts) -> Result<(), Error> {
    reflection.subroutines =
        facts.subroutines.iter().map(|(name, index)| Subroutine { name: name.clone(), index: *index }).collect();
    let Reflection { descriptors, structs, .. } = &*reflection;
    let Some(descriptor) = descriptors.iter().position(|it| it.name == DEFAULT_BLOCK) else { return Ok(()) };
    let Some(block) = descriptors[descriptor].ty.structure else { return Ok(()) };
    let initializers: FxHashMap<_, _> = facts.initializers.iter().map(|(name, values)| (name, &values[..])).collect();
    let handles = descriptors.iter().map(|it| without_indices(&it.name)).collect();
    let mut lister = Lister { structs, descriptor, handles, initial: &[], room: MOST_UNIFORMS, uniforms: Vec::new() };
    for member in &structs[block].members {
        lister.initial = initializers.get(&member.name).copied().unwrap_or_default();
        lister.add(member.name.clone(), member, &member.ty.array, member.offset.unwrap_or(0).into())?;
    }
    reflection.uniforms = lister.uniforms;
    Ok(())
}

fn without_indices(name: &str) -> String {
    name.split(['[', ']']).step_by(2).collect()
}

struct Lister<'a> {
    structs: &'a [Struct],
    descriptor: usize,
    /// A sampler that was taken out of a struct leaves a member behind, which is no uniform.
    handles: FxHashSet<String>,
    /// What is left of the current variable's initializer.
    initial: &'a [String],
    room: usize,
    uniforms: Vec<Uniform>,
}

impl Lister<'_> {
    /// Adds the part of `member` that still has these dimensions.
    fn add(&mut self, name: String, member: &Member, dimensions: &[Dimension], offset: u64) -> Result<(), Error> {
        match (dimensions, member.ty.structure) {
            ([] | [_], None) => self.add_leaf(name, member, dimensions, offset),
            ([], Some(structure)) => self.structs[structure].members.iter().try_for_each(|inner| {
                let offset = offset + u64::from(inner.offset.unwrap_or(0));
                self.add(format!("{name}.{}", inner.name), inner, &inner.ty.array, offset)
            }),
            ([outer, inner @ ..], _) => (0..outer.length.value.unwrap_or(0)).try_for_each(|index| {
                self.add(
                    format!("{name}[{index}]"),
                    member,
                    inner,
                    offset + index * u64::from(outer.stride.unwrap_or(0)),
                )
            }),
        }
    }

    fn add_leaf(&mut self, name: String, member: &Member, dimensions: &[Dimension], offset: u64) -> Result<(), Error> {
        self.room =
            self.room.checked_sub(1).ok_or_else(|| Error(format!("there are more than {MOST_UNIFORMS} uniforms")))?;
        let BaseType::Numeric(numeric) = member.ty.name else { return Ok(()) };
        if name.contains('.') && self.handles.contains(&without_indices(&name)) {
            return Ok(());
        }
        let length = dimensions.first().and_then(|it| it.length.value).unwrap_or(1);
        let scalars = length.saturating_mul(numeric.components().into()).min(self.initial.len() as u64);
        let (initial, rest) = self.initial.split_at(scalars as usize);
        self.initial = rest;
        let ty = Type { array: dimensions.to_vec(), ..member.ty.clone() };
        let (descriptor, matrix_stride) = (self.descriptor, member.matrix_stride);
        self.uniforms.push(Uniform { name, ty, descriptor, offset, matrix_stride, initial: initial.to_vec() });
        Ok(())
    }
}
