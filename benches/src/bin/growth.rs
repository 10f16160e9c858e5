//! Compiles shaders that are large in one way each, at two sizes, and shows how time and peak memory grow at `-O`.
//!
//! `cargo build --release --workspace && target/release/growth [PEER] [FLAG]...`
//!
//! `PEER`, such as `glslc`, is run at the smaller size. Flags, such as `--emit=msl`, take the place of `-O`.

use std::path::Path;

use shaderc_rs_benches::{built, command};
use wait4::Wait4;

const HEAD: &str = "#version 450\nlayout(local_size_x = 1) in;\nlayout(binding = 0) buffer B { uint v[]; };\n";

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (1..=count).map(|number| line(number) + "\n").collect()
}

fn shader(before: &str, body: &str) -> String {
    format!("{HEAD}{before}void main() {{\nuint x = v[0], y = v[1];\n{body}v[0] = x;\n}}\n")
}

/// A name, the larger size, and the shader of a size. A size under 100,000 is near one of SPIR-V's limits, or is of a
/// shape that takes several lines.
type Shape = (&'static str, usize, fn(usize) -> String);

const SHAPES: &[Shape] = &[
    ("statements", 100_000, |n| shader("", &lines(n, |i| format!("x = (x ^ y) * {i}u + (x >> 3);")))),
    ("locals", 100_000, |n| {
        let chain = lines(n, |i| format!("uint a{i} = a{} * y; a{i} ^= a{};", i - 1, i / 2));
        shader("", &format!("uint a0 = x;\n{chain}x = a{n};\n"))
    }),
    ("globals", 50_000, |n| {
        shader(
            &lines(n, |i| format!("uint g{i} = {i}u;")),
            &lines(n, |i| format!("g{i} += x; x ^= g{};", i.div_ceil(2))),
        )
    }),
    ("functions", 50_000, |n| {
        shader(
            &lines(n, |i| format!("uint f{i}(uint a) {{ return a * a + {i}u; }}")),
            &lines(n, |i| format!("x = f{i}(x);")),
        )
    }),
    ("overloads", 10_000, |n| {
        let declared =
            lines(n, |i| format!("struct S{i} {{ uint a; }}; uint f(S{i} s) {{ return s.a * s.a + {i}u; }}"));
        shader(&declared, &lines(n, |i| format!("x = f(S{i}(x));")))
    }),
    ("call sites", 100_000, |n| {
        shader(
            "uint f(uint a, uint b) { if (a > b) return a - b; return a * b; }\n",
            &lines(n, |_| "x = f(x, y);".into()),
        )
    }),
    ("call depth", 50_000, |n| {
        let chain = lines(n, |i| format!("uint f{i}(uint a) {{ return f{}(a) * a + {i}u; }}", i - 1));
        shader(&format!("uint f0(uint a) {{ return a; }}\n{chain}"), &format!("x = f{n}(x);\n"))
    }),
    ("branches", 100_000, |n| shader("", &lines(n, |i| format!("if (x > {i}u) v[{i}] = x; else x += y;")))),
    ("loops", 50_000, |n| shader("", &lines(n, |i| format!("for (uint i = 0u; i < y; ++i) x += v[i] * {i}u;")))),
    ("switch cases", 16_000, |n| {
        shader(
            "",
            &format!("switch (x) {{\n{}}}\n", lines(n, |i| format!("case {i}u: y += v[{i}]; x = y * y; break;"))),
        )
    }),
    ("struct members", 16_000, |n| {
        let members = lines(n, |i| format!("uint m{i};"));
        shader(
            &format!("struct S {{\n{members}}};\n"),
            &format!("S s;\n{}", lines(n, |i| format!("s.m{i} = x; x += s.m{} * y;", i.div_ceil(2)))),
        )
    }),
    ("resources", 30_000, |n| {
        shader(
            &lines(n, |i| format!("layout(binding = {i}) buffer B{i} {{ uint b{i}; }};")),
            &lines(n, |i| format!("b{i} += x;")),
        )
    }),
    ("array initialiser", 60_000, |n| {
        shader("", &format!("uint table[] = {{\n{}}};\nx = table[y];\n", lines(n, |i| format!("x + {i}u,"))))
    }),
    ("spec constants", 50_000, |n| {
        let chain = lines(n, |i| format!("const uint c{i} = c{} * 3u + {i}u;", i - 1));
        shader(&format!("layout(constant_id = 0) const uint c0 = 1u;\n{chain}"), &format!("x += c{n};\n"))
    }),
    ("macros", 50_000, |n| {
        shader(&lines(n, |i| format!("#define M{i}(a) ((a) * y + {i}u)")), &lines(n, |i| format!("x = M{i}(x);")))
    }),
    ("includes", 50_000, |n| shader("", &lines(n, |_| "#include \"shaderc-rs-step.glsl\"".into()))),
    ("errors", 100_000, |n| shader("", &lines(n, |i| format!("x = missing{i};")))),
];

/// Milliseconds of processor time and peak MiB, the least of three runs, and whether the shader compiles.
fn cost(program: &Path, flags: &[&str], source: &Path) -> std::io::Result<(f64, f64, bool)> {
    let mut runs = Vec::new();
    while runs.len() < 3 && runs.iter().all(|run: &(f64, f64, bool)| run.0 < 1e3) {
        let used = command(program, flags, source).spawn()?.wait4()?;
        let time = used.rusage.utime + used.rusage.stime;
        runs.push((1e3 * time.as_secs_f64(), used.rusage.maxrss as f64 / f64::from(1 << 20), used.status.success()));
    }
    Ok(runs.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).expect("there was a run"))
}

fn main() -> std::io::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (mut flags, peers): (Vec<&str>, Vec<&str>) =
        arguments.iter().map(|it| &**it).partition(|it| it.starts_with('-'));
    if flags.is_empty() {
        flags.push("-O");
    }
    flags.push("-o");
    let (peer, source) = (peers.first(), std::env::temp_dir().join("shaderc-rs-growth.comp"));
    std::fs::write(source.with_file_name("shaderc-rs-step.glsl"), "x = x * x + y;\n")?;
    println!(
        "{:18}{:>8}{:>8}{:>8}{:>8}{:>7}{:>8}{:>10}{:>10}",
        "shape", "size", "ms", "at 10x", "growth", "MiB", "at 10x", "peer ms", "peer MiB"
    );
    // A child's peak memory counts ours, so the small shaders are run before a large one is made.
    let mut smaller = Vec::new();
    for &(_, size, shape) in SHAPES {
        std::fs::write(&source, shape(size / 10))?;
        let peer = peer.as_ref().map(|peer| cost(peer.as_ref(), &flags, &source)).transpose()?;
        smaller.push((cost(&built("shaderc-rs"), &flags, &source)?, peer));
    }
    for (&(name, size, shape), (small, peer)) in SHAPES.iter().zip(smaller) {
        std::fs::write(&source, shape(size))?;
        let large = cost(&built("shaderc-rs"), &flags, &source)?;
        print!(
            "{name:18}{:8}{:8.1}{:8.1}{:8.1}{:7.0}{:8.0}",
            size / 10,
            small.0,
            large.0,
            large.0 / small.0,
            small.1,
            large.1
        );
        print!("{}", peer.map_or(String::new(), |peer| format!("{:10.0}{:10.0}", peer.0, peer.1)));
        println!("{}", if small.2 && large.2 { "" } else { "  refused" });
    }
    Ok(())
}
