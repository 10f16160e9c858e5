//! Replaces the instructions that naga lacks or gives another meaning.

use ir::spv::{BuiltIn, Decoration, Dim, Glsl, ImageOperands, Op, StorageClass};
use ir::{Flags, Globals, Module, Scalar, Type, Value};

use super::inverse::invert;
use super::{MAX_DEPTH, MAX_PARTS, variable_in};
use crate::editor::{Editor, Fate};
use crate::emit::Language;
use crate::{Error, Result};

pub(super) fn lower(module: &mut Module, language: Language) -> Result {
    let is_point_size = |&global: &Value| {
        variable_in(module, global, &[StorageClass::Output]).is_some()
            && module.decoration_word(global, Decoration::BuiltIn) == Some(BuiltIn::PointSize.0)
    };
    // Only Metal lets a shader choose the size of points. Elsewhere it is 1.
    let point_sizes: Vec<Value> = module.all().filter(is_point_size).filter(|_| language != Language::Msl).collect();
    point_sizes.iter().for_each(|&variable| module[variable].flags.remove(Flags::KEEP));
    module.functions.iter_mut().try_for_each(|function| {
        Editor::new(&mut module.globals, function).visit(|editor, inst| match *editor.function.values(inst) {
            [pointer, ref stored @ ..] if point_sizes.contains(&pointer) => match stored {
                [size] if editor.globals.scalar_bits(*size) == Some(1f32.to_bits().into()) => Ok(Fate::Goes),
                _ => Err(Error::unsupported("a gl_PointSize other than 1")),
            },
            _ => Ok(lower_inst(editor, inst).map_or(Fate::Stays, Fate::Becomes)),
        })
    })
}

fn lower_inst(editor: &mut Editor<'_>, inst: Value) -> Option<Value> {
    let (ir::Inst { op, ty, .. }, values) = (editor.function[inst], editor.function.values(inst).to_vec());
    let glsl =
        (op == Op::ExtInst && editor.globals.is_glsl_set(values[0])).then(|| Glsl(editor.function.literals(inst)[0]));
    match (op, &values[..]) {
        (Op::SMod, &[dividend, divisor]) => Some(signed_modulo(editor, ty, dividend, divisor)),
        (Op::IsNan, &[value]) => compare_with_infinity(editor, Op::UGreaterThan, ty, value),
        (Op::IsInf, &[value]) => compare_with_infinity(editor, Op::IEqual, ty, value),
        (Op::OuterProduct, &[column, row]) => {
            let count = editor.globals.member_count(ty)?;
            let scale = |index| {
                let factor = editor.extract(row, &[index]);
                editor.emit(Op::VectorTimesScalar, editor.type_of(column), &[column, factor])
            };
            let columns: Vec<Value> = (0..count).map(scale).collect();
            Some(editor.emit(Op::CompositeConstruct, ty, &columns))
        }
        (Op::ExtInst, &[set, value]) if glsl == Some(Glsl::ModfStruct) => {
            let whole = editor.emit_with(Op::ExtInst, editor.type_of(value), &[set, value], &[Glsl::Trunc.0]);
            let fraction = editor.emit(Op::FSub, editor.type_of(value), &[value, whole]);
            Some(editor.emit(Op::CompositeConstruct, ty, &[fraction, whole]))
        }
        (Op::ExtInst, &[_, matrix]) if glsl == Some(Glsl::MatrixInverse) => invert(editor, ty, matrix),
        (Op::LogicalOr, &[a, b]) if editor.globals[ty].op == Op::TypeVector => {
            Some(editor.emit(Op::Select, ty, &[a, a, b]))
        }
        (Op::LogicalAnd, &[a, b]) if editor.globals[ty].op == Op::TypeVector => {
            Some(editor.emit(Op::Select, ty, &[a, b, a]))
        }
        (Op::CopyLogical, &[value]) => copy_parts(editor, value, ty, 0),
        (Op::ImageFetch, _) => add_fetch_offset(editor, inst, values),
        (_, &[image, coordinate, ..]) if (Op::ImageSampleImplicitLod..=Op::ImageDrefGather).contains(&op) => {
            let coordinate = round_layer(editor, image, coordinate)?;
            editor.function.values_mut(inst)[1] = coordinate;
            None
        }
        _ => match_signedness(editor, inst, values),
    }
}

/// Rebuilds `value` as a `ty` of the same shape. It gives up on a huge one, which naga then refuses.
fn copy_parts(editor: &mut Editor<'_>, value: Value, ty: Type, depth: usize) -> Option<Value> {
    if editor.type_of(value) == ty {
        return Some(value);
    }
    let count = editor.globals.member_count(ty)?;
    let copy = |index| {
        (depth < MAX_DEPTH && editor.insts.len() < MAX_PARTS).then_some(())?;
        let part = editor.extract(value, &[index]);
        copy_parts(editor, part, editor.globals.member_type(ty, index)?, depth + 1)
    };
    let parts: Vec<Value> = (0..count).map(copy).collect::<Option<_>>()?;
    Some(editor.emit(Op::CompositeConstruct, ty, &parts))
}

/// Sampling takes the nearest layer of an array, and naga the one below.
fn round_layer(editor: &mut Editor<'_>, sampled_image: Value, coordinate: Value) -> Option<Value> {
    let image = *editor.globals.values(editor.type_of(sampled_image)).first()?;
    let &[dim, _, 1, ..] = editor.globals.literals(image) else { return None };
    let index = [Dim::_1D, Dim::_2D, Dim::Cube].iter().position(|&known| known == Dim(dim))? as u32 + 1;
    let (layer, set) = (editor.extract(coordinate, &[index]), editor.globals.glsl_set());
    let rounded = editor.emit_with(Op::ExtInst, editor.type_of(layer), &[set, layer], &[Glsl::RoundEven.0]);
    Some(editor.emit_with(Op::CompositeInsert, editor.type_of(coordinate), &[rounded, coordinate], &[index]))
}

/// Moves the offset of a `texelFetchOffset` into its coordinate. An array's layer has no offset.
fn add_fetch_offset(editor: &mut Editor<'_>, inst: Value, mut values: Vec<Value>) -> Option<Value> {
    let mask = ImageOperands(*editor.function.literals(inst).first()?);
    let bit = [ImageOperands::ConstOffset, ImageOperands::Offset].into_iter().find(|&bit| mask.contains(bit))?;
    let position = 2 + usize::from(mask.contains(ImageOperands::Lod));
    let (mut offset, ty) = (*values.get(position)?, editor.type_of(values[1]));
    values.remove(position);
    if editor.globals.component_count(editor.type_of(offset)) < editor.globals.component_count(ty) {
        let layered =
            with_sign(editor.globals, ty, editor.globals.is_signed(editor.globals.scalar_type(editor.type_of(offset))));
        let zero = editor.globals.const_null(editor.globals.scalar_type(layered));
        offset = editor.emit(Op::CompositeConstruct, layered, &[offset, zero]);
    }
    values[1] = editor.emit(Op::IAdd, ty, &[values[1], offset]);
    Some(editor.emit_with(Op::ImageFetch, editor.function[inst].ty, &values, &[mask.0 & !bit.0]))
}

/// naga goes through floats, which loses the low bits of a large dividend.
fn signed_modulo(editor: &mut Editor<'_>, result: Type, dividend: Value, divisor: Value) -> Value {
    let ty = with_sign(editor.globals, result, true);
    let test = editor.globals.type_numeric(Scalar::Bool, editor.globals.component_count(ty).max(1));
    let (dividend, divisor, zero) =
        (editor.cast(dividend, ty), editor.cast(divisor, ty), editor.globals.const_null(ty));
    let remainder = editor.emit(Op::SRem, ty, &[dividend, divisor]);
    let signs = editor.emit(Op::BitwiseXor, ty, &[remainder, divisor]);
    let tests =
        [editor.emit(Op::SLessThan, test, &[signs, zero]), editor.emit(Op::INotEqual, test, &[remainder, zero])];
    let if_signs_differ = editor.emit(Op::Select, ty, &[tests[0], divisor, zero]);
    let correction = editor.emit(Op::Select, ty, &[tests[1], if_signs_differ, zero]);
    let sum = editor.emit(Op::IAdd, ty, &[remainder, correction]);
    editor.cast(sum, result)
}

/// WGSL has no `isnan` or `isinf`, so they test the bits of the magnitude.
fn compare_with_infinity(editor: &mut Editor<'_>, comparison: Op, result: Type, value: Value) -> Option<Value> {
    let globals = &mut *editor.globals;
    let float = editor.function.type_of(globals, value);
    globals.as_scalar(globals.scalar_type(float)).filter(|&scalar| scalar == Scalar::F32)?;
    let ty = globals.type_numeric(Scalar::U32, globals.component_count(float).max(1));
    let [mask, infinity] = [u32::MAX >> 1, f32::INFINITY.to_bits()].map(|bits| {
        let scalar = globals.const_u32(bits);
        globals.const_splat(ty, scalar)
    });
    let bits = editor.cast(value, ty);
    let magnitude = editor.emit(Op::BitwiseAnd, ty, &[bits, mask]);
    Some(editor.emit(comparison, result, &[magnitude, infinity]))
}

/// In SPIR-V the opcode says whether integers are signed, and in naga their type does. This casts them to agree.
fn match_signedness(editor: &mut Editor<'_>, inst: Value, mut values: Vec<Value>) -> Option<Value> {
    let (ir::Inst { op, ty, .. }, literals) = (editor.function[inst], editor.function.literals(inst).to_vec());
    let as_result = editor.globals.is_signed(editor.globals.scalar_type(Some(ty).filter(|&ty| ty != Type::NONE)?));
    // The signedness, and the operands that it applies to.
    let (is_signed, operands) = match op {
        Op::SDiv | Op::SRem | Op::SNegate | Op::SConvert | Op::ConvertSToF | Op::ConvertFToS => (true, 0..values.len()),
        Op::UDiv | Op::UMod | Op::UConvert | Op::ConvertUToF | Op::ConvertFToU => (false, 0..values.len()),
        Op::ShiftRightArithmetic | Op::BitFieldSExtract => (true, 0..1),
        Op::ShiftRightLogical | Op::BitFieldUExtract => (false, 0..1),
        Op::ShiftLeftLogical | Op::Not | Op::BitCount | Op::BitReverse => (as_result, 0..1),
        Op::ExtInst if editor.globals.is_glsl_set(values[0]) => match Glsl(literals[0]) {
            Glsl::SAbs | Glsl::SSign | Glsl::SMin | Glsl::SMax | Glsl::SClamp | Glsl::FindSMsb => {
                (true, 1..values.len())
            }
            Glsl::UMin | Glsl::UMax | Glsl::UClamp | Glsl::FindUMsb => (false, 1..values.len()),
            Glsl::FindILsb => (as_result, 1..values.len()),
            _ => return None,
        },
        _ => return None,
    };
    for operand in &mut values[operands] {
        let ty = with_sign(editor.globals, editor.function.type_of(editor.globals, *operand), is_signed);
        *operand = editor.cast(*operand, ty);
    }
    let working = with_sign(editor.globals, ty, is_signed);
    let result = editor.emit_with(op, working, &values, &literals);
    Some(editor.cast(result, ty))
}

/// The integer type like `ty` with this signedness. Any other type stays.
fn with_sign(globals: &mut Globals, ty: Type, is_signed: bool) -> Type {
    let scalar = globals.scalar_type(ty);
    let (Op::TypeInt, Some(width)) = (globals[scalar].op, globals.width(scalar)) else { return ty };
    let integer = globals.intern_type(Op::TypeInt, &[], &[width, is_signed.into()]);
    if scalar == ty { integer } else { globals.type_vector(integer, globals.component_count(ty)) }
}
