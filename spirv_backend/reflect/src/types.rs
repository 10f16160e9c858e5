//! Describes types, and gathers the structs among them in one table.

use std::hash::{Hash, Hasher};

use ir::interface::{Declaration, Measures, Translated};
use ir::spv::Op;
use ir::{Module, limits};
use rustc_hash::{FxHashMap, FxHashSet, FxHasher};

use crate::padding::Alignments;
use crate::{BaseType, Dimension, Error, Member, Qualifiers, Struct, Type};

pub(crate) struct Types<'a> {
    pub module: &'a Module,
    pub translated: &'a Translated,
    measures: Measures<'a>,
    pub structs: Vec<Struct>,
    indices: FxHashMap<ir::Type, usize>,
    /// For each of `structs`, once it is described.
    alignments: Vec<Option<Alignments>>,
    /// Structs that only a reference has named so far. References can form cycles, so they are not followed at once.
    referenced: Vec<ir::Type>,
    declared_alignments: FxHashMap<ir::Type, u32>,
    bool_members: FxHashSet<(ir::Type, u32)>,
    is_in_uniform_block: bool,
    depth: usize,
}

impl<'a> Types<'a> {
    pub fn new(module: &'a Module, translated: &'a Translated, measures: Measures<'a>) -> Self {
        Types {
            module,
            translated,
            measures,
            structs: Vec::new(),
            indices: FxHashMap::default(),
            alignments: Vec::new(),
            referenced: Vec::new(),
            declared_alignments: module.source_facts.alignments.iter().copied().collect(),
            bool_members: module.source_facts.bool_members.iter().copied().collect(),
            is_in_uniform_block: false,
            depth: 0,
        }
    }

    pub fn into_structs(mut self) -> Result<Vec<Struct>, Error> {
        while let Some(structure) = self.referenced.pop() {
            self.describe_struct(structure)?;
        }
        Ok(self.structs)
    }

    /// Adds the structs of a resource to the table.
    pub fn describe_resource(&mut self, ty: ir::Type, is_uniform_block: bool) -> Result<(), Error> {
        self.is_in_uniform_block = is_uniform_block;
        self.describe(ty)?;
        self.is_in_uniform_block = false;
        Ok(())
    }

    pub fn describe(&mut self, ty: ir::Type) -> Result<Type, Error> {
        let module = self.module;
        let (array, element) = self.measures.dimensions(ty);
        let pointee = module.pointee(element);
        let named = pointee.unwrap_or(element);
        let structure = (module[named].op == Op::TypeStruct).then(|| self.index_of(named));
        match (structure, pointee) {
            (Some(index), None) => {
                self.describe_struct(named)?;
                // A stride tells what the offsets alone leave open.
                if let Some(&Dimension { stride: Some(stride), .. }) = array.last() {
                    self.structs[index].padded_size = Some(stride.into());
                }
            }
            (Some(_), Some(_)) => self.referenced.push(named),
            (None, _) => {}
        }
        let is_reference = module.storage_class(element).is_some();
        Ok(Type { name: BaseType::of(module, named), array, structure, is_reference })
    }

    pub fn text_name(&self, global: ir::Value) -> Option<String> {
        self.translated.names.get(&global).cloned()
    }

    fn index_of(&mut self, structure: ir::Type) -> usize {
        *self.indices.entry(structure).or_insert_with(|| {
            let name = self.module.name(structure).unwrap_or_default();
            let text_name = self.translated.names.get(&structure.value()).cloned();
            self.structs.push(Struct { name, text_name, ..Struct::default() });
            self.alignments.push(None);
            self.structs.len() - 1
        })
    }

    fn describe_struct(&mut self, structure: ir::Type) -> Result<(), Error> {
        let index = self.indices[&structure];
        if self.alignments[index].is_some() {
            return Ok(());
        }
        if self.depth == limits::STRUCT_DEPTH.max {
            return Err(Error(format!("structs are nested more than {} deep", self.depth)));
        }
        self.depth += 1;
        let mut members = Vec::new();
        let mut shape = FxHasher::default();
        for (position, declaration) in (0..).zip(Declaration::of_members(self.module, structure)) {
            let member = self.describe_member(declaration, (structure, position))?;
            member.shape(&self.structs).hash(&mut shape);
            members.push(member);
        }
        self.depth -= 1;

        let end = |member: &Member| Some(member.size?.saturating_add(member.offset?.into()));
        let size = members.iter().try_fold(0, |size, member| Some(end(member)?.max(size)));
        let alignments = Alignments::of_struct(&members, |nested| self.alignments[nested]);
        let alignment = match self.declared_alignments.get(&structure) {
            Some(&declared) => declared.into(),
            None => alignments.strictest(self.is_in_uniform_block),
        };
        self.alignments[index] = Some(alignments);
        let described = &mut self.structs[index];
        described.size = size;
        described.padded_size = size.and_then(|size| size.checked_next_multiple_of(alignment));
        described.members = members;
        described.shape = shape.finish();
        Ok(())
    }

    fn describe_member(&mut self, declaration: Declaration, key: (ir::Type, u32)) -> Result<Member, Error> {
        let ty = self.describe(declaration.ty)?;
        Ok(Member {
            size: declaration.offset.and_then(|_| self.size(&ty, &declaration)),
            name: declaration.name,
            text_name: self.translated.member_names.get(&key).cloned(),
            ty,
            offset: declaration.offset,
            matrix_stride: declaration.matrix_stride,
            qualifiers: declaration.qualifiers,
            declared_bool: self.bool_members.contains(&key),
        })
    }

    fn size(&self, ty: &Type, member: &Declaration) -> Option<u64> {
        if let Some(Dimension { length, stride, .. }) = ty.array.first() {
            return Some(length.value.unwrap_or(0).saturating_mul((*stride)?.into()));
        }
        match ty.name {
            _ if ty.is_reference => Some(size_of::<u64>() as u64),
            BaseType::Numeric(matrix) if matrix.is_matrix() => {
                let has_rows = member.qualifiers.contains(Qualifiers::ROW_MAJOR);
                let vectors = if has_rows { matrix.rows } else { matrix.columns };
                Some(u64::from(vectors) * u64::from(member.matrix_stride?))
            }
            BaseType::Numeric(vector) => Some(u64::from(vector.scalar.stored_bytes()) * u64::from(vector.rows)),
            _ => self.structs[ty.structure?].size,
        }
    }
}

/// What is left of a type without its names, and without what a reference points to.
#[derive(Hash, PartialEq)]
enum Shape<'a> {
    Reference,
    Struct(u64),
    Plain(&'a BaseType),
}

impl Type {
    /// Equal for types that differ at most in names, and in what a reference points to.
    pub(crate) fn shape<'a>(&'a self, structs: &[Struct]) -> impl Hash + PartialEq + use<'a> {
        let array: Vec<_> = self.array.iter().map(|dimension| (dimension.length.value, dimension.stride)).collect();
        let element = match self.structure {
            _ if self.is_reference => Shape::Reference,
            Some(index) => Shape::Struct(structs[index].shape),
            None => Shape::Plain(&self.name),
        };
        (array, element)
    }
}

impl Member {
    pub(crate) fn shape<'a>(&'a self, structs: &[Struct]) -> impl Hash + PartialEq + use<'a> {
        (self.ty.shape(structs), self.offset, self.matrix_stride, self.qualifiers.contains(Qualifiers::ROW_MAJOR))
    }
}
