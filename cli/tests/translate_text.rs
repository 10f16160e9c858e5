//! `--emit=hlsl` and `--emit=glsl…`: the text, and what is refused.

mod sandbox;

use sandbox::Sandbox;

#[test]
fn files_give_what_they_expect() {
    sandbox::check_folder("translate_text");
}

/// The deepest indentation in the translation of a function with this body.
fn deepest_line(body: &str, level: &str) -> usize {
    let source = format!(
        "#version 450
        layout(binding = 0) buffer B {{ uint v[]; }};
        uint f(uint x) {{ {body} return x; }}
        void main() {{ v[0] = f(v[1]); }}"
    );
    let run = Sandbox::new(&[("a.comp", &source)]).run(&format!("a.comp {level} --emit=glsl460 -o -")).succeeds();
    run.text().lines().map(|line| line.len() - line.trim_start().len()).max().unwrap()
}

#[test]
fn long_chains_do_not_nest() {
    let early_returns: String = (0..400).map(|i| format!("if (x == v[{i}]) return {i}u;\n")).collect();
    let alternatives: String = (0..100).map(|i| format!("if (x == {i}u) v[{i}] = x; else ")).collect();
    for level in ["-O0", "-O"] {
        assert!(deepest_line(&early_returns, level) <= 20, "{level}");
        assert!(deepest_line(&format!("{alternatives} x++;"), level) <= 20, "{level}");
    }
}
