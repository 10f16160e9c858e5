//! How often a compile allocates. The counts are committed, so that a slowdown shows in review without a stopwatch.

use shaderc_rs::{CompileOptions, Compiler, OptimizationLevel, ShaderKind};

#[test]
fn allocation_counts_are_as_committed() {
    file_tests::check_folder("tests/allocations", "//", |case| {
        let count = |level| {
            let (compiler, mut options) = (Compiler::new().unwrap(), CompileOptions::new().unwrap());
            options.set_optimization_level(level);
            let compile = || {
                compiler.compile_into_spirv(&case.input, ShaderKind::InferFromSource, "shader", "main", Some(&options))
            };
            allocation_counter::measure(|| assert!(compile().is_ok())).count_total
        };
        format!("-O0: {}\n-O: {}", count(OptimizationLevel::Zero), count(OptimizationLevel::Performance))
    });
}
