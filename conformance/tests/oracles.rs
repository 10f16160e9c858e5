//! The oracles can say no, and to the right file of many. Every other test here relies on that.

#![cfg(feature = "oracles")]

use conformance::case::Case;
use conformance::oracles::{Lavapipe, glslc, validate};
use conformance::shader::{Build, Shader, Target};

fn shader(body: &str, target: Target) -> Shader {
    let text =
        format!("#version 450\nlayout(binding = 0) buffer B {{ int count, first; }};\nvoid main() {{\n{body}\n}}\n");
    Shader { name: "oracle.comp".to_owned(), text, target }
}

#[test]
fn spirv_val_names_the_invalid_module() {
    for target in Target::ALL.into_iter().chain([Target::OPENGL]) {
        let valid = shader("count = 1;", target).build(Build::Plain).unwrap();
        // The last word is `OpFunctionEnd`.
        let cut = &valid[..valid.len() - 1];
        let refused = validate(&[(target, &valid), (target, cut), (target, &valid)]);
        assert!(matches!(refused[..], [(1, _)]), "{}: {refused:?}", target.name);
    }
}

#[test]
fn glslc_names_the_invalid_shader() {
    let shaders = ["count = 1;", "count = missing;", "count = 2;"].map(|body| shader(body, Target::ALL[0]));
    let results = glslc(&shaders, &[]);
    assert!(matches!(&results[..], [Ok(a), Err(error), Ok(b)] if a != b && error.contains("missing")), "{results:?}");
}

#[test]
fn a_case_with_a_wrong_expectation_fails() {
    let verdict = |comment: &str| {
        let case = Case { shader: shader(&format!("count = 1; first = 7; // {comment}"), Target::ALL[0]) };
        let module = case.shader.build(Build::Plain).unwrap();
        case.check_module(&module).and(case.check_outcome(&Lavapipe::lock().run(&module, &case.job()).unwrap()))
    };
    assert_eq!(verdict("= 7"), Ok(()));
    for wrong in ["= 8", "= 7 0", "= 7\n// word 511: 511 0", "= 7\n// has: OpIAdd", "= 7\n// lacks: OpStore"] {
        assert!(verdict(wrong).is_err(), "{wrong}");
    }
}
