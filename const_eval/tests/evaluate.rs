//! Values that the GLSL, SPIR-V and OCP specifications fix.

use shaderc_rs_const_eval::ScalarType::{self, *};
use shaderc_rs_const_eval::{Binary, Scalar, binary, core, glsl_std, matrix_product};
use spv::{Glsl, Op};

fn floats(values: &[f32]) -> Vec<Scalar> {
    values.iter().copied().map(Scalar::from_f32).collect()
}

fn integers(op: Op, operands: &[i32]) -> Option<i64> {
    let operands: Vec<_> = operands.iter().map(|&operand| [Scalar::from_i32(operand)]).collect();
    let operands: Vec<&[Scalar]> = operands.iter().map(|operand| &operand[..]).collect();
    core(op.0, &operands, I32).map(|lanes| lanes[0].as_i64())
}

#[test]
fn every_small_float_survives_a_round_trip() {
    for ty in ScalarType::ALL.into_iter().filter(|ty| ty.is_float() && ty.bits() <= 16) {
        for value in (0..=ty.mask()).map(|bits| Scalar { ty, bits }).filter(|value| !value.as_f64().is_nan()) {
            assert_eq!(value.convert(F64).convert(ty), value);
        }
    }
}

#[test]
fn small_floats_have_their_formats_ranges() {
    let largest =
        [(F16, 0x7bff, 65504.0), (E5M2, 0x7b, 57344.0), (E4M3, 0x7e, 448.0), (E2M1, 7, 6.0), (E3M2, 31, 28.0)];
    for (ty, bits, value) in largest {
        assert_eq!(Scalar { ty, bits }.as_f64(), value);
    }
    assert_eq!(Scalar::from_f64(E2M3, 1e9).as_f64(), 7.5);
    assert_eq!(Scalar::from_f64(F16, 65520.0).as_f64(), f64::INFINITY);
    assert_eq!(Scalar::from_f64(BF16, 1.0).bits, 0x3f80);
}

#[test]
fn rounding_ties_to_even() {
    assert_eq!(Scalar::from_i64(F16, 2049).as_f64(), 2048.0);
    assert_eq!(Scalar::from_i64(F16, 2051).as_f64(), 2052.0);
    assert_eq!(Scalar::from_f64(F16, 0.5f64.powi(25)).bits, 0);
    assert_eq!(Scalar::from_i64(F32, (1 << 60) + (1 << 36) + 1).as_i64(), (1 << 60) + (1 << 37));
}

#[test]
fn conversions_extend_by_the_source_type() {
    assert_eq!(Scalar::from_i64(I8, -1).convert(U32).bits, 0xffff_ffff);
    assert_eq!(Scalar::from_i64(U8, -1).convert(I32).bits, 0xff);
    assert_eq!(Scalar::from_f32(-2.9).convert(I32).as_i64(), -2);
    assert_eq!(Scalar::from_f32(u32::MAX as f32).convert(U32).bits, 0xffff_ffff);
    assert_eq!([1e30, -1e30].map(|x| Scalar::from_f32(x).convert(I32).as_i64() as i32), [i32::MAX, i32::MIN]);
    assert!(!Scalar::from_f32(-0.0).convert(Bool).as_bool());
}

#[test]
fn opcodes_decide_signedness() {
    assert_eq!(integers(Op::SMod, &[-7, 3]), Some(2));
    assert_eq!(integers(Op::SRem, &[-7, 3]), Some(-1));
    assert_eq!(integers(Op::UDiv, &[-2, 2]), Some(i32::MAX.into()));
    assert_eq!(integers(Op::ShiftRightArithmetic, &[-8, 1]), Some(-4));
    assert_eq!(integers(Op::BitFieldSExtract, &[0xf0, 4, 4]), Some(-1));
    assert_eq!(integers(Op::BitFieldInsert, &[-1, 0, 4, 4]), Some(!0xf0));
}

#[test]
fn undefined_results_are_not_folded() {
    assert_eq!(integers(Op::SDiv, &[i32::MIN, -1]), None);
    assert_eq!(integers(Op::UMod, &[1, 0]), None);
    assert_eq!(integers(Op::ShiftLeftLogical, &[1, 32]), None);
    assert_eq!(integers(Op::BitFieldUExtract, &[1, 30, 3]), None);
    assert_eq!(core(Op::ConvertFToS.0, &[&floats(&[1e30])], I32), None);
}

#[test]
fn operators_are_total() {
    use Binary::*;
    for ty in ScalarType::ALL {
        let edges = [0, 1, ty.mask(), 1 << (ty.bits() - 1)].map(|bits| Scalar { ty, bits });
        for operator in [Add, Sub, Mul, Div, Mod, Rem, ShiftLeft, ShiftRight] {
            for (left, right) in edges.iter().flat_map(|&left| edges.map(|right| (left, right))) {
                assert!(binary(operator, left, right).bits <= ty.mask());
            }
        }
    }
}

#[test]
fn matrices_are_column_major() {
    let matrix = floats(&[1.0, 2.0, 3.0, 4.0]);
    assert_eq!(matrix_product(&matrix, &floats(&[1.0, 10.0]), 2), floats(&[31.0, 42.0]));
    assert_eq!(matrix_product(&floats(&[1.0, 10.0]), &matrix, 2), floats(&[21.0, 43.0]));
    assert_eq!(glsl_std(Glsl::MatrixInverse.0, &[&matrix], F32).unwrap()[..], floats(&[-2.0, 1.0, 1.5, -0.5]));
}

#[test]
fn packing_puts_the_first_lane_lowest() {
    let packed = glsl_std(Glsl::PackSnorm4x8.0, &[&floats(&[1.0, -2.0, 0.0, 0.5])], U32).unwrap();
    assert_eq!(packed[0].bits, 0x4000_817f);
    let halves = glsl_std(Glsl::UnpackHalf2x16.0, &[&[Scalar::from_u32(0xc000_3c00)]], F32).unwrap();
    assert_eq!(halves[..], floats(&[1.0, -2.0]));
}
