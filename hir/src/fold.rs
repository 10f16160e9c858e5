//! Turns one operation on constants into a constant. The checker and the folding pass share it.

use const_eval::{Components, binary, matrix_product, unary};

use crate::{Binary, ExprId, ExprKind, Extent, Family, List, Module, Scalar, Type, TypeKind};

fn part(whole: List<Scalar>, start: u64, end: u64) -> Option<List<Scalar>> {
    (end <= whole.len() as u64).then(|| whole.slice(start as usize..end as usize))
}

impl Module {
    /// Folds the node if its operands are constants, and says whether it did.
    pub fn fold(&mut self, id: ExprId) -> bool {
        let folded = match self.exprs[id].kind {
            ExprKind::Binary(operator, left, right) => self.combined(operator, left, right),
            _ => self.folded(id),
        };
        let Some(scalars) = folded else { return false };
        let expr = &mut self.exprs[id];
        expr.kind = ExprKind::Constant(scalars);
        expr.flags = Default::default();
        true
    }

    fn scalars_of(&self, id: ExprId) -> Option<List<Scalar>> {
        if let ExprKind::Constant(scalars) = self.exprs[id].kind { Some(scalars) } else { None }
    }

    /// Any node but a binary operation, which is too common to pay for this function's frame.
    #[inline(never)]
    fn folded(&mut self, id: ExprId) -> Option<List<Scalar>> {
        let ty = self.exprs[id].ty;
        let components: Components = match self.exprs[id].kind {
            ExprKind::Member(base, member) => {
                let whole = self.scalars_of(base)?;
                let starts = self.member_starts(self.exprs[base].ty);
                return part(whole, starts[member as usize], starts[member as usize + 1]);
            }
            ExprKind::Index(base, index) => {
                let (whole, index) = (self.scalars_of(base)?, self.constant(index)?[0].as_u64());
                let size = self.constant_size(ty);
                let start = index.checked_mul(size)?;
                return part(whole, start, start.checked_add(size)?);
            }
            ExprKind::Conditional(condition, then, otherwise) => {
                let (then, otherwise) = (self.scalars_of(then)?, self.scalars_of(otherwise)?);
                return Some(if self.constant(condition)?[0].as_bool() { then } else { otherwise });
            }
            ExprKind::Construct(operands) => return self.constructed(ty, operands),
            ExprKind::Intrinsic(intrinsic, operands) => self.folded_intrinsic(intrinsic, operands, ty)?,
            ExprKind::Swizzle(base, swizzle) => {
                let base = self.constant(base)?;
                swizzle.lanes().iter().map(|&lane| base[usize::from(lane)]).collect()
            }
            ExprKind::Unary(operator, operand) => return self.mapped(operand, |x| unary(operator, x)),
            ExprKind::Convert(operand) => {
                let scalar = self.types.scalar_of(ty)?;
                return self.mapped(operand, |x| x.convert(scalar));
            }
            _ => return None,
        };
        Some(self.scalars.extend(components))
    }

    /// Kept for each struct, so that selecting from a constant does not walk all the members each time.
    fn member_starts(&mut self, ty: Type) -> &[u64] {
        if !self.member_starts.contains_key(&ty) {
            let mut starts = vec![0];
            for position in 0..self.types.members(ty).len() {
                let size = self.constant_size(self.types.members(ty)[position].ty);
                starts.push(starts[position] + size);
            }
            self.member_starts.insert(ty, starts);
        }
        &self.member_starts[&ty]
    }

    /// How many scalars there are in a part of a constant.
    fn constant_size(&mut self, ty: Type) -> u64 {
        match self.types.kind(ty) {
            TypeKind::Struct(_) => self.member_starts(ty).last().copied().unwrap_or(0),
            TypeKind::Array(element, Extent::Literal(length)) => self.constant_size(element) * u64::from(length),
            _ => self.types.scalar_count(ty),
        }
    }

    fn mapped(&mut self, operand: ExprId, change: impl Fn(Scalar) -> Scalar) -> Option<List<Scalar>> {
        let start = self.scalars.len();
        for scalar in self.scalars_of(operand)?.ids() {
            self.scalars.push(change(self.scalars[scalar]));
        }
        Some(self.scalars.since(start))
    }

    #[inline]
    fn combined(&mut self, operator: Binary, left: ExprId, right: ExprId) -> Option<List<Scalar>> {
        let (a, b) = (self.scalars_of(left)?, self.scalars_of(right)?);
        if (a.len(), b.len()) != (1, 1) {
            return self.combined_lists(operator, left, right);
        }
        let start = self.scalars.len();
        self.scalars.push(binary(operator, self.scalars[a.at(0)], self.scalars[b.at(0)]));
        Some(self.scalars.since(start))
    }

    #[inline(never)]
    fn combined_lists(&mut self, operator: Binary, left: ExprId, right: ExprId) -> Option<List<Scalar>> {
        let (a, b) = (self.scalars_of(left)?, self.scalars_of(right)?);
        if let Binary::Equal | Binary::NotEqual = operator {
            let equal =
                self.scalars[a].iter().zip(&self.scalars[b]).all(|(&a, &b)| binary(Binary::Equal, a, b).as_bool());
            return Some(self.scalars.extend([Scalar::from_bool(equal == (operator == Binary::Equal))]));
        }
        if let (Binary::Mul, Some(first), Some(second)) =
            (operator, self.exprs[left].ty.numeric(), self.exprs[right].ty.numeric())
            && (first.is_matrix() || second.is_matrix())
            && a.len().min(b.len()) > 1
        {
            let product = matrix_product(&self.scalars[a], &self.scalars[b], second.rows as usize);
            return Some(self.scalars.extend(product));
        }
        let start = self.scalars.len();
        for index in 0..a.len().max(b.len()) {
            let lane = |side: List<Scalar>| self.scalars[side.at(index.min(side.len() - 1))];
            self.scalars.push(binary(operator, lane(a), lane(b)));
        }
        Some(self.scalars.since(start))
    }

    /// Whether a value of the type can be written out as scalars, whatever the specialization.
    fn is_listable(&self, ty: Type) -> bool {
        match self.types.kind(ty) {
            TypeKind::Array(_, length) => matches!(length, Extent::Literal(_)),
            TypeKind::Generic(generic) => {
                let generic = &self.types.generics[generic];
                matches!(generic.family, Family::LongVector | Family::CooperativeVector)
                    && matches!(generic.parameters[0], Extent::Literal(_))
            }
            _ => true,
        }
    }

    #[inline(never)]
    fn constructed(&mut self, ty: Type, operands: List<ExprId>) -> Option<List<Scalar>> {
        if !self.operands[operands].iter().all(|&operand| self.constant(operand).is_some()) || !self.is_listable(ty) {
            return None;
        }
        let start = self.scalars.len();
        let count = self.types.scalar_count(ty) as usize;
        if let &[only] = &self.operands[operands] {
            let given = self.scalars_of(only)?;
            match (ty.numeric().filter(|shape| shape.is_matrix()), self.exprs[only].ty.numeric()) {
                (Some(to), Some(from)) if from.is_matrix() || from.rows == 1 => {
                    let first = self.scalars[given.at(0)];
                    let diagonal = if from.is_matrix() { Scalar::one(to.scalar) } else { first };
                    for column in 0..to.columns {
                        for row in 0..to.rows {
                            let scalar = if column < from.columns && row < from.rows {
                                self.scalars[given.at((column * from.rows + row) as usize)]
                            } else if column == row {
                                diagonal
                            } else {
                                Scalar::zero(to.scalar)
                            };
                            self.scalars.push(scalar);
                        }
                    }
                    return Some(self.scalars.since(start));
                }
                _ if given.len() == 1 => {
                    return Some(self.scalars.extend(std::iter::repeat_n(self.scalars[given.at(0)], count)));
                }
                _ => {}
            }
        }
        for operand in operands.ids() {
            self.scalars.duplicate(self.scalars_of(self.operands[operand])?);
        }
        Some(self.scalars.since(start).slice(0..count))
    }
}
