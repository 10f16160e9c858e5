//! Buffer references as addresses (GL_EXT_buffer_reference, GL_EXT_buffer_reference2).

use hir::layout::{Placer, Rules};
use hir::{Binary, ExprId, ExprKind, Layout, Packing, Scalar, ScalarType, Span, StructId, Type, TypeKind};

use super::{Checker, Feature, Traits};

const ADDRESS: Type = Type::scalar(ScalarType::U64);
const DISTANCE: Type = Type::scalar(ScalarType::I64);
const HALVES: Type = Type::vector(ScalarType::U32, 2);
const DEFAULT_ALIGNMENT: u32 = 16;

impl Checker<'_> {
    pub(super) fn referent(&self, ty: Type) -> Option<StructId> {
        if let TypeKind::Reference(block) = self.module.types.kind(ty) { Some(block) } else { None }
    }

    /// A constructor call that makes a reference or takes one apart.
    pub(super) fn convert_reference(&mut self, value: ExprId, to: Type, span: Span) -> Option<ExprId> {
        let other = if self.referent(to).is_some() { self.ty(value) } else { to };
        if other == HALVES {
            self.require(Feature::ReferenceHalves, "converting between a reference and `uvec2`", span);
        } else if other != ADDRESS && self.referent(other).is_none() {
            return None;
        }
        Some(self.readdress(value, to, span))
    }

    /// A constant address stays a constant through references, which `sizeof` macros rely on.
    fn readdress(&mut self, value: ExprId, to: Type, span: Span) -> ExprId {
        let mut source = value;
        while self.referent(self.ty(source)).is_some() {
            source = match self.module.exprs[source].kind {
                ExprKind::Convert(inner) => inner,
                ExprKind::Conditional(condition, then, otherwise) => match self.module.constant(condition) {
                    Some([condition]) => {
                        if condition.as_bool() {
                            then
                        } else {
                            otherwise
                        }
                    }
                    _ => break,
                },
                _ => break,
            };
        }
        let source = if self.ty(source) == to && self.module.constant(source).is_some() { source } else { value };
        self.push_foldable(ExprKind::Convert(source), to, span, &[source])
    }

    /// `reference ± integer`, `integer + reference` and `reference - reference`, in units of the block's size.
    pub(super) fn reference_arithmetic(&mut self, operator: Binary, left: ExprId, right: ExprId) -> Option<ExprId> {
        let (a, b) = (self.ty(left), self.ty(right));
        let span = self.span(left).to(self.span(right));
        let is_count = |ty: Type| ty.is_scalar() && self.traits(ty).contains(Traits::INTEGER);
        let reference = match operator {
            Binary::Add | Binary::Sub if is_count(b) => a,
            Binary::Add if is_count(a) => b,
            Binary::Sub if a == b => a,
            _ => return None,
        };
        let size = self.referent_size(self.referent(reference)?)?;
        self.require(Feature::ReferenceArithmetic, "arithmetic on references", span);
        let size = self.scalar_constant(Scalar::from_i64(ScalarType::I64, size), span);
        let [left, right] = [left, right].map(|operand| match self.ty(operand) == reference {
            true => self.readdress(operand, ADDRESS, span),
            false => {
                let count = self.convert(operand, DISTANCE);
                let bytes =
                    self.push_foldable(ExprKind::Binary(Binary::Mul, count, size), DISTANCE, span, &[count, size]);
                self.convert(bytes, ADDRESS)
            }
        });
        let result = self.push_foldable(ExprKind::Binary(operator, left, right), ADDRESS, span, &[left, right]);
        if a != b {
            return Some(self.convert(result, reference));
        }
        let bytes = self.convert(result, DISTANCE);
        Some(self.push_foldable(ExprKind::Binary(Binary::Div, bytes, size), DISTANCE, span, &[bytes, size]))
    }

    /// The block's size, rounded up to its alignment. One that ends in a run-time array has none.
    fn referent_size(&self, block: StructId) -> Option<i64> {
        let declaration = &self.module.types.structs[block];
        let info = declaration.block.as_ref().filter(|_| !self.structs.traits(block).contains(Traits::UNSIZED))?;
        let rules = Rules { hlsl_offsets: false, ..Rules::new(&self.module, info.packing.unwrap_or(Packing::Std430)) };
        let mut placer = Placer::new(&self.module.types, rules);
        let ends = declaration
            .members
            .iter()
            .map(|member| placer.place(member))
            .map(|(offset, it)| u64::from(offset) + u64::from(it.size));
        let alignment = info.qualifiers.get(Layout::BufferReferenceAlign).unwrap_or(DEFAULT_ALIGNMENT);
        Some(ends.max()?.next_multiple_of(alignment.into()) as i64)
    }
}
