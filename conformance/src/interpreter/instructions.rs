//! What each instruction computes. Arithmetic is `const_eval`'s, which the generator's own evaluator checks in turn.

use const_eval::{Scalar, matrix_product};
use ir::Type;
use ir::spv::{Glsl, Op};

use super::{Data, Interpreter, Step, Stop, fault};

fn slices(operands: &[Data]) -> Vec<&[Scalar]> {
    operands.iter().map(|operand| &operand[..]).collect()
}

impl Interpreter<'_> {
    pub(super) fn operate(&mut self, op: Op, ty: Type, args: &[Data], types: &[Type], literals: &[u32]) -> Step<Data> {
        let globals = &self.module.globals;
        let literal_indices = literals.iter().map(|&index| u64::from(index));
        let columns = |position: usize| globals.member_count(types[position]).unwrap_or(1) as usize;
        Ok(match op {
            Op::Load | Op::AtomicLoad => self.load(&args[0]),
            Op::AtomicStore => {
                self.store(&args[0], &args[3]);
                Data::default()
            }
            Op::Store | Op::CopyMemory => {
                let value = if op == Op::Store { args[1].clone() } else { self.load(&args[1]) };
                self.store(&args[0], &value);
                Data::default()
            }
            Op::AccessChain | Op::InBoundsAccessChain | Op::VectorExtractDynamic => {
                let whole = globals.pointee(types[0]).unwrap_or(types[0]);
                args[0][self.locate(whole, args[1..].iter().map(|index| index[0].as_u64()))?].into()
            }
            Op::CompositeExtract => args[0][self.locate(types[0], literal_indices)?].into(),
            Op::CompositeInsert => self.insert(&args[1], ty, literal_indices, &args[0])?,
            Op::VectorInsertDynamic => self.insert(&args[0], ty, [args[2][0].as_u64()], &args[1])?,
            Op::CompositeConstruct | Op::ConstantComposite | Op::SpecConstantComposite => args.concat().into(),
            Op::CopyObject | Op::CopyLogical => args[0].clone(),
            Op::VectorShuffle => {
                let (lanes, undefined) = (args.concat(), self.garbage(ty)?[0]);
                literals.iter().map(|&lane| lanes.get(lane as usize).copied().unwrap_or(undefined)).collect()
            }
            Op::Select if args[0].len() == 1 => args[2 - usize::from(args[0][0].as_bool())].clone(),
            Op::VectorTimesMatrix | Op::MatrixTimesVector | Op::MatrixTimesMatrix => {
                matrix_product(&args[0], &args[1], columns(0)).into()
            }
            Op::OuterProduct => matrix_product(&args[0], &args[1], 1).into(),
            Op::Transpose => {
                let rows = args[0].len() / columns(0);
                (0..rows).flat_map(|row| args[0][row..].iter().step_by(rows).copied()).collect()
            }
            Op::IAddCarry => {
                let sum = self.arithmetic(Op::IAdd, types[0], args)?;
                let carries = sum.iter().zip(&*args[0]).map(|(sum, a)| Scalar::from_u32((sum.bits < a.bits).into()));
                sum.iter().copied().chain(carries).collect()
            }
            Op::AtomicIAdd | Op::AtomicXor | Op::AtomicAnd | Op::AtomicOr => {
                let old = self.load(&args[0]);
                let op = match op {
                    Op::AtomicIAdd => Op::IAdd,
                    Op::AtomicAnd => Op::BitwiseAnd,
                    Op::AtomicOr => Op::BitwiseOr,
                    _ => Op::BitwiseXor,
                };
                let new = self.arithmetic(op, ty, &[old.clone(), args[3].clone()])?;
                self.store(&args[0], &new);
                old
            }
            Op::ControlBarrier | Op::MemoryBarrier => Data::default(),
            Op::DemoteToHelperInvocation => return Err(Stop::Discard),
            _ => self.arithmetic(op, ty, args)?,
        })
    }

    fn insert(&self, whole: &Data, ty: Type, indices: impl IntoIterator<Item = u64>, part: &Data) -> Step<Data> {
        let mut result = whole.to_vec();
        result[self.locate(ty, indices)?].copy_from_slice(part);
        Ok(result.into())
    }

    fn arithmetic(&self, op: Op, ty: Type, args: &[Data]) -> Step<Data> {
        use Op as O;
        match const_eval::core(op.0, &slices(args), self.scalar_type(ty)?) {
            Some(result) => Ok(result[..].into()),
            // Only the result is undefined, so these may run where the program would not.
            None if matches!(op, O::ShiftLeftLogical | O::ShiftRightLogical | O::ShiftRightArithmetic)
                || matches!(op, O::BitFieldInsert | O::BitFieldSExtract | O::BitFieldUExtract)
                || matches!(op, O::ConvertFToS | O::ConvertFToU | O::FMod) =>
            {
                self.garbage(ty)
            }
            None => fault(format!("{op:?} is undefined or not supported for {args:?}")),
        }
    }

    pub(super) fn extended(&mut self, number: u32, ty: Type, args: &[Data]) -> Step<Data> {
        if matches!(Glsl(number), Glsl::Modf | Glsl::ModfStruct) {
            let part = |of: fn(f64) -> f64| args[0].iter().map(|x| Scalar::from_f64(x.ty, of(x.as_f64()))).collect();
            let (fraction, whole): (Data, Data) = (part(f64::fract), part(f64::trunc));
            let Some(pointer) = args.get(1) else { return Ok([fraction, whole].concat().into()) };
            self.store(pointer, &whole);
            return Ok(fraction);
        }
        let result = const_eval::glsl_std(number, &slices(args), self.scalar_type(ty)?);
        result.map_or_else(|| fault(format!("{:?} is not supported", Glsl(number))), |result| Ok(result[..].into()))
    }
}
