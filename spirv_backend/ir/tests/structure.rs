//! The structure analysis and the verifier, on one function with a selection in a loop.

use shaderc_rs_ir::spv::{Capability, Version};
use shaderc_rs_ir::{BlockId, Function, Merge, Module, Structure, Terminator, assemble, read, verify};

const LOOP: &str = "
    OpCapability Shader
    OpMemoryModel Logical GLSL450
    OpEntryPoint Vertex %main \"main\"
    %void = OpTypeVoid
    %bool = OpTypeBool
    %true = OpConstantTrue %bool
    %action = OpTypeFunction %void
    %main = OpFunction %void None %action
    %entry = OpLabel
    OpBranch %header
    %header = OpLabel
    OpLoopMerge %done %step None
    OpBranchConditional %true %test %done
    %test = OpLabel
    OpSelectionMerge %join None
    OpBranchConditional %true %arm %join
    %arm = OpLabel
    %not = OpLogicalNot %bool %true
    OpBranchConditional %not %done %join
    %join = OpLabel
    OpBranch %step
    %step = OpLabel
    OpBranch %header
    %done = OpLabel
    OpReturn
    OpFunctionEnd";

fn module() -> (Module, [BlockId; 7]) {
    let module = read(&assemble(LOOP, Version::V1_0).unwrap()).unwrap();
    let blocks = module.functions[0].order[..].try_into().unwrap();
    (module, blocks)
}

#[test]
fn headers_and_merge_blocks_are_outside_their_construct() {
    let (module, [entry, header, test, arm, join, step, done]) = module();
    let (function, structure) = (&module.functions[0], Structure::of(&module, &module.functions[0]));
    let nesting = |block| (structure.construct(block), structure.loop_(block));
    assert_eq!([entry, header, done].map(nesting), [(None, None); 3]);
    assert_eq!([test, join, step].map(nesting), [(Some(header), Some(header)); 3]);
    assert_eq!(nesting(arm), (Some(test), Some(header)));
    assert_eq!(
        (structure.construct_merge(function, arm), structure.loop_merge(function, arm)),
        (Some(join), Some(done))
    );
    assert!(structure.in_continue(step) && !structure.in_continue(join) && !structure.in_continue(done));
}

#[test]
fn dominators_follow_edges() {
    let (module, [entry, header, test, arm, join, step, done]) = module();
    let structure = Structure::of(&module, &module.functions[0]);
    assert_eq!(
        [entry, join, step, done].map(|block| structure.dominator(block)),
        [None, Some(test), Some(join), Some(header)]
    );
    assert!(structure.dominates(header, step) && !structure.dominates(arm, join) && !structure.dominates(test, done));
}

#[test]
fn a_kernel_has_no_constructs() {
    let (mut module, blocks) = module();
    module.capabilities[0] = Capability::Kernel;
    let structure = Structure::of(&module, &module.functions[0]);
    assert!(blocks.iter().all(|&block| structure.construct(block).is_none() && structure.loop_(block).is_none()));
}

#[test]
fn the_verifier_names_what_an_edit_breaks() {
    type Edit = fn(&mut Function, [BlockId; 7]);
    let edits: [(&str, Edit); 8] = [
        ("a branch has no merge block", |function, [_, _, test, ..]| function.block_mut(test).merge = Merge::None),
        ("no back edge", |function, [.., step, done]| function.block_mut(step).exit = Terminator::Jump(done.into())),
        ("not a structured one", |function, [entry, _, _, arm, ..]| function.edges_mut(entry)[0].to = arm),
        ("to block 5 is not a structured one", |function, [_, header, test, .., step, done]| {
            function.block_mut(header).merge = Merge::looping(done, test);
            function.edges_mut(header)[1].to = step;
        }),
        ("to block 6 is not a structured one", |function, [_, header, test, .., done]| {
            function.block_mut(header).merge = Merge::looping(done, test)
        }),
        ("share a merge block", |function, [_, _, test, .., done]| {
            function.block_mut(test).merge = Merge::selection(done)
        }),
        ("0 arguments for 1 parameters", |function, [_, _, _, arm, join, ..]| {
            function.add_block_param(join, function[function.insts(arm)[0]].ty);
        }),
        ("does not dominate", |function, [_, header, _, arm, _, step, done]| {
            function.block_mut(step).exit = Terminator::Branch(function.insts(arm)[0], [header.into(), done.into()]);
        }),
    ];
    assert_eq!(verify(&module().0), Ok(()));
    for (expected, edit) in edits {
        let (mut module, blocks) = module();
        edit(&mut module.functions[0], blocks);
        let message = verify(&module).unwrap_err().message;
        assert!(message.contains(expected), "`{message}` should say `{expected}`");
    }
}
