//! What `opt` and `reflect` say about a module that is cut short or ill formed.

mod sandbox;

use sandbox::Sandbox;

const COMMANDS: [&str; 3] = ["opt -o out.spv", "opt -O -o out.spv", "reflect"];

#[test]
fn a_module_that_ends_after_any_instruction_is_refused() {
    let source = "#version 450\nlayout(location = 0) out float o;\nfloat f() { return 1.0; }\nvoid main() { o = f(); }";
    let sandbox = Sandbox::new(&[("a.frag", source)]);
    let whole = sandbox.run("a.frag -o -").succeeds().stdout;
    let words = shaderc_rs::words_from_bytes(&whole).unwrap();
    const HEADER_WORDS: usize = 5;
    let mut end = HEADER_WORDS;
    while end < words.len() {
        sandbox.write("cut.spv", &whole[..end * 4]);
        for command in COMMANDS {
            sandbox.run(&format!("{command} cut.spv")).fails_with("cut.spv: error: ");
        }
        end += words[end] as usize >> 16;
    }
    assert!(!sandbox.path("out.spv").exists());
}

#[test]
fn a_type_in_the_place_of_a_value_is_refused() {
    for misuse in [
        "%x = OpIAdd %uint %uint %one",
        "OpMemoryBarrier %one %uint",
        "%x = OpReadClockKHR %uint %uint",
        "%x = OpAtomicLoad %uint %uint %one %one",
    ] {
        let text = format!(
            "OpCapability Shader\nOpMemoryModel Logical GLSL450\nOpEntryPoint GLCompute %main \"main\"\n\
             %void = OpTypeVoid\n%fn = OpTypeFunction %void\n%uint = OpTypeInt 32 0\n%one = OpConstant %uint 1\n\
             %main = OpFunction %void None %fn\n%entry = OpLabel\n{misuse}\nOpReturn\nOpFunctionEnd"
        );
        let sandbox = Sandbox::new(&[("a.spvasm", &text)]);
        sandbox.run("a.spvasm -o a.spv").succeeds();
        for command in COMMANDS {
            sandbox.run(&format!("{command} a.spv")).fails_with("the module is not valid");
        }
    }
}
