//! Null handles and unknown enumerators, which C cannot rule out.

use std::ptr::null;

use shaderc_shared::*;

#[test]
fn they_give_errors_or_do_nothing() {
    let text = c"#version 450\nvoid main() {}";
    let mut options = shaderc_compile_options_clone(None);
    let status = |kind, name, options: &Options| {
        let result = unsafe {
            shaderc_compile_into_spv(None, text.as_ptr(), text.count_bytes(), kind, name, null(), Some(options))
        };
        shaderc_result_get_compilation_status(Some(&result))
    };
    unsafe {
        shaderc_compile_options_set_invert_y(None, true);
        shaderc_compile_options_set_limit(Some(&mut options), -1, 0);
        shaderc_compile_options_set_optimization_level(Some(&mut options), 99);
        shaderc_compile_options_add_macro_definition(Some(&mut options), c"A".as_ptr(), 1, null(), 0);
    }
    assert_eq!(status(0, c"a".as_ptr(), &options), Status::Success);
    assert_eq!(status(99, c"a".as_ptr(), &options), Status::InvalidStage);
    assert_eq!(status(0, null(), &options), Status::CompilationError);
    unsafe { shaderc_compile_options_set_target_env(Some(&mut options), 99, 0) };
    assert_eq!(status(0, c"a".as_ptr(), &options), Status::CompilationError);
    assert_eq!(shaderc_result_get_compilation_status(None), Status::NullResultObject);
}
