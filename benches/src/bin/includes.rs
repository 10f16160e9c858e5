//! Times the `shaderc-rs` binary beside glslc on a shader shaped like an engine's: 30 includes and 10,000 lines, of
//! which a tenth is used. Half of the rest is inactive, and half is functions that nothing calls.
//!
//! `cargo build --release --workspace && target/release/includes FOLDER` writes the shader to the folder.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{fs, io};

use shaderc_rs_benches::{built, command, compare, print_heading, shortest};

const INCLUDES: usize = 30;
/// Of eleven lines each.
const FUNCTIONS_PER_INCLUDE: usize = 30;
const USED_PER_INCLUDE: usize = 3;

fn function(file: usize, number: usize) -> String {
    let (name, scale) = (format!("shade_{file}_{number}"), number + 2);
    let step = match number % 3 {
        0 => format!("colour = mix(colour, surface.albedo, SATURATE_{file}(facing * {scale}.0));"),
        1 => format!("if (facing > 0.{scale}) colour += pow(surface.albedo, vec3(surface.roughness));"),
        _ => format!("for (int i = 0; i < frame.lights; ++i) colour *= frame.tints[i].rgb + {scale}.5;"),
    };
    format!(
        "// Light number {number} of part {file}, as seen from the camera.
vec3 {name}(Surface surface, vec3 colour) {{
    vec3 to_light = normalize(frame.tints[{number}].xyz - surface.position);
    float facing = max(dot(surface.normal, to_light), 0.0);
    vec3 halfway = normalize(to_light + surface.view);
    float highlight = exp2(-{scale}.0 * surface.roughness) * dot(surface.normal, halfway);
    {step}
    colour += highlight * facing * surface.albedo;
    return colour / (1.0 + length(colour));
}}

"
    )
}

fn include(file: usize) -> String {
    let mut text =
        format!("#ifndef PART_{file}\n#define PART_{file}\n#define SATURATE_{file}(x) clamp((x), 0.0, 1.0)\n");
    let active = USED_PER_INCLUDE + (FUNCTIONS_PER_INCLUDE - USED_PER_INCLUDE).div_ceil(2);
    text.extend((0..active).map(|number| function(file, number)));
    _ = writeln!(text, "#if defined(FEATURE_{file})");
    text.extend((active..FUNCTIONS_PER_INCLUDE).map(|number| function(file, number)));
    text + "#endif\n#endif\n"
}

fn write_shader(folder: &Path) -> io::Result<PathBuf> {
    let mut text = "#version 450
struct Surface { vec3 position, normal, view, albedo; float roughness; };
layout(binding = 0) uniform Frame { vec4 tints[32]; int lights; } frame;
layout(location = 0) in Surface surface;
layout(location = 0) out vec3 result;
"
    .to_owned();
    let mut body = String::new();
    fs::create_dir_all(folder)?;
    for file in 0..INCLUDES {
        fs::write(folder.join(format!("part{file}.glsl")), include(file))?;
        _ = writeln!(text, "#include \"part{file}.glsl\"");
        body.extend(
            (0..USED_PER_INCLUDE).map(|number| format!("    colour = shade_{file}_{number}(surface, colour);\n")),
        );
    }
    _ = writeln!(text, "void main() {{\n    vec3 colour = vec3(0.0);\n{body}    result = colour;\n}}");
    let path = folder.join("engine.frag");
    fs::write(&path, text).map(|()| path)
}

fn time(program: &Path, level: &str, input: &Path) -> Option<f64> {
    let mut command = command(program, &[level, "-o"], input);
    shortest(|| command.status().is_ok_and(|exit| exit.success()))
}

fn main() -> io::Result<()> {
    let folder = std::env::args_os().nth(1).map_or("target/includes".into(), PathBuf::from);
    let shader = [write_shader(&folder)?];
    print_heading();
    for level in ["-O0", "-O"] {
        let ours = |input: &PathBuf| time(&built("shaderc-rs"), level, input);
        compare(&format!("{level}, beside glslc"), &shader, |input| time("glslc".as_ref(), level, input), ours);
    }
    Ok(())
}
