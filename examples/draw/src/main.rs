//! Draws a lit cube, and saves it as `cube.png` or under the name that is given.

mod vulkan;

mod shaders {
    include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
}

use shaders::cube_lit_frag::{Light, SCENE_BINDING, Scene};

const SIDE: u32 = 512;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let ((sin_y, cos_y), (sin_x, cos_x)) = (0.6f32.sin_cos(), 0.5f32.sin_cos());
    let rotation =
        [[cos_y, sin_x * sin_y, -cos_x * sin_y], [0.0, cos_x, sin_x], [sin_y, -sin_x * cos_y, cos_x * cos_y]];
    let warm = Light::new([0.6, 0.8, 0.5], [1.0, 0.6, 0.25]);
    let cool = Light::new([-1.0, 0.0, 0.4], [0.15, 0.35, 0.9]);
    // The generated type has the block's padding, so its bytes go to the device as they are.
    let scene = Scene::new(rotation, 6.0, [warm, cool]);

    let pixels = vulkan::draw(&vulkan::Draw {
        vertex_shader: shaders::CUBE_MESH_VERT,
        fragment_shader: shaders::CUBE_LIT_FRAG,
        uniform_binding: SCENE_BINDING,
        uniforms: scene.as_bytes(),
        vertices: 36,
        side: SIDE,
    })?;

    let path = std::env::args().nth(1).unwrap_or_else(|| "cube.png".to_owned());
    let mut encoder = png::Encoder::new(std::fs::File::create(&path)?, SIDE, SIDE);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header()?.write_image_data(&pixels)?;
    println!("wrote {path}");
    Ok(())
}
