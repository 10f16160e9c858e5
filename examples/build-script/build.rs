use shaderc_rs::{Builder, OptimizationLevel};

fn main() {
    Builder::new("shaders").define("GAMMA", "2.2").optimize(OptimizationLevel::Performance).build_for_cargo("shaders");
}
