//! Pointers, and loads and stores through them. What is stored in another form than its values goes part by part.

use std::rc::Rc;

use ir::spv::{Op, StorageClass};
use ir::{Type, Value};
use naga::{AddressSpace, Expression, Scalar};

use super::resources::Variable;
use super::stored::{Form, Stored};
use super::usage::{halves, is_handle};
use super::words::WordPlace;
use super::{Body, Expr};
use crate::{Error, Result};

/// How many parts one load, store or copy may go through.
pub(super) const MAX_PARTS: usize = 1 << 14;

/// What a pointer leads to.
#[derive(Clone)]
pub(super) enum Place {
    /// Memory that holds the value as it is.
    Plain(Expr),
    Stored(Expr, Rc<Stored>),
    /// An array of buffers, each stored so.
    Buffers(Expr, Rc<Stored>),
    /// A column of a matrix that is stored as these rows.
    Column(Expr, Rc<Stored>, Index),
    Words(WordPlace),
    /// No memory, but the value itself: an input, a texture or a sampler.
    Value(Expr),
}

#[derive(Clone, Copy)]
pub(super) enum Index {
    /// It is in range.
    Fixed(u32),
    Computed(Expr, Scalar),
}

impl Body<'_, '_> {
    pub fn place(&mut self, pointer: Value) -> Result<Place> {
        if pointer.is_global() {
            return self.global_place(pointer);
        }
        let ty = self.type_of(pointer);
        match (self.function[pointer].op, self.function.values(pointer)) {
            _ if self.ir.storage_class(ty) == Some(StorageClass::PhysicalStorageBuffer) => {
                self.unit.lacks("buffer reference")
            }
            (Op::FunctionParameter, _) if is_handle(self.ir, ty) => self.value(pointer).map(Place::Value),
            (Op::Variable | Op::FunctionParameter, _) => self.value(pointer).map(Place::Plain),
            (Op::AccessChain | Op::InBoundsAccessChain | Op::CopyObject, &[base, ref indices @ ..]) => {
                let (mut place, mut ty) = (self.deeper(|this| this.place(base))?, self.pointee(base)?);
                for &index in indices {
                    let index = self.index(ty, index)?;
                    (place, ty) = self.step(place, ty, index)?;
                }
                Ok(place)
            }
            (Op::ImageTexelPointer, _) => self.unit.lacks("atomic operation on an image"),
            _ => self.unit.lacks("way to choose between pointers"),
        }
    }

    fn global_place(&mut self, variable: Value) -> Result<Place> {
        if let Some(&(argument, ty)) = self.inputs.get(&variable) {
            return self.input(variable, argument, ty).map(Place::Value);
        }
        let known = self.unit.variables.get(&variable).cloned();
        let mut address = |global| self.add(Expression::GlobalVariable(global));
        Ok(match known {
            Some(Variable::Plain(global)) => Place::Plain(address(global)),
            Some(Variable::Stored(global, stored)) => Place::Stored(address(global), stored),
            Some(Variable::StoredArray(global, stored)) => Place::Buffers(address(global), stored),
            Some(Variable::Words(global, words)) => Place::Words(WordPlace::new(address(global), words)),
            Some(Variable::Handle(global)) => Place::Value(address(global)),
            Some(Variable::Output(member)) => match self.outputs {
                Some(outputs) => Place::Plain(self.part(outputs, member)),
                None => return Err(Error::new("an output is not among those of the entry point")),
            },
            Some(Variable::PointSize) => return self.unit.lacks("gl_PointSize other than 1"),
            None => return self.unit.lacks("undefined or null pointer"),
        })
    }

    /// An operand as an index into a `ty`.
    pub fn index(&mut self, ty: Type, index: Value) -> Result<Index> {
        let length = self.unit.length(ty)?.unwrap_or(i32::MAX as u32);
        if let Some(fixed) = self.ir.scalar_bits(index).filter(|&fixed| fixed < length.into()) {
            return Ok(Index::Fixed(fixed as u32));
        }
        let scalar = Some(self.shape_of(index)?.scalar).filter(|scalar| scalar.width == 4).unwrap_or(Scalar::U32);
        Ok(Index::Computed(self.converted(index, scalar)?, scalar))
    }

    pub fn access(&mut self, base: Expr, index: Index) -> Expr {
        match index {
            Index::Fixed(index) => self.part(base, index),
            Index::Computed(index, _) => self.add(Expression::Access { base, index }),
        }
    }

    /// The same index, fit to be used for each of several parts.
    fn lasting(&mut self, index: Index) -> Index {
        if let Index::Computed(index, scalar) = index { Index::Computed(self.share(index), scalar) } else { index }
    }

    fn lasting_place(&mut self, place: Place) -> Place {
        if let Place::Words(words) = place { Place::Words(self.lasting_words(words)) } else { place }
    }

    /// One part of the `ty` at `place`, with its type.
    fn step(&mut self, place: Place, ty: Type, index: Index) -> Result<(Place, Type)> {
        let member = if let Index::Fixed(member) = index { member } else { 0 };
        let Some(part) = self.ir.member_type(ty, member) else { return self.unit.shape(ty).and(Err(no_part())) };
        let place = match self.unpadded(place) {
            Place::Plain(pointer) => Place::Plain(self.access(pointer, index)),
            Place::Value(value) => Place::Value(self.access(value, index)),
            Place::Words(words) => Place::Words(self.step_words(words, ty, index)?),
            Place::Buffers(pointer, element) => self.element(pointer, element, index),
            Place::Column(pointer, row, column) => {
                let row = self.element(pointer, row, index);
                let Place::Plain(row) = self.unpadded(row) else { return Err(no_part()) };
                Place::Plain(self.access(row, column))
            }
            Place::Stored(pointer, stored) => match &stored.form {
                Form::Struct(members) => {
                    let (index, member) = members[member as usize].clone();
                    Place::Stored(self.part(pointer, index), member)
                }
                Form::Elements(element) => self.element(pointer, element.clone(), index),
                Form::Rows(row) => Place::Column(pointer, row.clone(), self.lasting(index)),
                _ => return Err(no_part()),
            },
        };
        Ok((place, part))
    }

    fn element(&mut self, array: Expr, element: Rc<Stored>, index: Index) -> Place {
        let is_whole = |stored: &Stored| matches!(stored.form, Form::Same | Form::Atomic);
        let is_whole = if let Form::Padded(inner) = &element.form { is_whole(inner) } else { is_whole(&element) };
        let index = if is_whole { index } else { self.lasting(index) };
        Place::Stored(self.access(array, index), element)
    }

    /// Looks through padding, and makes a place plain if it is.
    pub fn unpadded(&mut self, mut place: Place) -> Place {
        while let Place::Stored(pointer, stored) = &place {
            place = match &stored.form {
                Form::Same => Place::Plain(*pointer),
                Form::Padded(inner) => Place::Stored(self.part(*pointer, 0), inner.clone()),
                _ => break,
            };
        }
        place
    }

    /// A pointer to give a function.
    pub fn plain_pointer(&mut self, pointer: Value) -> Result<Expr> {
        match self.place(pointer)? {
            Place::Plain(pointer) => Ok(pointer),
            _ => self.unit.lacks("parameter that points into a buffer"),
        }
    }

    /// A texture or a sampler, from itself or a pointer to it.
    pub fn handle(&mut self, handle: Value) -> Result<Expr> {
        if self.ir.pointee(self.type_of(handle)).is_some() {
            return self.load_from(handle);
        }
        match halves(self.function, handle) {
            Some([texture, _]) => self.value(texture),
            None => self.value(handle),
        }
    }

    pub fn load_from(&mut self, pointer: Value) -> Result<Expr> {
        let place = self.place(pointer)?;
        self.load_place(place, self.pointee(pointer)?, &mut 0)
    }

    pub fn store_to(&mut self, pointer: Value, value: Expr) -> Result {
        if let Some(Variable::PointSize) = self.unit.variables.get(&pointer)
            && self.all(value, |size| size == 1.0)
        {
            return Ok(());
        }
        let place = self.place(pointer)?;
        self.store_place(place, self.pointee(pointer)?, value, &mut 0)
    }

    /// How many parts a `ty` has, which are added to the `parts` so far.
    pub fn count_parts(&self, ty: Type, parts: &mut usize) -> Result<u32> {
        let count = self.unit.count(ty)?;
        *parts += count as usize;
        if *parts > MAX_PARTS {
            return Err(Error::unsupported(format_args!("copying over {MAX_PARTS} values between layouts at once")));
        }
        Ok(count)
    }

    fn load_place(&mut self, place: Place, ty: Type, parts: &mut usize) -> Result<Expr> {
        match self.unpadded(place) {
            Place::Value(value) => Ok(value),
            Place::Plain(pointer) => {
                let value = self.load(pointer);
                // It may have to become a `workgroupUniformLoad`, which is a statement.
                let may_be_uniform = !self.unit.is_msl() && self.is_fixed_shared(pointer);
                Ok(if may_be_uniform { self.name_as(value, None) } else { value })
            }
            Place::Stored(pointer, stored) if matches!(stored.form, Form::Atomic) => Ok(self.load(pointer)),
            Place::Words(words) if self.ir.is_scalar(ty) => self.load_word(words, ty),
            place => {
                let (whole, place) = (self.unit.ty(ty)?, self.lasting_place(place));
                let mut components = Vec::new();
                for index in 0..self.count_parts(ty, parts)? {
                    let (place, part) = self.step(place.clone(), ty, Index::Fixed(index))?;
                    components.push(self.load_place(place, part, parts)?);
                }
                Ok(self.add(Expression::Compose { ty: whole, components }))
            }
        }
    }

    fn store_place(&mut self, place: Place, ty: Type, value: Expr, parts: &mut usize) -> Result {
        match self.unpadded(place) {
            Place::Value(_) => return Err(Error::new("a store to an input or a texture")),
            Place::Plain(pointer) => self.store(pointer, value),
            Place::Stored(pointer, stored) if matches!(stored.form, Form::Atomic) => self.store(pointer, value),
            Place::Words(words) if self.ir.is_scalar(ty) => self.store_word(words, ty, value)?,
            place => {
                let (value, place) = (self.share(value), self.lasting_place(place));
                for index in 0..self.count_parts(ty, parts)? {
                    let (place, part) = self.step(place.clone(), ty, Index::Fixed(index))?;
                    let value = self.part(value, index);
                    self.store_place(place, part, value, parts)?;
                }
            }
        }
        Ok(())
    }

    /// The length of the array that is the member `member` of the block at `pointer`.
    pub fn array_length(&mut self, pointer: Value, member: u32) -> Result<Expr> {
        let block = self.place(pointer)?;
        match self.step(block, self.pointee(pointer)?, Index::Fixed(member))? {
            (Place::Plain(array) | Place::Stored(array, _), _) => Ok(self.add(Expression::ArrayLength(array))),
            (Place::Words(words), ty) => Ok(self.length_in_words(words, ty)),
            _ => Err(no_part()),
        }
    }

    fn is_fixed_shared(&self, pointer: Expr) -> bool {
        fixed_space(&self.unit.out, &self.out, pointer) == Some(AddressSpace::WorkGroup)
    }
}

/// The address space of `pointer`, if it is a part of a global variable that constants select.
pub(super) fn fixed_space(module: &naga::Module, function: &naga::Function, mut pointer: Expr) -> Option<AddressSpace> {
    loop {
        match function.expressions[pointer] {
            Expression::AccessIndex { base, .. } => pointer = base,
            Expression::GlobalVariable(global) => return Some(module.global_variables[global].space),
            _ => return None,
        }
    }
}

fn no_part() -> Error {
    Error::new("an access names a part that its type does not have")
}
