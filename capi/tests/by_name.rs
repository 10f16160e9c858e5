//! Options by name.

use std::ffi::CStr;
use std::ptr::null;

use shaderc_shared::*;

#[test]
fn an_option_is_set_or_refused() {
    let mut options = shaderc_compile_options_initialize();
    let mut set =
        |name: &CStr, value| unsafe { shaderc_rs_compile_options_set(Some(&mut options), name.as_ptr(), value) };
    assert!(set(c"defines", c"ANSWER=42".as_ptr()));
    assert!(!set(c"define", c"ANSWER=1".as_ptr()));
    assert!(!set(c"optimize", c"hard".as_ptr()));
    assert!(!set(c"optimize", null()));

    let text = c"#version 450\nANSWER";
    let result = unsafe {
        let (start, length) = (text.as_ptr(), text.count_bytes());
        shaderc_compile_into_preprocessed_text(None, start, length, 0, c"a".as_ptr(), null(), Some(&options))
    };
    let output = unsafe { CStr::from_ptr(shaderc_result_get_bytes(Some(&result))) };
    assert_eq!(output, c"#version 450\n42\n");
}
