use shaderc_rs::host_types::Generator;
use shaderc_rs::{Builder, OptimizationLevel};

fn main() {
    Builder::new("shaders")
        .program("cube", ["shaders/mesh.vert", "shaders/lit.frag"])
        .set("auto-bind-uniforms", "true")
        .optimize(OptimizationLevel::Performance)
        .types(Generator::rust())
        .build_for_cargo("shaders");
}
