//! Host types, in no particular language. Names are the shader's, and each printer makes identifiers of them.

use std::collections::{BTreeSet, HashMap};

use reflect::ScalarType;

#[derive(Default)]
pub(super) struct Model {
    /// Each distinct struct once, after those that it holds.
    pub structs: Vec<Struct>,
    /// For each struct, what any shader has to say of it.
    pub remarks: Vec<BTreeSet<String>>,
    indices: HashMap<Struct, usize>,
    pub shaders: Vec<Shader>,
}

pub(super) struct Shader {
    pub name: String,
    /// Every struct that it uses, each after those that it holds.
    pub structs: Vec<usize>,
    pub constants: Vec<Constant>,
}

pub(super) struct Constant {
    pub name: String,
    pub value: u64,
    pub about: String,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Struct {
    pub name: String,
    pub size: u64,
    /// The most that a field is aligned to, if the layout puts one where the host would not.
    pub packing: Option<u64>,
    /// By offset.
    pub fields: Vec<Field>,
    /// Whether it is only an array's element with the padding up to the next.
    pub is_wrapper: bool,
    /// The element of an unsized array that starts where the struct ends.
    pub tail: Option<Field>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Field {
    pub name: String,
    pub offset: u64,
    pub size: u64,
    pub ty: Type,
    /// What it is in the shader.
    pub about: String,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Type {
    /// An integer, `F32`, `F64`, or `Bool` for a word that is 0 or 1.
    Scalar(ScalarType),
    Array(Box<Type>, u64),
    Struct(usize),
    /// One of the user's own.
    Mapped(String),
}

/// What a struct's declaration lists.
pub(super) enum Part<'a> {
    Field(&'a Field),
    /// This many bytes.
    Padding(u64),
}

impl Model {
    /// The index of the struct, which is new unless an equal one is there.
    pub fn add(&mut self, structure: Struct) -> usize {
        *self.indices.entry(structure).or_insert_with_key(|structure| {
            self.structs.push(structure.clone());
            self.remarks.push(BTreeSet::new());
            self.structs.len() - 1
        })
    }
}

impl Struct {
    /// The fields and the gaps between them, each with the name that it would like.
    pub fn parts(&self) -> Vec<(String, Part<'_>)> {
        let padding =
            |start: u64, end: u64| (start < end).then(|| (format!("_pad{start}"), Part::Padding(end - start)));
        let mut parts = Vec::new();
        let mut end = 0;
        for field in &self.fields {
            parts.extend(padding(end, field.offset));
            parts.push((field.name.clone(), Part::Field(field)));
            end = field.offset + field.size;
        }
        parts.extend(padding(end, self.size));
        parts
    }
}
