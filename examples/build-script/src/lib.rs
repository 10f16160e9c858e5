//! Each file in `shaders/` is a constant here, ready for `vkCreateShaderModule`.

include!(concat!(env!("OUT_DIR"), "/shaders.rs"));

#[test]
fn the_constants_are_spirv() {
    assert_eq!([TRIANGLE_VERT[0], TRIANGLE_FRAG[0]], [0x0723_0203; 2]);
    assert_ne!(TRIANGLE_VERT, TRIANGLE_FRAG);
}
