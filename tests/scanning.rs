//! The scanner has quick ways for usual names and numbers, which must agree with its general ones.

use shaderc_rs::{Compiler, ShaderKind};

fn compile(body: &str) -> Option<Vec<u32>> {
    let source = format!("#version 450\nlayout(location = 0) out uint o;\n{body}");
    let compiled = Compiler::new().unwrap().compile_into_spirv(&source, ShaderKind::Fragment, "shader", "main", None);
    compiled.ok().map(|module| module.as_binary().to_vec())
}

fn assigning(value: &str) -> Option<Vec<u32>> {
    compile(&format!("void main() {{ o = uint({value}); }}"))
}

#[test]
fn a_name_of_any_length_is_the_same_at_the_end_of_the_file() {
    for length in 0..40 {
        let stem = "n".repeat(length);
        let shader = format!("const uint {stem}a = 1, {stem}b = 2;\nvoid main() {{ o = {stem}b; }}");
        let (at_end, before_blanks) = (compile(&shader), compile(&format!("{shader}{:40}", "")));
        assert!(at_end.is_some(), "{stem}b");
        assert_eq!(at_end, before_blanks, "{stem}b");
        assert_eq!(at_end, assigning("2"), "{stem}b");
    }
}

#[test]
fn a_hexadecimal_literal_equals_its_decimal() {
    let pairs = [
        ("0x0", "0"),
        ("0xaBu", "171u"),
        ("0XAbU", "171u"),
        ("0x1e+1", "31"),
        ("0x000000010", "16"),
        ("0xffffffff / 2", "0"),
        ("0xffffffffu / 2u", "2147483647"),
    ];
    for (hexadecimal, decimal) in pairs {
        assert_eq!(assigning(hexadecimal).expect(hexadecimal), assigning(decimal).unwrap(), "{hexadecimal}");
    }
    for malformed in ["0x", "0xu", "0x1g", "0x1uu", "0x100000000"] {
        assert_eq!(assigning(malformed), None, "{malformed}");
    }
}
