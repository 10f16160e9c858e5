//! Huge and deeply nested shaders compile, or get an error that names a limit. The tests' threads have 2 MiB of stack.

use conformance::shader::{Build, Shader, Target};

const DEEP: usize = 100_000;
/// Just under the limit on nesting.
const NESTED: usize = 240;

fn build_each(globals: &str, body: &str) -> [Result<Vec<u32>, String>; 3] {
    let text = format!(
        "#version 450\nlayout(binding = 0) buffer B {{ int x; int a[]; }};\n{globals}\nvoid main() {{\n{body}\n}}\n"
    );
    let shader = Shader { name: "big.comp".into(), text, target: Target::ALL[2] };
    [Build::Plain, Build::FastWithDebugInfo, Build::Small].map(|build| shader.build(build))
}

fn first_lines(messages: &str) -> String {
    messages.chars().take(300).collect()
}

fn compiles(globals: &str, body: &str) {
    for result in build_each(globals, body) {
        let module = result.unwrap_or_else(|messages| panic!("{}", first_lines(&messages)));
        ir::verify(&ir::read(&module).unwrap()).unwrap();
    }
}

fn is_refused(globals: &str, body: &str) {
    for result in build_each(globals, body) {
        let messages = result.map(drop).expect_err("an error");
        assert!(messages.contains("limit") || messages.contains("at most"), "{}", first_lines(&messages));
    }
}

fn nest(open: &str, core: &str, close: &str, depth: usize) -> String {
    [&open.repeat(depth), core, &close.repeat(depth)].concat()
}

/// `template` once for each of `1..=count`, with `$n` as that number and `$p` as the one before.
fn series(count: usize, template: &str) -> String {
    (1..=count).map(|n| template.replace("$n", &n.to_string()).replace("$p", &(n - 1).to_string())).collect()
}

macro_rules! limits {
    ($($name:ident: $verdict:ident($globals:expr, $body:expr);)*) => {
        $(#[test]
        fn $name() {
            $verdict(&$globals, &$body);
        })*
    };
}

limits! {
    deep_parentheses: is_refused("", format!("x = {};", nest("(", "x", ")", DEEP)));
    deep_blocks: is_refused("", nest("{", "", "}", DEEP));
    deep_ifs: is_refused("", nest("if (x > 0) ", ";", "", DEEP));
    deep_prefixes: is_refused("", format!("x = {};", nest("~", "x", "", DEEP)));
    deep_assignments: is_refused("", nest("x = ", "1;", "", DEEP));
    deep_conditionals: is_refused("", format!("x = {};", nest("x > 0 ? 1 : ", "2", "", DEEP)));
    deep_indices: is_refused("", format!("x = {};", nest("a[", "0", "]", DEEP)));
    deep_swizzles: is_refused("", format!("x = {};", nest("", "ivec2(x)", ".yx[x].xx", DEEP)));
    deep_initializers: is_refused("", format!("int v[1] = {};", nest("{", "1", "}", DEEP)));
    deep_array_types: is_refused("", format!("int v{};", "[1]".repeat(DEEP)));
    deep_structs: is_refused(format!("struct S0 {{ int m; }};{}", series(5000, "struct S$n { S$p m; };")), "S5000 s, t; s = t;");

    nested_parentheses: compiles("", format!("x = {};", nest("(x + ", "x", ")", NESTED / 2)));
    nested_calls: compiles("int f(int v) { return v * x; }", format!("x = {};", nest("f(", "x", ")", NESTED)));
    nested_builtins: compiles("", format!("x = {};", nest("max(x, ", "1", ")", NESTED)));
    nested_indices: compiles("", format!("x = {};", nest("a[", "0", "]", NESTED / 4)));
    nested_conditionals: compiles("", format!("x = {};", nest("x > 0 ? x++ : ", "2", "", NESTED)));
    nested_loops: compiles("", nest("for (int i = 0; i < 2; i++) ", "x++;", "", NESTED));
    nested_switches: compiles("", nest("switch (x) { case 1: ", "x++;", "}", NESTED));
    nested_structs: compiles(
        format!("struct S0 {{ bool m; }};{} layout(binding = 1) buffer C {{ S200 t; }};", series(200, "struct S$n { S$p m; };")),
        "S200 s = t; x = int(s == t); t = s;"
    );

    long_else_if_chain: compiles("", series(1000, "if (x == $n) a[$n] = $p; else ") + ";");
    long_sum: compiles("", format!("x = x{};", series(50_000, " + a[$n]")));
    long_conjunction: compiles("", format!("if (x > 0{}) x = 0;", series(5000, " && a[$n] > 0")));
    long_table: compiles(format!("const int table[] = int[](0{});", series(59_999, ", $n")), "x = table[x];");
    long_switch: compiles("", format!("int v = 0; switch (x) {{ {} }} x = v;", series(5000, "case $n: v += a[$n]; break;")));
    many_locals: compiles("", format!("int v0 = x; {} x = v5000;", series(5000, "int v$n = v$p; if (x > $n) v$n++;")));
    many_returns: compiles(format!("int f() {{ {} return 0; }}", series(3000, "if (a[$n] > 0) return $n;")), "x = f(); x += f();");
    many_overloads: compiles(series(3000, "void f(int v[$n]) {}"), "int v[7]; f(v);");

    else_if_chain_past_the_limit: is_refused("", series(20_000, "if (x == $n) a[$n] = $p; else ") + ";");
    switch_past_the_limit: is_refused("", format!("switch (x) {{ {} x++; }}", series(16_384, "case $n: ")));
    table_past_an_instruction: is_refused(format!("const int table[] = int[](0{});", series(70_000, ", $n")), "x = table[x];");
    huge_array: compiles("", "int v[100000000]; v[x] = 1; x = v[a[0]];");
    huge_array_copy: compiles("", "int v[10000][10000], w[10000][10000]; v[x][x] = 1; w = v; x = w[a[0]][0];");
    huge_array_comparison: compiles("", "int v[10000][10000], w[10000][10000]; x = int(v == w);");
    huge_block: is_refused("layout(binding = 1) buffer C { dmat4 m[100000][100000]; int last; };", "x = last;");
    doubling_constants: is_refused(
        format!("const int c0[] = {{ 1, 2 }}; {}", (1..40).map(|n| format!("const int c{n}{} = {{ c{1}, c{1} }};", "[]".repeat(n + 1), n - 1)).collect::<String>()),
        ""
    );
    doubling_structs: is_refused(format!("struct S0 {{ int m; }};{}", series(60, "struct S$n { S$p m, n; };")), "S60 s, t; x = int(s == t);");
    doubling_calls: compiles(format!("void f0() {{ x++; a[x]++; }}{}", series(60, "void f$n() { f$p(); f$p(); }")), "f60();");
    doubling_values: compiles("", format!("int v0 = x; {} x = v200;", series(200, "const int v$n = v$p * v$p + v$p;")));
    doubling_specializations: compiles(
        format!("layout(constant_id = 0) const int c0 = 1; {}", series(200, "const int c$n = c$p * c$p;")),
        "int v[c200], w[c200]; v[x] = 1; x = v[a[0]];"
    );
    unrolling_in_unrolling: compiles(
        "#extension GL_EXT_control_flow_attributes : require",
        nest("[[unroll]] for (int i = 0; i < 100; i++) ", "a[x++] = i;", "", 8)
    );
}
