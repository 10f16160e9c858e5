//! What `-O` promises of whole shaders: bounded growth, invariance, and layouts that still hold once specialized.

use shaderc_rs::{CompileOptions, Compiler, Format, OptimizationLevel, ShaderKind, Source};

const HEAD: &str = "#version 450\n#extension GL_EXT_control_flow_attributes : require\n";
const BUFFER: &str = "layout(binding = 0) buffer Data { uint n; uint data[]; };";

fn compile(kind: ShaderKind, text: &str, level: OptimizationLevel) -> Vec<u32> {
    let mut options = CompileOptions::default();
    options.set_optimization_level(level);
    let text = format!("{HEAD}{text}");
    let source = Source { name: "test", text: text.as_bytes(), kind };
    let words =
        Compiler::default().compile(source, Format::Spirv, &options).into_result().unwrap().as_binary().to_vec();
    ir::verify(&ir::read(&words).unwrap()).unwrap();
    words
}

fn assembly(kind: ShaderKind, text: &str, level: OptimizationLevel) -> String {
    ir::disassemble(&compile(kind, text, level)).unwrap()
}

/// `template` with what stands between each `<<` and `>>` repeated `count` times, and `$` as the number of the copy.
fn expand(template: &str, count: usize) -> String {
    let expand_piece = |piece: &str| match piece.split_once(">>") {
        Some((part, rest)) => (0..count).map(|n| part.replace('$', &n.to_string())).collect::<String>() + rest,
        None => piece.into(),
    };
    BUFFER.to_owned() + &template.split("<<").map(expand_piece).collect::<String>()
}

/// With no budget, each of these shapes grows many times over.
fn assert_growth_is_bounded(template: &str) {
    let text = expand(template, 1500);
    let size = |level| compile(ShaderKind::Compute, &text, level).len();
    let (plain, optimized) = (size(OptimizationLevel::Zero), size(OptimizationLevel::Performance));
    assert!(optimized < 3 * plain, "{plain} words become {optimized}");
}

macro_rules! growth {
    ($($name:ident: $template:literal;)*) => {
        $(#[test]
        fn $name() {
            assert_growth_is_bounded($template);
        })*
    };
}

growth! {
    variables_across_cases: "void main() { <<uint a$ = n;>> while (n > 0) switch (n--) { <<case $: a$++; break;>> } <<n ^= a$;>> }";
    variables_across_fallthrough: "void main() { <<uint a$ = n;>> switch (n) { <<case $: a$++;>> } <<n ^= a$;>> }";
    variables_across_breaks: "void main() { <<uint a$ = n;>> for (;;) { <<if (++a$ == n) break;>> } <<n ^= a$;>> }";
    variables_across_continues: "void main() { <<uint a$ = n;>> while (--n > 0) { <<if (++a$ == n) continue;>> } <<n ^= a$;>> }";
    globals_across_returns: "<<uint a$ = 1;>> void f() { <<a$ = data[$]; if (a$ == n) return;>> } void main() { f(); <<n ^= a$;>> }";
    long_function_called_often: "uint f(uint a) { <<a = a * a + $;>> return a; } void main() { <<n = f(n);>> }";
    wide_constructor_called_often: "void f(uint a) { uint all[] = uint[](<<a, >> 0); n = all[n]; } void main() { <<f(n);>> }";
    hinted_loops: "void main() { uint a = n; <<[[unroll]] for (uint i = 0; i < 30; i++) a = (a * a + i) * (a ^ data[a]);>> n = a; }";
}

#[test]
fn a_small_interpreter_keeps_its_variables_in_values() {
    let template =
        "void main() { <<uint a$ = n;>> while (n > 0) switch (n--) { <<case $: a$++; break;>> } <<n ^= a$;>> }";
    let text = assembly(ShaderKind::Compute, &expand(template, 64), OptimizationLevel::Performance);
    assert!(!text.contains("OpTypePointer Function"), "{text}");
}

#[test]
fn a_cheap_variable_is_promoted_after_the_budget_is_spent() {
    let template = "void main() { <<uint a$ = n;>> switch (n) { <<case $: a$++; break;>> } <<n ^= a$;>>
        int last = 1; while (last < int(n)) last *= 3; n = last; }";
    let text = assembly(ShaderKind::Compute, &expand(template, 600), OptimizationLevel::Performance);
    assert!(text.contains("OpTypePointer Function %uint") && !text.contains("OpTypePointer Function %int"));
}

#[test]
fn a_long_array_is_split_unless_it_is_copied_too_often() {
    let template = "void main() { uint a[200], b[200]; a[1] = n; b[2] = data[1];
        <<if (data[$] > 1) { a = b; a[3]++; } else { b = a; b[4]++; }>> n = a[1] ^ a[4]; }";
    for (copies, stays_in_memory) in [(2, false), (500, true)] {
        let text = assembly(ShaderKind::Compute, &expand(template, copies), OptimizationLevel::Performance);
        assert_eq!(text.contains("OpTypePointer Function"), stays_in_memory, "{copies} copies");
    }
}

/// Whether a loop is unrolled, or a call inlined, depends on the size of the work that `OTHER` adds.
#[test]
fn other_work_does_not_change_what_feeds_an_invariant_output() {
    let template = "invariant gl_Position; layout(location = 0) in float x; layout(location = 0) out uint hash;
        float weight(float i) { OTHER return log(i + 2.0); }
        void main() {
            float sum = weight(0.5);
            [[unroll]] for (int i = 0; i < 12; i++) { sum += x * weight(float(i)); }
            gl_Position = vec4(sum);
        }";
    for level in [OptimizationLevel::Performance, OptimizationLevel::Size] {
        for other in [String::new(), "hash = hash * hash + 7u;".repeat(40)] {
            let text = assembly(ShaderKind::Vertex, &template.replace("OTHER", &other), level);
            let logarithms = text.matches(" Log ").count();
            assert_eq!(logarithms + text.matches("OpFunctionCall").count().saturating_sub(1), 2, "{text}");
            assert!(text.contains("OpLoopMerge"), "{text}");
        }
    }
}

#[test]
fn a_conversion_to_an_integer_stays_behind_its_test() {
    for statement in [
        "n = x < 9.0 ? uint(x) : 0u;",
        "n = (x < 9.0 ? uvec2(x, 1) : uvec2(0)).x;",
        "n = uint(x < 9.0 && uint(x) > 1u);",
        "if (x < 9.0) if (uint(x) > 1u) n = 0;",
        "for (uint i = 0; i < n; i++) data[i] = uint(x);",
    ] {
        let source = format!("{BUFFER} void main() {{ float x = uintBitsToFloat(n); {statement} }}");
        for level in [OptimizationLevel::Zero, OptimizationLevel::Performance] {
            let text = assembly(ShaderKind::Compute, &source, level);
            let (before, _) = text.split_once("OpConvertFToU").unwrap();
            assert!(before.contains("OpBranchConditional"), "{statement}\n{text}");
        }
    }
}

#[test]
fn no_access_chain_has_a_negative_constant() {
    for body in [
        "int before = -1; if (n > 0) data[before] = 1;",
        "uint highest = ~0u; if (n > 0) data[highest] = 1;",
        "[[unroll]] for (int i = -1; i < 1; i++) if (i >= int(n)) data[i] = 1;",
    ] {
        for level in [OptimizationLevel::Zero, OptimizationLevel::Performance] {
            let text = assembly(ShaderKind::Compute, &format!("{BUFFER} void main() {{ {body} }}"), level);
            let is_invalid =
                |line: &str| line.contains("OpAccessChain") && (line.contains("_n1") || line.contains("_4294"));
            assert!(text.contains("OpStore") && !text.lines().any(is_invalid), "{text}");
        }
    }
}

/// Sets the constant `N`, which is 2 by default.
fn specialize(declarations: &str, length: u32, freeze: opt::Freeze) -> Result<(), opt::Error> {
    let text = format!("layout(constant_id = 0) const int N = 2; {declarations} void main() {{}}");
    let mut module = ir::read(&compile(ShaderKind::Vertex, &text, OptimizationLevel::Zero)).unwrap();
    let specializations = vec![format!("0={length}").parse().unwrap()];
    opt::optimize(&mut module, &opt::Options { specializations, freeze, ..opt::Options::default() })
}

#[test]
fn a_specialized_array_may_not_outgrow_its_place() {
    // Each has the greatest length that fits.
    for (declarations, longest) in [
        ("layout(binding = 0) buffer B { int a[N]; int b; };", 2),
        ("layout(binding = 0) buffer B { int a[N * 2]; vec4 b; };", 2),
        ("layout(binding = 0) uniform B { vec2 a[N]; layout(offset = 80) int b; };", 5),
        ("layout(binding = 0) buffer B { int a[3][N]; };", 2),
        ("struct S { int a[N]; }; layout(binding = 0) buffer B { S s; vec4 b; };", 4),
        ("struct S { int a[N]; }; layout(binding = 0) buffer B { S s[]; };", 2),
        ("layout(location = 0) out mat2 a[N]; layout(location = 6) out vec4 b;", 3),
    ] {
        for freeze in [opt::Freeze::None, opt::Freeze::Given] {
            assert_eq!(specialize(declarations, 1, freeze), Ok(()), "{declarations}");
            assert_eq!(specialize(declarations, longest, freeze), Ok(()), "{declarations}");
            let result = specialize(declarations, longest + 1, freeze);
            assert!(matches!(result, Err(opt::Error::Overlap(_))), "{declarations}: {result:?}");
        }
    }
    assert_eq!(specialize("layout(binding = 0) buffer B { int b; int a[N]; };", 999, opt::Freeze::Given), Ok(()));
}
