//! Holds the table of properties against the grammar, so that a new opcode cannot miss a row that it needs.

use shaderc_rs_spv::{Class, Effects, Glsl, Kind, Op, Row};

fn opcodes() -> impl Iterator<Item = (Op, &'static Row)> {
    Kind::Op.rows().iter().map(|row| (Op(row.value() as u16), row))
}

#[test]
fn every_declaration_has_its_class() {
    let prefixes = ["Type", "Constant", "SpecConstant", "Alias", "AsmTarget", "AsmINTEL", "String", "ExtInstImport"];
    for (op, row) in opcodes() {
        assert_eq!(op.is_type(), row.name().starts_with("Type") && row.has_result(), "{op:?}");
        assert_eq!(op.is_global_declaration(), prefixes.iter().any(|prefix| row.name().starts_with(prefix)), "{op:?}");
    }
}

#[test]
fn traits_fit_the_operands() {
    for (op, row) in opcodes() {
        if op.is_commutative() {
            assert_eq!(row.operands().len(), 2, "{op:?}");
        }
        if op.is_lanewise() || op.scalar_types().is_some() {
            assert!(row.has_result_type() && row.operands().iter().all(|it| it.kind == Kind::IdRef), "{op:?}");
        }
        if op.can_specialize() {
            assert!(Effects::GUARDED.contains(op.effects()), "{op:?}");
        }
    }
}

#[test]
fn every_glsl_instruction_has_a_row() {
    for row in Kind::Glsl.rows() {
        assert_ne!(Glsl(row.value()).effects(), Effects::all(), "{}", row.name());
    }
}

#[test]
fn what_is_not_known_has_every_effect() {
    for op in [Op::FunctionCall, Op::Intrinsic] {
        assert_eq!((op.class(), op.effects()), (Class::Other, Effects::all()));
    }
    assert_eq!(Glsl(1000).effects(), Effects::all());
}
