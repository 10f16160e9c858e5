//! Translation from the HIR of shaderc-rs to its SPIR-V IR.
