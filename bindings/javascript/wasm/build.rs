//! Sizes the stack that WebAssembly keeps in its memory.

/// As much as a native build gives naga's writers for the deepest shader. Pages that are never touched cost nothing.
const STACK_BYTES: usize = 32 << 20;

fn main() {
    println!("cargo::rerun-if-changed=wasm/build.rs");
    println!("cargo::rustc-link-arg=-zstack-size={STACK_BYTES}");
}
