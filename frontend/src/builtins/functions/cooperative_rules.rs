//! How the types in a call on cooperative matrices, cooperative vectors or tensors must agree.

use hir::{ExprId, ExprKind, Extent, Family, Generic, Qualifier, ScalarType, Storage, Type, TypeKind};
use smallvec::SmallVec;
use spv::{CooperativeMatrixReduce, CooperativeMatrixUse as Use, Op, TensorOperands};

use super::call::Call;
use crate::checker::{Checker, TypeArgument};
use crate::extensions::Extension;

/// The positions of a cooperative matrix's parameters.
const SCOPE: usize = 0;
const ROWS: usize = 1;
const COLUMNS: usize = 2;
const USE: usize = 3;

/// The rule that a call breaks, if any.
type Verdict = Result<(), &'static str>;

fn rule(holds: bool, text: &'static str) -> Verdict {
    if holds { Ok(()) } else { Err(text) }
}

/// Whether two sizes can be equal once the shader is specialized.
fn may_equal(a: Extent, b: Extent) -> bool {
    !matches!((a, b), (Extent::Literal(a), Extent::Literal(b)) if a != b)
}

fn has_use(matrix: &Generic, usage: Use) -> bool {
    matrix.parameters.get(USE).is_none_or(|&given| may_equal(given, Extent::Literal(usage.0)))
}

impl Checker<'_> {
    #[inline]
    pub(super) fn apply_cooperative_rules(&mut self, call: &mut Call, op: Op) {
        let arguments = &call.arguments[..];
        let verdict = match op {
            Op::CreateTensorLayoutNV => return self.create_addressing(call, Family::TensorLayout),
            Op::CreateTensorViewNV => return self.create_addressing(call, Family::TensorView),
            Op::CooperativeMatrixLoadKHR | Op::CooperativeMatrixLoadNV | Op::CooperativeVectorLoadNV => {
                self.check_buffer(arguments[1], Qualifier::WRITE_ONLY)
            }
            Op::CooperativeMatrixStoreKHR | Op::CooperativeMatrixStoreNV | Op::CooperativeVectorStoreNV => {
                self.check_buffer(arguments[1], Qualifier::READ_ONLY)
            }
            Op::CooperativeMatrixStoreTensorNV | Op::CooperativeVectorReduceSumAccumulateNV => {
                self.check_buffer(arguments[1], Qualifier::READ_ONLY)
            }
            Op::CooperativeMatrixLoadTensorNV => {
                self.check_buffer(arguments[1], Qualifier::WRITE_ONLY).and(self.check_tensor_load(arguments))
            }
            Op::CooperativeVectorOuterProductAccumulateNV => {
                let agree = self.component(arguments[0]) == self.component(arguments[1]);
                self.check_buffer(arguments[2], Qualifier::READ_ONLY)
                    .and(rule(agree, "the vectors must have one component type"))
            }
            Op::CooperativeVectorMatrixMulNV => self
                .check_buffer(arguments[3], Qualifier::WRITE_ONLY)
                .and(self.check_row_count(arguments[0], arguments[6])),
            Op::CooperativeVectorMatrixMulAddNV => self
                .check_buffer(arguments[3], Qualifier::WRITE_ONLY)
                .and(self.check_buffer(arguments[6], Qualifier::WRITE_ONLY))
                .and(self.check_row_count(arguments[0], arguments[9])),
            Op::CooperativeMatrixMulAddKHR | Op::CooperativeMatrixMulAddNV => self.check_multiply_add(arguments),
            Op::CooperativeMatrixTransposeNV | Op::CooperativeMatrixConvertUseEXT => self.check_transpose(arguments),
            Op::CooperativeMatrixReduceNV => self.check_reduction(arguments),
            Op::CooperativeMatrixPerElementOpNV => self.check_per_element(arguments),
            Op::TensorLayoutSliceNV => self.check_dimension_count(arguments, 2),
            Op::TensorLayoutSetBlockSizeNV | Op::TensorLayoutSetDimensionNV | Op::TensorLayoutSetStrideNV => {
                self.check_dimension_count(arguments, 1)
            }
            Op::TensorViewSetDimensionNV | Op::TensorViewSetStrideNV => self.check_dimension_count(arguments, 1),
            Op::TensorReadARM | Op::TensorWriteARM => self.check_tensor_access(op, arguments),
            Op::TensorQuerySizeARM => self.check_tensor_dimension(arguments),
            Op::BitCastArrayQCOM | Op::ExtractSubArrayQCOM => self.check_array_conversion(op, arguments),
            Op::FConvert => self.check_saturated_conversion(arguments),
            _ => return,
        };
        if let Err(broken) = verdict {
            self.error(call.span, format_args!("{}: {broken}", call.function));
        }
    }

    fn generic_of(&self, argument: ExprId) -> &Generic {
        self.module.types.as_generic(self.ty(argument)).expect("the row takes a generic type here")
    }

    fn component(&self, argument: ExprId) -> Type {
        self.generic_of(argument).scalar.map_or(Type::VOID, Type::scalar)
    }

    fn is_of_family(&self, argument: ExprId, family: Family) -> bool {
        self.module.types.as_generic(self.ty(argument)).is_some_and(|generic| generic.family == family)
    }

    /// The arguments are the parameters of the result's type.
    fn create_addressing(&mut self, call: &mut Call, family: Family) {
        // A specialization constant must be the same parameter as it is in a declaration, where it is not converted.
        let unconverted = |argument: ExprId| {
            if let ExprKind::Convert(inner) = self.module.exprs[argument].kind { inner } else { argument }
        };
        let parameters: SmallVec<[TypeArgument; 8]> =
            call.arguments.drain(..).map(|argument| TypeArgument::Value(unconverted(argument))).collect();
        call.result = self.generic_type(family, &parameters, call.span);
    }

    fn check_buffer(&mut self, buffer: ExprId, obstacle: Qualifier) -> Verdict {
        self.check_memory_access(buffer, obstacle);
        let is_memory = matches!(self.place(buffer).storage, Some(Storage::Buffer | Storage::Shared));
        rule(is_memory, "the array must be in a buffer or in shared memory")
    }

    fn check_row_count(&self, result: ExprId, rows: ExprId) -> Verdict {
        let rows = self.module.constant(rows).map(|rows| Extent::Literal(rows[0].bits as u32));
        let fits = rows.is_none_or(|rows| may_equal(rows, self.generic_of(result).parameters[0]));
        rule(fits, "the result must have a component for each of the matrix's rows")
    }

    fn check_multiply_add(&self, arguments: &[ExprId]) -> Verdict {
        let [a, b, c] = [0, 1, 2].map(|position| self.generic_of(arguments[position]));
        let uses_fit =
            has_use(a, Use::MatrixAKHR) && has_use(b, Use::MatrixBKHR) && has_use(c, Use::MatrixAccumulatorKHR);
        rule(uses_fit, "the matrices must have the uses A, B and accumulator")?;
        let pairs = [
            (a, ROWS, c, ROWS),
            (a, COLUMNS, b, ROWS),
            (b, COLUMNS, c, COLUMNS),
            (a, SCOPE, c, SCOPE),
            (b, SCOPE, c, SCOPE),
        ];
        let sizes_fit = pairs.iter().all(|&(x, i, y, j)| may_equal(x.parameters[i], y.parameters[j]));
        rule(sizes_fit, "the matrices must be M×K, K×N and M×N, in one scope")
    }

    fn check_transpose(&self, arguments: &[ExprId]) -> Verdict {
        let (result, source) = (self.generic_of(arguments[0]), self.generic_of(arguments[1]));
        rule(has_use(source, Use::MatrixAccumulatorKHR), "the matrix must be an accumulator")?;
        rule(
            has_use(result, Use::MatrixBKHR) || has_use(result, Use::MatrixAKHR),
            "the result cannot be an accumulator",
        )?;
        let mirrors = [(SCOPE, SCOPE), (ROWS, COLUMNS), (COLUMNS, ROWS)];
        rule(
            mirrors.iter().all(|&(i, j)| may_equal(result.parameters[i], source.parameters[j])),
            "the result must have the transposed size",
        )
    }

    /// The result and parameter types of a function that is passed by name.
    fn callback(&self, argument: ExprId) -> Result<(Type, SmallVec<[Type; 4]>), &'static str> {
        let ExprKind::Function(function) = self.module.exprs[argument].kind else {
            return Err("a function's name is expected");
        };
        let function = &self.module.functions[function];
        let parameters = &self.module.variables[function.parameters];
        rule(
            parameters.iter().all(|it| it.qualifiers.has(Qualifier::CONST)),
            "the function's parameters must all be `const in`",
        )?;
        Ok((function.result, parameters.iter().map(|parameter| parameter.ty).collect()))
    }

    fn check_reduction(&self, arguments: &[ExprId]) -> Verdict {
        let mask = self.module.constant(arguments[2]).map_or(0, |mask| mask[0].bits);
        rule(
            (1..=CooperativeMatrixReduce::_2x2.0.into()).contains(&mask),
            "the mask must be a `gl_CooperativeMatrixReduce…` constant",
        )?;
        let (component, (result, parameters)) = (self.component(arguments[1]), self.callback(arguments[3])?);
        rule(self.component(arguments[0]) == component, "the matrices must have one component type")?;
        rule(
            result == component && parameters[..] == [component; 2],
            "the function must combine two components into one",
        )
    }

    fn check_per_element(&self, arguments: &[ExprId]) -> Verdict {
        let (component, (result, parameters)) = (self.component(arguments[1]), self.callback(arguments[2])?);
        rule(result == component, "the function must return a component")?;
        let matrix = self.ty(arguments[1]);
        let passed = arguments[3..].iter().map(|&it| if self.ty(it) == matrix { component } else { self.ty(it) });
        let fits = [Type::UINT, Type::UINT, component].into_iter().chain(passed).eq(parameters);
        rule(fits, "the function must take a `uint` row and column, a component, and the further arguments")
    }

    /// After the layout come a view, a decoding function and one that decodes vectors, each of them optional.
    fn check_tensor_load(&self, arguments: &[ExprId]) -> Verdict {
        let has_view = arguments.get(4).is_some_and(|&view| self.is_of_family(view, Family::TensorView));
        let decoders = &arguments[4 + usize::from(has_view)..];
        let allowed = 1 + usize::from(self.extensions.contains(Extension::NV_cooperative_matrix_decode_vector));
        rule(
            decoders.len() <= allowed,
            "it takes one decoding function, or two under GL_NV_cooperative_matrix_decode_vector",
        )?;
        let (types, component) = (&self.module.types, self.component(arguments[0]));
        let dimensions = self.generic_of(arguments[3]).parameters[0];
        for (position, &decoder) in decoders.iter().enumerate() {
            let (result, parameters) = self.callback(decoder)?;
            let is_coordinate =
                |ty| matches!(types.kind(ty), TypeKind::Array(Type::UINT, length) if may_equal(length, dimensions));
            let fits = matches!(parameters[..], [block, a, b] if matches!(types.kind(block), TypeKind::Reference(_)) && is_coordinate(a) && is_coordinate(b));
            rule(fits, "a decoding function takes a buffer reference and two `uint` arrays of coordinates")?;
            let is_vector = matches!(types.vector_length(result), Some(Extent::Literal(2 | 4 | 8)))
                && types.element(result) == Some(component);
            rule(position > 0 || result == component, "the decoding function must return a component")?;
            rule(position == 0 || is_vector, "the second decoding function must return 2, 4 or 8 components")?;
        }
        Ok(())
    }

    fn check_dimension_count(&self, arguments: &[ExprId], values_each: usize) -> Verdict {
        let dimensions = self.generic_of(arguments[0]).parameters[0].default_value().unwrap_or(0) as usize;
        rule(
            arguments.len() - 1 == values_each * dimensions,
            "the number of arguments does not fit the number of dimensions",
        )
    }

    fn check_tensor_access(&mut self, op: Op, arguments: &[ExprId]) -> Verdict {
        let reads = op == Op::TensorReadARM;
        self.check_memory_access(arguments[0], if reads { Qualifier::WRITE_ONLY } else { Qualifier::READ_ONLY });
        let (types, component) = (&self.module.types, self.component(arguments[0]));
        let rank = self.generic_of(arguments[0]).parameters[0];
        let has_rank =
            matches!(types.kind(self.ty(arguments[1])), TypeKind::Array(Type::UINT, length) if may_equal(length, rank));
        rule(has_rank, "the coordinates must be a `uint` for each of the tensor's dimensions")?;
        let data = self.ty(arguments[2]);
        let is_data = data == component
            || matches!(types.kind(data), TypeKind::Array(element, length) if element == component && length != Extent::Unsized);
        rule(is_data, "the data must be one of the tensor's elements, or a sized array of them")?;
        let operands = arguments.get(3).and_then(|&it| self.module.constant(it)).map_or(0, |mask| mask[0].bits as u32);
        let has_default = TensorOperands(operands).contains(TensorOperands::OutOfBoundsValueARM);
        let defaults = arguments.get(4..).unwrap_or_default();
        rule(reads || !has_default, "only a read has an out-of-bounds value")?;
        rule(
            defaults.len() == usize::from(has_default),
            "a value follows if and only if the operands ask for an out-of-bounds value",
        )?;
        rule(
            defaults.iter().all(|&it| self.is_constant(it) && self.ty(it) == component),
            "the out-of-bounds value must be a constant element",
        )
    }

    fn check_tensor_dimension(&mut self, arguments: &[ExprId]) -> Verdict {
        let rank = self.generic_of(arguments[0]).parameters[0].default_value().unwrap_or(0);
        rule(self.default_integer(arguments[1]).is_some_and(|it| it < rank.into()), "the tensor has no such dimension")
    }

    fn check_array_conversion(&self, op: Op, arguments: &[ExprId]) -> Verdict {
        let shape = |array: ExprId| match self.module.types.kind(self.ty(array)) {
            TypeKind::Array(element, length) if element.is_scalar() && length != Extent::Unsized => {
                Some((element.numeric()?.scalar, length))
            }
            _ => None,
        };
        let shapes = shape(arguments[0]).zip(shape(arguments[arguments.len() - 1]));
        let ((from, from_length), (to, to_length)) = shapes.ok_or("it takes sized arrays of scalars")?;
        match (op, from_length, to_length) {
            (Op::BitCastArrayQCOM, Extent::Literal(from_length), Extent::Literal(to_length)) => {
                let size = |scalar: ScalarType, length: u32| u64::from(scalar.bits()) * u64::from(length);
                rule(size(from, from_length) == size(to, to_length), "the arrays must have one size in bytes")
            }
            _ => rule(op == Op::BitCastArrayQCOM || from == to, "the arrays must have one element type"),
        }
    }

    fn check_saturated_conversion(&mut self, arguments: &[ExprId]) -> Verdict {
        let (result, source) = (self.ty(arguments[0]), self.ty(arguments[1]));
        let types = &mut self.module.types;
        let is_small = |scalar: &ScalarType| matches!(scalar, ScalarType::E5M2 | ScalarType::E4M3);
        let to =
            types.scalar_of(result).filter(is_small).ok_or("the result must hold `floate5m2_t` or `floate4m3_t`")?;
        types
            .scalar_of(source)
            .filter(|it| !is_small(it) && *it != ScalarType::Bool)
            .ok_or("the value must hold wider floats, or integers")?;
        let converted = types.with_scalar(source, to);
        let differs_in_use = |a: &Generic, b: &Generic| {
            a.family == Family::CooperativeMatrix && a.family == b.family && a.parameters[..USE] == b.parameters[..USE]
        };
        let agree = converted == result
            || types.as_generic(result).zip(types.as_generic(source)).is_some_and(|(a, b)| differs_in_use(a, b));
        rule(agree, "the value and the result must have one shape")
    }
}
