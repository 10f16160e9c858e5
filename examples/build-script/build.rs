use shaderc_rs::host_types::Generator;
use shaderc_rs::{Builder, OptimizationLevel};

fn main() {
    let report = Builder::new("shaders")
        .define("GAMMA", "2.2")
        .permute_matching("lit.frag", "LIGHTS", &["1", "4"])
        .optimize(OptimizationLevel::Performance)
        .types(Generator::rust())
        .build_for_cargo_with_report("shaders");

    let reflections = report.outputs.iter().filter_map(|output| output.reflection.as_ref());
    let most = reflections.map(|reflection| reflection.descriptors.len()).max().unwrap_or(0);
    println!("cargo::rustc-env=MOST_DESCRIPTORS={most}");
}
