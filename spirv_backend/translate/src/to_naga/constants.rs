//! Constants and overrides. Those that are computed are instructions by now.

use ir::Value;
use ir::interface::Interface;
use ir::spv::Op;
use naga::{Constant, Expression, Handle, Literal, LocalVariable, Override, Scalar, ScalarKind, Span};
use rustc_hash::FxHashMap;

use super::narrow::extend;
use super::places::MAX_PARTS;
use super::types::{not_empty, vector_size};
use super::{Body, Expr, Unit};
use crate::{Error, Result, label};

const MAX_ELEMENTS: usize = 32767;

#[derive(Default)]
pub(super) struct Constants {
    named: FxHashMap<Value, Handle<Constant>>,
    pub overrides: FxHashMap<Value, Handle<Override>>,
}

/// One of the two arenas that can hold a constant's expression.
pub(super) trait Holder<'a> {
    fn unit(&mut self) -> &mut Unit<'a>;

    fn hold(&mut self, expression: Expression) -> Expr;

    fn constant(&mut self, constant: Value) -> Result<Expr> {
        let unit = self.unit();
        let (ir, ty) = (unit.ir, unit.ir[constant].ty);
        let expression = match (unit.constants.overrides.get(&constant), ir.default_bits(constant)) {
            (Some(&handle), _) => Expression::Override(handle),
            (None, Some(bits)) if ir.is_scalar(ty) => {
                Expression::Literal(unit.literal(unit.shape(ty)?.scalar, extend(ir, ty, bits)))
            }
            _ if matches!(ir[constant].op, Op::ConstantNull | Op::Undef) => Expression::ZeroValue(unit.ty(ty)?),
            _ if !ir.is_constant(constant) => return unit.lacks(format_args!("value like Op{:?}", ir[constant].op)),
            _ if unit.deserves_name(constant) => Expression::Constant(unit.named_constant(constant)?),
            _ => return self.composite(constant),
        };
        Ok(self.hold(expression))
    }

    fn composite(&mut self, constant: Value) -> Result<Expr> {
        let unit = self.unit();
        let (ir, parts) = (unit.ir, unit.ir.values(constant));
        let (ty, count) = (unit.ty(ir[constant].ty)?, unit.count(ir[constant].ty)?);
        if ir[ir[constant].ty].op == Op::TypeVector && parts.iter().all(|&part| part == parts[0]) {
            let value = self.constant(parts[0])?;
            return Ok(self.hold(Expression::Splat { size: vector_size(count), value }));
        }
        unit.at_most(count as usize, MAX_ELEMENTS, "elements in a constant")?;
        if count as usize > parts.len().max(MAX_PARTS) {
            return Err(Error::unsupported(format_args!("a constant of {count} equal parts")));
        }
        let parts = parts.iter().cycle().take(count as usize);
        let components = parts.map(|&part| self.constant(part)).collect::<Result<_>>()?;
        Ok(self.hold(Expression::Compose { ty, components }))
    }
}

impl<'a> Holder<'a> for Unit<'a> {
    fn unit(&mut self) -> &mut Unit<'a> {
        self
    }

    fn hold(&mut self, expression: Expression) -> Expr {
        self.out.global_expressions.append(expression, Span::UNDEFINED)
    }
}

impl<'a> Holder<'a> for Body<'a, '_> {
    fn unit(&mut self) -> &mut Unit<'a> {
        self.unit
    }

    /// An override is read through a variable. An expression of overrides would be held to the rules for constants when a
    /// pipeline is made, and wgpu fails on some that keep them.
    fn hold(&mut self, expression: Expression) -> Expr {
        let Expression::Override(handle) = expression else { return self.add(expression) };
        let pointer = match self.overrides.get(&handle) {
            Some(&pointer) => pointer,
            None => {
                let Override { ref name, ty, .. } = self.unit.out.overrides[handle];
                let (name, init) = (name.as_ref().map(|name| format!("{name}_value")), Some(self.add(expression)));
                let variable = self.out.local_variables.append(LocalVariable { name, ty, init }, Span::UNDEFINED);
                self.add(Expression::LocalVariable(variable))
            }
        };
        self.overrides.insert(handle, pointer);
        self.load(pointer)
    }
}

impl Unit<'_> {
    /// In MSL, specialization constants are fixed by now.
    pub fn declare_overrides(&mut self, interface: &Interface) -> Result {
        let mut previous: Option<(u32, Value)> = None;
        for constant in &interface.specialization_constants {
            let value = constant.constant;
            let twin = previous.filter(|previous| previous.0 == constant.id).map(|previous| previous.1);
            let declared = self.declare_override(value, constant.id, &constant.name, twin);
            self.at(value, declared)?;
            previous = Some((constant.id, value));
        }
        Ok(())
    }

    fn declare_override(&mut self, constant: Value, id: u32, name: &str, twin: Option<Value>) -> Result {
        let ir = self.ir;
        let what = label(ir, constant, "a specialization constant");
        let handle = match twin {
            _ if self.is_msl() => return Ok(()),
            Some(twin) if ir[twin].ty == ir[constant].ty && ir.default_bits(twin) == ir.default_bits(constant) => {
                self.constants.overrides[&twin]
            }
            Some(_) => return self.lacks(format_args!("way for {what} to share its id with a different constant")),
            None if crate::lower::computed_constants::is_infinite_or_nan(ir, constant) => {
                return self.lacks(format_args!("infinity or NaN for the default of {what}"));
            }
            None => {
                let id = u16::try_from(id).or_else(|_| self.lacks(format_args!("id as large as that of {what}")))?;
                let (ty, init) = (self.ty(ir[constant].ty)?, Some(self.constant(constant)?));
                let name = not_empty(name.into()).or_else(|| Some("constant".into()));
                self.out.overrides.append(Override { name, id: Some(id), ty, init }, Span::UNDEFINED)
            }
        };
        self.constants.overrides.insert(constant, handle);
        Ok(())
    }

    /// Whether writing it at each use could make the text grow faster than the module.
    fn deserves_name(&self, constant: Value) -> bool {
        const MAX_MEMBERS_IN_PLACE: usize = 16;
        let op_of = |value: Value| self.ir[self.ir[value].ty].op;
        let is_aggregate = |&part: &Value| matches!(op_of(part), Op::TypeArray | Op::TypeStruct);
        let parts = self.ir.values(constant);
        op_of(constant) == Op::TypeArray || parts.len() > MAX_MEMBERS_IN_PLACE || parts.iter().any(is_aggregate)
    }

    fn named_constant(&mut self, constant: Value) -> Result<Handle<Constant>> {
        if let Some(&handle) = self.constants.named.get(&constant) {
            return Ok(handle);
        }
        let (ty, init) = (self.ty(self.ir[constant].ty)?, self.composite(constant)?);
        let name = self.ir.name(constant).and_then(not_empty).or_else(|| Some("table".into()));
        let handle = self.out.constants.append(Constant { name, ty, init }, Span::UNDEFINED);
        self.constants.named.insert(constant, handle);
        Ok(handle)
    }

    pub fn literal(&mut self, scalar: Scalar, bits: u64) -> Literal {
        match (scalar.kind, scalar.width) {
            (ScalarKind::Float, 2) => Literal::F16(half::f16::from_bits(bits as u16)),
            (ScalarKind::Float, 4) => {
                let value = f32::from_bits(bits as u32);
                self.needs.largest_float |= value.abs() == f32::MAX;
                Literal::F32(value)
            }
            (ScalarKind::Float, _) => Literal::F64(f64::from_bits(bits)),

            (ScalarKind::Sint, 4) => Literal::I32(bits as i32),
            (ScalarKind::Sint, _) => Literal::I64(bits as i64),

            (ScalarKind::Uint, 4) => Literal::U32(bits as u32),
            (ScalarKind::Uint, _) => Literal::U64(bits),
            _ => Literal::Bool(bits != 0),
        }
    }
}
