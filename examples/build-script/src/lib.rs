//! Each file in `shaders/` is a constant here, ready for `vkCreateShaderModule`, and a module of its types.

include!(concat!(env!("OUT_DIR"), "/shaders.rs"));

#[test]
fn the_constants_are_spirv() {
    assert_eq!([TRIANGLE_VERT[0], TRIANGLE_FRAG[0]], [0x0723_0203; 2]);
    assert_ne!(TRIANGLE_VERT, TRIANGLE_FRAG);
}

#[test]
fn a_permutation_is_chosen_by_its_values() {
    assert_eq!(lit_frag(4), Some(LIT_FRAG_LIGHTS_4));
    assert_ne!(lit_frag(1), lit_frag(4));
    assert_eq!(lit_frag(2), None);
}

#[test]
fn a_block_is_filled_without_its_padding() {
    use lit_frag_lights_4::{LIGHTS_BINDING, Light, Lights};

    let sun = Light::new([0.0, 1.0, 0.0], true, [0.5; 3]);
    let rotation = [[1.0, 0.0, 0.0], [0.0, 2.0, 0.0], [0.0, 0.0, 3.0]];
    let lights = Lights::new(rotation, [Light::default(), sun, sun, sun]);
    let bytes = lights.as_bytes();
    assert_eq!((bytes.len(), LIGHTS_BINDING), (176, 1));
    assert_eq!(types::read::<f32>(&bytes[20..]), Some(2.0));
    assert_eq!(Light::from_bytes(&bytes[80..]), Some(sun));
    // Both permutations have the one type.
    assert_eq!(lit_frag_lights_1::Lights::from_bytes(bytes), Some(lights));
}

#[test]
fn the_script_sees_the_reflections() {
    assert_eq!(env!("MOST_DESCRIPTORS"), "1");
}
