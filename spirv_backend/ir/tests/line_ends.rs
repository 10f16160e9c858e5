//! Assembly means the same with any line end.

use shaderc_rs_ir::{assemble, spv::Version};

#[test]
fn comments_end_and_lines_count_alike() {
    let assembled = |lines: &[&str], end| assemble(&lines.join(end), Version::V1_0).map_err(|error| error.line());
    let good = ["; a comment", "OpCapability Shader ; another", "OpMemoryModel Logical GLSL450"];
    for end in ["\n", "\r\n", "\r"] {
        assert_eq!(assembled(&good, end).map(|words| words.len()), Ok(10));
        assert_eq!(assembled(&["; a comment", "", "OpCapability Missing"], end), Err(Some(3)));
    }
}
